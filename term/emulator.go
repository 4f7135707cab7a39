package term

// screen is the main or the alternate screen.
type screen struct {
	grid  grid
	x, y  int // x is the column count while a wrap is pending
	saved savedCursor
	kitty kittyStack
}

// settings is the state that a full reset clears.
type settings struct {
	pen         Style
	top, bottom int
	tabs        []bool
	charsets    charsets
	modes       modeSet
	mouse       MouseTracking
	insert      bool
	newline     bool // a line feed also returns the carriage
	otherKeys   int
	cursorStyle int
}

// emulator applies tokens to a screen. It owns the cursor, margins and modes,
// which vt10x gets wrong, and leaves it the cells.
type emulator struct {
	*screen // the one that shows
	settings

	main      *screen
	alternate *screen // nil while it is not shown
	// alternateSaved is the alternate screen's saved cursor while it is not shown.
	alternateSaved savedCursor
	size           Size
	history        history
	flood          flood
	redraws        bool // the program has hidden the cursor or placed it, so any row may yet change

	parser    parser
	enveloped parser // reads what comes in a multiplexer's envelope
	last      cluster

	styles      table[Style]
	clusters    table[string]
	recentStyle uint32
	collectAt   int
	line        []byte // scratch for encoding a row

	hooks       Hooks
	answer      func(Answer)
	updateEnded func()
	alerts      []Alert
	unfinished  map[string]Alert // notifications that come in parts, by id
	title       string
}

func newEmulator(size Size, hooks Hooks) *emulator {
	e := &emulator{
		size:        size,
		styles:      newTable[Style](),
		clusters:    newTable[string](),
		collectAt:   spareEntries,
		hooks:       hooks,
		answer:      func(Answer) {},
		updateEnded: func() {},
		unfinished:  map[string]Alert{},
	}
	e.reset()
	return e
}

func (e *emulator) reset() {
	e.main = &screen{grid: newGrid(e.size)}
	e.alternate = nil
	e.alternateSaved = savedCursor{}
	e.screen = e.main
	e.settings = settings{bottom: e.size.Rows - 1, modes: defaultModes}
	e.extendTabs()
	e.history.open = false
}

func (e *emulator) softReset() {
	e.pen = Style{}
	e.charsets = charsets{}
	e.insert = false
	e.saved = savedCursor{}
	e.clearMargins()
	e.modes.set(modeOrigin, false)
	e.modes.set(modeCursorKeys, false)
	e.modes |= defaultModes
}

func (e *emulator) write(output []byte) {
	for len(output) > 0 {
		if e.flood.active {
			output = e.queueFlood(output)
			continue
		}
		rest, scrolled := e.step(output)
		if scrolled {
			e.startFlood()
		}
		output = rest
	}
}

// interpret is the plain path: every byte goes through the parser.
func (e *emulator) interpret(output []byte) {
	for len(output) > 0 {
		output, _ = e.step(output)
	}
}

// step applies one token, and reports whether it was a line feed that scrolled.
func (e *emulator) step(output []byte) (rest []byte, scrolled bool) {
	p := &e.parser
	found, rest := p.next(output)
	switch found {
	case tokenNone:
		return rest, false
	case tokenText:
		e.print(p.text)
		return rest, false
	case tokenControl:
		scrolled = p.final == '\n' && e.y == e.bottom
		e.control(p.final)
	case tokenEscape:
		e.escape(p.intermediate, p.final)
	case tokenCSI:
		e.controlSequence(p.prefix, p.intermediate, p.final, p.params)
	case tokenOSC:
		e.systemCommand(p.command())
	case tokenDCS:
		e.deviceControl(p.payload)
	}
	e.last.close()
	return rest, scrolled
}

func (e *emulator) control(b byte) {
	switch b {
	case '\n', '\v', '\f':
		e.lineFeed()
		if e.newline {
			e.x = 0
		}
	case '\r':
		e.x = 0
	case '\b':
		e.moveBy(-1, 0)
	case '\t':
		e.tab(1)
	case bel:
		e.ringBell()
	case shiftOut, shiftIn:
		e.charsets.shifted = b == shiftOut
	}
}

func (e *emulator) escape(intermediate, final byte) {
	switch {
	case intermediate == '(':
		e.charsets.g0 = final == '0'
	case intermediate == ')':
		e.charsets.g1 = final == '0'
	case intermediate != 0:
	case final == 'D':
		e.lineFeed()
	case final == 'E':
		e.lineFeed()
		e.x = 0
	case final == 'M':
		e.reverseLineFeed()
	case final == 'H':
		e.tabs[e.column()] = true
	case final == '7':
		e.saveCursor()
	case final == '8':
		e.restoreCursor()
	case final == 'c':
		e.reset()
	}
}
