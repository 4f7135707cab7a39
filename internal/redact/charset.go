package redact

const (
	lowerChars = "abcdefghijklmnopqrstuvwxyz"
	upperChars = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digitChars = "0123456789"
	alnumChars = lowerChars + upperChars + digitChars
)

var (
	lowers        = newCharset(lowerChars)
	uppers        = newCharset(upperChars)
	letters       = newCharset(lowerChars + upperChars)
	digits        = newCharset(digitChars)
	alphanumerics = newCharset(alnumChars)
	blanks        = newCharset(" \t")
)

// charset is a set of bytes. Masking is too slow with regular expressions where these will do.
type charset [256]bool

func newCharset(members string) *charset {
	var set charset
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

// printableBut returns all bytes but controls, the space and the given ones.
func printableBut(excluded string) *charset {
	set := newCharset(excluded + "\x7f")
	for b := range set {
		set[b] = b > ' ' && !set[b]
	}
	return set
}

func (c *charset) has(b byte) bool { return c[b] }

// prefix returns the longest start of text that is all members.
func (c *charset) prefix(text string) string {
	end := 0
	for end < len(text) && c[text[end]] {
		end++
	}
	return text[:end]
}

// suffix returns the longest end of text that is all members.
func (c *charset) suffix(text string) string {
	start := len(text)
	for start > 0 && c[text[start-1]] {
		start--
	}
	return text[start:]
}

// skip returns text without its prefix of members.
func (c *charset) skip(text string) string { return text[len(c.prefix(text)):] }

func (c *charset) all(text string) bool { return c.skip(text) == "" }

func (c *charset) starts(text string) bool { return text != "" && c[text[0]] }

func (c *charset) ends(text string) bool { return text != "" && c[text[len(text)-1]] }

func (c *charset) count(text string) int {
	n := 0
	for i := range len(text) {
		if c[text[i]] {
			n++
		}
	}
	return n
}
