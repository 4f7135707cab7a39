package display

import (
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"tackup/term"
)

const (
	saveTitle    = "\x1b[22;0t"
	restoreTitle = "\x1b[23;0t"

	// Wrapping is off, so that a row that the terminal takes to be wider than it is cannot spoil the next.
	enterModes = saveTitle + ansi.SetModeAltScreenSaveCursor + ansi.ResetModeAutoWrap +
		ansi.SetModeBracketedPaste + ansi.SetModeFocusEvent + ansi.SetModeLightDark +
		ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr + ansi.SetModifyOtherKeys2
	leaveModes = ansi.ResetModifyOtherKeys +
		ansi.ResetModeMouseButtonEvent + ansi.ResetModeMouseExtSgr +
		ansi.ResetModeLightDark + ansi.ResetModeFocusEvent + ansi.ResetModeBracketedPaste +
		ansi.SetModeAutoWrap + ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor + restoreTitle

	// ownKittyFlags are always on, whatever the harness asks for.
	ownKittyFlags = ansi.KittyDisambiguateEscapeCodes
	setKittyFlags = 1 // rather than add or remove them
)

// settings is how the terminal has been set, apart from its cells. The zero value is as enterModes leave it.
type settings struct {
	title          string
	cursorStyle    int
	kittyFlags     int
	allMotion      bool
	joinsGraphemes bool
	status         uv.ProgramStatus // zero if there is none
}

func (*settings) appendEnter(out []byte) []byte {
	out = append(out, enterModes...)
	return append(out, ansi.PushKittyKeyboard(ownKittyFlags)...)
}

func (s *settings) appendLeave(out []byte) []byte {
	out = s.appendChanges(out, Picture{})
	out = append(out, ansi.PopKittyKeyboard(1)...)
	return append(out, leaveModes...)
}

func (s *settings) appendChanges(out []byte, picture Picture) []byte {
	was := *s
	*s = settings{
		title:          picture.Title,
		cursorStyle:    picture.Cursor.Style,
		kittyFlags:     picture.Modes.KittyFlags &^ ownKittyFlags,
		allMotion:      picture.Modes.Mouse == term.MouseMotion,
		joinsGraphemes: picture.JoinsGraphemes,
	}
	if picture.Status != nil {
		s.status = *picture.Status
	}
	if s.title != was.title {
		out = append(out, ansi.SetIconNameWindowTitle(s.title)...)
	}
	if s.cursorStyle != was.cursorStyle {
		out = append(out, ansi.SetCursorStyle(s.cursorStyle)...)
	}
	if s.kittyFlags != was.kittyFlags {
		out = append(out, ansi.KittyKeyboard(s.kittyFlags|ownKittyFlags, setKittyFlags)...)
	}
	if s.allMotion != was.allMotion {
		out = append(out, mouseSequence(s.allMotion)...)
	}
	if s.joinsGraphemes != was.joinsGraphemes {
		out = append(out, graphemesSequence(s.joinsGraphemes)...)
	}
	if s.status != was.status {
		out = append(out, statusSequence(s.status)...)
	}
	return out
}

func mouseSequence(allMotion bool) string {
	if allMotion {
		return ansi.ResetModeMouseButtonEvent + ansi.SetModeMouseAnyEvent
	}
	return ansi.ResetModeMouseAnyEvent + ansi.SetModeMouseButtonEvent
}

func graphemesSequence(joins bool) string {
	if joins {
		return ansi.SetModeUnicodeCore
	}
	return ansi.ResetModeUnicodeCore
}

func statusSequence(status uv.ProgramStatus) string {
	if status == (uv.ProgramStatus{}) {
		return ansi.ClearProgramStatusID("")
	}
	return ansi.SetProgramStatus(status)
}
