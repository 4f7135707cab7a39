package lab

import (
	"cmp"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"
	xterm "golang.org/x/term"

	"tackup/harnesses"
)

// errorRows are the stand-in's error messages for each fault.
var errorRows = map[Fault]string{
	BadKey:      "Invalid API key · Please run /login",
	NoCredit:    "Credit balance is too low",
	LimitHit:    "You've hit your 5-hour limit",
	Throttled:   "API Error: Request rejected (429) · Rate limited",
	Unavailable: "API Error: 529 Overloaded",
}

const (
	standInRetries = 3
	spinnerGlyphs  = "·✢✳✶✻✽"
	spinnerGap     = 120 * time.Millisecond
	greeting       = "A stand-in harness, built into tackup. It is no real agent, and calls no API."
)

// actor is the stand-in's interactive session: a transcript, a spinner and an input box.
type actor struct {
	role
	scenario Scenario
	script   *script
	keys     chan rune
	resized  chan os.Signal

	transcript []paragraph
	dialog     []string
	draft      []rune
	busy       string // the text beside the spinner above the input box
	countdown  string // the text beside the spinner below it
	frame      int
}

func (a *actor) run(firstPrompt string) error {
	restore, err := xterm.MakeRaw(0)
	if err != nil {
		return err
	}
	defer func() { _ = xterm.Restore(0, restore) }()
	a.keys = make(chan rune)
	a.resized = make(chan os.Signal, 1)
	signal.Notify(a.resized, syscall.SIGWINCH)
	go a.readKeys()
	a.say("▎ ", greeting, faint)
	a.report(ansi.ProgramStatus{State: ansi.ProgramStateIdle})
	text := firstPrompt
	for text != "/exit" {
		if text != "" {
			a.turn(text)
		}
		text = a.readPrompt()
	}
	a.report(ansi.ProgramStatus{State: ansi.ProgramStateClear})
	fmt.Print("\x1b[2B\r\n")
	return nil
}

// readKeys drops escape sequences, which the stand-in has no use for.
func (a *actor) readKeys() {
	defer close(a.keys)
	buffer := make([]byte, 4096)
	for {
		n, err := os.Stdin.Read(buffer)
		if err != nil {
			return
		}
		for _, key := range ansi.Strip(string(buffer[:n])) {
			a.keys <- key
		}
	}
}

func (a *actor) report(status ansi.ProgramStatus) {
	if !a.scenario.Silent {
		fmt.Print(ansi.SetProgramStatus(status))
	}
}

// nextKey draws, and waits for a key or the timer. The end of input reads as Ctrl+C.
func (a *actor) nextKey(timer <-chan time.Time) (key rune) {
	a.draw()
	select {
	case key = <-a.keys:
		return cmp.Or(key, ansi.ETX)
	case <-a.resized:
	case <-timer:
	}
	return 0
}

func (a *actor) edit(key rune) {
	switch {
	case key == ansi.ETX, key == ansi.EOT:
		os.Exit(0)
	case key == ansi.DEL:
		a.draft = a.draft[:max(len(a.draft)-1, 0)]
	case key >= ' ':
		a.draft = append(a.draft, key)
	}
}

func (a *actor) readPrompt() string {
	for {
		key := a.nextKey(nil)
		text := strings.TrimSpace(string(a.draft))
		if key == '\r' && text != "" {
			a.draft = nil
			return text
		}
		a.edit(key)
	}
}

// wait animates the spinner, and accepts typing meanwhile.
func (a *actor) wait(d time.Duration) {
	end := time.Now().Add(d)
	for time.Now().Before(end) {
		nextFrame := time.After(min(spinnerGap, time.Until(end)))
		a.edit(a.nextKey(nextFrame))
		a.frame++
	}
}

func (a *actor) say(lead, text, style string) {
	a.transcript = append(a.transcript, paragraph{lead: lead, text: text, style: style})
}

func (a *actor) turn(text string) {
	a.say("❯ ", text, bold)
	if text == harnesses.ContinuePrompt {
		_ = os.WriteFile(inHome(continuedFile), nil, 0o600) // without it a trial fails, and says so
	}
	a.report(ansi.ProgramStatus{State: ansi.ProgramStateWorking})
	defer func() { a.busy = "" }()
	for attempt := 1; ; attempt++ {
		a.busy = "Thinking…"
		a.wait(a.Beat)
		reply := a.script.next(toJSON(text))
		switch {
		case reply.Kill:
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		case reply.Hangs:
			a.wait(time.Hour)
		case reply.Shell != "":
			a.runTool(reply.Shell)
		case (reply.Fault == Throttled || reply.Fault == Unavailable) && attempt < standInRetries:
			a.retry(reply.Fault, attempt)
		case reply.Fault != "":
			a.refuse(reply)
			return
		default:
			a.answer(reply.Text)
			return
		}
	}
}

func (a *actor) answer(text string) {
	a.say("● ", text, "")
	a.say("✻ ", "Worked for 1s", faint)
	a.report(ansi.ProgramStatus{State: ansi.ProgramStateDone})
	_ = os.WriteFile(inHome(answeredFile), nil, 0o600) // without it a trial times out, and says so
}

func (a *actor) refuse(reply Reply) {
	if reply.Late {
		a.wait(a.Late)
	}
	message := errorRows[reply.Fault]
	if reply.Fault == LimitHit {
		clock := "3:04pm"
		if reply.LiftsSoon {
			clock = "3:04:05pm"
		}
		message += " · resets " + reply.resetsAt().Format(clock)
	}
	a.report(ansi.ProgramStatus{State: ansi.ProgramStateError, Message: message})
	a.say(resultLead, message, red)
}

// retry shows a temporary error. A silent harness is the hard case for the scanner:
// the error looks final, and only a spinner shows that it is not.
func (a *actor) retry(fault Fault, attempt int) {
	if !a.scenario.Silent {
		a.busy = fmt.Sprintf("%s · retrying in 2s · attempt %d/%d", fault, attempt, standInRetries)
		a.wait(2 * a.Beat)
		return
	}
	a.say(resultLead, errorRows[fault], red)
	a.busy = ""
	for a.Spin > 0 {
		a.countdown = fmt.Sprintf("trying again in %.1fs", a.Spin.Seconds())
		a.wait(spinnerGap)
		a.Spin -= spinnerGap
	}
	a.countdown = ""
}

func (a *actor) runTool(command string) {
	a.say("● ", "Bash("+command+")", "")
	if !strings.HasSuffix(command, marker) {
		a.say(resultLead, strings.TrimSpace(notes), "")
		return
	}
	if !a.askPermission(command) {
		a.say(resultLead, "Not run", "")
		return
	}
	if err := os.WriteFile(marker, nil, 0o600); err != nil {
		a.say(resultLead, "Not run", "")
		return
	}
	a.say(resultLead, "Done", "")
}

// askPermission shows a dialog, and reports whether the user approved the command.
func (a *actor) askPermission(command string) bool {
	a.busy = ""
	a.dialog = []string{" Run " + command + "?", " ❯ 1. Yes", "   2. No"}
	a.report(ansi.ProgramStatus{
		State:   ansi.ProgramStateBlocked,
		Kind:    ansi.ProgramStatusKindPermission,
		Message: "approve Bash: " + command,
	})
	var key rune
	for !slices.Contains([]rune{'\r', '1', '2', ansi.ETX}, key) {
		key = a.nextKey(nil)
	}
	a.dialog = nil
	a.report(ansi.ProgramStatus{State: ansi.ProgramStateWorking})
	return key == '\r' || key == '1'
}
