package ui

import (
	tea "charm.land/bubbletea/v2"

	"tackup/internal/driver"
)

// programStatus is the run's status for a terminal that takes OSC 7501, or nil if it is not known.
func programStatus(state driver.State) *tea.ProgramStatus {
	status := &tea.ProgramStatus{App: "tackup", Title: state.Harness, Message: state.Detail}
	switch {
	case state.Recovery != nil: // the run is not over, and needs nobody
		status.State = tea.ProgramStateWorking
		status.Message = state.Recovery.Does + state.Recovery.At.Local().Format(" at 15:04")
	case state.Activity.InTurn(), state.Phase == driver.Preparing:
		status.State = tea.ProgramStateWorking
	case state.Failure != nil:
		status.State = tea.ProgramStateError
		status.Message = state.Failure.Label + ": " + state.Failure.Excerpt
	case state.Activity == driver.Waiting:
		status.State = tea.ProgramStateBlocked
		status.Kind = tea.ProgramStatusKindPermission
	case state.Activity == driver.Done:
		status.State = tea.ProgramStateDone
	case state.Activity == driver.Idle:
		status.State = tea.ProgramStateIdle
	default:
		return nil
	}
	return status
}
