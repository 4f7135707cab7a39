package ui

import (
	tea "charm.land/bubbletea/v2"

	"tackup/internal/driver"
	"tackup/ui/outer"
)

// perform asks first if the request would lose work. The same request again is a yes, and any other a no.
func (m *model) perform(asked request) tea.Cmd {
	confirmed := m.screen.question.withdraw() == asked
	if asked.question != "" && !confirmed {
		loss := m.session.Loss()
		if loss != "" {
			m.screen.question.ask(asked, loss)
			return nil
		}
	}
	switch asked.verb {
	case askSession:
		m.screen.reader.close()
		m.session.Do(asked.action)
	case nextDemo:
		m.moveInTour(1)
	case previousDemo:
		m.moveInTour(-1)
	case copyDetails:
		return m.copy(detailsText(m.screen.state))
	case useKey:
		m.useKey()
	case suspend:
		return m.suspend()
	default:
		return m.screen.perform(asked)
	}
	return nil
}

func (m *model) moveInTour(step int) {
	m.tourStep = step
	m.screen.reader.close()
	m.session.Do(driver.Quit)
}

func (m *model) copy(text string) tea.Cmd {
	if text == "" {
		return nil
	}
	m.screen.status.say("copied")
	return m.desktop.Copy(text)
}

func (m *model) suspend() tea.Cmd {
	if !outer.CanSuspend() {
		m.screen.status.say("tackup cannot suspend, because no shell could resume it")
		m.session.Do(driver.Continue)
		return nil
	}
	if m.suspended {
		return nil
	}
	m.suspended = true
	m.screen.pane.catchUp()
	return m.stage.suspend(m.screen.pane.inlineRows())
}
