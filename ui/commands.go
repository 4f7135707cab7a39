package ui

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"tackup/internal/driver"
)

// command is a key of ours. It follows the prefix, so that no typed sentence can run one.
// In a replay it may also stand alone.
type command struct {
	binding key.Binding
	short   string // its label where there is little room
	request request
	offered func(availability) bool
	place   place
	// prefixRank orders the row that the prefix shows, which is cut to fit. Zero is not in it.
	prefixRank int
}

const bannerActionRank = 3

// place is where the banner shows a command, if it does.
type place uint8

const (
	inBanner place = iota + 1
	inBannerTitle
)

// availability is what decides which commands are offered.
type availability struct {
	state         driver.State
	isTour        bool
	hasText       bool
	canHideBanner bool
}

func always(availability) bool       { return true }
func onFailure(a availability) bool  { return a.state.Failure != nil }
func withPast(a availability) bool   { return onFailure(a) || len(a.state.Timeline) > 0 }
func withText(a availability) bool   { return a.hasText }
func withBanner(a availability) bool { return a.canHideBanner }
func withSetup(a availability) bool  { return a.state.Grouped }
func inDemo(a availability) bool     { return a.isTour }
func inReplay(a availability) bool   { return isReplay(a.state) }

// commands come after the bannerActions, in the banner and in the help.
var commands = []command{
	{
		binding: letter("d", "show details"), short: "details", place: inBannerTitle,
		request: request{verb: showDetails}, offered: withPast,
	},
	{
		binding: letter("c", "copy details"), short: "copy", place: inBannerTitle,
		request: request{verb: copyDetails}, offered: withPast,
	},
	{
		binding: letter("x", "hide banner"), short: "hide", place: inBannerTitle, prefixRank: bannerActionRank + 1,
		request: request{verb: hideBanner}, offered: withBanner,
	},
	{
		binding: letter("n", "next demo"),
		request: request{verb: nextDemo}, offered: inDemo,
	},
	{
		binding: letter("p", "previous demo"),
		request: request{verb: previousDemo}, offered: inDemo,
	},
	{
		binding: letter("q", "quit"), short: "quit", place: inBanner, prefixRank: 2,
		request: quit, offered: always,
	},
	{
		binding: letter("g", "open or close the setup"),
		request: request{verb: toggleGroup}, offered: withSetup,
	},
	{
		binding: binding("[", "scroll and select", "[", "pgup"), short: "scroll", prefixRank: bannerActionRank + 2,
		request: request{verb: browse}, offered: withText,
	},
	{
		binding: letter("/", "search"), short: "search", prefixRank: bannerActionRank + 3,
		request: request{verb: search}, offered: withText,
	},
	{
		binding: binding("z", "suspend tackup", "z", "ctrl+z"),
		request: request{verb: suspend}, offered: always,
	},
	replayCommand(binding("space", "pause or play", "space"), driver.TogglePause),
	replayCommand(binding("←", "back 5 s", "left"), driver.SeekBack),
	replayCommand(binding("→", "forward 5 s", "right"), driver.SeekForward),
	replayCommand(binding("+", "faster", "+", "="), driver.Faster),
	replayCommand(letter("-", "slower"), driver.Slower),
	replayCommand(letter("0", "play from the start"), driver.Restart),
	{
		binding: letter("?", "help"), short: "help", prefixRank: 1,
		request: request{verb: showHelp}, offered: always,
	},
}

func replayCommand(keys key.Binding, action driver.Action) command {
	return command{binding: keys, request: request{verb: askSession, action: action}, offered: inReplay}
}

func binding(label, does string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, does))
}

func letter(name, does string) key.Binding {
	return binding(name, does, name)
}

func offeredCommands(available availability) []command {
	var offered []command
	for _, action := range offeredActions(available.state) {
		offered = append(offered, action.command(available.state))
	}
	for _, c := range commands {
		if c.offered(available) {
			offered = append(offered, c)
		}
	}
	return offered
}

func requestFor(press tea.KeyPressMsg, offered []command) request {
	for _, c := range offered {
		if key.Matches(press, c.binding) {
			return c.request
		}
	}
	return request{}
}
