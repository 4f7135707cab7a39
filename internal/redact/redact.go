// Package redact masks secrets, e-mail addresses and organization ids in text,
// also where a terminal has wrapped them over rows.
package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	// minSecret is the shortest value worth masking. Shorter ones, such as "1", occur all over plain text.
	minSecret = 6
	longMatch = 256
)

// shape is a kind of private text. If its pattern has a group, only that is masked.
type shape struct {
	label   string
	pattern *regexp.Regexp
}

var shapes = sync.OnceValue(func() []shape {
	return []shape{
		{"[secret]", regexp.MustCompile(`sk-[\w*-]{8,}|AIza[\w-]{20,}|ya29\.[\w.-]{20,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|` +
			`(?:gsk_|xai-|hf_)\w{20,}|glpat-[\w-]{16,}|npm_\w{30,}|xox[a-z]-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`)},
		{"[secret]", regexp.MustCompile(`(?i)(?:(?:bearer|authorization: *basic) *|[\w-]*(?:key|token|secret|password)(?: provided)?\\?["']? *[:=] *\\?["']?)([\w.~+/=-]{15,}[\w=])`)},
		{"[secret]", regexp.MustCompile(`\w+://[^\s/:@]*:([^\s/@]+)@`)},
		{"[secret]", regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY-----([^-]+)`)},
		{"[org]", regexp.MustCompile(`org[-_][A-Za-z0-9]{12,}`)},
		{"[org]", regexp.MustCompile(`(?i)org(?:ani[sz]ation)?[ _-]?(?:id|uuid)?\W{0,5}([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})`)},
		{"[org]", regexp.MustCompile(`(?i)org(?:ani[sz]ation)?_?(?:id|name)": *"([^"]+)"`)},
		{"[email]", regexp.MustCompile(`[\w.%+-]+(?:@|%40)[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,}`)},
	}
})

var (
	secretName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)SECRET|PASSW|CREDENTIAL|COOKIE|(?:KEYS?|TOKEN|_AUTH|_PASS|_PAT|_PWD)(?:_|$)`)
	})
	placeName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)_(?:FILE|PATH|DIR|SOCK|MS)$`) })
)

// Masker masks text. It is safe for concurrent use, and costs nothing until it is first used.
type Masker struct{ secrets func() []string }

// New returns a masker that also knows the values of the secret variables in env.
func New(env []string) Masker {
	return Masker{secrets: sync.OnceValue(func() []string {
		var secrets []string
		for _, entry := range env {
			name, value, _ := strings.Cut(entry, "=")
			if !secretName().MatchString(name) || placeName().MatchString(name) {
				continue
			}
			for line := range strings.Lines(value) {
				if line = strings.TrimSpace(line); len(line) >= minSecret {
					secrets = append(secrets, line)
				}
			}
		}
		return secrets
	})}
}

type span struct {
	start, end int
	label      string
}

// Mask returns text with each private part replaced by a label such as [secret].
// Call it before text is cut or its rows are joined.
func (m Masker) Mask(text string) string {
	spans := m.find(view{text: text})
	if strings.Contains(text, "\n") {
		spans = append(spans, m.find(unwrap(text))...)
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var masked strings.Builder
	done := 0
	for _, s := range spans {
		if s.start >= done {
			masked.WriteString(text[done:s.start] + s.label)
		}
		done = max(done, s.end)
	}
	return masked.String() + text[done:]
}

func (m Masker) find(v view) []span {
	var spans []span
	add := func(start, end int, label string) {
		spans = append(spans, span{start: v.origin(start), end: v.origin(end-1) + 1, label: label})
	}
	if m.secrets != nil {
		for _, secret := range m.secrets() {
			for _, at := range v.occurrences(secret) {
				add(at.start, at.end, "[secret]")
			}
		}
	}
	for _, s := range shapes() {
		for from := 0; from < len(v.text); {
			match := s.pattern.FindStringSubmatchIndex(v.text[from:])
			if match == nil {
				break
			}
			// "task-0123456789" holds no key. A very long match is masked all the same, or each part of it would be tried.
			if !v.startsWord(from+match[0]) && match[1]-match[0] < longMatch {
				from += match[0] + 1
				continue
			}
			add(from+match[len(match)-2], from+match[len(match)-1], s.label)
			from += match[1]
		}
	}
	return spans
}
