package harnesses

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tackup/watch"
)

// moment is what a harness shows from some time on.
type moment struct {
	at     time.Duration
	title  string // empty if it sets none then
	screen watch.Screen
}

// story plays moments to an unattended run, and tells its findings and its ending.
func story(h Harness, moments ...moment) string {
	w := watch.New(h.Rules, watch.Options{
		Timing:          watch.DefaultTiming(),
		RulesAtExitOnly: !h.Scan,
		FreshPrompt:     true,
		Unattended:      new(watch.Unattended),
	})
	var told []string
	var shown watch.Screen
	for _, next := range append(moments, moment{at: time.Hour}) {
		for due, ok := w.Due(); ok && due <= next.at; due, ok = w.Due() {
			w.Look(due, shown)
			for _, found := range w.Findings() {
				if found.Failure != nil {
					told = append(told, fmt.Sprint(found.Failure.Class, " by ", found.Failure.Evidence))
				}
			}
			if ending := w.State().Ending; ending != "" {
				return strings.Join(append(told, fmt.Sprint(ending, " at ", due)), ", ")
			}
		}
		if next.title != "" {
			w.Title(next.at, next.title)
		}
		shown = next.screen
		w.Changed(next.at)
	}
	return "it never ends"
}

func TestATitleTellsWhenToReadTheScreen(t *testing.T) {
	titles := map[string][2]string{
		"claude": {"⠐ Claude Code", "✳ Claude Code"},
		"codex":  {"⠙ project", "project"},
		"gemini": {"✦  Working… (project)", "◇  Ready (project)"},
	}
	const refusal = "Credit balance is too low"
	for _, d := range drawings {
		busy := titles[d.harness.Name][0]
		idle := titles[d.harness.Name][1]
		after := func(rows string) watch.Screen {
			return watch.ScreenOf(entry(d.prompt, "go", 80) + rows + "\n" + d.box)
		}
		quote := entry(d.call, "cat log", 80) + entry(d.output, refusal, 80)
		dialog := watch.ScreenOf(entry(d.prompt, "go", 80) + "\n" + rule + "\n Proceed?\n ❯ 1. Yes")
		for want, last := range map[string]moment{
			"billing by title, failed at 2.13s": {title: idle, screen: after(d.failure(refusal, 80))},
			"done at 2.63s":                     {title: idle, screen: after(quote + entry(d.prose, "It is old.", 80))},
			"dialog at 3.03s":                   {title: idle, screen: dialog},
			"it never ends":                     {title: busy, screen: after(d.failure(refusal, 80))},
		} {
			last.at = 2 * time.Second
			got := story(d.harness, moment{at: time.Second, title: busy, screen: after(d.busy)}, last)
			if got != want {
				t.Errorf("%s: got %q, want %q", d.harness.Name, got, want)
			}
		}
	}
}

func TestATitleThatRestsForAMomentEndsNoTurn(t *testing.T) {
	thinking := watch.ScreenOf("› go\n• I will look.\n" + codexBox)
	got := story(Codex(),
		moment{at: time.Second, title: "⠙ project", screen: thinking},
		moment{at: 2 * time.Second, title: "project", screen: thinking},
		moment{at: 2300 * time.Millisecond, title: "⠙ project", screen: thinking},
	)
	if got != "it never ends" {
		t.Error(got)
	}
}

func TestWithNoTitleAGoodTurnEndsOnceTheScreenIsStill(t *testing.T) {
	got := story(Claude(),
		moment{at: time.Second, screen: watch.ScreenOf("❯ go\n✢ Musing…" + claudeBox)},
		moment{at: time.Minute, screen: watch.ScreenOf("❯ go\n● All is well." + claudeBox)},
	)
	if !strings.HasPrefix(got, "done at 1m10") {
		t.Error(got)
	}
}

func TestAHeadlessRunWaitsForTheBackgroundWorkThatTheScreenShows(t *testing.T) {
	const answer = "❯ go\n● It runs."
	got := story(
		Claude(),
		moment{at: time.Second, title: "⠐ Claude Code"},
		moment{
			at:     2 * time.Second,
			title:  "✳ Claude Code",
			screen: watch.ScreenOf(answer + claudeBox + " · 1 shell · ↓ to manage"),
		},
		moment{at: time.Minute, screen: watch.ScreenOf(answer + claudeBox)},
	)
	if !strings.HasPrefix(got, "done at 1m2") {
		t.Error(got)
	}
}

func TestColoursTellAnErrorFromProse(t *testing.T) {
	const white, amber = 231, 220
	for _, test := range []struct {
		glyph, text watch.Color
		want        string
	}{
		{amber, amber, "overloaded by title"},
		{white, 0, "done"},
	} {
		screen := watch.ScreenOf("❯ go\n● API Error: 529 Overloaded\n\n✻ Brewed for 0s · done 7:49 AM" + claudeBox)
		screen.Rows[1].GlyphColor = test.glyph
		screen.Rows[1].TextColor = test.text
		got := story(Claude(),
			moment{at: time.Second, title: "◐ Claude Code"},
			moment{at: 2 * time.Second, title: "✳ Claude Code", screen: screen},
		)
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%+v: %s", test, got)
		}
	}
}

func TestAnErrorDrawnAsProseCountsWithSeveralParagraphsOrWithoutItsBullet(t *testing.T) {
	const amber = 220
	for _, rows := range []string{
		"● API Error: 429 Rate limited.\n\n  Received Model Group=claude",
		"  would exceed the rate limit.\n  Try again later.",
	} {
		screen := watch.ScreenOf(rows + "\n\n✻ Brewed for 0s" + claudeBox)
		for y := range strings.Count(rows, "\n") + 1 {
			screen.Rows[y].GlyphColor = amber
			screen.Rows[y].TextColor = amber
		}
		got := story(Claude(),
			moment{at: time.Second, title: "◐ Claude Code"},
			moment{at: 2 * time.Second, title: "✳ Claude Code", screen: screen},
		)
		if !strings.HasPrefix(got, "rate_limit by title") {
			t.Errorf("%q: %s", rows, got)
		}
	}
}

func TestAnOldErrorDoesNotComeBackWithResumeOrEsc(t *testing.T) {
	const old = "❯ go\n  ⎿  Credit balance too low\n"
	withDraft := func(rows, draft string) watch.Screen {
		return watch.ScreenOf(rows + "\n" + rule + "\n❯ " + draft + "\n" + rule)
	}
	for name, begin := range map[string]func(*watch.Watcher){
		"/resume": func(w *watch.Watcher) { w.Submitted(withDraft("", "/res")) },
		"Esc": func(w *watch.Watcher) {
			w.Submitted(withDraft(old, "again"))
			w.Title(0, "◐ Claude Code")
		},
	} {
		w := watch.New(Claude().Rules, watch.Options{Timing: watch.DefaultTiming()})
		w.Title(0, "✳ Claude Code")
		begin(w)
		w.Title(time.Second, "✳ Claude Code")
		w.Changed(time.Second)
		for due, ok := w.Due(); ok; due, ok = w.Due() {
			w.Look(due, withDraft(old, ""))
		}
		if classOf(w) != watch.None || w.State().Activity.InTurn() {
			t.Errorf("%s: %s, and %s", name, classOf(w), w.State().Activity)
		}
	}
}

func TestAnOldErrorDoesNotCountBeforeAResumedSessionShowsItsNewPrompt(t *testing.T) {
	const old = " > go\n\n✕ [API Error: API key not valid.]\n\n"
	withDraft := func(rows, draft string) watch.Screen {
		return watch.ScreenOf(rows + "▄▄▄▄\n >   " + draft + "\n▀▀▀▀")
	}
	options := watch.Options{Timing: watch.DefaultTiming(), RulesAtExitOnly: true, Resumed: true}
	options.Unattended = new(watch.Unattended)
	w := watch.New(Gemini().Rules, options)
	show := func(from, until time.Duration, screen watch.Screen) {
		w.Changed(from)
		for due, ok := w.Due(); ok && due < until; due, ok = w.Due() {
			w.Look(due, screen)
		}
	}
	w.Title(0, "◇  Ready (project)")
	show(0, time.Second, withDraft(" ⠋ Resuming session...\n", ""))
	show(time.Second, time.Minute, withDraft(old, ""))
	w.Submitted(withDraft(old, ContinuePrompt))
	show(time.Minute, time.Minute+time.Second, withDraft(old, ""))
	if class := classOf(w); class != watch.None {
		t.Errorf("it failed with %s", class)
	}
}

func TestTheScannerLeavesTheOldErrorOfAContinuedSessionAlone(t *testing.T) {
	const failed = "\n  ⎿  Credit balance is too low\n"
	w := watch.New(Claude().Rules, watch.Options{Timing: watch.DefaultTiming(), Continued: true})
	stay := func(from time.Duration, screen string) {
		w.Changed(from)
		for due, ok := w.Due(); ok && due < from+40*time.Second; due, ok = w.Due() {
			w.Look(due, watch.ScreenOf(screen+claudeBox))
		}
	}
	stay(0, "❯ go"+failed)
	if got := classOf(w); got != watch.None {
		t.Fatalf("got %s before the new prompt", got)
	}
	stay(40*time.Second, "❯ go"+failed+"❯ Continue."+failed)
	if got := classOf(w); got != watch.Billing {
		t.Errorf("got %s after it", got)
	}
}
