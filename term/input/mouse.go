package input

import (
	"github.com/charmbracelet/x/ansi"

	"tackup/term"
)

// MouseEvent is a mouse event in a program's own coordinates, from zero.
type MouseEvent struct {
	X, Y             int
	Button           ansi.MouseButton
	Motion, Release  bool
	Shift, Alt, Ctrl bool
}

// tracking is the least that a program must ask for to get the event.
func (e MouseEvent) tracking() term.MouseTracking {
	switch {
	case !e.Motion:
		return term.MouseButtons
	case e.Button == ansi.MouseNone:
		return term.MouseMotion
	}
	return term.MouseDrags
}

// lastLegacyCoordinate is the highest that fits in the one byte of the old encoding.
const lastLegacyCoordinate = 222

// EncodeMouse returns the event as the program asked for it, or nothing if it did not.
func EncodeMouse(modes term.Modes, event MouseEvent) []byte {
	if modes.Mouse < event.tracking() {
		return nil
	}
	if !modes.SGRMouse && event.Release {
		event.Button = ansi.MouseNone
	}
	code := ansi.EncodeMouseButton(event.Button, event.Motion, event.Shift, event.Alt, event.Ctrl)
	if modes.SGRMouse {
		return []byte(ansi.MouseSgr(code, event.X, event.Y, event.Release))
	}
	if max(event.X, event.Y) > lastLegacyCoordinate {
		return nil
	}
	return []byte{esc, '[', 'M', ' ' + code, byte('!' + event.X), byte('!' + event.Y)}
}
