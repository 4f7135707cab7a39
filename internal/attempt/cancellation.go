package attempt

import (
	"syscall"
	"time"

	"tackup/internal/event"
	"tackup/term/proc"
)

// launcherWait is how long a harness has a signal to itself. Some launchers ignore signals, and
// count on their children getting them too.
const launcherWait = time.Second

// cancellation follows a cancelling signal in print mode. The harness deals with the signal as it
// would without tackup. Only SIGTERM has a deadline: a harness that lives through another has
// chosen to go on, and so does the run.
type cancellation struct {
	child   *proc.Child
	grace   time.Duration
	steered bool

	signal       syscall.Signal // zero unless the run is being cancelled
	toGroup      bool
	afterFailure bool
	deadline     time.Time
	unsignalled  proc.Group // the harness's children at the time, until they have had the signal
	alarm        <-chan time.Time
}

func (c *cancellation) begin(signal syscall.Signal, toGroup, afterFailure bool) {
	if c.signal == syscall.SIGTERM {
		return
	}
	c.signal = signal
	c.toGroup = toGroup
	c.afterFailure = afterFailure
	c.deadline = time.Now().Add(c.grace)
	c.alarm = time.After(c.grace)
	if c.steered && signal != syscall.SIGTERM { // it may only interrupt a turn
		c.alarm = time.After(min(launcherWait, c.grace))
		return
	}
	if toGroup {
		return
	}
	c.unsignalled = c.child.Descendants()
	if len(c.unsignalled) > 0 {
		c.alarm = time.After(min(launcherWait, c.grace))
	}
}

// escalate follows the alarm.
func (c *cancellation) escalate() {
	switch {
	case len(c.unsignalled) > 0:
		c.unsignalled.Signal(c.signal)
		c.unsignalled = nil
		c.alarm = time.After(time.Until(c.deadline))
	case c.signal == syscall.SIGTERM:
		c.child.EndFamily(c.deadline)
	default:
		c.signal = 0
	}
}

// endFamily follows the harness's end. After a signal to the group, each child has had its own, and is left alone.
func (c *cancellation) endFamily() {
	if c.signal != 0 && !c.toGroup {
		c.child.EndFamily(c.deadline)
	}
}

// result lets a failure that was already reported stay the verdict.
func (c *cancellation) result(exit proc.Exit) event.Cancellation {
	switch {
	case c.signal == syscall.SIGINT:
		return event.Cancellation{Signal: c.signal, Fatal: true}
	case c.signal == 0, c.afterFailure:
		return event.Cancellation{}
	}
	return event.Cancellation{Signal: c.signal, Fatal: exit.Signal == c.signal}
}
