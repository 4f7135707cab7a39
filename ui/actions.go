package ui

import (
	"cmp"
	"slices"
	"strconv"

	"tackup/internal/driver"
)

// bannerAction is a driver.Action that the user can choose after a failure.
type bannerAction struct {
	action driver.Action
	key    string
	label  string
	short  string // if the label has a shorter form
	// object, if set, follows the label where there is room.
	object func(driver.State) string
	// endsHarness makes the action ask first, if it would lose work.
	endsHarness bool
}

// bannerActions needs one row for a new action. While State.Actions lists the action, it
// has its key, a label to click in the banner and after the prefix, and a line in the help.
var bannerActions = []bannerAction{
	{action: driver.Wait, key: "w", label: "wait for the reset", short: "wait"},
	// It has a key of its own, or a w would cancel a wait that began just before it.
	{action: driver.CancelRecovery, key: "a", label: "cancel the countdown", short: "cancel"},
	{action: driver.LogIn, key: "l", label: "log in", endsHarness: true},
	{action: driver.ReplaceKey, key: "k", label: "use another key", short: "new key"},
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

// offeredActions ends with the fallbacks, which are numbered from one.
func offeredActions(state driver.State) []bannerAction {
	actions := slices.Clone(bannerActions)
	for n, name := range state.Fallbacks {
		actions = append(actions, bannerAction{
			action:      driver.FallBackTo(n),
			key:         strconv.Itoa(n + 1),
			label:       "switch to " + name,
			short:       name,
			endsHarness: true,
		})
	}
	return slices.DeleteFunc(actions, func(a bannerAction) bool { return !offers(state, a.action) })
}

func (a bannerAction) command(state driver.State) command {
	does := a.label
	if a.object != nil {
		does += " " + a.object(state)
	}
	asked := request{verb: askSession, action: a.action}
	if a.endsHarness {
		asked.question = capitalized(does)
	}
	if a.action == driver.ReplaceKey {
		asked = request{verb: openKeyField}
	}
	return command{
		binding:    letter(a.key, does),
		short:      cmp.Or(a.short, a.label),
		request:    asked,
		place:      inBanner,
		prefixRank: bannerActionRank,
	}
}
