package redact

import (
	"iter"
	"strings"
)

const (
	codeBits = 5
	codes    = 1 << codeBits
	// opening is how many bytes of a keyword the filter knows.
	opening  = 3
	openings = 1 << (codeBits * opening)
)

// keywordIndex finds many keywords in one pass, in either case. It builds in microseconds and costs one table
// look-up a byte, which matters because every run masks something and setup output is large.
type keywordIndex[T rule | *vendorRule] struct {
	filter  [openings]bool
	byFirst [codes][]keyword[T]
}

type keyword[T rule | *vendorRule] struct {
	text  string
	owner T
}

// byteCodes folds case. Bytes may share a code, since a keyword that passes the filter is compared in full.
var byteCodes = func() (table [256]uint8) {
	for code, members := range []string{"@", "_-", ":.%~", "/", "0123456789"} {
		for _, member := range members {
			table[member] = uint8(27 + code)
		}
	}
	for letter := range uint8(26) {
		table['a'+letter] = letter + 1
		table['A'+letter] = letter + 1
	}
	return table
}()

func (x *keywordIndex[T]) add(owner T, keywords ...string) {
	for _, text := range keywords {
		first := byteCodes[text[0]]
		x.byFirst[first] = append(x.byFirst[first], keyword[T]{text: text, owner: owner})
		// Any byte may follow a keyword that is shorter than an opening.
		followers := 1 << (codeBits * max(opening-len(text), 0))
		for follower := range followers {
			x.filter[openingOf(text)+follower] = true
		}
	}
}

func openingOf(text string) int {
	value := 0
	for i := range opening {
		value <<= codeBits
		if i < len(text) {
			value |= int(byteCodes[text[i]])
		}
	}
	return value
}

// matches yields the offset and the owner of each keyword in text, but for its last two bytes.
func (x *keywordIndex[T]) matches(text string) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for at := x.skip(text, 0); at < len(text); at = x.skip(text, at+1) {
			for _, candidate := range x.byFirst[byteCodes[text[at]]] {
				if hasPrefixFold(text[at:], candidate.text) && !yield(at, candidate.owner) {
					return
				}
			}
		}
	}
}

// skip returns the next offset that passes the filter, or the length of text.
func (x *keywordIndex[T]) skip(text string, from int) int {
	recent := uint(openingOf(text[from:])) >> codeBits
	for last := from + opening - 1; last < len(text); last++ {
		recent = recent<<codeBits | uint(byteCodes[text[last]])
		if x.filter[recent%openings] {
			return last - opening + 1
		}
	}
	return len(text)
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
