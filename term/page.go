package term

import (
	"slices"

	"github.com/golang/snappy"
)

const (
	pageBytes = 2 * maxLineBytes
	pageLines = 1024 // which bounds a page of blank lines
)

// lineEnds says where each of a page's lines ends in its text.
type lineEnds []uint32

func (e lineEnds) span(n int) (start, end uint32) {
	if n > 0 {
		start = e[n-1]
	}
	return start, e[n]
}

// page holds lines of the scrollback, one after another.
type page struct {
	text []byte
	ends lineEnds
}

func (p *page) count() int { return len(p.ends) }

func (p *page) fits(size int) bool { return len(p.text)+size <= pageBytes }

func (p *page) takesLine(size int) bool {
	return p.count() == 0 || p.fits(size) && p.count() < pageLines
}

// line has no room to grow into the next.
func (p *page) line(n int) []byte {
	start, end := p.ends.span(n)
	return p.text[start:end:end]
}

func (p *page) add(line []byte) {
	if p.text == nil {
		p.text = make([]byte, 0, pageBytes)
	}
	p.ends = append(p.ends, 0)
	p.extendLast(line)
}

func (p *page) extendLast(text []byte) {
	p.text = append(p.text, text...)
	p.ends[p.count()-1] = uint32(len(p.text))
}

func (p *page) dropLast() {
	start, _ := p.ends.span(p.count() - 1)
	p.text = p.text[:start]
	p.ends = p.ends[:p.count()-1]
}

func (p *page) empty() {
	p.text = p.text[:0]
	p.ends = p.ends[:0]
}

func (p *page) clone() page { return page{text: slices.Clone(p.text), ends: slices.Clone(p.ends)} }

// packedPage is a full page, compressed. Most of a scrollback is never read again.
type packedPage struct {
	data     []byte
	ends     lineEnds
	isShared bool // a transcript may still read it
}

func (p packedPage) unpack() page {
	text, _ := snappy.Decode(nil, p.data) // which takes whatever Encode gave
	return page{text: text, ends: slices.Clone(p.ends)}
}

// packer reuses the room of a dropped page, so that a full scrollback makes no garbage.
type packer struct {
	spare   packedPage
	scratch []byte
}

func (p *packer) reuse(dropped packedPage) {
	if !dropped.isShared {
		p.spare = dropped
	}
}

func (p *packer) pack(full page) packedPage {
	if p.scratch == nil {
		p.scratch = make([]byte, snappy.MaxEncodedLen(pageBytes))
	}
	packed := packedPage{
		data: append(p.spare.data[:0], snappy.Encode(p.scratch, full.text)...),
		ends: append(p.spare.ends[:0], full.ends...),
	}
	p.spare = packedPage{}
	return packed
}
