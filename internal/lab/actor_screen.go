package lab

import (
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	xterm "golang.org/x/term"
)

const (
	// resultLead starts the row of a tool's result or an error.
	resultLead = "  ⎿  "

	bold  = "\x1b[1m"
	faint = "\x1b[2m"
	red   = "\x1b[31m"
)

type paragraph struct{ lead, text, style string }

func (p paragraph) rows(cols int) []string {
	if p.style == red && os.Getenv("NO_COLOR") != "" {
		p.style = ""
	}
	indent := ansi.StringWidth(p.lead)
	width := max(cols-indent-1, 1)
	rows := strings.Split(ansi.Wrap(p.text, width, ""), "\n")
	lead := p.lead
	for i, row := range rows {
		rows[i] = lead + p.style + row + ansi.ResetStyle
		lead = strings.Repeat(" ", indent)
	}
	return rows
}

// draw paints as many of the last rows as fit on the screen.
func (a *actor) draw() {
	cols, height, err := xterm.GetSize(1)
	if err != nil {
		return
	}
	rule := faint + strings.Repeat("─", cols) + ansi.ResetStyle
	rows := a.transcriptRows(cols)
	rows = append(rows, "", rule)
	cursor := ansi.HideCursor
	if a.dialog != nil {
		rows = append(rows, a.dialog...)
	} else {
		input := a.inputRow(cols)
		rows = append(rows, input, rule, a.footerRow())
		cursor = ansi.CursorUp(2) + ansi.CursorHorizontalAbsolute(ansi.StringWidth(input)+1) + ansi.ShowCursor
	}
	visible := rows[max(len(rows)-height, 0):]
	fmt.Print(ansi.SetModeSynchronizedOutput, ansi.CursorHomePosition, ansi.EraseScreenBelow,
		strings.Join(visible, "\r\n"), cursor, ansi.ResetModeSynchronizedOutput)
}

// transcriptRows returns the rows above the input box.
func (a *actor) transcriptRows(cols int) []string {
	var rows []string
	for _, p := range a.transcript {
		if p.lead != resultLead && len(rows) > 0 {
			rows = append(rows, "")
		}
		rows = append(rows, p.rows(cols)...)
	}
	if a.busy != "" {
		busy := paragraph{lead: a.spinner(), text: a.busy}
		rows = append(rows, "")
		rows = append(rows, busy.rows(cols)...)
	}
	return rows
}

// inputRow shows as much of the end of the draft as fits.
func (a *actor) inputRow(cols int) string {
	draft := string(a.draft)
	overflow := ansi.StringWidth(draft) - cols + 3
	return "❯ " + ansi.TruncateLeft(draft, overflow, "")
}

func (a *actor) footerRow() string {
	text := "/exit to leave"
	if a.countdown != "" {
		text = a.spinner() + a.countdown
	}
	return faint + "  " + text + ansi.ResetStyle
}

func (a *actor) spinner() string {
	glyphs := []rune(spinnerGlyphs)
	return string(glyphs[a.frame%len(glyphs)]) + " "
}
