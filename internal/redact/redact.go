// Package redact masks secrets, e-mail addresses and organization ids in text.
//
// A secret is known by its value (environment.go), by its form (prefix.go, gitleaks.go, privatekey.go), or by
// where it stands (assignment.go, url.go, command.go). value.go, reference.go and words.go tell it from code
// and prose. wrap.go follows it over the rows of a screen.
//
// Only the private part of a line is replaced, so lines keep their order and JSON stays valid. Time and memory
// grow linearly with the text.
package redact

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Masker masks text. It is safe for concurrent use. The zero Masker knows no environment.
type Masker struct {
	known *atomic.Pointer[func() []knownValue]
}

// New returns a masker that also knows the values of the secret variables in env.
// It costs nothing until it is first used.
func New(env []string) Masker {
	m := Masker{known: new(atomic.Pointer[func() []knownValue])}
	m.known.Store(new(sync.OnceValue(func() []knownValue { return knownValuesIn(env) })))
	return m
}

// LearnEnv makes a masker from New, and every copy of it, know another environment. Streams that
// are open do not learn it. Only one goroutine may call it.
func (m Masker) LearnEnv(env []string) {
	if m.known == nil || len(env) == 0 {
		return
	}
	earlier := *m.known.Load()
	m.known.Store(new(sync.OnceValue(func() []knownValue { return slices.Concat(earlier(), knownValuesIn(env)) })))
}

// Learn is LearnEnv for values that are secret whatever their names.
func (m Masker) Learn(secrets ...string) {
	var env []string
	for _, secret := range secrets {
		env = append(env, "PASSWORD="+secret)
	}
	m.LearnEnv(env)
}

// Mask returns text with each private part replaced by [secret], [email] or [org]. It never joins lines.
// Call it before text is cut.
func (m Masker) Mask(text string) string {
	return m.Log().Mask(text)
}

// MaskParagraph is Mask for one short message read off a screen, in which each row break is a wrap.
// A private part that lies on several rows becomes one label.
func (m Masker) MaskParagraph(text string) string {
	return m.finder(allPrivate).maskParagraph(text)
}

// Log returns a stream for the output of a command. It masks what Mask does, keeps every line, and holds
// nothing back.
func (m Masker) Log() *Stream {
	return &Stream{finder: m.finder(allPrivate)}
}

// Transcript returns a stream for a harness's answer, drawn on a screen that is cols wide. It masks secrets
// only, and keeps every line. It holds back a line whose last word may go on in the next.
func (m Masker) Transcript(cols int) *Stream {
	return &Stream{finder: m.finder(secretsOnly), cols: cols}
}

func (m Masker) finder(scope scope) finder {
	if m.known == nil {
		return finder{scope: scope}
	}
	return finder{scope: scope, known: (*m.known.Load())()}
}
