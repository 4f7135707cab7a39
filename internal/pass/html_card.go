package pass

import (
	"fmt"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

func anchor(cell Cell) string { return cell.Scenario + "." + cell.Column }

func outcomeClass(cell Cell) g.Node { return h.Class(string(cell.Outcome())) }

// card shows all that is known of a cell.
func card(cell Cell, column Column, render Renderer) g.Node {
	return h.Article(
		h.ID(anchor(cell)),
		h.H3(g.Text(column.Title()+" "), h.Span(outcomeClass(cell), g.Text(cell.Brief()))),
		g.Map(cell.Screens, func(screen Screen) g.Node { return figure(screen, render) }),
		facts(cell),
	)
}

func facts(cell Cell) g.Node {
	var list g.Group
	add := func(term string, values ...g.Node) {
		if len(values) > 0 {
			list = append(list, h.Dt(g.Text(term)), g.Group(values))
		}
	}
	addText := func(term, text string) {
		if text != "" {
			add(term, h.Dd(g.Text(text)))
		}
	}
	addText("Got", cell.Got)
	if cell.Status != Passed {
		addText("Why", cell.Reason)
	}
	addText("Wording", cell.Wording)
	if cell.Mark != nil {
		addText("By hand", cell.DescribeMark())
	}
	add("Changed", g.Map(cell.Changes, func(change Change) g.Node { return h.Dd(changeLines(change)) })...)
	add("Timeline", g.Map(cell.Timeline, momentLine)...)
	if cell.Recorded {
		add("Recording", h.Dd(h.Class("faint"), g.Text(cell.RecordingName())))
	}
	return h.Dl(list)
}

func changeLines(change Change) g.Node {
	class := "changed"
	if change.Regression {
		class = "failed"
	}
	return g.Map(change.Lines(), func(line string) g.Node { return h.Div(h.Class(class), g.Text(line)) })
}

func momentLine(moment Moment) g.Node {
	return h.Dd(h.Class("moment"), h.Time(g.Textf("%.1f s", moment.At)), g.Text(moment.Text))
}

func figure(screen Screen, render Renderer) g.Node {
	var rows g.Group
	for _, row := range screen.Draw(reportWidth, render) {
		rows = append(rows, h.Div(g.Map(Spans(row, reportWidth), styledSpan)))
	}
	return h.Figure(h.FigCaption(g.Text(screen.Caption)), h.Div(h.Class("screen"), rows))
}

func styledSpan(span Span) g.Node {
	style := fmt.Sprintf("width:%dch;color:%s;background:%s", span.Width, span.Foreground, span.Background)
	classes := span.classes()
	return h.Span(h.Style(style), g.If(classes != "", h.Class(classes)), g.Text(span.Text))
}

// classes are those of the stylesheet. Their names are short, because a report has thousands of spans.
func (l Look) classes() string {
	var classes []string
	if l.Bold {
		classes = append(classes, "b")
	}
	if l.Faint {
		classes = append(classes, "f")
	}
	if l.Italic {
		classes = append(classes, "i")
	}
	if l.Underline {
		classes = append(classes, "u")
	}
	return strings.Join(classes, " ")
}
