package runs

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"tackup/ui/paint"
)

const (
	headerRows  = 1
	hintRows    = 1
	maxNoteRows = 3
)

func (b *browser) View() tea.View {
	var body string
	if b.explanation != nil {
		body = b.explanation.View()
	} else {
		body = b.rows.header(b.columns, b.window.Width) + "\n" + b.list.View()
	}
	lines := slices.Concat([]string{body}, b.noteRows(), []string{b.hints()})
	return tea.View{Content: strings.Join(lines, "\n"), AltScreen: true, MouseMode: tea.MouseModeCellMotion}
}

// room is the height of the list with its header, or of the explanation.
func (b *browser) room() int {
	return max(b.window.Height-len(b.noteRows())-hintRows, 1)
}

func (b *browser) noteRows() []string {
	if b.note == "" {
		return nil
	}
	spare := b.window.Height - headerRows - hintRows - 1 // one run always shows
	lines := paint.Wrap(b.note, b.window.Width, min(spare, maxNoteRows))
	for i, line := range lines {
		lines[i] = b.theme.Warn.Render(line)
	}
	return lines
}

func (b *browser) hints() string {
	faint := b.theme.Faint.Render
	shown := len(b.list.VisibleItems())
	place := fmt.Sprintf("%d/%d", min(b.list.Index()+1, shown), shown)
	keys := faint("↑↓ choose · Enter explain · r resume · / filter · q quit")
	switch {
	case b.explanation != nil:
		keys = faint("↑↓ scroll · r resume · Esc back")
	case b.list.SettingFilter():
		keys = strings.TrimRight(b.list.FilterInput.View(), " ")
	case b.list.IsFiltered():
		keys = faint("↑↓ choose · Enter explain · r resume · Esc clear ") + b.list.FilterValue()
	}
	return paint.Spread(keys, faint(place), b.window.Width)
}
