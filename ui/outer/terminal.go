// Package outer is the user's terminal, around the pane: what is read from it,
// and what is asked of it apart from drawing.
package outer

import (
	"os"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sys/unix"

	"tackup/term"
)

// Terminal is the user's terminal.
type Terminal struct {
	In, Out *os.File
	NoColor bool
	InTmux  bool
}

const (
	saveTitle    = "\x1b[22;0t"
	restoreTitle = "\x1b[23;0t"

	// The modes that Bubble Tea does not set or restore for us.
	enterModes = ansi.SetModeLightDark
	leaveModes = ansi.ResetModeLightDark + ansi.ShowCursor
)

// Ask sends the queries whose replies an Input learns.
func Ask() tea.Cmd {
	return tea.Batch(tea.Raw(term.IdentityQuery+term.PaletteQuery()), tea.RequestProgramStatusSupport)
}

// CanSuspend reports whether there is a shell above tackup. Without one, nothing would ever wake it.
func CanSuspend() bool {
	session, err := unix.Getsid(os.Getpid())
	return err == nil && session != syscall.Getpgrp()
}

// Suspend stops tackup as a shell's job.
func Suspend() tea.Cmd {
	return tea.Sequence(tea.Raw(leaveModes), tea.Suspend)
}

// Resume follows a Suspend.
func Resume() tea.Cmd {
	return tea.Raw(enterModes)
}

// Kitty's keyboard flags, after the first, which Bubble Tea always sets.
const (
	kittyEventTypes = 2 << iota
	kittyAlternateKeys
	kittyAllKeys
	kittyText
)

// View returns a view that asks of the user's terminal what the harness has asked of the pane.
func View(content string, cursor term.Cursor, modes term.Modes) tea.View {
	view := tea.View{
		Content:     content,
		Cursor:      cursorFor(cursor),
		AltScreen:   true,
		ReportFocus: true,
		MouseMode:   tea.MouseModeCellMotion,
		KeyboardEnhancements: tea.KeyboardEnhancements{
			ReportEventTypes:           modes.KittyFlags&kittyEventTypes != 0,
			ReportAlternateKeys:        modes.KittyFlags&kittyAlternateKeys != 0,
			ReportAllKeysAsEscapeCodes: modes.KittyFlags&kittyAllKeys != 0,
			ReportAssociatedText:       modes.KittyFlags&kittyText != 0,
		},
	}
	if modes.Mouse == term.MouseMotion {
		view.MouseMode = tea.MouseModeAllMotion
	}
	return view
}

// cursorFor gives Bubble Tea a DECSCUSR style as a shape and a blink. Style 0, the
// user's own, comes out as shape -1, which Bubble Tea encodes as 0 again.
func cursorFor(cursor term.Cursor) *tea.Cursor {
	placed := tea.NewCursor(cursor.X, cursor.Y)
	placed.Shape = tea.CursorShape((cursor.Style+1)/2 - 1)
	placed.Blink = cursor.Style%2 == 1
	return placed
}
