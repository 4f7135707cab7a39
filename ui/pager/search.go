package pager

import (
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"tackup/term"
)

const maxQuery = 256

type search struct {
	field  textinput.Model
	typing bool
	query  string
	origin term.Position // where the search began
	missed bool
}

func (s *search) resize(cols int) {
	if s.typing {
		s.field.SetWidth(cols - 2) // the prompt and the cursor take a cell each
	}
}

// Search is how a search stands.
type Search struct {
	Query  string
	Typing bool
	Missed bool
}

// Search returns the zero value if there is no search.
func (p *Pager) Search() Search {
	return Search{Query: p.search.query, Typing: p.search.typing, Missed: p.search.missed}
}

// SearchField returns the field that is being typed in, and its cursor's column.
func (p *Pager) SearchField() (row string, cursor int) {
	return p.search.field.View(), p.search.field.Cursor().X
}

// SearchFromEnd opens the search field, to search upwards from the newest line.
func (p *Pager) SearchFromEnd() tea.Cmd {
	return p.startSearch(p.text.end())
}

// SearchFromCursor opens the search field, to search upwards from the cursor.
func (p *Pager) SearchFromCursor() tea.Cmd {
	return p.startSearch(p.cursor)
}

func (p *Pager) startSearch(origin term.Position) tea.Cmd {
	field := textinput.New()
	field.Prompt = "/"
	field.CharLimit = maxQuery
	field.SetStyles(textinput.Styles{})
	field.SetVirtualCursor(false)
	p.search.field = field
	p.search.typing = true
	p.search.origin = origin
	return p.search.field.Focus()
}

// Paste adds text to the search field.
func (p *Pager) Paste(text string) tea.Cmd {
	return p.editQuery(tea.PasteMsg{Content: text})
}

func (p *Pager) searchKey(press tea.KeyPressMsg) tea.Cmd {
	switch press.String() {
	case "enter":
		p.search.typing = false
	case "esc", "ctrl+c":
		p.search = search{}
	default:
		return p.editQuery(press)
	}
	return nil
}

// editQuery searches as the user types.
func (p *Pager) editQuery(edit tea.Msg) tea.Cmd {
	field, cmd := p.search.field.Update(edit)
	p.search.field = field
	p.search.query = field.Value()
	p.find(p.search.origin, older)
	return cmd
}

type direction bool

const (
	older direction = true
	newer direction = false
)

func (p *Pager) find(from term.Position, towards direction) {
	p.search.missed = false
	if p.search.query == "" {
		return
	}
	at, found := p.text.transcript.Find(p.search.query, from, towards == older)
	if !found {
		p.search.missed = true
		return
	}
	p.cursor = at
	if p.cursorRow() < 0 {
		p.top = p.text.rowAfter(at, -p.rows/2)
	}
}
