package monitor

import (
	"time"

	"tackup/watch"
)

// Mode is how a harness is connected.
type Mode string

// The modes.
const (
	Attended   Mode = "attended"   // a pty, shown in the pane
	Unattended Mode = "unattended" // a pty that nobody sees
	Print      Mode = "print"      // tackup's own streams
)

// Conditions are how an attempt is watched. A recording keeps them, so that it gives the same verdict later.
type Conditions struct {
	Harness     string       `json:"harness"`
	Bare        bool         `json:"bare,omitempty"`
	Mode        Mode         `json:"mode"`
	JSON        bool         `json:"json,omitempty"`
	Resumed     bool         `json:"resumed,omitempty"`
	Continued   bool         `json:"continued,omitempty"`
	FreshPrompt bool         `json:"fresh_prompt,omitempty"`
	Unscanned   bool         `json:"unscanned,omitempty"`
	ScreenOnly  bool         `json:"screen_only,omitempty"`
	Patterns    []string     `json:"patterns,omitempty"`
	Timing      watch.Timing `json:"timing_ns"`

	// Steered says that a program or a person sends a harness in print mode turn after turn, and ends it.
	Steered        bool          `json:"steered,omitempty"`
	NoPrompt       bool          `json:"no_prompt,omitempty"`
	ExpectsStatus  bool          `json:"expects_status,omitempty"`
	IdleOnComplete time.Duration `json:"idle_on_complete_ns,omitempty"`
	StallTimeout   time.Duration `json:"stall_timeout_ns,omitempty"`
}

// HasUser reports whether it is up to someone else, and not to tackup, when the harness ends.
func (c Conditions) HasUser() bool { return c.Mode == Attended || c.Steered }

func (c Conditions) watchOptions() watch.Options {
	options := watch.Options{
		Timing:          c.Timing,
		Patterns:        c.Patterns,
		ScreenOnly:      c.ScreenOnly,
		RulesAtExitOnly: c.Unscanned && !c.Bare,
		PatternsOnly:    c.Bare,
		Resumed:         c.Resumed,
		Continued:       c.Continued,
		FreshPrompt:     c.FreshPrompt,
		StallTimeout:    c.StallTimeout,
		Steered:         c.Steered,
		Print:           c.Mode == Print,
		JSON:            c.JSON,
	}
	if c.HasUser() {
		options.Timing.RetryLimit = 0 // the user decides how long to wait
		return options
	}
	options.Unattended = &watch.Unattended{
		IdleOnComplete: c.IdleOnComplete,
		NoPrompt:       c.NoPrompt,
		ExpectsStatus:  c.ExpectsStatus && !c.ScreenOnly,
	}
	return options
}
