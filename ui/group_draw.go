package ui

import (
	"fmt"
	"time"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/blocks"
	"tackup/internal/driver"
	"tackup/ui/pager"
	"tackup/ui/paint"
)

const (
	openTitle   = "Set up environment commands"
	closedTitle = "Ran setup commands"
	// outputIndent follows a block's edge, and puts its output under its title.
	outputIndent = "   "
	// roomyRows is how many rows there must be for each block before they are spaced out.
	roomyRows = 4
)

func (g *setupGroup) draw(c *canvas, sc scene, r *reader) {
	state := sc.state
	if !state.Grouped || c.room() <= 0 {
		return
	}
	if !g.open {
		row := sc.theme.Faint.Render(closedGroupRow(state, c.width-1))
		c.addButton(sc.theme.Panel.Fill(row, c.width), request{verb: toggleGroup})
		return
	}
	if c.room() > roomyRows*(len(state.Blocks)+1) {
		c.addGap()
	}
	c.addButton(paint.Fit("▾ "+sc.theme.Strong.Render(openTitle), c.width), request{verb: toggleGroup})
	switch {
	case len(state.Blocks) == 0:
	case state.Phase == driver.LoggingIn: // its output is the pane, which follows
		g.drawBlock(c, sc, r, len(state.Blocks)-1, blockRoom{})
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

// blockRoom is what a block may take below its title.
type blockRoom struct {
	rows   int
	padded bool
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
	isRoomy := room >= roomyRows*len(all)
	room -= count
	if isRoomy {
		room -= count + 1
	}

	outputsLeft := 0
	for _, block := range visible {
		if g.expanded[block.Title] {
			outputsLeft++
		}
	}
	for i, block := range visible {
		if isRoomy {
			c.add("")
		}
		share := blockRoom{padded: isRoomy}
		if g.expanded[block.Title] {
			share.rows = room / outputsLeft
			outputsLeft--
		}
		room -= g.drawBlock(c, sc, r, first+i, share)
	}
	if isRoomy {
		c.add("")
	}
}

// drawBlock returns how many rows it took below the title.
func (g *setupGroup) drawBlock(c *canvas, sc scene, r *reader, index int, room blockRoom) int {
	block := sc.state.Blocks[index]
	look := lookOfBlock(block, sc.theme)
	edge := look.style.Render(paint.Edge)
	top := c.y()
	c.addButton(edge+" "+g.blockTitle(sc, index, look, c.width-cardMargins), request{verb: toggleBlock, block: index})
	if room.rows > 0 {
		gutter := edge + outputIndent
		rows := pager.RowsNeeded(block.Terminal, textWidth(c, gutter), room.rows)
		r.draw(c, block.Terminal, gutter, rows)
		if room.padded && 0 < rows && rows < room.rows {
			c.add(edge)
		}
	}
	c.tintFrom(top, sc.theme.Panel)
	return c.y() - top - 1
}

func (g *setupGroup) blockTitle(sc scene, index int, look blockLook, width int) string {
	state := sc.state
	title := state.Blocks[index].Title
	arrow := " ▸"
	if g.expanded[title] || state.Phase == driver.LoggingIn {
		arrow = " ▾"
	}
	canChoose := g.hasKeys(state) && state.Phase != driver.Preparing && len(state.Blocks) > 1
	if canChoose && index == g.selected {
		title = sc.theme.Accent.Bold(true).Render(title)
	}
	return paint.Spread(look.style.Render(look.mark)+" "+title, sc.theme.Faint.Render(look.outcome+arrow), width)
}

// blockLook is how a block's status shows.
type blockLook struct {
	style         lipgloss.Style
	mark, outcome string
}

func lookOfBlock(block blocks.Block, theme paint.Theme) blockLook {
	took := paint.Duration(block.Duration)
	switch block.Status {
	case blocks.Running:
		elapsed := time.Since(block.Started)
		return blockLook{style: theme.Accent, mark: paint.Spinner(elapsed), outcome: paint.Duration(elapsed)}
	case blocks.Passed:
		return blockLook{style: theme.Good, mark: "✓", outcome: took}
	case blocks.TimedOut:
		return blockLook{style: theme.Bad, mark: "✗", outcome: "timed out · " + took}
	case blocks.Cancelled:
		return blockLook{style: theme.Bad, mark: "✗", outcome: "cancelled · " + took}
	default:
		return blockLook{style: theme.Bad, mark: "✗", outcome: fmt.Sprintf("exit %d · %s", block.ExitCode, took)}
	}
}
