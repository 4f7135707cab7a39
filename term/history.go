package term

// Limits of the scrollback. The byte limit binds only when lines average over 600 bytes.
const (
	historyLines = 10_000
	historyBytes = 6 << 20
	maxLineBytes = 32 << 10
	pageBytes    = 2 * maxLineBytes
)

// history is the scrollback: unwrapped lines of text, SGR and links, each starting
// in the default style. Lines lie in pages that only grow, so a snapshot can share them.
type history struct {
	lines [][]byte
	room  [][]byte // the array that lines slides along
	first int      // how many lines have been dropped, which numbers the rest
	bytes int
	page  []byte
	open  bool // the newest line runs on into the screen's top row

	follower *Follower // nil unless the terminal is followed
}

// add appends a row or a whole line; wrapped says that the next one continues it.
func (h *history) add(text []byte, wrapped bool) {
	if h.follower != nil {
		h.follower.addScrolled(text, wrapped)
	}
	var start []byte
	if h.endsMidLine() && len(h.last())+len(text) <= maxLineBytes {
		start = h.takeLast()
	}
	line := h.store(start, text)
	if len(h.lines) == cap(h.lines) && len(h.lines) >= historyLines {
		h.slideBack()
	}
	h.lines = append(h.lines, line)
	h.bytes += len(line)
	h.open = wrapped
	for len(h.lines) > historyLines || h.bytes > historyBytes {
		h.dropOldest()
	}
}

// store returns start and text as one slice of a page. A start that ends the page grows in place.
func (h *history) store(start, text []byte) []byte {
	used := len(h.page)
	endsPage := len(start) > 0 && used > 0 && &start[len(start)-1] == &h.page[used-1]
	if endsPage && used+len(text) <= cap(h.page) {
		h.page = append(h.page, text...)
		return h.page[used-len(start):]
	}
	size := len(start) + len(text)
	if used+size > cap(h.page) {
		h.page = make([]byte, 0, max(pageBytes, size))
		used = 0
	}
	h.page = append(h.page, start...)
	h.page = append(h.page, text...)
	return h.page[used:]
}

// slideBack reuses one array for the list, which would otherwise make as much garbage as the text.
func (h *history) slideBack() {
	if h.room == nil {
		h.room = make([][]byte, historyLines*3/2)
	}
	count := copy(h.room, h.lines)
	h.lines = h.room[:count]
	clear(h.room[count:])
}

// endsMidLine reports whether the screen's top row continues the newest line.
func (h *history) endsMidLine() bool {
	return h.open && len(h.lines) > 0
}

func (h *history) last() []byte {
	return h.lines[len(h.lines)-1]
}

func (h *history) takeLast() []byte {
	last := h.last()
	h.lines = h.lines[:len(h.lines)-1]
	h.bytes -= len(last)
	h.open = false
	return last
}

func (h *history) dropOldest() {
	h.bytes -= len(h.lines[0])
	h.lines[0] = nil
	h.lines = h.lines[1:]
	h.first++
}

func (h *history) clear() {
	*h = history{first: h.first + len(h.lines), page: h.page, follower: h.follower}
	if h.follower != nil {
		h.follower.restart()
	}
}
