package attempt

import (
	"slices"
	"time"

	"tackup/internal/monitor"
	"tackup/watch"
)

// openingStillness is how long a harness's screen must rest to show that its conversation has loaded.
const openingStillness = time.Second

// opening types a first prompt that the harness could not be given as an argument.
type opening struct {
	prompt string
	shown  []watch.Row
	looks  <-chan time.Time // nil once there is nothing to type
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
	p.live.Read(func(m *monitor.Monitor) { o.shown = m.Screen().Rows })
	o.looks = nil
	if p.typing.hasTyped() || slices.Equal(before, o.shown) && p.Submit(o.prompt) {
		return
	}
	o.looks = time.After(openingStillness)
}
