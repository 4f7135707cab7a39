package term

import (
	"sync/atomic"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// maxClusterBytes fits the longest emoji, and stops a pile of combining marks.
const maxClusterBytes = 64

// cluster gathers runes into graphemes as they arrive, so that one split between
// two writes still lands in one cell.
type cluster struct {
	text      []byte // empty when the next rune cannot join
	width     int
	joinsNext bool // the last rune may draw in one that would otherwise stand alone
}

type clusterStep uint8

const (
	runeDropped clusterStep = iota
	clusterStarted
	clusterGrew
)

func (c *cluster) close() {
	c.text = c.text[:0]
}

func (c *cluster) startASCII(b byte) {
	c.text = append(c.text[:0], b)
	c.width = 1
	c.joinsNext = false
}

func (c *cluster) add(r rune) clusterStep {
	isControl := del <= r && r < 0xa0
	if isControl {
		return runeDropped
	}
	if r < del {
		c.startASCII(byte(r))
		return clusterStarted
	}
	traits := traitsOf(r)
	if len(c.text) > 0 && (traits&mayJoin != 0 || c.joinsNext) {
		joined := utf8.AppendRune(c.text, r)
		first, width := ansi.FirstGraphemeCluster(joined, ansi.GraphemeWidth)
		if len(first) == len(joined) {
			return c.grow(joined, width)
		}
	}
	if traits&widthBits == 0 {
		return runeDropped
	}
	c.text = utf8.AppendRune(c.text[:0], r)
	c.width = int(traits & widthBits)
	c.joinsNext = traits&mayJoin != 0
	return clusterStarted
}

func (c *cluster) grow(joined []byte, width int) clusterStep {
	if len(joined) > maxClusterBytes {
		return runeDropped
	}
	c.text = joined
	c.width = clamp(width, c.width, 2)
	c.joinsNext = true
	return clusterGrew
}

// Traits of a rune, cached because segmenting is slow and most text repeats.
const (
	widthBits = 3
	mayJoin   = 4
	known     = 8
)

var traitCache [0x20000]atomic.Uint32

func traitsOf(r rune) uint32 {
	if int(r) >= len(traitCache) {
		return measure(r)
	}
	traits := traitCache[r].Load()
	if traits == 0 {
		traits = measure(r)
		traitCache[r].Store(traits)
	}
	return traits
}

func measure(r rune) uint32 {
	_, width := ansi.FirstGraphemeCluster(string(r), ansi.GraphemeWidth)
	traits := known | uint32(min(width, 2))
	afterLetter, _ := ansi.FirstGraphemeCluster("a"+string(r), ansi.GraphemeWidth)
	doubled, _ := ansi.FirstGraphemeCluster(string(r)+string(r), ansi.GraphemeWidth) // flags and Hangul jamo
	if len(afterLetter) > 1 || len(doubled) > utf8.RuneLen(r) {
		traits |= mayJoin
	}
	return traits
}
