package runs

import (
	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/list"
	"charm.land/bubbles/v2/textinput"
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"

	"tackup/ui/paint"
)

var (
	explainKey = key.NewBinding(key.WithKeys("enter"))
	resumeKey  = key.NewBinding(key.WithKeys("r"))
	backKey    = key.NewBinding(key.WithKeys("enter", "esc", "q"))
	abortKey   = key.NewBinding(key.WithKeys("ctrl+c"))
)

// checkedMsg says whether a run can be resumed.
type checkedMsg struct {
	index   int
	refusal error
}

// browser shows the list, or the explanation of the selected run.
type browser struct {
	theme       paint.Theme
	columns     []string
	rows        rows
	list        list.Model
	explanation *viewport.Model // nil while the list shows
	note        string          // until the next key
	window      tea.WindowSizeMsg

	choice int
	chosen bool
}

func newBrowser(table Table, theme paint.Theme) *browser {
	items := make([]list.Item, len(table.Runs))
	for index, run := range table.Runs {
		items[index] = item{Run: run, index: index}
	}
	b := &browser{theme: theme, columns: table.Columns, rows: newRows(table, theme), note: table.Note}
	b.list = newList(b.rows)
	b.list.SetItems(items)
	return b
}

// newList returns a list that draws only its rows.
func newList(delegate rows) list.Model {
	runs := list.New(nil, delegate, 0, 0)
	runs.SetShowTitle(false)
	runs.SetShowFilter(false)
	runs.SetShowStatusBar(false)
	runs.SetShowPagination(false)
	runs.SetShowHelp(false)
	runs.SetStatusBarItemName("run", "runs")
	runs.Styles.NoItems = delegate.theme.Faint
	runs.Filter = hasAllWords
	runs.FilterInput.SetStyles(textinput.Styles{})
	return runs
}

func (b *browser) Init() tea.Cmd { return nil }

func (b *browser) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		b.window = msg
	case checkedMsg:
		cmd = b.resume(msg)
	case tea.KeyPressMsg:
		b.note = ""
		cmd = b.key(msg)
	case tea.MouseMsg:
		cmd = b.mouse(msg)
	default:
		cmd = b.forward(msg)
	}
	b.fit()
	return b, cmd
}

func (b *browser) key(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Matches(press, abortKey):
		return tea.Quit
	case b.list.SettingFilter():
	case key.Matches(press, resumeKey):
		return b.check()
	case b.explanation != nil && key.Matches(press, backKey):
		b.explanation = nil
		return nil
	case key.Matches(press, explainKey):
		b.explain()
		return nil
	}
	return b.forward(press)
}

func (b *browser) mouse(msg tea.MouseMsg) tea.Cmd {
	_, isClick := msg.(tea.MouseClickMsg)
	switch mouse := msg.Mouse(); {
	case b.explanation != nil:
		return b.forward(msg)
	case b.list.SettingFilter():
	case mouse.Button == tea.MouseWheelUp:
		b.list.CursorUp()
	case mouse.Button == tea.MouseWheelDown:
		b.list.CursorDown()
	case isClick:
		b.click(mouse.Y - headerRows)
	}
	return nil
}

func (b *browser) click(row int) {
	first, end := b.list.Paginator.GetSliceBounds(len(b.list.VisibleItems()))
	if row >= 0 && first+row < end {
		b.list.Select(first + row)
		b.explain()
	}
}

// forward gives a message to whichever part shows.
func (b *browser) forward(msg tea.Msg) tea.Cmd {
	var cmd tea.Cmd
	_, isFiltered := msg.(list.FilterMatchesMsg)
	if b.explanation != nil && !isFiltered {
		*b.explanation, cmd = b.explanation.Update(msg)
	} else {
		b.list, cmd = b.list.Update(msg)
	}
	return cmd
}

func (b *browser) explain() {
	if run, exists := b.list.SelectedItem().(item); exists {
		b.explanation = newExplanation(run.Explain(), b.theme, b.window.Width, b.room())
	}
}

func (b *browser) check() tea.Cmd {
	run, exists := b.list.SelectedItem().(item)
	if !exists {
		return nil
	}
	return func() tea.Msg { return checkedMsg{index: run.index, refusal: run.CheckResume()} }
}

func (b *browser) resume(checked checkedMsg) tea.Cmd {
	if checked.refusal != nil {
		b.note = checked.refusal.Error()
		return nil
	}
	b.choice = checked.index
	b.chosen = true
	return tea.Quit
}

// fit follows the window, the note, and the number of runs that the filter leaves.
func (b *browser) fit() {
	b.list.SetSize(b.window.Width, max(b.room()-headerRows, 1))
	if b.explanation != nil && (b.explanation.Width() != b.window.Width || b.explanation.Height() != b.room()) {
		b.explain()
	}
}
