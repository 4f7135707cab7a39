package ui

import (
	"fmt"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tackup/blocks"
	"tackup/internal/driver"
	"tackup/ui/pager"
	"tackup/ui/paint"
)

const (
	openTitle   = "Set up environment commands"
	closedTitle = "Ran setup commands"
	blockGutter = "    │ "
)

func (g *setupGroup) draw(c *canvas, sc scene, r *reader) {
	state := sc.state
	if !state.Grouped || c.room() <= 0 {
		return
	}
	if !g.open {
		c.addButton(sc.theme.Faint.Render(closedGroupRow(state, c.width)), request{verb: toggleGroup})
		return
	}
	c.addButton(paint.Fit("▾ "+sc.theme.Strong.Render(openTitle), c.width), request{verb: toggleGroup})
	switch {
	case len(state.Blocks) == 0:
	case state.Phase == driver.LoggingIn: // its output is the pane, which follows
		g.drawBlockRow(c, sc, len(state.Blocks)-1)
	case state.Terminal != nil && state.Phase != driver.Preparing:
		forHarness := c.room() / 3
		g.drawBlocks(c, sc, r, c.room()-forHarness)
	default:
		g.drawBlocks(c, sc, r, c.room())
	}
}

func closedGroupRow(state driver.State, width int) string {
	const title = "▸ " + closedTitle
	if ansi.StringWidth(title+labelGap+state.Credential) > width {
		return paint.Fit(title, width)
	}
	return paint.Spread(title, state.Credential, width)
}

// drawBlocks keeps the selected block in view, and shares what is left among the expanded ones.
func (g *setupGroup) drawBlocks(c *canvas, sc scene, r *reader, room int) {
	all := sc.state.Blocks
	count := min(len(all), room)
	if _, shown := g.selectedOutput(sc.state); shown {
		count = min(count, max(room/2, 1))
	}
	first := max(min(g.selected+1, len(all))-count, 0)
	visible := all[first : first+count]
	room -= count

	outputsLeft := 0
	for _, block := range visible {
		if g.expanded[block.Title] {
			outputsLeft++
		}
	}
	for i, block := range visible {
		g.drawBlockRow(c, sc, first+i)
		if !g.expanded[block.Title] {
			continue
		}
		rows := pager.RowsNeeded(block.Terminal, textWidth(c, blockGutter), room/outputsLeft)
		r.draw(c, block.Terminal, sc.theme.Faint.Render(blockGutter), rows)
		room -= rows
		outputsLeft--
	}
}

func (g *setupGroup) drawBlockRow(c *canvas, sc scene, index int) {
	state := sc.state
	block := state.Blocks[index]
	arrow := "▸"
	if g.expanded[block.Title] || state.Phase == driver.LoggingIn {
		arrow = "▾"
	}
	title := block.Title
	canChoose := g.hasKeys(state) && state.Phase != driver.Preparing && len(state.Blocks) > 1
	if canChoose && index == g.selected {
		title = sc.theme.Chosen.Render(title)
	}
	mark, outcome := describeBlock(block, sc.theme)
	left := "  " + sc.theme.Faint.Render(arrow) + " " + mark + " " + title
	row := paint.Spread(left, sc.theme.Faint.Render(outcome), c.width)
	c.addButton(row, request{verb: toggleBlock, block: index})
}

func describeBlock(block blocks.Block, theme paint.Theme) (mark, outcome string) {
	took := paint.Duration(block.Duration)
	switch block.Status {
	case blocks.Running:
		elapsed := time.Since(block.Started)
		return theme.Accent.Render(paint.Spinner(elapsed)), paint.Duration(elapsed)
	case blocks.Passed:
		return theme.Good.Render("✓"), took
	case blocks.TimedOut:
		return theme.Bad.Render("✗"), "timed out · " + took
	case blocks.Cancelled:
		return theme.Bad.Render("✗"), "cancelled · " + took
	default:
		return theme.Bad.Render("✗"), fmt.Sprintf("exit %d · %s", block.ExitCode, took)
	}
}
