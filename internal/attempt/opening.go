package attempt

import (
	"slices"
	"time"

	"tackup/internal/monitor"
	"tackup/watch"
)

const (
	// openingStillness is how long a harness's screen must rest to show that its conversation has loaded.
	openingStillness = time.Second
	// openingEchoPoll is how often the input box is read just after the prompt has been typed.
	openingEchoPoll = 50 * time.Millisecond
	// blankStillness is the rest for a screen with no conversation. On a busy machine, Gemini CLI
	// rests at an empty prompt for seconds before it loads one, and then loses what was typed.
	blankStillness = 10 * time.Second
	// maxCopies is how often the prompt may be typed.
	maxCopies = 2
)

// opening types a first prompt that the harness could not be given as an argument. A harness that
// is still starting may take any time to show it, so nothing here waits for that.
type opening struct {
	prompt string
	looks  <-chan time.Time // nil once there is nothing to type
	progress
}

// progress is how far an opening has come.
type progress struct {
	shown     []watch.Row
	isBlank   bool // it has no conversation
	changedAt time.Time
	copies    int
	typedAt   time.Time
}

func newOpening(prompt string) *opening {
	if prompt == "" {
		return &opening{}
	}
	return &opening{prompt: prompt, looks: time.After(openingStillness)}
}

// look follows one of looks. It gives up once the user has typed something.
func (o *opening) look(p *Pane) {
	o.looks = nil
	if p.typing.hasTyped() {
		return
	}
	if o.copies > 0 && p.keepsShowing(o.prompt) {
		p.typing.unlessTyped(func() { p.pressEnter() })
		return
	}
	p.live.Read(func(m *monitor.Monitor) {
		screen := m.Screen()
		isBlank := p.spec.Conditions.Resumed && p.spec.Rules.LacksConversation(screen)
		o.see(screen.Rows, isBlank, time.Now())
	})
	if o.needsCopy(time.Now()) && p.typeIntoBox(o.prompt) {
		o.copies++
		o.typedAt = time.Now()
	}
	o.looks = time.After(o.nextLook(time.Now()))
}

func (p *progress) see(rows []watch.Row, isBlank bool, now time.Time) {
	if !slices.Equal(rows, p.shown) {
		p.changedAt = now
	}
	p.shown = rows
	p.isBlank = isBlank
}

// needsCopy reports whether to type the prompt, if the input box is empty. A harness that has
// drawn nothing since the last copy has not lost it, but has yet to read it.
func (p *progress) needsCopy(now time.Time) bool {
	still := now.Sub(p.changedAt)
	switch {
	case p.copies > 0:
		return p.copies < maxCopies && p.changedAt.After(p.typedAt) && still >= blankStillness
	case p.isBlank:
		return still >= blankStillness
	}
	return still >= openingStillness
}

func (p *progress) nextLook(now time.Time) time.Duration {
	if now.Sub(p.typedAt) < slowEchoWait {
		return openingEchoPoll
	}
	return openingStillness
}
