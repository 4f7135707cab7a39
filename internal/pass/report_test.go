package pass

import (
	"slices"
	"strings"
	"testing"
)

func hostilePass() Pass {
	p := passOf(Summary{
		Status: Failed, Got: "a|b", Reason: "<img>\n# [x](y)", Wording: "<script>alert(1)</script>",
		Mark: &Mark{Status: Failed, Got: "a|b", Note: "</dd><iframe> see https://example.com"},
	})
	link := "\x1b]8;;https://example.com/link\x1b\\here\x1b]8;;\x1b\\"
	p.Cells[0].Screens = []Screen{{Rows: []string{"\x1b[38;2;1;2;3m</div><img src=x>\x1b[m " + link}}}
	return p
}

func TestMarkdownKeepsWordsAsText(t *testing.T) {
	got := hostilePass().Markdown()
	for _, want := range []string{`gave a\|b: \<img\> \# \[x\](y)`, `\</dd\>\<iframe\> see https\://example.com`} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
}

func TestTheHTMLReportHasColoursAndKeepsWordsAsText(t *testing.T) {
	content, err := hostilePass().html(renderRows)
	must(t, err)
	page := string(content)
	for _, want := range []string{`color:#010203;background:#16181d">&lt;/div&gt;&lt;img src=x&gt;`, "&lt;iframe&gt;"} {
		if !strings.Contains(page, want) {
			t.Errorf("no %s in\n%s", want, page)
		}
	}
	for _, unwanted := range []string{"<script", "<img", "<iframe", "<link", "url(", "example.com/link", "ZgotmplZ"} {
		if strings.Contains(page, unwanted) {
			t.Errorf("%s in\n%s", unwanted, page)
		}
	}
}

func TestAScreenFitsANarrowWindowAndLosesNoWord(t *testing.T) {
	rows := []string{
		"╭" + strings.Repeat("─", 100) + "╮",
		"│ Usage limit" + strings.Repeat(" ", 88) + "│",
		"\x1b]52;c;eA==\x07Invalid API key · Please run /login",
	}
	want := []string{"╭──────────────────╮", "│ Usage limit      │", "Invalid API key ·", "Please run /login"}
	if got := (Screen{Rows: rows}).Draw(20, renderRows); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestSpansGiveEachWideCharacterItsColumns(t *testing.T) {
	var widths []int
	for _, span := range Spans("ab日本──c", 12) {
		widths = append(widths, span.Width)
	}
	if !slices.Equal(widths, []int{2, 2, 2, 2, 4}) {
		t.Error(widths)
	}
}
