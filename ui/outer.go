package ui

import (
	tea "charm.land/bubbletea/v2"

	"tackup/internal/driver"
	"tackup/ui/outer"
)

func (m *model) programStatus() *tea.ProgramStatus {
	status := &tea.ProgramStatus{App: "tackup", Title: m.state.Harness, Message: m.state.Detail}
	switch activity := m.state.Activity; {
	case activity.InTurn(), m.state.Phase == driver.Preparing:
		status.State = tea.ProgramStateWorking
	case m.state.Failure != nil:
		status.State, status.Message = tea.ProgramStateError, m.state.Failure.Label+": "+m.state.Failure.Excerpt
	case activity == driver.Waiting:
		status.State, status.Kind = tea.ProgramStateBlocked, tea.ProgramStatusKindPermission
	case activity == driver.Done:
		status.State = tea.ProgramStateDone
	case activity == driver.Idle:
		status.State = tea.ProgramStateIdle
	default:
		return nil
	}
	return status
}

func (m *model) copyText(text string) tea.Cmd {
	if text == "" {
		return nil
	}
	m.flash = "copied"
	return m.desktop.Copy(text)
}

func (m *model) suspend() tea.Cmd {
	if !outer.CanSuspend() {
		m.flash = "there is no shell to suspend to"
		m.session.Do(driver.Continue)
		return nil
	}
	return outer.Suspend()
}
