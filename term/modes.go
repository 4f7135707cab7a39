package term

import "slices"

// DEC private modes, by number.
const (
	modeCursorKeys    = 1
	modeOrigin        = 6
	modeWrap          = 7
	modeCursorShown   = 25
	modeOldAlternate  = 47
	modeFocus         = 1004
	modeSGRMouse      = 1006
	modeWheelKeys     = 1007
	modeOnlyAlternate = 1047
	modeSaveCursor    = 1048
	modeAlternate     = 1049 // the two before it together
	modePaste         = 2004
	modeSynchronized  = 2026
	modeGraphemes     = 2027
	modeColorScheme   = 2031
)

// switches are the modes that are simply on or off, in modeSet's bit order.
var switches = [...]int{
	modeWrap, modeCursorShown, modeWheelKeys, modeOrigin, modeCursorKeys,
	modeFocus, modeSGRMouse, modePaste, modeSynchronized, modeColorScheme,
}

type modeSet uint16

// defaultModes are the first three switches.
const defaultModes modeSet = 0b111

// modeBit is zero for a mode that is not a switch.
func modeBit(mode int) modeSet {
	i := slices.Index(switches[:], mode)
	if i < 0 {
		return 0
	}
	return 1 << i
}

func (s *modeSet) has(mode int) bool {
	return *s&modeBit(mode) != 0
}

func (s *modeSet) set(mode int, on bool) {
	if on {
		*s |= modeBit(mode)
	} else {
		*s &^= modeBit(mode)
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
		KittyFlags:      e.kitty.flags(),
		ModifyOtherKeys: e.otherKeys,
		CursorKeys:      e.modes.has(modeCursorKeys),
		BracketedPaste:  e.modes.has(modePaste),
		Focus:           e.modes.has(modeFocus),
		ColorScheme:     e.modes.has(modeColorScheme),
		Mouse:           e.mouse,
		SGRMouse:        e.modes.has(modeSGRMouse),
		WheelAsArrows:   e.alternate != nil && e.modes.has(modeWheelKeys),
	}
}

func (e *emulator) setANSIModes(ps params, on bool) {
	const insertMode, newlineMode = 4, 20
	for _, p := range ps {
		switch p.value {
		case insertMode:
			e.insert = on
		case newlineMode:
			e.newline = on
		}
	}
}

func (e *emulator) setMode(mode int, on bool) {
	e.modes.set(mode, on)
	switch mode {
	case modeCursorShown:
		if !on {
			e.redraws = true
		}
	case modeOrigin:
		e.moveTo(0, 0)
	case int(MouseButtons), int(MouseDrags), int(MouseMotion):
		e.mouse = MouseOff
		if on {
			e.mouse = MouseTracking(mode)
		}
	case modeOldAlternate, modeOnlyAlternate:
		e.showAlternate(on)
	case modeSaveCursor, modeAlternate:
		if on {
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

// showAlternate keeps the cursor's place. Each screen keeps its own saved cursor, as in xterm.
func (e *emulator) showAlternate(on bool) {
	isShown := e.alternate != nil
	if on == isShown {
		return
	}
	previous := e.screen
	if on {
		e.alternate = &screen{grid: newGrid(e.size), saved: e.alternateSaved}
		e.screen = e.alternate
		e.eraseRows(0, e.size.Rows)
	} else {
		e.alternateSaved = e.alternate.saved
		e.alternate = nil
		e.screen = e.main
	}
	e.x = previous.x
	e.y = previous.y
}
