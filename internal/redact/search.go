package redact

import "sync"

// scope says how much is masked.
type scope int

const (
	// secretsOnly is for the user's answer, where a wrong mask destroys work.
	secretsOnly scope = iota
	// allPrivate is for text that goes to logs and servers. It adds addresses, organization ids, and
	// passwords that are plain words.
	allPrivate
)

// finder finds the private parts that lie within one line.
type finder struct {
	scope scope
	known []knownValue
}

// search is one pass over one text.
type search struct {
	text    string
	scope   scope
	spans   []span
	covered int // the end of the last span, before which the rules need not look again
}

// rule looks at the text around one of its keywords. It reads a bounded part, unless it masks what it reads.
type rule func(s *search, at int)

var rules = sync.OnceValue(func() *keywordIndex[rule] {
	index := new(keywordIndex[rule])
	index.add((*search).findPrefixedKey, keyPrefixes...)
	index.add((*search).findAssignment, nameKeywords...)
	index.add((*search).findCookies, "cookie")
	index.add((*search).findURLCredentials, "://")
	index.add((*search).findDSNPassword, "@tcp(")
	index.add((*search).findWebhook, webhookKeywords...)
	index.add((*search).findCommandPassword, commandKeywords...)
	index.add((*search).findEmail, "@", "%40")
	index.add((*search).findOrganization, "org")
	return index
})

func (f finder) find(text string) []span {
	s := &search{text: text, scope: f.scope}
	for at, look := range rules().matches(text) {
		if at >= s.covered {
			look(s, at)
		}
	}
	s.findVendorKeys()
	s.findKnownValues(f.known)
	return s.spans
}

func (s *search) add(start, end int, label label) {
	s.spans = append(s.spans, span{start: start, end: end, label: label})
	s.covered = end
}

// ahead returns at most limit bytes from at.
func (s *search) ahead(at, limit int) string {
	return s.text[at:min(at+limit, len(s.text))]
}

// behind returns at most limit bytes before at.
func (s *search) behind(at, limit int) string {
	return s.text[max(at-limit, 0):at]
}

func (s *search) startsWord(at int) bool {
	return !alphanumerics.ends(s.text[:at]) || s.followsEscape(at)
}

// followsEscape reports whether something like \n, %3D or \u003d ends at an offset. Its letters are no part of a word.
func (s *search) followsEscape(at int) bool {
	return at >= 2 && s.text[at-2] == '\\' || at >= 3 && s.text[at-3] == '%' || at >= 6 && s.ahead(at-6, 2) == `\u`
}
