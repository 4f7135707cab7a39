package workbench

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/progress"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/internal/pass"
	"tackup/ui/paint"
)

const gap = "  "

// firstRow has the counts, the progress while cells run, and where the pass is saved.
func (m *model) firstRow() string {
	const minWidthForWords, maxBarWidth = 72, 24
	theme := m.look.theme
	width := m.window.Width - 1
	left := theme.Badge("matrix") + " " + m.counts(width >= minWidthForWords)
	done, total := m.progress()
	if done < total {
		count := fmt.Sprintf(" %d of %d", done, total)
		barWidth := min(width-ansi.StringWidth(left+gap+count), maxBarWidth)
		return paint.Spread(left, bar(theme, done, total, barWidth)+count, width)
	}
	place := "not saved"
	if m.pass.Folder != "" {
		place = "saved in " + driver.Plain(m.pass.Folder)
	}
	if m.pass.Against != "" {
		place = "against " + driver.Plain(m.pass.Against) + " · " + place
	}
	const minPlaceWidth = 9
	room := width - ansi.StringWidth(left+gap)
	if room < minPlaceWidth {
		return left
	}
	return paint.Spread(left, theme.Faint.Render(paint.Fit(place, room)), width)
}

func (m *model) counts(inWords bool) string {
	theme := m.look.theme
	tally := m.pass.Tally()
	var counts []string
	add := func(style lipgloss.Style, sign string, count int, word string) {
		text := fmt.Sprint(style.Render(sign), " ", count)
		if inWords {
			text += " " + word
		}
		counts = append(counts, text)
	}
	add(theme.Good, "✓", tally.Passed, "passed")
	add(theme.Bad, "✗", tally.Failed, "failed")
	if tally.Regressions > 0 {
		add(theme.Bad, changedSign, tally.Regressions, "regressed")
	}
	return strings.Join(counts, gap)
}

// progress leaves out the cells that are skipped.
func (m *model) progress() (done, total int) {
	for _, cell := range m.pass.Cells {
		switch {
		case cell.IsBusy():
			total++
		case cell.Status != pass.Skipped:
			done++
			total++
		}
	}
	return done, total
}

func bar(theme paint.Theme, done, total, width int) string {
	if width <= 0 {
		return ""
	}
	drawn := progress.New(progress.WithoutPercentage(), progress.WithFillCharacters('━', '─'))
	drawn.SetWidth(width)
	drawn.FullColor = theme.Accent.GetForeground()
	drawn.EmptyColor = lipgloss.BrightBlack
	return drawn.ViewAs(float64(done) / float64(total))
}

func (m *model) lastRow() string {
	theme := m.look.theme
	switch {
	case m.prompt != nil:
		return m.prompt.draw(theme, m.window.Width)
	case m.leaving:
		return m.leavingRow()
	case m.message.isError:
		return " " + theme.Warn.Render("◆ ") + m.message.text
	case m.message.text != "":
		return " " + theme.Accent.Render("● ") + m.message.text
	case m.pass.SaveError != nil:
		return " " + theme.Bad.Render("✗ ") + driver.Plain(m.pass.SaveError.Error())
	case m.mode == showsHelp:
		return m.hintRow(nil, backKey)
	case m.mode == showsCell:
		return m.hintRow(cellHints, helpKey, backKey)
	case !m.isSplit():
		return m.hintRow(append([]key.Binding{briefly(zoomKey, "show")}, cellHints...), helpKey, quitKey)
	}
	return m.hintRow(slices.Concat(cellHints, gridHints), helpKey, quitKey)
}

// hintRow shows as many of the hints on the left as fit beside those on the right.
func (m *model) hintRow(hints []key.Binding, always ...key.Binding) string {
	keys := m.look.theme.Help()
	right := keys.ShortHelpView(always) + " "
	left := " " + keys.ShortHelpView(hints)
	for len(hints) > 0 && ansi.StringWidth(left+gap+right) > m.window.Width {
		hints = hints[:len(hints)-1]
		left = " " + keys.ShortHelpView(hints)
	}
	return paint.Spread(left, right, m.window.Width)
}

func (m *model) leavingRow() string {
	theme := m.look.theme
	answers := []key.Binding{briefly(exportKey, "save"), yesKey, backKey}
	question := " Your marks are not saved."
	if ansi.StringWidth(question+gap+theme.Help().ShortHelpView(answers)) >= m.window.Width {
		question = " Marks not saved."
		answers = answers[:2]
	}
	return paint.Spread(theme.Warn.Render(question), theme.Help().ShortHelpView(answers)+" ", m.window.Width)
}
