package term

import "github.com/charmbracelet/x/ansi"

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
func (m Modes) EncodeMouse(event MouseEvent) []byte {
	needs := MouseButtons
	if event.Motion {
		if needs = MouseDrags; event.Button == ansi.MouseNone {
			needs = MouseMotion
		}
	}
	if m.Mouse < needs {
		return nil
	}
	if !m.SGRMouse && event.Release {
		event.Button = ansi.MouseNone
	}
	code := ansi.EncodeMouseButton(event.Button, event.Motion, event.Shift, event.Alt, event.Ctrl)
	if m.SGRMouse {
		return []byte(ansi.MouseSgr(code, event.X, event.Y, event.Release))
	}
	if max(event.X, event.Y) > lastLegacyCoordinate {
		return nil
	}
	return []byte{esc, '[', 'M', ' ' + code, byte('!' + event.X), byte('!' + event.Y)}
}
