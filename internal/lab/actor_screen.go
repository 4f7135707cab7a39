package lab

import (
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	xterm "golang.org/x/term"
)

const (
	hook = "  ⎿  "

	strong = "\x1b[1m"
	faint  = "\x1b[2m"
	red    = "\x1b[31m"
)

type paragraph struct{ lead, text, style string }

func (p paragraph) rows(cols int) []string {
	if p.style == red && os.Getenv("NO_COLOR") != "" {
		p.style = ""
	}
	indent := ansi.StringWidth(p.lead)
	rows := strings.Split(ansi.Wrap(p.text, max(cols-indent-1, 1), ""), "\n")
	lead := p.lead
	for i, row := range rows {
		rows[i] = lead + p.style + row + ansi.ResetStyle
		lead = strings.Repeat(" ", indent)
	}
	return rows
}

// draw paints as much of the end as fits.
func (a *actor) draw() {
	cols, height, err := xterm.GetSize(1)
	if err != nil {
		return
	}
	var rows []string
	for _, p := range a.transcript {
		if p.lead != hook && len(rows) > 0 {
			rows = append(rows, "")
		}
		rows = append(rows, p.rows(cols)...)
	}
	glyphs := []rune(spinnerGlyphs)
	spinner := string(glyphs[a.frame%len(glyphs)]) + " "
	if a.busy != "" {
		rows = append(append(rows, ""), paragraph{lead: spinner, text: a.busy}.rows(cols)...)
	}
	rule := faint + strings.Repeat("─", cols) + ansi.ResetStyle
	rows = append(rows, "", rule)
	cursor := ansi.HideCursor
	if a.dialog != nil {
		rows = append(rows, a.dialog...)
	} else {
		box, footer := "❯ "+ansi.TruncateLeft(string(a.draft), ansi.StringWidth(string(a.draft))-cols+3, ""), "/exit to leave"
		if a.ticking != "" {
			footer = spinner + a.ticking
		}
		rows = append(rows, box, rule, faint+"  "+footer+ansi.ResetStyle)
		cursor = ansi.CursorUp(2) + ansi.CursorHorizontalAbsolute(ansi.StringWidth(box)+1) + ansi.ShowCursor
	}
	fmt.Print(ansi.SetModeSynchronizedOutput, ansi.CursorHomePosition, ansi.EraseScreenBelow,
		strings.Join(rows[max(len(rows)-height, 0):], "\r\n"), cursor, ansi.ResetModeSynchronizedOutput)
}
