package term

const (
	pageBytes = 2 * maxLineBytes
	pageLines = 1024 // which bounds a page of blank lines
)

// page holds lines of the scrollback, one after another.
type page struct {
	text     []byte
	ends     []uint32
	isShared bool // a transcript may read any of text
}

func newPage() *page {
	return &page{text: make([]byte, 0, pageBytes), ends: make([]uint32, 0, pageLines)}
}

func (p *page) count() int { return len(p.ends) }

func (p *page) fits(size int) bool { return len(p.text)+size <= pageBytes }

func (p *page) takesLine(size int) bool { return p.fits(size) && p.count() < pageLines }

// line has no room to grow into the next.
func (p *page) line(n int) []byte {
	var start uint32
	if n > 0 {
		start = p.ends[n-1]
	}
	end := p.ends[n]
	return p.text[start:end:end]
}

func (p *page) add(line []byte) {
	p.ends = append(p.ends, 0)
	p.extendLast(line)
}

func (p *page) extendLast(text []byte) {
	p.text = append(p.text, text...)
	p.ends[p.count()-1] = uint32(len(p.text))
}

func (p *page) takeLast() []byte {
	last := p.line(p.count() - 1)
	p.ends = p.ends[:p.count()-1]
	p.text = p.text[:len(p.text)-len(last)]
	if p.isShared { // the next line would overwrite that one
		p.text = append(make([]byte, 0, pageBytes), p.text...)
		p.isShared = false
	}
	return last
}

func (p *page) empty() {
	p.text = p.text[:0]
	p.ends = p.ends[:0]
}
