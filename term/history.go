package term

import "slices"

// Limits of the scrollback. The byte limit binds only when lines average over 600 bytes.
const (
	historyLines = 10_000
	historyBytes = 6 << 20
	maxLineBytes = 32 << 10
)

// history is the scrollback: unwrapped lines of text, SGR and links, each starting in the default style.
// A page whose lines have all been dropped takes new ones, so a full scrollback makes no garbage.
type history struct {
	pages   []*page // none is empty
	spare   *page
	dropped int // how many lines of the first page are gone
	first   int // how many lines have been dropped in all, which numbers the rest
	count   int
	bytes   int
	open    bool // the newest line runs on into the screen's top row

	follower *Follower // nil unless the terminal is followed
}

// add appends a row or a whole line; wrapped says that the next one continues it.
func (h *history) add(text []byte, wrapped bool) {
	if h.follower != nil {
		h.follower.addScrolled(text, wrapped)
	}
	if h.endsMidLine() && len(h.last())+len(text) <= maxLineBytes {
		h.extendLast(text)
	} else {
		h.addLine(nil, text)
	}
	h.open = wrapped
	for h.count > historyLines || h.bytes > historyBytes {
		h.dropOldest()
	}
}

func (h *history) extendLast(text []byte) {
	if !h.lastPage().fits(len(text)) {
		h.addLine(h.takeLast(), text)
		return
	}
	h.lastPage().extendLast(text)
	h.bytes += len(text)
}

// addLine joins two parts.
func (h *history) addLine(start, rest []byte) {
	size := len(start) + len(rest)
	if len(h.pages) == 0 || !h.lastPage().takesLine(size) {
		h.pages = append(h.pages, h.blankPage())
	}
	h.lastPage().add(start)
	h.lastPage().extendLast(rest)
	h.count++
	h.bytes += size
}

func (h *history) blankPage() *page {
	blank := h.spare
	h.spare = nil
	if blank == nil {
		return newPage()
	}
	return blank
}

func (h *history) lastPage() *page { return h.pages[len(h.pages)-1] }

// endsMidLine reports whether the screen's top row continues the newest line.
func (h *history) endsMidLine() bool { return h.open && h.count > 0 }

func (h *history) last() []byte {
	newest := h.lastPage()
	return newest.line(newest.count() - 1)
}

// takeLast removes the newest line. Its bytes hold until the next line has been added.
func (h *history) takeLast() []byte {
	last := h.lastPage().takeLast()
	h.count--
	h.bytes -= len(last)
	h.open = false
	switch {
	case h.count == 0:
		h.dropPage()
	case h.lastPage().count() == 0:
		h.pages = slices.Delete(h.pages, len(h.pages)-1, len(h.pages))
	}
	return last
}

func (h *history) dropOldest() {
	h.bytes -= len(h.pages[0].line(h.dropped))
	h.count--
	h.dropped++
	h.first++
	if h.dropped == h.pages[0].count() {
		h.dropPage()
	}
}

func (h *history) dropPage() {
	if oldest := h.pages[0]; !oldest.isShared {
		oldest.empty()
		h.spare = oldest
	}
	h.pages = slices.Delete(h.pages, 0, 1)
	h.dropped = 0
}

// share returns the lines, which from then on never change. There is room to append extra more.
func (h *history) share(extra int) [][]byte {
	lines := make([][]byte, 0, h.count+extra)
	skipped := h.dropped
	for _, p := range h.pages {
		p.isShared = true
		for n := skipped; n < p.count(); n++ {
			lines = append(lines, p.line(n))
		}
		skipped = 0
	}
	return lines
}

func (h *history) clear() {
	if len(h.pages) > 0 {
		h.dropPage()
	}
	*h = history{first: h.first + h.count, spare: h.spare, follower: h.follower}
	if h.follower != nil {
		h.follower.restart()
	}
}
