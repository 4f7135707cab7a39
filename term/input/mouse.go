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

// lastLegacyCoordinate is the highest that fits in the one byte of the old encoding.
const lastLegacyCoordinate = 222

// EncodeMouse returns the event as the program asked for it, or nothing if it did not.
func EncodeMouse(modes term.Modes, event MouseEvent) []byte {
	needs := term.MouseButtons
	if event.Motion {
		if needs = term.MouseDrags; event.Button == ansi.MouseNone {
			needs = term.MouseMotion
		}
	}
	if modes.Mouse < needs {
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
