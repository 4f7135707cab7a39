package pass

import (
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tackup/blocks"
	"tackup/internal/driver"
	"tackup/internal/plain"
	"tackup/term"
)

// maxScreenRows is how many of a harness's last lines a screen keeps.
const maxScreenRows = 60

// Screen is a moment of a run. It keeps the parts apart, so that it can be drawn at any width and in any theme.
type Screen struct {
	Caption string `json:"caption"`
	Harness string `json:"harness"`
	// Rows are the harness's lines, with their colours as SGR sequences. There are none if it never started.
	Rows       []string `json:"rows,omitempty"`
	Steps      []Step   `json:"steps,omitempty"`
	Activity   string   `json:"activity,omitempty"`
	Detail     string   `json:"detail,omitempty"`
	Credential string   `json:"credential,omitempty"`
	Stopped    bool     `json:"stopped,omitempty"`
	Banner     *Banner  `json:"banner,omitempty"`
}

// Step is a command that ran before the harness.
type Step struct {
	Title    string        `json:"title"`
	Status   blocks.Status `json:"status"`
	Seconds  float64       `json:"seconds,omitempty"`
	ExitCode int           `json:"exit_code,omitempty"`
	Output   string        `json:"output,omitempty"`
}

// NewScreen keeps what a state shows. Its rows are the harness's, and replace the state's terminal.
func NewScreen(caption string, state driver.State, rows []string) Screen {
	screen := Screen{
		Caption:    caption,
		Harness:    state.Harness,
		Rows:       lastRows(rows),
		Activity:   string(state.Activity),
		Detail:     state.Detail,
		Credential: state.Credential,
		Stopped:    state.Phase == driver.Halted,
		Banner:     bannerOf(state),
	}
	for _, block := range state.Blocks {
		screen.Steps = append(screen.Steps, Step{
			Title:    block.Title,
			Status:   block.Status,
			Seconds:  block.Duration.Round(time.Millisecond).Seconds(),
			ExitCode: block.ExitCode,
			Output:   plain.Tail(block.Output()),
		})
	}
	return screen
}

func lastRows(rows []string) []string { return rows[max(len(rows)-maxScreenRows, 0):] }

// Renderer draws a state in a window, as the UI does.
type Renderer func(driver.State, term.Size) []string

// Draw returns the styled rows of a window that is just tall enough.
func (s Screen) Draw(width int, render Renderer) []string {
	const roomForBannerAndSteps = 60
	rows := refit(lastRows(s.Rows), width)
	state := s.state(rows, width)
	drawn := render(state, term.Size{Cols: width, Rows: len(rows) + roomForBannerAndSteps})
	return slices.CompactFunc(drawn, func(a, b string) bool { return isBlank(a) && isBlank(b) })
}

func isBlank(row string) bool { return strings.TrimSpace(ansi.Strip(row)) == "" }

func (s Screen) state(rows []string, width int) driver.State {
	state := driver.State{
		Harness:    s.Harness,
		Phase:      driver.Running,
		Grouped:    len(s.Steps) > 0,
		Activity:   driver.Activity(s.Activity),
		Detail:     s.Detail,
		Credential: s.Credential,
	}
	if len(rows) > 0 {
		state.Terminal = terminalWith(strings.Join(rows, "\n"), term.Size{Cols: width, Rows: len(rows)})
	}
	for _, step := range s.Steps {
		state.Blocks = append(state.Blocks, step.block(width))
	}
	s.Banner.addTo(&state)
	if s.Stopped {
		state.Phase = driver.Halted
	} else if s.Banner != nil {
		state.Kept = "still running"
	}
	return state
}

func (s Step) block(width int) blocks.Block {
	return blocks.Block{
		Title:    s.Title,
		Status:   s.Status,
		Duration: time.Duration(s.Seconds * float64(time.Second)),
		ExitCode: s.ExitCode,
		Terminal: terminalWith(s.Output, term.Size{Cols: width, Rows: 1}),
	}
}

func terminalWith(text string, size term.Size) *term.Terminal {
	terminal := term.New(size, term.Hooks{})
	terminal.Print(text)
	return terminal
}

func (s *Screen) makePlain() {
	toPlainLines(&s.Caption, &s.Harness, &s.Activity, &s.Detail, &s.Credential)
	for i := range s.Steps {
		step := &s.Steps[i]
		toPlainLines(&step.Title, (*string)(&step.Status))
		step.Output = plain.Text(step.Output)
	}
	if s.Banner != nil {
		s.Banner.makePlain()
	}
}
