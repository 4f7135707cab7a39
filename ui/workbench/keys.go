package workbench

import "charm.land/bubbles/v2/key"

func binding(name, does string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(name, does))
}

var (
	upKey    = key.NewBinding(key.WithKeys("up", "k"))
	downKey  = key.NewBinding(key.WithKeys("down", "j"))
	leftKey  = key.NewBinding(key.WithKeys("left", "h"))
	rightKey = key.NewBinding(key.WithKeys("right", "l"))
	abortKey = key.NewBinding(key.WithKeys("ctrl+c"))

	moveKeys  = binding("←↑↓→", "choose a cell", "up", "down", "left", "right")
	pageKeys  = binding("PgUp PgDn", "scroll the cell", "pgup", "pgdown", "space")
	zoomKey   = binding("Enter", "show only the cell", "enter")
	nextKey   = binding("n", "next failure or change", "n")
	againKey  = binding("r", "run it again", "r")
	failedKey = binding("R", "run all failures again", "R")
	liveKey   = binding("o", "open it live", "o")
	replayKey = binding("v", "replay its recording", "v")
	passKey   = binding("p", "mark it passed", "p")
	failKey   = binding("f", "mark it failed", "f")
	unmarkKey = binding("u", "take its mark away", "u")
	exportKey = binding("e", "export the reports", "e")
	helpKey   = binding("?", "help", "?")
	backKey   = binding("Esc", "back", "esc")
	quitKey   = binding("q", "quit", "q")
	yesKey    = binding("y", "quit", "y")
)

var helpGroups = [][]key.Binding{
	{moveKeys, nextKey, zoomKey, pageKeys},
	{againKey, failedKey, liveKey, replayKey},
	{passKey, failKey, unmarkKey, exportKey, quitKey},
}

// briefly gives a key a word that fits the last row.
func briefly(b key.Binding, word string) key.Binding {
	b.SetHelp(b.Help().Key, word)
	return b
}

// cellHints are in the order in which they are given up, last first.
var cellHints = []key.Binding{
	briefly(againKey, "again"),
	briefly(liveKey, "live"),
	briefly(replayKey, "replay"),
	briefly(passKey, "pass"),
	briefly(failKey, "fail"),
	briefly(exportKey, "export"),
}

var gridHints = []key.Binding{briefly(zoomKey, "zoom"), nextKey}
