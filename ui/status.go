package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/term"
	"tackup/ui/pager"
	"tackup/ui/paint"
)

const (
	helpHint = "? help"
	// markWidth is a mark such as ✓, and the space after it.
	markWidth = 2
)

// statusRow is the last row: what is happening on the left, and the keys that matter now on the right.
type statusRow struct {
	message string // shown until the next key, or the next news
}

func (s *statusRow) say(message string) { s.message = message }

func (s *statusRow) clear() { s.message = "" }

func (s *statusRow) follow(before, now driver.State) {
	if now.Activity != before.Activity || now.Phase != before.Phase {
		s.clear()
	}
}

func (s *statusRow) draw(c *canvas, sc scene) {
	asked := request{verb: showHelp}
	if sc.state.Phase == driver.Preparing {
		asked = quit
	}
	row := bar{badge: "tackup", text: s.messageOr(describeRun(sc, c.width), sc.theme), hints: runHints(sc)}
	row.draw(c, sc.theme, asked)
}

// runHints lists the hint's forms, longest first.
func runHints(sc scene) []string {
	switch {
	case isReplay(sc.state):
		return []string{"space pause · ←→ seek · +- speed · " + helpHint, "space pause · " + helpHint, helpHint}
	case sc.state.Phase == driver.Preparing:
		return []string{"Ctrl+C quit"}
	}
	return []string{sc.prefix + " " + helpHint, sc.prefix + " ?"}
}

func firstThatFits(left string, width int, hints ...string) string {
	for _, hint := range hints {
		if ansi.StringWidth(left+labelGap+hint) <= width {
			return hint
		}
	}
	return ""
}

func (s *statusRow) messageOr(usual string, theme paint.Theme) string {
	if s.message == "" {
		return usual
	}
	return theme.Accent.Render("● ") + s.message
}

func (s *statusRow) drawForSheet(c *canvas, sc scene, name string, p *pager.Pager) {
	row := bar{badge: name, hints: []string{"↑↓ scroll · / search · Esc close", "Esc close"}}
	if !p.ShowsEnd() {
		row.text = "↓ more"
	}
	row.text = s.messageOr(row.text, sc.theme)
	row.draw(c, sc.theme, request{verb: stopReading})
}

// drawForPager still says what the harness is doing, since a dialog may open out of sight.
func (s *statusRow) drawForPager(c *canvas, sc scene, p *pager.Pager, screenOnly bool) {
	mark, activity := describeActivity(sc)
	if p.Search().Missed {
		mark = sc.theme.Warn.Render("◆")
	}
	line, lines := p.Place()
	place := cmp.Or(searchNote(p, screenOnly), fmt.Sprintf("line %d of %d", line, lines))
	left := s.messageOr(mark+" "+place+" · "+activity, sc.theme)
	hints := []string{"Esc back"}
	if p.HasKeys() {
		hints = []string{"/ search · v select · y copy · Esc back", "Esc back"}
	}
	row := bar{badge: "scroll", text: left, hints: hints}
	row.draw(c, sc.theme, request{verb: stopReading})
}

// searchNote says that a search has found nothing, and what it could not see.
func searchNote(p *pager.Pager, screenOnly bool) string {
	const limit = "only the screen was searched"
	search := p.Search()
	_, lines := p.Place()
	switch {
	case search.Missed && screenOnly:
		return "no match · " + limit
	case search.Missed && p.HasLostLines():
		return fmt.Sprintf("no match for %q in the last %d lines", search.Query, lines)
	case search.Missed:
		return fmt.Sprintf("no match for %q", search.Query)
	case search.Query != "" && screenOnly:
		return limit
	}
	return ""
}

func drawSearchField(c *canvas, sc scene, p *pager.Pager, screenOnly bool) {
	field, cursor := p.SearchField()
	c.cursor = term.Cursor{X: cursor, Y: c.y(), Shown: true}
	note := firstThatFits("/"+p.Search().Query, c.width, searchNote(p, screenOnly))
	c.add(paint.Spread(strings.TrimRight(field, " "), sc.theme.Faint.Render(note), c.width))
}

// drawPrefixRow shows as many of the keys that may follow the prefix as fit.
func drawPrefixRow(c *canvas, sc scene) {
	ranked := slices.Clone(sc.commands)
	slices.SortStableFunc(ranked, func(a, b command) int { return cmp.Compare(a.prefixRank, b.prefixRank) })
	labels := []label{{text: sc.theme.Badge(sc.prefix), tight: true}}
	for _, offered := range ranked {
		if offered.prefixRank > 0 {
			labels = append(labels, offered.label(sc.theme, true))
		}
	}
	addLabels(c, "", flow(labels, c.width)[0])
}
