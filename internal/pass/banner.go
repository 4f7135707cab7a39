package pass

import (
	"tackup/internal/driver"
	"tackup/internal/event"
	"tackup/watch"
)

// Banner is the failure that a screen shows.
type Banner struct {
	Class     string   `json:"class"`
	Label     string   `json:"label"`
	Excerpt   string   `json:"excerpt,omitempty"`
	Message   string   `json:"message,omitempty"`
	Remedy    string   `json:"remedy,omitempty"`
	Resets    string   `json:"resets,omitempty"`
	Unset     string   `json:"unset,omitempty"`
	Step      string   `json:"step,omitempty"`
	OffScreen bool     `json:"off_screen,omitempty"`
	Buttons   []string `json:"buttons,omitempty"`
}

// buttons give the actions names, since their numbers may change from one release to the next.
var buttons = map[string]driver.Action{
	"restart":      driver.Restart,
	"log-in":       driver.LogIn,
	"start-anyway": driver.StartAnyway,
	"unset":        driver.UnsetVariable,
	"wait":         driver.Wait,
	"new-key":      driver.ReplaceKey,
}

func bannerOf(state driver.State) *Banner {
	failure := state.Failure
	if failure == nil {
		return nil
	}
	banner := &Banner{
		Class:     string(failure.Class),
		Label:     failure.Label,
		Excerpt:   failure.Excerpt,
		Message:   failure.Message,
		Remedy:    failure.Remedy,
		Resets:    failure.Resets,
		Unset:     failure.Unset,
		Step:      string(failure.Step),
		OffScreen: failure.OffScreen,
	}
	for _, offered := range state.Actions {
		for name, action := range buttons {
			if action == offered {
				banner.Buttons = append(banner.Buttons, name)
			}
		}
	}
	return banner
}

func (b *Banner) addTo(state *driver.State) {
	if b == nil {
		return
	}
	state.Failure = &driver.Failure{
		Class:     watch.Class(b.Class),
		Label:     b.Label,
		Excerpt:   b.Excerpt,
		Message:   b.Message,
		Remedy:    b.Remedy,
		Resets:    b.Resets,
		Unset:     b.Unset,
		Step:      event.Step(b.Step),
		OffScreen: b.OffScreen,
	}
	for _, name := range b.Buttons {
		if action, isKnown := buttons[name]; isKnown {
			state.Actions = append(state.Actions, action)
		}
	}
}

func (b *Banner) makePlain() {
	toPlainLines(&b.Class, &b.Label, &b.Excerpt, &b.Message, &b.Remedy, &b.Resets, &b.Unset, &b.Step)
}
