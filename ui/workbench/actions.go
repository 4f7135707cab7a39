package workbench

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tackup/internal/driver"
	"tackup/internal/pass"
)

// message is the answer to a key, for the last row.
type message struct {
	text    string
	isError bool
}

func refusal(text string) message { return message{text: driver.Plain(text), isError: true} }

// outcome is the message that follows an action.
func outcome(err error, success string) message {
	if err != nil {
		return refusal(err.Error())
	}
	return message{text: driver.Plain(success)}
}

func (m *model) cellKey(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Matches(press, nextKey):
		if !m.grid.moveToNext(m.pass.Pass, pass.Cell.NeedsAttention) {
			m.message = message{text: "Nothing has failed or changed."}
		}
	case key.Matches(press, againKey):
		if err := m.bench.Again(m.grid.selected()); err != nil {
			m.message = refusal("It cannot run: " + err.Error() + ".")
		}
	case key.Matches(press, failedKey):
		m.runFailuresAgain()
	case key.Matches(press, liveKey):
		return m.openLive()
	case key.Matches(press, replayKey):
		return m.replay()
	case key.Matches(press, passKey):
		m.askForNote(pass.Passed)
	case key.Matches(press, failKey):
		m.askForNote(pass.Failed)
	case key.Matches(press, unmarkKey):
		return m.unmark()
	case key.Matches(press, exportKey):
		return m.export()
	}
	return nil
}

func (m *model) runFailuresAgain() {
	count := 0
	for row := range m.pass.Scenarios {
		for column, cell := range m.pass.Row(row) {
			if cell.Status == pass.Failed && m.bench.Again(pass.Position{Row: row, Column: column}) == nil {
				count++
			}
		}
	}
	if count == 0 {
		m.message = message{text: "There is no failure to run again."}
	}
}

type visitedMsg struct {
	visit Visit
	err   error
}

func (m *model) openLive() tea.Cmd {
	at := m.grid.selected()
	if err := m.bench.CanRun(at); err != nil {
		m.message = refusal("It cannot run: " + err.Error() + ".")
		return nil
	}
	var visit Visit
	drive := func() (err error) {
		visit, err = m.bench.OpenLive(at)
		return err
	}
	return tea.Exec(takeover(drive), func(err error) tea.Msg { return visitedMsg{visit: visit, err: err} })
}

func (m *model) endVisit(ended visitedMsg) {
	m.message = outcome(ended.err, "The live run gave "+ended.visit.Got+". p marks it passed, and f failed.")
	if ended.err == nil {
		m.grid.moveTo(ended.visit.At)
	}
}

func (m *model) replay() tea.Cmd {
	if !m.selected().Recorded {
		m.message = refusal("It has no recording.")
		return nil
	}
	at := m.grid.selected()
	play := func() error { return m.bench.Replay(at) }
	return tea.Exec(takeover(play), func(err error) tea.Msg { return outcome(err, "") })
}

// takeover is a screen that has the terminal for a while. It knows that terminal already.
type takeover func() error

func (t takeover) Run() error        { return t() }
func (takeover) SetStdin(io.Reader)  {}
func (takeover) SetStdout(io.Writer) {}
func (takeover) SetStderr(io.Writer) {}

func (m *model) askForNote(status pass.Status) {
	at := m.grid.selected()
	cell := m.selected()
	if cell.IsBusy() {
		m.message = refusal("Wait for its result.")
		return
	}
	note := ""
	if cell.Mark != nil {
		note = cell.Mark.Note
	}
	success := fmt.Sprintf("Marked %s.", status)
	if m.pass.Folder == "" {
		success += " e saves the pass."
	}
	m.prompt = newPrompt(string(status), "a note, if you like", note, func(note string) tea.Cmd {
		m.bench.Mark(at, status, note)
		return m.save(success)
	})
}

func (m *model) save(success string) tea.Cmd {
	return func() tea.Msg { return outcome(m.bench.Save(), success) }
}

func (m *model) unmark() tea.Cmd {
	if m.selected().Mark == nil {
		m.message = refusal("It has no mark.")
		return nil
	}
	m.bench.Unmark(m.grid.selected())
	return m.save("The mark is gone.")
}

// export asks for a folder unless the pass has one that works.
func (m *model) export() tea.Cmd {
	if m.isSaved() {
		return m.exportTo(m.pass.Folder)
	}
	m.prompt = newPrompt("save in", "a new folder", m.pass.Began.Format("pass-2006-01-02-1504"), m.exportTo)
	return nil
}

func (m *model) exportTo(folder string) tea.Cmd {
	if folder == "" {
		m.message = refusal("Name a folder.")
		return nil
	}
	m.message = message{text: "Writing the reports…"}
	return func() tea.Msg { return outcome(m.bench.Export(folder), "Wrote "+filepath.Join(folder, pass.HTMLFile)) }
}

func (m *model) isSaved() bool { return m.pass.Folder != "" && m.pass.SaveError == nil }

func (m *model) promptKey(press tea.KeyPressMsg) tea.Cmd {
	open := m.prompt
	switch {
	case key.Matches(press, backKey, abortKey):
		m.prompt = nil
	case key.Matches(press, zoomKey):
		m.prompt = nil
		return open.submit()
	default:
		open.edit(press)
	}
	return nil
}

func (m *model) quit() tea.Cmd {
	hasMarks := slices.ContainsFunc(m.pass.Cells, func(cell pass.Cell) bool { return cell.Mark != nil })
	if m.isSaved() || !hasMarks {
		return tea.Quit
	}
	m.leaving = true
	return nil
}

func (m *model) answerLeaving(press tea.KeyPressMsg) tea.Cmd {
	m.leaving = false
	switch {
	case key.Matches(press, yesKey, abortKey):
		return tea.Quit
	case key.Matches(press, exportKey):
		return m.export()
	}
	return nil
}
