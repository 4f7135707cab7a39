package pass

import (
	"bytes"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// The page is not made with html/template. Its use of reflection stops the linker from dropping
// unused methods, which makes the whole program a third larger, on disk and in memory.

//go:embed report.css
var stylesheet string

// reportWidth is that of a screen in the HTML report. Two fit side by side on a laptop.
const reportWidth = 96

// page is a pass without the columns that are not installed.
type page struct {
	pass    Pass
	columns []int
	missing []string
	render  Renderer
}

func (p Pass) html(render Renderer) ([]byte, error) {
	shown := page{pass: p, render: render}
	shown.columns, shown.missing = p.Installed()
	var out bytes.Buffer
	err := h.Doctype(h.HTML(h.Lang("en"), shown.head(), shown.body())).Render(&out)
	return out.Bytes(), err
}

func (p page) head() g.Node {
	const policy = "default-src 'none'; style-src 'unsafe-inline'"
	return h.Head(
		h.Meta(h.Charset("utf-8")),
		h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
		h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content(policy)),
		h.TitleEl(g.Textf("Validation matrix: %s", p.pass.Tally())),
		h.StyleEl(g.Raw(stylesheet)),
	)
}

func (p page) body() g.Node {
	hasChanged := slices.ContainsFunc(p.cells(), func(cell Cell) bool { return len(cell.Changes) > 0 })
	isUnchanged := p.pass.Against != "" && !hasChanged
	var sections g.Group
	for row := range p.pass.Scenarios {
		sections = append(sections, p.section(row))
	}
	return h.Body(
		h.Style(fmt.Sprintf("--columns:%d", reportWidth)),
		h.H1(g.Text("Validation matrix")),
		tallyLine(p.pass.Tally()),
		h.P(h.Class("faint"), g.Text(p.pass.Origin()), g.If(isUnchanged, g.Text(" Nothing has changed."))),
		h.Div(h.Class("summary"), p.grid(), p.highlights()),
		sections,
	)
}

func (p page) row(row int) []Cell {
	var cells []Cell
	for _, column := range p.columns {
		cells = append(cells, p.pass.Row(row)[column])
	}
	return cells
}

func (p page) cells() []Cell {
	var cells []Cell
	for row := range p.pass.Scenarios {
		cells = append(cells, p.row(row)...)
	}
	return cells
}

func tallyLine(tally Tally) g.Node {
	dot := g.Text(" · ")
	regressed := h.Span(h.Class("failed"), g.Textf("%d regressed", tally.Regressions))
	return h.P(
		h.Class("tally"),
		h.Span(h.Class("passed"), g.Textf("%d passed", tally.Passed)),
		dot,
		h.Span(g.If(tally.Failed > 0, h.Class("failed")), g.Textf("%d failed", tally.Failed)),
		dot,
		h.Span(h.Class("skipped"), g.Textf("%d skipped", tally.Skipped)),
		g.If(tally.Regressions > 0, g.Group{dot, regressed}),
	)
}

func (p page) grid() g.Node {
	headings := g.Group{h.Th(g.Text("Scenario")), h.Th(g.Text("Expected"))}
	for _, index := range p.columns {
		column := p.pass.Columns[index]
		headings = append(headings, h.Th(g.Text(column.Name), h.Small(g.Text(column.Version))))
	}
	var rows g.Group
	for row, scenario := range p.pass.Scenarios {
		rows = append(rows, h.Tr(
			h.Th(h.A(h.Href("#"+scenario.Name), g.Text(scenario.Name))),
			h.Td(h.Class("faint"), g.Text(scenario.Expected)),
			g.Map(p.row(row), gridCell),
		))
	}
	return h.Div(
		h.Class("grid"),
		h.Table(h.THead(h.Tr(headings)), h.TBody(rows)),
		g.If(len(p.missing) > 0, h.P(h.Class("faint"), g.Textf("Not installed: %s.", strings.Join(p.missing, ", ")))),
	)
}

func gridCell(cell Cell) g.Node {
	changed := g.Group{g.Text(" "), h.Span(h.Class("changed"), h.Title("changed"), g.Text("Δ"))}
	return h.Td(
		h.A(outcomeClass(cell), h.Href("#"+anchor(cell)), g.Text(cell.Brief())),
		g.If(len(cell.Changes) > 0, changed),
	)
}

func (p page) highlights() g.Node {
	var items g.Group
	for _, cell := range p.cells() {
		hasNote := cell.Mark != nil && cell.Mark.Note != ""
		if cell.NeedsAttention() || hasNote {
			items = append(items, highlight(cell))
		}
	}
	return g.If(len(items) > 0, h.Section(h.H3(g.Text("Failures, changes and notes")), h.Ul(items)))
}

func highlight(cell Cell) g.Node {
	item := g.Group{h.A(h.Href("#"+anchor(cell)), g.Text(cell.Name()))}
	if cell.Status == Failed {
		item = append(item, h.Div(h.Class("failed"), g.Textf("expected %s, and got %s", cell.Expected, cell.Got)))
	}
	item = append(item, g.Map(cell.Changes, changeLines))
	if cell.Mark != nil {
		item = append(item, h.Div(g.Text(cell.DescribeMark())))
	}
	return h.Li(item)
}

func (p page) section(row int) g.Node {
	scenario := p.pass.Scenarios[row]
	var cards g.Group
	for _, column := range p.columns {
		cards = append(cards, card(p.pass.Row(row)[column], p.pass.Columns[column], p.render))
	}
	return g.Group{
		h.H2(h.ID(scenario.Name), g.Text(scenario.Name)),
		h.P(h.Class("faint"), g.Textf("%s Expected: %s.", scenario.Caption, scenario.Expected)),
		h.Div(h.Class("cells"), cards),
	}
}
