package event

import (
	"cmp"
	"strings"
	"time"

	"tackup/harnesses"
	"tackup/internal/plain"
	"tackup/internal/redact"
	"tackup/watch"
)

// Describer puts what was found into words that are safe to show and to send.
type Describer struct {
	Harness    harnesses.Harness
	Version    string
	Credential harnesses.Credential
	Masker     redact.Masker
	// Now is the wall clock. Without it, only exact reset times are known.
	Now func() time.Time
}

// Safe masks a harness's or a user's text, and makes it plain.
func (d Describer) Safe(text string) string { return d.Masker.Mask(plain.Text(text)) }

// Brief is Safe, on one short line.
func (d Describer) Brief(text string) string { return plain.Excerpt(d.Safe(text), "") }

// Notice returns a remark for a person.
func (d Describer) Notice(text string) *Notice {
	const maxLength = 400
	return &Notice{Header: headerOf("notice", 0), Text: plain.Cut(plain.OneLine(d.Safe(text)), maxLength)}
}

// Failure describes what the watcher found.
func (d Describer) Failure(found watch.Failure) *Failure {
	text := d.Safe(found.Text)
	if found.Wrapped {
		text = d.Masker.MaskParagraph(plain.Text(found.Text))
	}
	pattern := plain.OneLine(d.Safe(found.Pattern))
	if message := withoutJSON(text, pattern); message != text {
		text = d.Safe(message) // an escape may have hidden a secret or a control character
	}
	excerpt := plain.Excerpt(text, pattern)
	resetsAt := d.resetTime(found)
	found.Resets = d.Brief(found.Resets)
	if !resetsAt.IsZero() && strings.Trim(found.Resets, "0123456789") == "" { // it has no words for a person
		found.Resets = resetsAt.Local().Format("Jan 2, 15:04")
	}
	failure := &Failure{
		Harness:   d.Harness.Name,
		TakesKey:  d.Credential.TakesKey,
		Class:     found.Class,
		Evidence:  found.Evidence,
		Pattern:   pattern,
		Excerpt:   excerpt,
		Resets:    found.Resets,
		ResetsAt:  resetsAt,
		Label:     found.Class.Policy().Label,
		Message:   failureMessage(d.Harness.Name, found, pattern, excerpt),
		Continues: found.Continues,
		OffScreen: found.Class == watch.Stalled,
	}
	failure.advise(d.Harness.Remedy(found, d.Credential))
	return failure
}

func (d Describer) resetTime(found watch.Failure) time.Time {
	if d.Now == nil {
		return found.ResetsAt.UTC()
	}
	return found.ResetTime(d.Now()).Round(time.Second).UTC()
}

// Fault is a failure that the harness's output does not show, such as that of a step before it.
type Fault struct {
	Class    watch.Class
	Step     Step   // empty if it is no step's
	Label    string // if not the class's
	Pattern  string
	Message  string
	Remedy   harnesses.Remedy
	Output   string
	ExitCode int // if not the class's
}

// Fault describes a fault.
func (d Describer) Fault(fault Fault) *Failure {
	detail := plain.Tail(d.Safe(fault.Output))
	failure := &Failure{
		Harness:   d.Harness.Name,
		TakesKey:  d.Credential.TakesKey,
		Class:     fault.Class,
		Evidence:  watch.ByExit,
		Pattern:   d.Safe(fault.Pattern),
		Excerpt:   plain.Excerpt(detail, ""),
		Label:     cmp.Or(fault.Label, fault.Class.Policy().Label),
		Message:   d.Safe(fault.Message),
		Detail:    detail,
		Step:      fault.Step,
		OffScreen: true,
		ExitCode:  fault.ExitCode,
	}
	failure.advise(fault.Remedy)
	return failure
}

func (f *Failure) advise(remedy harnesses.Remedy) {
	f.Remedy = plain.Text(remedy.Text)
	f.Login = remedy.Login
	f.Unset = remedy.Unset
}

// Retry describes a request that is being sent again.
func (d Describer) Retry(at time.Duration, retry watch.Retry) *Retrying {
	return &Retrying{
		Header:      headerOf("retrying", at),
		Cause:       d.Brief(withoutJSON(d.Safe(retry.Cause), "")),
		Attempt:     retry.Attempt,
		MaxAttempts: retry.Max,
	}
}

// Activity returns the retry or the dialog that a harness is at, or nothing.
func (d Describer) Activity(state watch.State) string {
	if state.Activity == watch.Retrying {
		return d.Retry(0, state.Retry).Describe()
	}
	return d.Brief(state.Dialog)
}
