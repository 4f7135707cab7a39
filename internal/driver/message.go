package driver

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sys/unix"

	"tackup/watch"
)

const (
	maxExcerpt     = 240 // characters
	maxDetailLines = 40
	maxDetailLine  = 400
)

func checkFailedMessage(harness string) string {
	return fmt.Sprintf("Harness '%s' authentication check failed: login credentials are invalid or expired. "+
		"Verify that the authentication secret configured for this harness is correct.", harness)
}

func checkTimedOutMessage(harness string, limit time.Duration) string {
	return fmt.Sprintf("Harness '%s' authentication check timed out after %s, so its login could not be verified.", harness, limit)
}

// happenings complete "Harness 'x' …" for the classes that are not about the account.
var happenings = map[Class]string{
	watch.RateLimit:      "was rate limited by the API",
	watch.Overloaded:     "failed because the API is overloaded or has a fault",
	watch.Network:        "could not reach the API",
	watch.Model:          "asked for a model that is not available",
	watch.ToolPermission: "failed after its tools were denied three or more times",
	watch.Other:          "failed",
}

func failureMessage(harness string, found watch.Failure, pattern, excerpt string) string {
	happening, isOwn := happenings[found.Class]
	switch {
	case found.Class == watch.Signal:
		return fmt.Sprintf("Harness '%s' was ended by %s, which tackup did not send.", harness, signalName(found.Signal))
	case !isOwn:
		return fmt.Sprintf("Harness '%s' could not make a successful API request. Matched failure pattern '%s' in harness output: \"%s\". "+
			"This usually means the API key is invalid, out of credits, or the account is misconfigured.", harness, pattern, excerpt)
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

func signalName(number int) string {
	if name := unix.SignalName(syscall.Signal(number)); name != "" {
		return name
	}
	return fmt.Sprint("signal ", number)
}

// Plain removes what a terminal would act on or reorder, so that text stays text.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, ansi.Strip(strings.ToValidUTF8(text, "\uFFFD")))
}

// oneLine joins rows. Harnesses wrap an address after a slash, where no space belongs.
func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "/\n", "/")), " ")
}

// excerptOf cuts masked text to length, so that the pattern stays in view.
func excerptOf(masked, pattern string) string {
	const lead = 60
	line := oneLine(masked)
	runes := []rune(line)
	lower := strings.ToLower(line)
	if at := strings.Index(lower, strings.ToLower(pattern)); at >= 0 && len(runes) > maxExcerpt {
		if start := utf8.RuneCountInString(lower[:at]); start > maxExcerpt-lead {
			runes = slices.Concat([]rune("…"), runes[start-lead:])
		}
	}
	return cut(string(runes), maxExcerpt)
}

func cut(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

// detailOf keeps the end of a step's output, where its error is.
func detailOf(masked string) string {
	lines := strings.Split(masked, "\n")
	lines = lines[max(len(lines)-maxDetailLines, 0):]
	for i, line := range lines {
		lines[i] = cut(line, maxDetailLine)
	}
	return strings.Join(lines, "\n")
}

// DescribeRetry puts the attempt first, so that a narrow row cuts the cause.
func DescribeRetry(cause string, attempt, attempts int) string {
	var parts []string
	if attempts > 0 {
		parts = append(parts, fmt.Sprintf("attempt %d/%d", attempt, attempts))
	} else if attempt > 0 {
		parts = append(parts, fmt.Sprint("attempt ", attempt))
	}
	if cause != "" {
		parts = append(parts, cause)
	}
	return strings.Join(parts, " · ")
}
