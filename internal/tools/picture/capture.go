package main

import (
	"errors"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tackup/term"
	"tackup/term/proc"
)

const (
	timeout      = 2 * time.Minute
	betweenLooks = 100 * time.Millisecond
	stopGrace    = 5 * time.Second
)

// frame is one look at the screen.
type frame []string

func (f frame) shows(text string) bool {
	return strings.Contains(ansi.Strip(strings.Join(f, "\n")), text)
}

// firstShowing falls back on the last frame.
func firstShowing(frames []frame, text string) int {
	found := slices.IndexFunc(frames, func(f frame) bool { return f.shows(text) })
	if found < 0 {
		return len(frames) - 1
	}
	return found
}

// capture looks at the command's screen at even gaps, until it shows a text.
func capture(argv []string, size term.Size, colors scheme, until string) ([]frame, error) {
	palette := term.NewPalette()
	palette.Learn([]byte(ansi.SetForegroundColor(colors.foreground)))
	palette.Learn([]byte(ansi.SetBackgroundColor(colors.background)))
	terminal := term.New(size, term.Hooks{Palette: palette})
	command := proc.Command{Argv: argv, Env: append(os.Environ(), "TERM=xterm-256color", "COLORTERM=truecolor")}
	process, err := proc.StartOnPty(command, terminal, proc.PtyOptions{})
	if err != nil {
		return nil, err
	}
	defer process.Release()
	defer process.Stop(syscall.SIGTERM, stopGrace)

	looks := time.NewTicker(betweenLooks)
	defer looks.Stop()
	var frames []frame
	for range timeout / betweenLooks {
		<-looks.C
		seen := frame(slices.Clone(terminal.Frame().Rows))
		frames = append(frames, seen)
		if seen.shows(until) {
			return frames, nil
		}
	}
	return nil, errors.New("the screen never showed " + until)
}
