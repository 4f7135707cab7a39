package event

import (
	"strings"
	"testing"
	"unicode/utf8"

	"tackup/harnesses"
	"tackup/internal/plain"
	"tackup/internal/redact"
	"tackup/watch"
)

func described(found watch.Failure) *Failure {
	describer := Describer{Harness: harnesses.Claude(), Masker: redact.New([]string{"A_TOKEN=hunter2hunter2"})}
	return describer.Failure(found)
}

func TestARuntimeFailureQuotesThePatternAndTheExcerpt(t *testing.T) {
	const want = `Harness 'claude' could not make a successful API request. ` +
		`Matched failure pattern 'too low' in harness output: "Credit balance too low". ` +
		`This usually means the API key is invalid, out of credits, or the account is misconfigured.`
	failure := described(watch.Failure{Class: watch.Billing, Pattern: "too low", Text: "Credit balance\n  too low"})
	if failure.Message != want || failure.Class.Policy().ErrorCode != "AUTHENTICATION_REQUIRED" {
		t.Error(failure.Message)
	}
}

func TestEveryClassHasARemedyAndOnlyAccountFaultsBlameTheKey(t *testing.T) {
	for _, class := range append(watch.TextClasses(), watch.Signal, watch.ToolPermission) {
		failure := described(watch.Failure{Class: class, Text: "x"})
		if failure.Remedy == "" || strings.Contains(failure.Message, "API key") != class.Policy().Stops {
			t.Errorf("%s: %+v", class, failure)
		}
	}
}

func TestAnExcerptIsMaskedBeforeItIsCut(t *testing.T) {
	for lead := 220; lead < 245; lead++ {
		text := strings.Repeat("é", lead) + " hunter2hunter2 and so on, and on, and on"
		excerpt := described(watch.Failure{Class: watch.Other, Text: text}).Excerpt
		if utf8.RuneCountInString(excerpt) > plain.MaxExcerpt || strings.Contains(excerpt, " h") {
			t.Fatal(excerpt)
		}
	}
}

func TestAnExcerptKeepsThePatternInViewAndStaysText(t *testing.T) {
	text := strings.Repeat("word ", 200) + "\x1b]52;c;AAAA\a\x1b[2J\u202eno credit"
	excerpt := described(watch.Failure{Class: watch.Billing, Pattern: "no credit", Text: text}).Excerpt
	if !strings.HasSuffix(excerpt, "word no credit") {
		t.Errorf("%q", excerpt)
	}
}
