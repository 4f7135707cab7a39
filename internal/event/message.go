package event

import (
	"fmt"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"tackup/watch"
)

// happenings complete "Harness 'x' …" for the classes that are not about the account.
var happenings = map[watch.Class]string{
	watch.RateLimit:      "was rate limited by the API",
	watch.Overloaded:     "failed because the API is overloaded or has a fault",
	watch.Network:        "could not reach the API",
	watch.Model:          "asked for a model that is not available",
	watch.Context:        "failed because the conversation is too long for the model",
	watch.ToolPermission: "failed after its tools were denied three or more times",
	watch.Setup:          "could not be started",
	watch.Other:          "failed",
}

const accountMessage = "Harness '%s' could not make a successful API request. " +
	"Matched failure pattern '%s' in harness output: \"%s\". " +
	"This usually means the API key is invalid, out of credits, or the account is misconfigured."

func failureMessage(harness string, found watch.Failure, pattern, excerpt string) string {
	happening, isListed := happenings[found.Class]
	switch {
	case found.Class == watch.Signal:
		name := signalName(syscall.Signal(found.Signal))
		return fmt.Sprintf("Harness '%s' was ended by %s, which tackup did not send.", harness, name)
	case found.Class == watch.Stalled:
		return fmt.Sprintf("Harness '%s' made %s. The last that it did: \"%s\".", harness, pattern, excerpt)
	case !isListed:
		return fmt.Sprintf(accountMessage, harness, pattern, excerpt)
	case found.Stuck:
		happening += ", and did nothing but retry"
	case found.Class == watch.Other && strings.HasPrefix(pattern, "exit "):
		happening += " (" + pattern + ")"
	}
	if excerpt == "" {
		return fmt.Sprintf("Harness '%s' %s.", harness, happening)
	}
	return fmt.Sprintf("Harness '%s' %s: \"%s\".", harness, happening, excerpt)
}

func signalName(signal syscall.Signal) string {
	if name := unix.SignalName(signal); name != "" {
		return name
	}
	return fmt.Sprint("signal ", int(signal))
}

// Describe puts the attempt first, so that a narrow row cuts the cause.
func (r *Retrying) Describe() string {
	var parts []string
	switch {
	case r.MaxAttempts > 0:
		parts = append(parts, fmt.Sprintf("attempt %d/%d", r.Attempt, r.MaxAttempts))
	case r.Attempt > 0:
		parts = append(parts, fmt.Sprint("attempt ", r.Attempt))
	}
	if r.Cause != "" {
		parts = append(parts, r.Cause)
	}
	return strings.Join(parts, " · ")
}
