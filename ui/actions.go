package ui

import (
	"strings"

	"tackup/internal/driver"
)

// bannerAction is a driver.Action that the user can choose after a failure.
type bannerAction struct {
	action driver.Action
	key    string
	label  string
	// object, if set, follows the label where there is room.
	object func(driver.State) string
	// endsHarness makes the action ask first, if it would lose work.
	endsHarness bool
}

// bannerActions needs one row for a new action. While State.Actions lists the action, it
// has its key, a label to click in the banner and after the prefix, and a line in the help.
var bannerActions = []bannerAction{
	{action: driver.LogIn, key: "l", label: "log in", endsHarness: true},
	{action: driver.UnsetVariable, key: "u", label: "unset", object: variableToUnset, endsHarness: true},
	{action: driver.Restart, key: "r", label: "restart", endsHarness: true},
	{action: driver.StartAnyway, key: "s", label: "start anyway", endsHarness: true},
}

func variableToUnset(state driver.State) string {
	if state.Failure == nil {
		return "the variable"
	}
	return state.Failure.Unset
}

func (a bannerAction) command(state driver.State) command {
	does := a.label
	if a.object != nil {
		does += " " + a.object(state)
	}
	asked := request{verb: askSession, action: a.action}
	if a.endsHarness {
		asked.question = strings.ToUpper(does[:1]) + does[1:]
	}
	return command{
		binding:    letter(a.key, does),
		short:      a.label,
		request:    asked,
		inBanner:   true,
		prefixRank: bannerActionRank,
	}
}
