// Package console writes tackup's own lines. They go to stderr, so that stdout stays the harness's.
package console

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"syscall"
	"time"

	"tackup/blocks"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/internal/outlet"
	"tackup/internal/plain"
	"tackup/watch"
)

// Console is the sink that tells a person how a run is going. In print mode, a run that goes well
// adds nothing to the harness's own output but that of --setup. While the UI shows, it writes nothing.
type Console struct {
	stderr  *outlet.Queue
	mode    monitor.Mode
	actions *Actions

	mu      sync.Mutex
	held    []string // notices that wait for the UI to end
	echoing bool     // the running block's output is shown
	echoed  bool     // the last block's was
}

// New returns the console of a run in the given mode.
func New(stderr *outlet.Queue, mode monitor.Mode, actions *Actions) *Console {
	return &Console{stderr: stderr, mode: mode, actions: actions}
}

// Say writes one line.
func (c *Console) Say(text string) { c.write("tackup: " + plain.Text(text) + "\n") }

func (c *Console) write(text string) {
	_, _ = io.WriteString(c.stderr, c.actions.Inert(text)) // there is nowhere left to report a failure
}

// Send implements event.Sink.
func (c *Console) Send(next event.Event) {
	if notice, isNotice := next.(*event.Notice); isNotice {
		c.notice(notice.Text)
	}
	if c.mode == monitor.Attended {
		return
	}
	switch next := next.(type) {
	case *event.Block:
		c.block(next)
	case *event.Retrying:
		if c.mode != monitor.Print {
			c.Say("the harness is retrying: " + next.Describe())
		}
	case *event.Restarted:
		c.Say(describeRestart(next))
	}
}

func describeRestart(next *event.Restarted) string {
	verb := "starts"
	if next.Resumes {
		verb = "resumes the session"
	}
	text := fmt.Sprintf("%s; attempt %d %s with %s", next.Class.Policy().Label, next.Attempt, verb, next.Harness)
	delay := time.Duration(next.Delay * float64(time.Second)).Round(time.Second)
	switch {
	case delay > time.Minute:
		return fmt.Sprintf("%s in %s, at %s", text, delay, next.Clock.Add(delay).Local().Format("Mon 15:04 MST"))
	case delay > 0:
		return fmt.Sprintf("%s in %s", text, delay)
	}
	return text
}

func (c *Console) notice(text string) {
	if c.mode != monitor.Attended {
		c.Say(text)
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = append(c.held, text)
}

// block shows the user's own commands as they run. The check's output shows only if it fails.
func (c *Console) block(block *event.Block) {
	isSetup := block.Step == event.SetupStep
	c.mu.Lock()
	c.echoing = isSetup && block.Status == blocks.Running
	c.echoed = isSetup
	c.mu.Unlock()
	switch {
	case c.mode == monitor.Print && !isSetup:
	case block.Status != blocks.Running:
		c.Say(fmt.Sprintf("%s: %s in %.1fs", block.Name, block.Status, block.Seconds))
		if c.mode == monitor.Print { // the harness is about to write to the same place, and not through the queue
			_ = c.stderr.Flush()
		}
	case isSetup:
		c.Say("running " + block.Name)
	}
}

// SetupOutput takes a block's masked output.
func (c *Console) SetupOutput(text string) {
	c.mu.Lock()
	echoing := c.echoing
	c.mu.Unlock()
	if echoing {
		c.write(plain.Text(text))
	}
}

// Conclude writes the held notices, and then why the run failed. midLine says that the harness left a line open.
func (c *Console) Conclude(verdict *event.Verdict, midLine bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, text := range c.held {
		c.Say(text)
	}
	c.held = nil
	if !c.isWorthSaying(verdict) {
		return
	}
	if midLine {
		c.write("\n")
	}
	switch {
	case verdict.Outcome == event.Succeeded:
		c.Say("warning: " + strings.Join(verdict.Warnings, ", and "))
	case verdict.Failure == nil:
		c.Say(verdict.Message)
	default:
		c.sayFailure(verdict.Failure)
	}
	_, _ = io.WriteString(c.stderr, c.actions.Annotation(verdict))
}

// sayFailure leads with the cause and the remedy. The account's classes share one long message, which comes last.
func (c *Console) sayFailure(failure *event.Failure) {
	switch {
	case failure.Class.Policy().Stops:
		cause := failure.Harness + ": " + failure.Label
		if failure.Step == "" && failure.Excerpt != "" {
			cause += `: "` + failure.Excerpt + `"`
		}
		c.Say(cause)
		c.Say(failure.Remedy)
		c.Say(failure.Full())
	case failure.Step == event.SetupStep && c.echoed: // its detail has been shown already
		c.Say(failure.Message)
		c.Say(failure.Remedy)
	default:
		c.Say(failure.Full())
		c.Say(failure.Remedy)
	}
}

// isWorthSaying keeps quiet about what the user did, or has just seen for themselves.
func (c *Console) isWorthSaying(verdict *event.Verdict) bool {
	attended := c.mode == monitor.Attended
	switch verdict.Outcome {
	case event.Succeeded:
		return len(verdict.Warnings) > 0
	case event.Cancelled:
		return !attended && verdict.Cancellation.Signal != syscall.SIGPIPE
	default:
		return !attended || verdict.Class != watch.Other || verdict.Failure.Excerpt != ""
	}
}
