package harnesses

import (
	"strings"
	"testing"
)

func TestOnlyFlagsThatTheReleaseListsAreAdded(t *testing.T) {
	for help, want := range map[string]string{
		"":                                      "codex hi",
		"Options:\n      --no-alt-screen\n":     "codex --no-alt-screen hi",
		"Options:\n      --no-daemon-updates\n": "codex hi",
		"Options: --no-daemon, --no-alt-screen": "codex --no-daemon --no-alt-screen hi",
	} {
		setting := Setting{Unattended: true, Release: Release{Help: help}}
		call := Codex().Adjusted(Codex().Parse([]string{"hi"}), setting)
		if got := strings.Join(call.Argv, " "); got != want {
			t.Errorf("with the help %q, it runs as %q", help, got)
		}
	}
}

func TestAReleaseWithNoAuthCommandHasNoCheck(t *testing.T) {
	const wrapped = "Commands:\n  setup-token  Set up a long-lived\n               auth token\n"
	for help, isChecked := range map[string]bool{
		"":                                 true,
		"Usage: claude":                    true,
		"Commands:\n  auth  Log in\n":      true,
		"Commands:\n  mcp   Manage auth\n": false,
		wrapped:                            false,
	} {
		call := Claude().Adjusted(Claude().Parse(nil), Setting{Release: Release{Help: help}})
		if (call.Check != nil) != isChecked {
			t.Errorf("with the help %q, the check is %q", help, call.Check)
		}
	}
}
