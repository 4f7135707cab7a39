package term

import (
	"bytes"
	"hash/maphash"
	"slices"
)

// rememberedLines is how far back a Follower knows a line that is drawn a second time.
const rememberedLines = 1 << 17

// Follower gives a terminal's output as plain lines, each once and in order, however many there are.
// The terminal must not be resized.
type Follower struct {
	terminal *Terminal

	// The terminal's lock guards these.
	scrolled int    // how many lines have left the screen since the scrollback was cleared
	open     []byte // the rows of a line that is only partly off the screen
	given    []uint64
	seed     maphash.Seed
	blanks   int // blank lines wait for a line with text
	started  bool
	ready    []byte
}

// Follow returns a follower that starts at the top of the screen.
func (t *Terminal) Follow() *Follower {
	t.mu.Lock()
	defer t.mu.Unlock()
	f := &Follower{terminal: t, seed: maphash.MakeSeed()}
	t.emulator.history.follower = f
	return f
}

// TakeScrolled returns the new lines that have left the screen.
func (f *Follower) TakeScrolled() string {
	f.terminal.mu.Lock()
	defer f.terminal.mu.Unlock()
	return f.take()
}

// TakeFinished also returns the lines above the cursor, if the program has never gone back to redraw one.
func (f *Follower) TakeFinished() string {
	f.terminal.mu.Lock()
	defer f.terminal.mu.Unlock()
	e := f.terminal.emulator
	e.endFlood()
	if !e.redraws {
		f.addScreen(e.y)
	}
	return f.take()
}

// TakeRest returns all that is left, and ends the following.
func (f *Follower) TakeRest() string {
	f.terminal.mu.Lock()
	defer f.terminal.mu.Unlock()
	e := f.terminal.emulator
	e.endFlood()
	f.addScreen(e.size.Rows)
	e.history.follower = nil
	return f.take()
}

func (f *Follower) take() string {
	text := string(f.ready)
	f.ready = f.ready[:0]
	return text
}

// addScreen gives the whole lines in the screen's first rows.
func (f *Follower) addScreen(rows int) {
	e := f.terminal.emulator
	number := f.scrolled
	line := slices.Clone(f.open)
	for y := range rows {
		wrapped := e.grid.rows[y].wrapped && y < e.size.Rows-1
		line = appendPlain(line, e.appendRow(nil, e.grid.read(y), wrapped))
		if !wrapped {
			f.give(number, line)
			number++
			line = line[:0]
		}
	}
}

func (f *Follower) addScrolled(stored []byte, wrapped bool) {
	f.open = appendPlain(f.open, stored)
	if !wrapped {
		f.give(f.scrolled, f.open)
		f.scrolled++
		f.open = f.open[:0]
	}
}

// restart follows the clearing of the scrollback, after which a harness draws its whole conversation again.
func (f *Follower) restart() {
	f.scrolled = 0
	f.open = f.open[:0]
}

func (f *Follower) give(number int, line []byte) {
	line = bytes.TrimRight(line, " \u00a0")
	isNew := f.remember(number, line)
	if !isNew {
		return
	}
	if len(line) == 0 {
		f.blanks++
		return
	}
	if f.started {
		f.ready = append(f.ready, bytes.Repeat([]byte("\n"), f.blanks)...)
	}
	f.ready = append(f.ready, line...)
	f.ready = append(f.ready, '\n')
	f.blanks = 0
	f.started = true
}

// remember reports whether the line is new: that is, not what was last given under its number.
func (f *Follower) remember(number int, line []byte) bool {
	hash := maphash.Bytes(f.seed, line) + uint64(number)
	slot := number % rememberedLines
	if slot == len(f.given) {
		f.given = append(f.given, hash)
		return true
	}
	isNew := f.given[slot] != hash
	f.given[slot] = hash
	return isNew
}

// appendPlain appends a stored line without its styles.
func appendPlain(out, stored []byte) []byte {
	isPlain := !slices.ContainsFunc(stored, func(b byte) bool { return b == esc || b >= del })
	if isPlain {
		return append(out, stored...)
	}
	for _, cell := range decodeLine(stored) {
		out = append(out, cell.Text...)
	}
	return out
}
