package term

import "slices"

// DEC private modes, by number.
const (
	modeCursorKeys   = 1
	modeOrigin       = 6
	modeWrap         = 7
	modeCursorShown  = 25
	modeFocus        = 1004
	modeSGRMouse     = 1006
	modeWheelKeys    = 1007
	modeSaveCursor   = 1048
	modeAlternate    = 1049
	modePaste        = 2004
	modeSynchronized = 2026
	modeGraphemes    = 2027
	modeColorScheme  = 2031
)

// switches are the modes that are simply on or off, in modeSet's bit order.
var switches = [...]int{
	modeWrap, modeCursorShown, modeWheelKeys, modeOrigin, modeCursorKeys,
	modeFocus, modeSGRMouse, modePaste, modeSynchronized, modeColorScheme,
}

type modeSet uint16

const defaultModes modeSet = 0b111

// modeBit is zero for a mode that is not a switch.
func modeBit(mode int) modeSet {
	if i := slices.Index(switches[:], mode); i >= 0 {
		return 1 << i
	}
	return 0
}

func (s *modeSet) has(mode int) bool { return *s&modeBit(mode) != 0 }

func (s *modeSet) set(mode int, on bool) {
	if *s &^= modeBit(mode); on {
		*s |= modeBit(mode)
	}
}

// MouseTracking is which mouse events a program wants. The values are the modes' numbers.
type MouseTracking int

// From no events to all of them.
const (
	MouseOff     MouseTracking = 0
	MouseButtons MouseTracking = 1000
	MouseDrags   MouseTracking = 1002
	MouseMotion  MouseTracking = 1003
)

// Modes is what a program has asked of its input.
type Modes struct {
	KittyFlags      int
	ModifyOtherKeys int
	CursorKeys      bool // arrows are sent as SS3
	BracketedPaste  bool
	Focus           bool
	ColorScheme     bool
	Mouse           MouseTracking
	SGRMouse        bool
	WheelAsArrows   bool // the alternate screen shows, and has no scrollback to turn
}

func (e *emulator) inputModes() Modes {
	return Modes{
		KittyFlags: e.kittyFlags(), ModifyOtherKeys: e.otherKeys, Mouse: e.mouse,
		CursorKeys: e.modes.has(modeCursorKeys), BracketedPaste: e.modes.has(modePaste),
		Focus: e.modes.has(modeFocus), ColorScheme: e.modes.has(modeColorScheme),
		SGRMouse:      e.modes.has(modeSGRMouse),
		WheelAsArrows: e.alternate != nil && e.modes.has(modeWheelKeys),
	}
}

func (e *emulator) setANSIModes(ps params, on bool) {
	for _, p := range ps {
		switch p.value {
		case 4:
			e.insert = on
		case 20:
			e.newline = on
		}
	}
}

func (e *emulator) setMode(mode int, on bool) {
	e.modes.set(mode, on)
	switch mode {
	case modeCursorShown:
		e.redraws = e.redraws || !on
	case modeOrigin:
		e.moveTo(0, 0)
	case int(MouseButtons), int(MouseDrags), int(MouseMotion):
		if e.mouse = MouseOff; on {
			e.mouse = MouseTracking(mode)
		}
	case 47, 1047:
		e.showAlternate(on)
	case modeSaveCursor, modeAlternate:
		if on && e.alternate == nil {
			e.saveCursor()
		}
		if mode == modeAlternate {
			e.showAlternate(on)
		}
		if !on {
			e.restoreCursor()
		}
	case modeSynchronized:
		if !on {
			e.updateEnded()
		}
	}
}

// modeState is the answer to DECRQM.
func (e *emulator) modeState(mode int) int {
	const unknown, set, reset, alwaysSet = 0, 1, 2, 3
	var on bool
	switch {
	case mode == modeGraphemes:
		return alwaysSet
	case mode == modeAlternate:
		on = e.alternate != nil
	case slices.Contains([]MouseTracking{MouseButtons, MouseDrags, MouseMotion}, MouseTracking(mode)):
		on = e.mouse == MouseTracking(mode)
	case modeBit(mode) == 0:
		return unknown
	default:
		on = e.modes.has(mode)
	}
	if on {
		return set
	}
	return reset
}

func (e *emulator) showAlternate(on bool) {
	if on == (e.alternate != nil) {
		return
	}
	x, y := e.x, e.y
	if e.screen, e.alternate = e.main, nil; on {
		e.alternate = &screen{grid: newGrid(e.size)}
		e.screen = e.alternate
		e.eraseRows(0, e.size.Rows)
	}
	e.x, e.y = x, y
}

func (e *emulator) softReset() {
	e.pen, e.charsets, e.insert, e.saved = Style{}, charsets{}, false, savedCursor{}
	e.top, e.bottom = 0, e.size.Rows-1
	e.modes.set(modeOrigin, false)
	e.modes.set(modeCursorKeys, false)
	e.modes |= defaultModes
}

const (
	allKittyFlags = 0b11111
	maxKittyStack = 16
)

func (e *emulator) kittyFlags() int {
	if len(e.kitty) == 0 {
		return 0
	}
	return e.kitty[len(e.kitty)-1]
}

func (e *emulator) pushKittyFlags(flags int) {
	if len(e.kitty) == maxKittyStack {
		e.kitty = slices.Delete(e.kitty, 0, 1)
	}
	e.kitty = append(e.kitty, flags&allKittyFlags)
}

func (e *emulator) changeKittyFlags(flags, how int) {
	const add, remove = 2, 3
	switch how {
	case add:
		flags |= e.kittyFlags()
	case remove:
		flags = e.kittyFlags() &^ flags
	}
	e.kitty = e.kitty[:max(len(e.kitty)-1, 0)]
	e.pushKittyFlags(flags)
}
