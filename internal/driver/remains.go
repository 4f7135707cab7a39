package driver

import "tackup/internal/attempt"

// Remains is what a run leaves for the user to read.
type Remains struct {
	screens []attempt.LastScreen
	// MidLine says that the harness left a line of stderr open.
	MidLine bool
}

// add keeps an attempt's screen. It takes the place of the one before if, for one, it drew that again.
func (r *Remains) add(result attempt.Result, replaces bool) {
	if replaces && len(r.screens) > 0 {
		r.screens = r.screens[:len(r.screens)-1]
	}
	r.screens = append(r.screens, result.Screen)
	r.MidLine = result.MidLine
}

// Screen returns the harness's scrollback and last screen, as they were drawn.
func (r Remains) Screen() []string {
	var lines []string
	for _, screen := range r.screens {
		lines = append(lines, screen.Lines()...)
	}
	return lines
}
