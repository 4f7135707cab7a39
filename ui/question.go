package ui

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
)

// question is an action that waits for a yes, because it would lose work.
type question struct {
	action driver.Action
	text   string
}

// ending is an action that ends the harness. Asking for it again counts as a yes.
func ending(action driver.Action, does string) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		repeated := m.question != nil && m.question.action == action
		loss := m.session.Loss()
		if repeated || loss == "" {
			m.question = nil
			return doing(action)(m)
		}
		verb := does
		if action == driver.UnsetVariable {
			verb = "unset " + m.state.Failure.Unset
		}
		m.question = &question{action: action, text: strings.ToUpper(verb[:1]) + verb[1:] + " and lose " + loss + "?"}
		return nil
	}
}

func (m *model) answer(yes bool) tea.Cmd {
	asked := m.question
	m.question = nil
	if asked == nil || !yes {
		return nil
	}
	return doing(asked.action)(m)
}

// withdrawingQuestion runs something that may ask a question anew. An older one does not outlast it.
func (m *model) withdrawingQuestion(run func() tea.Cmd) tea.Cmd {
	older := m.question
	cmd := run()
	if m.question == older {
		m.question = nil
	}
	return cmd
}

func (m *model) drawQuestion() {
	key := m.theme.accent.Bold(true)
	text := m.theme.warn.Render("◆ ") + m.theme.strong.Render(m.question.text)
	yes, no := key.Render("y")+" yes", m.theme.faint.Render("any other key: no")
	if ansi.StringWidth(text+keyGap+yes+keyGap+no) > m.width {
		yes, no = key.Render("y"), key.Render("n")
	}
	text = fit(text, m.width-ansi.StringWidth(keyGap+yes+keyGap+no)) + keyGap
	x := ansi.StringWidth(text)
	m.canvas.button(x, x+ansi.StringWidth(yes), func(m *model) tea.Cmd { return m.answer(true) })
	m.canvas.add(fit(text+yes+keyGap+no, m.width))
}
