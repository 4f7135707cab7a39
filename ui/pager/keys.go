package pager

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tackup/ui/paint"
)

type movement struct {
	binding key.Binding
	move    func(*Pager)
}

func binding(label, does string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, does))
}

var movements = []movement{
	{binding("↑ k", "up", "up", "k"), func(p *Pager) { p.moveRows(-1) }},
	{binding("↓ j", "down", "down", "j"), func(p *Pager) { p.moveRows(1) }},
	{binding("← h", "left", "left", "h"), func(p *Pager) { p.moveToCell(p.cursor.Cell - 1) }},
	{binding("→ l", "right", "right", "l"), func(p *Pager) { p.moveToCell(p.cursor.Cell + 1) }},
	{binding("0", "start of the line", "0", "home"), func(p *Pager) { p.moveToCell(0) }},
	{binding("$", "end of the line", "$", "end"), func(p *Pager) { p.moveToCell(len(p.text.line(p.cursor.Line))) }},
	{binding("PgUp b", "page up", "pgup", "b", "ctrl+b", "ctrl+u"), func(p *Pager) { p.Scroll(-p.pageRows()) }},
	{binding("PgDn f", "page down", "pgdown", "f", "ctrl+f", "ctrl+d"), func(p *Pager) { p.Scroll(p.pageRows()) }},
	{binding("g", "oldest line", "g"), func(p *Pager) { p.moveTo(p.text.start()) }},
	{binding("G", "newest line", "G"), func(p *Pager) { p.moveTo(p.text.rowOf(p.text.end())) }},
	{binding("n", "next match upwards", "n"), func(p *Pager) { p.find(p.cursor, older) }},
	{binding("N", "next match downwards", "N"), func(p *Pager) { p.find(p.cursor, newer) }},
	{binding("v", "start or drop a selection", "v", "space"), (*Pager).toggleSelection},
}

var (
	searchKey = binding("/", "search upwards from here", "/")
	copyKey   = binding("y Enter", "copy the selection or line", "y", "enter")
	closeKey  = binding("Esc q", "go back", "esc", "q", "ctrl+c")
)

// Bindings lists the pager's keys, for the help.
func Bindings() []key.Binding {
	var bindings []key.Binding
	for _, m := range movements {
		bindings = append(bindings, m.binding)
	}
	return append(bindings, searchKey, copyKey, closeKey)
}

// Outcome is what a key asks of the pager's owner.
type Outcome struct {
	Close bool
	Copy  string
	Cmd   tea.Cmd
}

// Key takes a key press.
func (p *Pager) Key(press tea.KeyPressMsg) Outcome {
	p.following = false
	switch {
	case p.search.typing:
		return Outcome{Cmd: p.searchKey(press)}
	case key.Matches(press, searchKey):
		return Outcome{Cmd: p.SearchFromCursor()}
	case key.Matches(press, copyKey):
		return Outcome{Close: true, Copy: p.textToCopy()}
	case key.Matches(press, closeKey):
		return Outcome{Close: true}
	}
	for _, m := range movements {
		if key.Matches(press, m.binding) {
			m.move(p)
		}
	}
	return Outcome{}
}

// pageRows leaves one row of the old page in sight.
func (p *Pager) pageRows() int {
	return max(p.rows-1, 1)
}

func (p *Pager) moveRows(n int) {
	if p.isSheet {
		p.Scroll(n)
		return
	}
	row := p.text.rowAfter(p.cursor, n)
	at := p.text.positionAt(row, p.text.columnOf(p.cursor))
	at.Cell = row.Cell + paint.ClampIndex(at.Cell-row.Cell, len(p.text.cells(row)))
	p.moveTo(at)
}

func (p *Pager) moveToCell(cell int) {
	at := p.cursor
	at.Cell = paint.ClampIndex(cell, len(p.text.line(at.Line)))
	p.moveTo(at)
}

// toggleSelection leaves a sheet alone. It has no cursor, and a stray click may have opened it while the user types.
func (p *Pager) toggleSelection() {
	if !p.isSheet {
		p.selection = selection{active: !p.selection.active, anchor: p.cursor}
	}
}

func (p *Pager) textToCopy() string {
	if p.selection.active || p.isSheet {
		return p.SelectedText()
	}
	return p.text.line(p.cursor.Line).Text()
}
