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
)

// errorRows are the stand-in's words for each fault.
var errorRows = map[Fault]string{
	BadKey:      "Invalid API key · Please run /login",
	NoCredit:    "Credit balance is too low",
	LimitHit:    "You've hit your 5-hour limit · resets 3pm",
	Throttled:   "API Error: Request rejected (429) · Rate limited",
	Unavailable: "API Error: 529 Overloaded",
}

const (
	standInRetries = 3
	spinnerGlyphs  = "·✢✳✶✻✽"
	spinnerGap     = 120 * time.Millisecond
)

// actor is the stand-in's interactive session: a transcript, a spinner and an input box.
type actor struct {
	role
	scenario Scenario
	script   *script
	keys     chan rune
	resized  chan os.Signal

	transcript    []paragraph
	dialog        []string
	draft         []rune
	busy, ticking string // beside the spinner: above the box, and below it
	frame         int
}

func (a *actor) perform(firstPrompt string) error {
	restore, err := xterm.MakeRaw(0)
	if err != nil {
		return err
	}
	defer func() { _ = xterm.Restore(0, restore) }()
	a.keys, a.resized = make(chan rune), make(chan os.Signal, 1)
	signal.Notify(a.resized, syscall.SIGWINCH)
	go a.readKeys()
	a.transcript = []paragraph{{lead: "▎ ", text: "A stand-in harness, built into tackup. It is no real agent, and calls no API.", style: faint}}
	a.state(ansi.ProgramStatus{State: ansi.ProgramStateIdle})
	for text := firstPrompt; text != "/exit"; text = a.readPrompt() {
		a.turn(text)
	}
	a.state(ansi.ProgramStatus{State: ansi.ProgramStateClear})
	fmt.Print("\x1b[2B\r\n")
	return nil
}

// readKeys passes over escape sequences, which the stand-in has no use for.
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

func (a *actor) state(status ansi.ProgramStatus) {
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
		if text := strings.TrimSpace(string(a.draft)); key == '\r' && text != "" {
			a.draft = nil
			return text
		}
		a.edit(key)
	}
}

// wait turns the spinner, and takes typing meanwhile.
func (a *actor) wait(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); a.frame++ {
		a.edit(a.nextKey(time.After(min(spinnerGap, time.Until(end)))))
	}
}

func (a *actor) say(lead, text, style string) {
	a.transcript = append(a.transcript, paragraph{lead: lead, text: text, style: style})
}

func (a *actor) turn(text string) {
	a.say("❯ ", text, strong)
	a.state(ansi.ProgramStatus{State: ansi.ProgramStateWorking})
	defer func() { a.busy = "" }()
	for attempt := 1; ; attempt++ {
		a.busy = "Thinking…"
		a.wait(a.Beat)
		switch reply := a.script.next(); {
		case reply.Kill:
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		case reply.Shell != "":
			a.runTool(reply.Shell)
		case (reply.Fault == Throttled || reply.Fault == Unavailable) && attempt < standInRetries:
			a.retry(reply.Fault, attempt)
		case reply.Fault != "":
			a.refuse(reply)
			return
		default:
			a.say("● ", reply.Text, "")
			a.say("✻ ", "Worked for 1s", faint)
			a.state(ansi.ProgramStatus{State: ansi.ProgramStateDone})
			_ = os.WriteFile(inHome(answeredFile), nil, 0o600) // without it a trial times out, and says so
			return
		}
	}
}

func (a *actor) refuse(reply Reply) {
	if reply.Late {
		a.wait(a.Late)
	}
	a.state(ansi.ProgramStatus{State: ansi.ProgramStateError, Message: errorRows[reply.Fault]})
	a.say(hook, errorRows[reply.Fault], red)
}

// retry, in a silent harness, is the hard case for the scanner: the error shows as if final, and only a spinner says otherwise.
func (a *actor) retry(fault Fault, attempt int) {
	if !a.scenario.Silent {
		a.busy = fmt.Sprintf("%s · retrying in 2s · attempt %d/%d", fault, attempt, standInRetries)
		a.wait(2 * a.Beat)
		return
	}
	a.say(hook, errorRows[fault], red)
	for a.busy = ""; a.Spin > 0; a.Spin -= spinnerGap {
		a.ticking = fmt.Sprintf("trying again in %.1fs", a.Spin.Seconds())
		a.wait(spinnerGap)
	}
	a.ticking = ""
}

func (a *actor) runTool(command string) {
	a.say("● ", "Bash("+command+")", "")
	if !strings.HasSuffix(command, marker) {
		a.say(hook, strings.TrimSpace(notes), "")
		return
	}
	a.busy, a.dialog = "", []string{" Run " + command + "?", " ❯ 1. Yes", "   2. No"}
	a.state(ansi.ProgramStatus{State: ansi.ProgramStateBlocked, Kind: ansi.ProgramStatusKindPermission, Message: "approve Bash: " + command})
	key := rune(0)
	for !slices.Contains([]rune{'\r', '1', '2', ansi.ETX}, key) {
		key = a.nextKey(nil)
	}
	a.dialog = nil
	a.state(ansi.ProgramStatus{State: ansi.ProgramStateWorking})
	if approved := key == '\r' || key == '1'; approved && os.WriteFile(marker, nil, 0o600) == nil {
		a.say(hook, "Done", "")
	} else {
		a.say(hook, "Not run", "")
	}
}
