package ui

import (
	"fmt"
	"slices"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/blocks"
	"tackup/internal/driver"
)

const (
	openTitle   = "Set up environment commands"
	closedTitle = "Ran setup commands"
	blockGutter = "    │ "
)

var groupKeys = struct{ up, down, toggle, leave key.Binding }{
	up:     binding("↑", "previous block", "up"),
	down:   binding("↓", "next block", "down"),
	toggle: binding("Enter", "show or hide its output", "enter"),
	leave:  binding("Esc", "back to the harness", "esc"),
}

// group is the view state of the setup group.
type group struct {
	open     bool
	focused  bool // it has the keys although a harness runs
	selected int
	expanded map[string]bool // by title
}

// follow opens the group for setup and for a step that fails, and closes it when the harness starts.
func (g *group) follow(before, now driver.State) {
	last := len(now.Blocks) - 1
	isNew := last >= 0 && (len(before.Blocks) == 0 || before.Blocks[len(before.Blocks)-1] != now.Blocks[last])
	if isNew {
		status := now.Blocks[last].Status
		g.selected = last
		if failed := status == blocks.Failed || status == blocks.TimedOut; failed || status == blocks.Running {
			clear(g.expanded)
			g.expanded[now.Blocks[last].Title] = failed
		}
	}
	inSetup := now.Phase == driver.Preparing || now.Phase == driver.LoggingIn || now.Terminal == nil
	if now.Phase != before.Phase && (inSetup || now.Phase == driver.Running) || now.Terminal != nil && before.Terminal == nil {
		g.open, g.focused = inSetup, false
	}
}

func (m *model) toggleGroup() tea.Cmd {
	m.group.open = !m.group.open
	m.group.focused, m.pager, m.sheet = m.group.open && m.state.Phase != driver.LoggingIn, nil, nil
	return nil
}

func (m *model) toggleBlock(index int) tea.Cmd {
	title := m.state.Blocks[index].Title
	m.group.selected, m.group.expanded[title] = index, !m.group.expanded[title]
	return nil
}

func (m *model) groupHasKeys() bool {
	return m.group.open && len(m.state.Blocks) > 0 && (m.group.focused || !m.takesKeys())
}

// groupKey reports whether the group took the key.
func (m *model) groupKey(press tea.KeyPressMsg) bool {
	g := &m.group
	switch {
	case !m.groupHasKeys():
		return false
	case key.Matches(press, groupKeys.up):
		g.selected, g.focused = max(g.selected-1, 0), true
	case key.Matches(press, groupKeys.down):
		g.selected, g.focused = min(g.selected+1, len(m.state.Blocks)-1), true
	case key.Matches(press, groupKeys.toggle) && g.focused: // the Enter that ends a sentence is not meant for us
		m.toggleBlock(g.selected)
	case key.Matches(press, groupKeys.leave) && m.state.Terminal != nil:
		m.toggleGroup()
	default:
		return false
	}
	return true
}

func (m *model) drawGroup(room int) {
	if !m.state.Grouped || room <= 0 {
		return
	}
	c := &m.canvas
	c.button(0, m.width, (*model).toggleGroup)
	if !m.group.open {
		title, credential := "▸ "+closedTitle, m.state.Credential
		if ansi.StringWidth(title+credential)+2 > m.width {
			credential = ""
		}
		c.add(m.theme.faint.Render(spread(title, credential, m.width)))
		return
	}
	c.add(fit("▾ "+m.theme.strong.Render(openTitle), m.width))
	if room--; m.state.Phase == driver.LoggingIn {
		last := len(m.state.Blocks) - 1
		m.drawBlockRow(last)
		m.drawLive(m.live(), room-1)
		return
	}
	if m.state.Terminal != nil && m.state.Phase != driver.Preparing {
		room -= room / 3 // some of the harness stays in sight
	}
	m.drawBlocks(room)
}

// drawBlocks keeps the selected block in view, and shares what is left among the expanded ones.
func (m *model) drawBlocks(room int) {
	all := m.state.Blocks
	count := min(len(all), room)
	if m.selectedOutput() != nil {
		count = min(count, max(room/2, 1))
	}
	first := max(min(m.group.selected+1, len(all))-count, 0)
	shown := all[first : first+count]
	waiting := len(slices.DeleteFunc(slices.Clone(shown), func(b blocks.Block) bool { return !m.group.expanded[b.Title] }))
	room -= count
	for i, block := range shown {
		if m.drawBlockRow(first + i); !m.group.expanded[block.Title] {
			continue
		}
		rows := rowsNeeded(block.Terminal.Transcript(), m.width-ansi.StringWidth(blockGutter), room/waiting)
		m.drawText(block.Terminal, m.theme.faint.Render(blockGutter), rows)
		room, waiting = room-rows, waiting-1
	}
}

func (m *model) drawBlockRow(index int) {
	block := m.state.Blocks[index]
	mark, outcome := m.theme.bad.Render("✗"), fmt.Sprintf("exit %d · ", block.ExitCode)
	switch block.Status {
	case blocks.Running:
		block.Duration = time.Since(block.Started)
		mark, outcome = m.theme.accent.Render(spinnerFrame(block.Duration)), ""
	case blocks.Passed:
		mark, outcome = m.theme.good.Render("✓"), ""
	case blocks.TimedOut:
		outcome = "timed out · "
	case blocks.Cancelled:
		outcome = "cancelled · "
	case blocks.Failed:
	}
	arrow, title := "▸", block.Title
	if m.group.expanded[block.Title] || m.state.Phase == driver.LoggingIn {
		arrow = "▾"
	}
	if index == m.group.selected && m.groupHasKeys() && m.state.Phase != driver.Preparing && len(m.state.Blocks) > 1 {
		title = m.theme.chosen.Render(title)
	}
	m.canvas.button(0, m.width, func(m *model) tea.Cmd { return m.toggleBlock(min(index, len(m.state.Blocks)-1)) })
	left := "  " + m.theme.faint.Render(arrow) + " " + mark + " " + title
	m.canvas.add(spread(left, m.theme.faint.Render(outcome+briefly(block.Duration)), m.width))
}

// selectedOutput is the selected block, if its output shows.
func (m *model) selectedOutput() *blocks.Block {
	if g := m.group; g.open && g.selected < len(m.state.Blocks) && g.expanded[m.state.Blocks[g.selected].Title] {
		return &m.state.Blocks[g.selected]
	}
	return nil
}
