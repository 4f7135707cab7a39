package term

import "slices"

// Limits of the scrollback. The byte limit binds only when lines average over 600 bytes.
const (
	historyLines = 10_000
	historyBytes = 6 << 20
	maxLineBytes = 32 << 10
)

// history is the scrollback: unwrapped lines of text, SGR and links, each starting in the default style.
type history struct {
	older   []packedPage
	newest  page // empty only if the history is
	packer  packer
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
	for len(h.older) > 0 && (h.count > historyLines || h.bytes > historyBytes) {
		h.dropOldest()
	}
}

func (h *history) extendLast(text []byte) {
	if !h.newest.fits(len(text)) {
		h.addLine(h.takeLast(), text)
		return
	}
	h.newest.extendLast(text)
	h.bytes += len(text)
}

// addLine joins two parts.
func (h *history) addLine(start, rest []byte) {
	size := len(start) + len(rest)
	if !h.newest.takesLine(size) {
		h.older = append(h.older, h.packer.pack(h.newest))
		h.newest.empty()
	}
	h.newest.add(start)
	h.newest.extendLast(rest)
	h.count++
	h.bytes += size
}

// endsMidLine reports whether the screen's top row continues the newest line.
func (h *history) endsMidLine() bool { return h.open && h.count > 0 }

func (h *history) last() []byte { return h.newest.line(h.newest.count() - 1) }

// takeLast removes the newest line.
func (h *history) takeLast() []byte {
	last := slices.Clone(h.last())
	h.newest.dropLast()
	h.count--
	h.bytes -= len(last)
	h.open = false
	switch {
	case h.count == 0:
		h.newest.empty()
		h.older = nil
		h.dropped = 0
	case h.newest.count() == 0:
		previous := len(h.older) - 1
		h.newest = h.older[previous].unpack()
		h.older = slices.Delete(h.older, previous, previous+1)
	}
	return last
}

func (h *history) dropOldest() {
	oldest := h.older[0]
	start, end := oldest.ends.span(h.dropped)
	h.bytes -= int(end - start)
	h.count--
	h.dropped++
	h.first++
	if h.dropped == len(oldest.ends) {
		h.packer.reuse(oldest)
		h.older = slices.Delete(h.older, 0, 1)
		h.dropped = 0
	}
}

// snapshot returns the lines, which from then on never change.
func (h *history) snapshot() storedLines {
	var lines storedLines
	skipped := h.dropped
	for n := range h.older {
		h.older[n].isShared = true
		lines.addPacked(h.older[n], skipped)
		skipped = 0
	}
	newest := h.newest.clone()
	for n := skipped; n < newest.count(); n++ {
		lines.recent = append(lines.recent, newest.line(n))
	}
	return lines
}

func (h *history) clear() {
	h.newest.empty()
	*h = history{first: h.first + h.count, newest: h.newest, packer: h.packer, follower: h.follower}
	if h.follower != nil {
		h.follower.restart()
	}
}
