package watch

import (
	"fmt"
	"slices"
	"time"
)

// This file follows the turns of a harness that does not report its status. Its title says when a
// turn ends, and the screen, once it has settled, says how. With no title, only a long stillness does.

const (
	afterTitleGap = 30 * time.Millisecond // the title and the turn's last frame come together
	settleTime    = 100 * time.Millisecond
	// unclearEndWait is for a turn that ends on neither an answer nor an error.
	unclearEndWait = time.Second
	emptyTurnWait  = 5 * time.Second
)

// turn is what the title and the screen have shown.
type turn struct {
	title      Activity // Working, Waiting or Idle; empty until a title is recognised
	screen     Activity // Working, Done or Idle; empty if the screen does not tell
	sawBox     bool
	sawSpinner bool
	everBusy   bool // the title is known to show turns, so the scanner is not needed

	open     bool // a prompt has been sent, or the title was busy, and the end has not been read
	prompted bool // the harness has been given a prompt at some time
	titled   bool // the title was busy in this turn
	worked   bool // the screen has shown work in this turn

	inherited string // the gist of a continued conversation as it first showed
	submitted string // the screen's gist as the prompt was sent
	gist      string // and at the last look
	since     time.Duration
	lookAt    time.Duration // zero if no look is due
}

// tracksTurns reports whether it falls to the title and the screen to tell a turn's end.
func (w *Watcher) tracksTurns() bool {
	knowsSpinner := slices.ContainsFunc(w.rules.Layout.Rows, func(rule RowRule) bool { return rule.Voice == Busy })
	return !w.status.heard && !w.options.Print && (knowsSpinner || w.turn.title != "")
}

// Title takes the title that the harness has set.
func (w *Watcher) Title(now time.Duration, title string) {
	if !w.rules.Layout.WorkingIsSteady {
		w.takeTurnSign(now, w.rules.Title.read(title))
	}
}

// followFooter lets a footer that shows for the whole of each turn stand in for a title.
func (w *Watcher) followFooter(now time.Duration, seen *reading) {
	switch {
	case !w.rules.Layout.WorkingIsSteady, seen.box.State == NoBox:
	case seen.busy:
		w.takeTurnSign(now, Working)
	default:
		w.takeTurnSign(now, Idle)
	}
}

func (w *Watcher) takeTurnSign(now time.Duration, says Activity) {
	t := &w.turn
	if says == t.title || w.options.ScreenOnly || w.status.heard {
		return
	}
	t.title = says
	if says == Working {
		submitted := t.submitted
		w.beginTurn()
		t.submitted = submitted
		t.titled = true
		t.everBusy = true
	} else if t.open {
		t.lookAt = now + afterTitleGap
	}
	w.updateEnding(now)
}

func (t Title) read(title string) Activity {
	switch {
	case t.Asks.Matches(title):
		return Waiting
	case t.Busy.Matches(title):
		return Working
	case t.Idle.Matches(title), t.Idle == "" && t.Busy != "":
		return Idle
	}
	return ""
}

func (w *Watcher) beginTurn() {
	t := &w.turn
	t.open = true
	t.screen = ""
	t.gist = ""
	t.submitted = ""
	t.lookAt = 0
	w.turnSinceFailure = true
}

func (t *turn) activity() Activity {
	switch {
	case t.title == Working, t.title == Waiting:
		return t.title
	case t.open && t.titled && t.prompted: // its end is still being read
		return Working
	case t.screen != "":
		return t.screen
	}
	return Running
}

// gist changes whenever the conversation does, and not with hints or clocks around it.
func (r *reading) gist() string {
	const depth = 3 // so that the same prompt and the same error, a second time, are a change
	var parts []string
	for _, e := range slices.Backward(r.entries) {
		if e.voice.isSpeech() && len(parts) < depth {
			parts = append(parts, e.text+e.rest)
		}
	}
	if r.failure != nil {
		parts = append(parts, r.failure.Text)
	}
	return fmt.Sprint(r.shape, r.unclaimed(), parts)
}

// followTurn takes each look at the screen.
func (w *Watcher) followTurn(now time.Duration, seen *reading) {
	t := &w.turn
	t.lookAt = 0
	if !w.tracksTurns() {
		return
	}
	w.noteWork(seen)
	if w.options.Continued && t.inherited == "" && seen.progress() != "" {
		t.inherited = seen.gist()
	}
	if !t.open || seen.busy || t.title == Working || seen.dialog != "" {
		t.gist = ""
		return
	}
	if gist := seen.gist(); gist != t.gist {
		t.gist = gist
		t.since = now
	}
	wait, mayEnd := w.stillnessNeeded(now, seen)
	switch {
	case !mayEnd:
	case now < t.since+wait:
		t.lookAt = t.since + wait
	default:
		w.endTurn(now, seen)
	}
}

// showsOldTurn reports whether the screen holds only what an earlier run left. A slow hook can keep it so for long.
func (w *Watcher) showsOldTurn(seen *reading) bool {
	return w.options.Resumed || w.options.Continued && !w.turn.sawSpinner && w.turn.inherited == seen.gist()
}

func (w *Watcher) noteWork(seen *reading) {
	t := &w.turn
	t.sawBox = t.sawBox || seen.box.State != NoBox
	t.sawSpinner = t.sawSpinner || seen.busy
	speaks := seen.progress() != "" && !w.options.Resumed
	if seen.busy && !t.open || speaks && !t.prompted {
		w.beginTurn()
	}
	t.prompted = t.prompted || speaks
	t.worked = t.worked || t.open && (seen.busy || speaks && seen.shape != onlyAsked)
	switch {
	case seen.busy:
		t.screen = Working
	case t.open && t.worked:
		t.screen = ""
	case !t.worked && !speaks && t.screen != Done && seen.box.State == Empty:
		t.screen = Idle
	case t.screen != Done:
		t.screen = ""
	}
}

// stillnessNeeded says how long the screen must stay as it is for the turn to be over.
func (w *Watcher) stillnessNeeded(now time.Duration, seen *reading) (wait time.Duration, mayEnd bool) {
	t := &w.turn
	snapshotGap := w.options.Timing.StallPoll
	switch {
	case !t.prompted, w.options.Resumed:
		return 0, false
	case t.gist == t.submitted, seen.shape == onlyAsked && !seen.ended: // the user took it back, or it was a command
		return emptyTurnWait, t.titled
	case seen.shape == failed && t.title != "" && (t.titled || t.submitted != "" || w.options.FreshPrompt):
		return settleTime, true
	case seen.shape == failed: // it is the scanner's, while that runs; but an unattended run must end
		isUnscanned := w.options.RulesAtExitOnly || now > w.options.Timing.Window
		return snapshotGap, isUnscanned && w.options.Unattended != nil
	case t.titled && seen.shape == answered:
		return settleTime, true
	case t.titled, seen.ended:
		return unclearEndWait, true
	}
	return snapshotGap, t.worked && seen.box.State != NoBox
}

func (w *Watcher) endTurn(now time.Duration, seen *reading) {
	t := &w.turn
	evidence := ByScreen
	if t.title != "" && !w.rules.Layout.WorkingIsSteady {
		evidence = ByTitle
	}
	mayBeError := seen.shape == unclaimedRows && w.rules.classify(seen.unclaimed()).class != Other
	isOld := t.gist == t.submitted
	endsOnTool := seen.shape == afterTool && t.titled // or on prose that starts as a tool call does
	succeeded := seen.shape == answered || endsOnTool || seen.shape == unclaimedRows && !mayBeError
	t.submitted = ""
	t.open = false
	t.titled = false
	t.screen = Done
	switch {
	case isOld:
		w.turnSinceFailure = false
	case seen.failure != nil:
		t.screen = ""
		failure := *seen.failure
		failure.Evidence = evidence
		w.explainScreen(seen, &failure)
		w.fail(now, failure)
	case succeeded && !w.hasUserPatternFailure():
		w.recover(now)
	}
}
