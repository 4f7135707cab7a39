package cli

import (
	"crypto/rand"
	"fmt"
	"strings"

	"tackup/internal/driver"
)

func (a *app) inGitHubActions() bool { return a.env.Get("GITHUB_ACTIONS") == "true" }

// inert makes a harness's words safe to print. GitHub Actions would obey a workflow
// command among them, so commands are turned off around such text.
func (a *app) inert(text string) string {
	if a.inGitHubActions() && (strings.Contains(text, "::") || strings.Contains(text, "##[")) {
		token := rand.Text()
		text = "::stop-commands::" + token + "\n" + strings.TrimSuffix(text, "\n") + "\n::" + token + "::\n"
	}
	return text
}

// annotate makes a failure an error annotation in GitHub Actions.
func (a *app) annotate(verdict *driver.Verdict) {
	if !a.inGitHubActions() || verdict.Outcome == driver.Cancelled {
		return
	}
	title, message := string(verdict.Outcome), verdict.Message
	if verdict.Failure != nil {
		title, message = string(verdict.Class), message+"\n"+verdict.Failure.Remedy
	}
	fmt.Fprintf(a.stderr, "::error title=tackup%%3A %s::%s\n", title, strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(message))
}
