package ui

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/atotto/clipboard"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sys/unix"

	"tackup/internal/driver"
	"tackup/term"
)

// Kitty's keyboard flags, after the first, which Bubble Tea always sets.
const (
	kittyEventTypes = 2 << iota
	kittyAlternateKeys
	kittyAllKeys
	kittyText
)

// outerModes asks of the user's terminal what the harness has asked of the pane.
func (m *model) outerModes(view *tea.View) {
	view.AltScreen, view.ReportFocus, view.WindowTitle = true, true, m.frame.Title
	if view.MouseMode = tea.MouseModeCellMotion; m.modes.Mouse == term.MouseMotion {
		view.MouseMode = tea.MouseModeAllMotion
	}
	flags := m.modes.KittyFlags
	view.KeyboardEnhancements = tea.KeyboardEnhancements{
		ReportEventTypes: flags&kittyEventTypes != 0, ReportAlternateKeys: flags&kittyAlternateKeys != 0,
		ReportAllKeysAsEscapeCodes: flags&kittyAllKeys != 0, ReportAssociatedText: flags&kittyText != 0,
	}
	if m.outerStates && !m.leaving {
		view.ProgramStatus = m.programStatus()
	}
}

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

// cursorAt gives Bubble Tea a DECSCUSR style as a shape and a blink. Style 0, the
// user's own, comes out as shape -1, which Bubble Tea encodes as 0 again.
func cursorAt(x, y, style int) *tea.Cursor {
	cursor := tea.NewCursor(x, y)
	cursor.Shape, cursor.Blink = tea.CursorShape((style+1)/2-1), style%2 == 1
	return cursor
}

func (m *model) passOn(alerts []term.Alert) tea.Cmd {
	var cmds []tea.Cmd
	for _, alert := range alerts {
		switch alert.Kind {
		case term.Bell:
			cmds = append(cmds, tea.Raw("\a"))
		case term.Notification:
			cmds = append(cmds, tea.Raw(m.notification(strings.Trim(alert.Title+": "+alert.Text, ": "))))
		case term.Clipboard:
			cmds = append(cmds, m.setClipboard(alert.Text))
		}
	}
	return tea.Batch(cmds...)
}

// notification is OSC 9, which most terminals know. There a leading "4;" would be a command, so no semicolon goes in.
func (m *model) notification(text string) string {
	sequence := ansi.Notify(strings.NewReplacer(";", ",", "\n", " ").Replace(driver.Plain(text)))
	if m.terminal.InTmux {
		return ansi.TmuxPassthrough(sequence)
	}
	return sequence
}

// copyText uses OSC 52, which works over SSH, and the system's clipboard, for terminals without that.
func (m *model) copyText(text string) tea.Cmd {
	if text == "" {
		return nil
	}
	m.flash = "copied"
	return tea.Batch(m.setClipboard(text), func() tea.Msg {
		_ = clipboard.WriteAll(text) // there may be none
		return nil
	})
}

// setClipboard also asks tmux, which by default ignores OSC 52 from the programs inside it.
func (m *model) setClipboard(text string) tea.Cmd {
	if !m.terminal.InTmux {
		return tea.SetClipboard(text)
	}
	return tea.Batch(tea.SetClipboard(text), func() tea.Msg {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		load := exec.CommandContext(ctx, "tmux", "load-buffer", "-w", "-")
		load.Stdin = strings.NewReader(text)
		_ = load.Run() // OSC 52 may have done it
		return nil
	})
}

// suspend stops tackup as a shell's job. With no shell above it, nothing would ever wake it.
func (m *model) suspend() tea.Cmd {
	if session, err := unix.Getsid(os.Getpid()); err != nil || session == syscall.Getpgrp() {
		m.flash = "there is no shell to suspend to"
		m.session.Do(driver.Continue)
		return nil
	}
	return tea.Sequence(tea.Raw(leaveModes), tea.Suspend)
}
