package ui

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/internal/driver"
	"tackup/ui/paint"
)

// question is a request that waits for a yes, because it would lose work.
type question struct {
	request request
	loss    string
}

func (q *question) isOpen() bool { return q.loss != "" }

func (q *question) ask(asked request, loss string) {
	*q = question{request: asked, loss: loss}
}

// withdraw closes the question, and returns what it was about.
func (q *question) withdraw() request {
	asked := q.request
	*q = question{}
	return asked
}

// follow drops a question whose grounds have changed. After a stop, a typed y must not answer it.
func (q *question) follow(before, now driver.State) {
	if now.Phase != before.Phase || now.Failure != before.Failure {
		q.withdraw()
	}
}

// answer returns the request again for a yes, and no request for a no.
func (q *question) answer(press tea.KeyPressMsg) request {
	if strings.EqualFold(press.Text, "y") {
		return q.request
	}
	return request{}
}

// draw cuts the question before the keys that answer it.
func (q *question) draw(c *canvas, sc scene) {
	text := sc.theme.Warn.Render("◆ ") + sc.theme.Strong.Render(q.request.question+" and lose "+q.loss+"?")
	answers := []label{
		{text: sc.theme.Key("y") + " yes", request: q.request},
		{text: sc.theme.Faint.Render("any other key: no")},
	}
	if ansi.StringWidth(text+labelGap)+widthOf(answers) > c.width {
		answers = []label{{text: sc.theme.Key("y"), request: q.request}, {text: sc.theme.Key("n")}}
	}
	text = paint.Fit(text, c.width-len(labelGap)-widthOf(answers))
	addLabels(c, text+labelGap, answers)
}
