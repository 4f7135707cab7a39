package term

import "bytes"

// maxFloodLine keeps cheap the rescan of a line that arrives in pieces.
const maxFloodLine = 4096

// flood is the fast path for scrolling output. While whole lines of text and SGR
// arrive on a blank bottom row, only the newest screenful is queued. Older lines
// would scroll off unseen, so they go to the history as they are, and never to a cell.
type flood struct {
	active  bool
	spilled bool     // the screen's own rows have gone to the history
	queue   [][]byte // a ring of lines, each starting in the default style
	oldest  int
	queued  int
	pen     Style  // the style after the last queued line
	partial []byte // the start of a line that has not ended
	spaced  []byte // the last line that had tabs, without them
	params  params
}

// startFlood follows a line feed that scrolled.
func (e *emulator) startFlood() {
	if !e.printsPlainLines() {
		return
	}
	f := &e.flood
	if len(f.queue) != e.size.Rows {
		f.queue = make([][]byte, e.size.Rows)
	}
	f.active = true
	f.spilled = false
	f.oldest = 0
	f.queued = 0
	f.pen = e.pen
}

// printsPlainLines is false in any state that would make a line land other than as its own text.
func (e *emulator) printsPlainLines() bool {
	atLineStart := e.x == 0 && e.parser.state == inGround
	scrollsWholeMain := e.screen == e.main && e.top == 0 && e.bottom == e.size.Rows-1
	hasPlainPen := e.pen.background == 0 && e.pen.link == ""
	hasPlainModes := !e.insert && !e.charsets.drawsLines() && e.modes.has(modeWrap)
	return atLineStart && scrollsWholeMain && hasPlainPen && hasPlainModes
}

// queueFlood queues lines until one needs the parser, and returns the output from there.
func (e *emulator) queueFlood(output []byte) []byte {
	f := &e.flood
	for len(output) > 0 {
		window := output[:min(len(output), maxFloodLine)]
		end := bytes.IndexByte(window, '\n') + 1
		if end == 0 {
			end = len(window)
		}
		line := output[:end]
		if len(f.partial) > 0 {
			line = append(f.partial, line...) // partial keeps its length until the line is accepted
		}
		pen, rest := f.skipSimple(line)
		if len(rest) > 0 && rest[0] == '\t' && f.pen == (Style{}) && pen == f.pen {
			line, rest = e.expandTabs(line)
		}
		isWhole := string(rest) == "\r\n"
		switch {
		case len(f.partial)+end >= maxFloodLine, !isWhole && !mayStaySimple(rest):
			e.endFlood()
			return output
		case isWhole:
			e.enqueue(line[:len(line)-len(rest)])
			f.pen = pen
			f.partial = f.partial[:0]
		default:
			f.partial = append(f.partial, output[:end]...)
		}
		output = output[end:]
	}
	return nil
}

// skipSimple passes over text and SGR. It stops at a background colour, which
// would also fill the rows that scroll in.
func (f *flood) skipSimple(line []byte) (pen Style, rest []byte) {
	pen = f.pen
	for {
		line = line[textLength(line):]
		if len(line) < 3 || line[0] != esc || line[1] != '[' {
			return pen, line
		}
		f.params = f.params.emptied()
		end := 2
		for end < len(line) && isParamByte(line[end]) {
			f.params = f.params.add(line[end])
			end++
		}
		if end == len(line) || line[end] != 'm' {
			return pen, line
		}
		pen.apply(f.params)
		if pen.background != 0 {
			return pen, line
		}
		line = line[end+1:]
	}
}

// expandTabs turns a line's tabs into spaces, for as long as it is ASCII and within its first row.
// rest is the end of the line, from where that stops.
func (e *emulator) expandTabs(line []byte) (expanded, rest []byte) {
	spaced := e.flood.spaced[:0]
	rest = line
	for ; len(rest) > 0 && len(spaced) < e.size.Cols-1; rest = rest[1:] {
		next := rest[0]
		if next != '\t' && (next < ' ' || next >= del) {
			break
		}
		if next != '\t' {
			spaced = append(spaced, next)
			continue
		}
		spaced = append(spaced, ' ')
		for len(spaced) < e.size.Cols-1 && !e.tabs[len(spaced)] {
			spaced = append(spaced, ' ')
		}
	}
	text := len(spaced) + textLength(rest)
	spaced = append(spaced, rest...)
	e.flood.spaced = spaced
	return spaced, spaced[text:]
}

// mayStaySimple reports whether more output could turn rest into an SGR or a line's end.
func mayStaySimple(rest []byte) bool {
	if numbers, isCSI := bytes.CutPrefix(rest, []byte("\x1b[")); isCSI {
		return len(bytes.TrimLeft(numbers, "0123456789:;")) == 0
	}
	return len(rest) == 0 || string(rest) == "\r" || string(rest) == "\x1b"
}

// slot is the place in the ring of the nth oldest line.
func (f *flood) slot(n int) int {
	return (f.oldest + n) % len(f.queue)
}

func (e *emulator) enqueue(text []byte) {
	f := &e.flood
	if f.queued == len(f.queue) {
		if !f.spilled {
			e.scrollUp(e.size.Rows - 1)
			e.y = 0
			f.spilled = true
		}
		e.history.add(f.queue[f.oldest], false)
		f.oldest = f.slot(1)
		f.queued--
	}
	slot := f.slot(f.queued)
	line := f.queue[slot][:0]
	if f.pen != (Style{}) {
		line = f.pen.AppendChange(line, Style{})
	}
	line = append(line, text...)
	f.queue[slot] = line
	f.queued++
}

// endFlood plays the queue onto the screen. Whatever reads cells calls it first.
func (e *emulator) endFlood() {
	f := &e.flood
	if !f.active {
		return
	}
	for i := range f.queued {
		e.pen = Style{}
		e.interpret(f.queue[f.slot(i)])
		e.interpret([]byte("\r\n"))
	}
	e.interpret(f.partial)
	f.partial = f.partial[:0]
	f.active = false
}
