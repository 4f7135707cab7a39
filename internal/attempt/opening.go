package attempt

import (
	"slices"
	"time"

	"tackup/internal/monitor"
	"tackup/watch"
)

// openingStillness is how long a harness's screen must rest to show that its conversation has loaded.
const openingStillness = time.Second

// maxBlankLooks is how often a screen with no conversation is waited for. On a busy machine,
// Gemini CLI rests at an empty prompt for seconds before it loads one, and then loses what was typed.
const maxBlankLooks = 10

// opening types a first prompt that the harness could not be given as an argument.
type opening struct {
	prompt string
	shown  []watch.Row
	looks  <-chan time.Time // nil once there is nothing to type

	blankLooks int
}

func newOpening(prompt string) *opening {
	if prompt == "" {
		return &opening{}
	}
	return &opening{prompt: prompt, looks: time.After(openingStillness)}
}

// look follows one of looks. It gives up once the user has typed something.
func (o *opening) look(p *Pane) {
	before := o.shown
	var isBlank bool
	p.live.Read(func(m *monitor.Monitor) {
		screen := m.Screen()
		o.shown = screen.Rows
		isBlank = p.spec.Conditions.Resumed && p.spec.Rules.LacksConversation(screen)
	})
	hasLoaded := slices.Equal(before, o.shown)
	if hasLoaded && isBlank && p.boxHolds(watch.Empty, "") {
		o.blankLooks++
		hasLoaded = o.blankLooks > maxBlankLooks
	}
	o.looks = nil
	if p.typing.hasTyped() || hasLoaded && p.Submit(o.prompt) {
		return
	}
	o.looks = time.After(openingStillness)
}
