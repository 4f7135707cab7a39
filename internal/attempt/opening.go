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
	// openingEchoPoll is how often the input box is read once the prompt has been typed.
	openingEchoPoll = 50 * time.Millisecond
	// lostAfter is how long the box may stay empty before the prompt is typed again.
	lostAfter = 15 * time.Second
)

// maxBlankLooks is how often a screen with no conversation is waited for. On a busy machine,
// Gemini CLI rests at an empty prompt for seconds before it loads one, and then loses what was typed.
const maxBlankLooks = 10

// opening types a first prompt that the harness could not be given as an argument. A harness that
// is still starting may take any time to show it, so nothing here waits for that.
type opening struct {
	prompt string
	looks  <-chan time.Time // nil once there is nothing to type

	shown      []watch.Row
	blankLooks int
	typedAt    time.Time // zero until the prompt has been typed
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
	switch {
	case p.typing.hasTyped():
	case o.typedAt.IsZero():
		o.typeOnceLoaded(p)
	default:
		o.sendOnceShown(p)
	}
}

func (o *opening) typeOnceLoaded(p *Pane) {
	if !o.hasLoaded(p) || !p.typeIntoBox(o.prompt) {
		o.looks = time.After(openingStillness)
		return
	}
	o.typedAt = time.Now()
	o.looks = time.After(openingEchoPoll)
}

func (o *opening) sendOnceShown(p *Pane) {
	if p.boxHolds(watch.Draft, o.prompt) && p.pressEnterOn(o.prompt) {
		return
	}
	if time.Since(o.typedAt) > lostAfter && p.boxHolds(watch.Empty, "") {
		o.typedAt = time.Time{}
	}
	o.looks = time.After(openingEchoPoll)
}

func (o *opening) hasLoaded(p *Pane) bool {
	before := o.shown
	var isBlank bool
	p.live.Read(func(m *monitor.Monitor) {
		screen := m.Screen()
		o.shown = screen.Rows
		isBlank = p.spec.Conditions.Resumed && p.spec.Rules.LacksConversation(screen)
	})
	isStill := slices.Equal(before, o.shown)
	if isStill && isBlank && p.boxHolds(watch.Empty, "") {
		o.blankLooks++
		return o.blankLooks > maxBlankLooks
	}
	return isStill
}
