package ui

import (
	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"tackup/term"
)

const maxQuery = 256

type pagerKey struct {
	key.Binding
	run func(*model) tea.Cmd
}

func moving(keys key.Binding, move func(*pager)) pagerKey {
	return pagerKey{Binding: keys, run: func(m *model) tea.Cmd {
		move(m.pager)
		return nil
	}}
}

func pagerKeys() []pagerKey {
	return []pagerKey{
		{binding("↑ k", "up", "up", "k"), func(m *model) tea.Cmd { return m.moveRows(-1) }},
		{binding("↓ j", "down", "down", "j"), func(m *model) tea.Cmd { return m.moveRows(1) }},
		moving(binding("← h", "left", "left", "h"), func(p *pager) { p.moveCells(-1) }),
		moving(binding("→ l", "right", "right", "l"), func(p *pager) { p.moveCells(1) }),
		moving(binding("0", "start of the line", "0", "home"), func(p *pager) { p.moveCells(-p.cursor.Cell) }),
		moving(binding("$", "end of the line", "$", "end"), func(p *pager) { p.moveCells(len(p.line(p.cursor.Line))) }),
		moving(binding("PgUp b", "page up", "pgup", "b", "ctrl+b", "ctrl+u"), func(p *pager) { p.scroll(-max(p.rows-1, 1)) }),
		moving(binding("PgDn f", "page down", "pgdown", "f", "ctrl+f", "ctrl+d"), func(p *pager) { p.scroll(max(p.rows-1, 1)) }),
		moving(letter("g", "oldest line"), func(p *pager) { p.moveTo(term.Position{Line: p.text.First()}) }),
		moving(letter("G", "newest line"), func(p *pager) { p.moveTo(p.step(p.end(), 0)) }),
		{letter("/", "search, from here upwards"), (*model).search},
		moving(letter("n", "older match"), func(p *pager) { p.find(p.cursor, true) }),
		moving(letter("N", "newer match"), func(p *pager) { p.find(p.cursor, false) }),
		{binding("v", "start or drop a selection", "v", "space"), (*model).toggleSelection},
		{binding("y Enter", "copy the selection, or the line", "y", "enter"), (*model).yank},
		{binding("Esc q", "back", "esc", "q", "ctrl+c"), (*model).stopReading},
	}
}

func (m *model) pagerKey(press tea.KeyPressMsg) tea.Cmd {
	m.pager.following = false
	if m.pager.typing {
		return m.pager.searchKey(press)
	}
	for _, k := range pagerKeys() {
		if key.Matches(press, k.Binding) {
			return k.run(m)
		}
	}
	return nil
}

// readable is the terminal that scrolling and searching by key apply to.
func (m *model) readable() *term.Terminal {
	switch block := m.selectedOutput(); {
	case m.pager != nil:
		return m.pager.source
	case block != nil && m.groupHasKeys():
		return block.Terminal
	}
	return m.live()
}

// read opens the pager on a terminal that is in view, or returns nil.
func (m *model) read(source *term.Terminal) *pager {
	if m.pager == nil || m.pager.source != source {
		shown, ok := m.canvas.areaOf(source)
		if !ok {
			return nil
		}
		m.pager = newPager(shown)
	}
	return m.pager
}

func (m *model) stopReading() tea.Cmd {
	m.pager, m.sheet = nil, nil
	return nil
}

// scrollBy follows the output again once the end is reached, unless the user is reading by key.
func (m *model) scrollBy(source *term.Terminal, rows int) {
	if rows > 0 && m.pager == nil {
		return
	}
	opened, p := m.pager == nil, m.read(source)
	if p == nil {
		return
	}
	if before := p.top; p.scroll(rows) && !p.hasKeys || opened && p.top == before { // a frozen view must not look live
		m.pager = nil
	}
}

func (m *model) browse() tea.Cmd {
	if p := m.read(m.readable()); p != nil {
		p.hasKeys = true
	}
	return nil
}

func (m *model) moveRows(n int) tea.Cmd {
	p := m.pager
	if m.sheet != nil {
		p.scroll(n)
	} else {
		row := p.step(p.cursor, n)
		at := p.at(row, p.column(p.cursor))
		at.Cell = min(at.Cell, row.Cell+max(len(p.rowAt(row))-1, 0))
		p.moveTo(at)
	}
	return nil
}

func (p *pager) moveCells(n int) {
	p.moveTo(term.Position{Line: p.cursor.Line, Cell: clampIndex(p.cursor.Cell+n, len(p.line(p.cursor.Line)))})
}

// toggleSelection leaves a sheet alone. It has no cursor, and a stray click may have opened it under a typist.
func (m *model) toggleSelection() tea.Cmd {
	if p := m.pager; m.sheet == nil {
		p.anchor, p.selecting = p.cursor, !p.selecting
	}
	return nil
}

func (m *model) yank() tea.Cmd {
	text := m.pager.selectedText()
	if !m.pager.selecting && m.sheet == nil {
		text = m.pager.line(m.pager.cursor.Line).Text()
	}
	m.stopReading()
	return m.copyText(text)
}

func (m *model) search() tea.Cmd {
	opened := m.pager == nil
	if m.browse(); m.pager == nil {
		return nil
	}
	p := m.pager
	if p.origin = p.cursor; opened {
		p.origin = p.end()
	}
	p.field = textinput.New()
	p.field.Prompt, p.field.CharLimit, p.typing = "/", maxQuery, true
	p.field.SetStyles(textinput.Styles{})
	p.field.SetVirtualCursor(false)
	return p.field.Focus()
}

func (p *pager) searchKey(press tea.KeyPressMsg) tea.Cmd {
	switch press.String() {
	case "enter":
		p.typing = false
	case "esc", "ctrl+c":
		p.typing, p.query, p.missed = false, "", false
	default:
		return p.edit(press)
	}
	return nil
}

// edit searches as the user types.
func (p *pager) edit(msg tea.Msg) (cmd tea.Cmd) {
	p.field, cmd = p.field.Update(msg)
	p.query = p.field.Value()
	p.find(p.origin, true)
	return cmd
}

func (p *pager) find(from term.Position, backward bool) {
	if p.missed = false; p.query == "" {
		return
	}
	at, found := p.text.Find(p.query, from, backward)
	if p.missed = !found; !found {
		return
	}
	p.cursor = at
	if _, _, visible := p.cursorCell(); !visible {
		p.top = p.step(at, -p.rows/2)
	}
}
