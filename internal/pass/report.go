package pass

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"strings"
)

// The reports in a folder.
const (
	HTMLFile     = "report.html"
	markdownFile = "report.md"
)

// reportWidth is that of a screen in the HTML report. Two fit side by side on a laptop.
const reportWidth = 96

//go:embed report.html.tmpl
var reportSource string

var reportTemplate = template.Must(template.New(HTMLFile).Parse(reportSource))

func (f *Folder) writeReports(p Pass, render Renderer) error {
	page, err := p.html(render)
	if err != nil {
		return err
	}
	if err := f.write(HTMLFile, page); err != nil {
		return err
	}
	return f.write(markdownFile, []byte(p.markdownReport()))
}

// Origin says when and where the pass was made.
func (p Pass) Origin() string {
	began := p.Began.Format("2006-01-02 15:04 MST")
	sentences := []string{fmt.Sprintf("Begun %s with tackup %s on %s.", began, p.Tackup, p.System)}
	for _, column := range p.Columns {
		if column.Candidate != "" {
			sentences = append(sentences, column.Name+" is "+column.Candidate+".")
		}
	}
	if p.Against != "" {
		sentences = append(sentences, "Compared with "+p.Against+".")
	}
	return strings.Join(sentences, " ")
}

func (p Pass) markdownReport() string {
	return "# Validation matrix\n\n" + escapeMarkdown(p.Origin()) + "\n\n" + p.Markdown()
}

// page is what the template shows. It leaves out the columns that are not installed.
type page struct {
	Origin    string
	Tally     Tally
	Width     int
	Columns   []Column
	Missing   string
	Rows      []pageRow
	Attention []pageCell
	Unchanged bool
}

type pageRow struct {
	Scenario
	Cells []pageCell
}

type pageCell struct {
	Cell
	Title    string
	Pictures []picture
}

type picture struct {
	Caption string
	Rows    [][]Span
}

func (p Pass) html(render Renderer) ([]byte, error) {
	columns, missing := p.Installed()
	view := page{
		Origin:    p.Origin(),
		Tally:     p.Tally(),
		Width:     reportWidth,
		Missing:   strings.Join(missing, ", "),
		Unchanged: p.Against != "",
	}
	for _, column := range columns {
		view.Columns = append(view.Columns, p.Columns[column])
	}
	for i, scenario := range p.Scenarios {
		row := pageRow{Scenario: scenario}
		for _, column := range columns {
			cell := newPageCell(p.Row(i)[column], p.Columns[column], render)
			row.Cells = append(row.Cells, cell)
			if cell.NeedsAttention() || cell.Mark != nil && cell.Mark.Note != "" {
				view.Attention = append(view.Attention, cell)
			}
			view.Unchanged = view.Unchanged && len(cell.Changes) == 0
		}
		view.Rows = append(view.Rows, row)
	}
	var out bytes.Buffer
	err := reportTemplate.Execute(&out, view)
	return out.Bytes(), err
}

// NeedsAttention reports whether a cell has failed or changed.
func (c Cell) NeedsAttention() bool { return c.Outcome() == Failed || len(c.Changes) > 0 }

func newPageCell(cell Cell, column Column, render Renderer) pageCell {
	shown := pageCell{Cell: cell, Title: column.Title()}
	for _, screen := range cell.Screens {
		drawn := picture{Caption: screen.Caption}
		for _, row := range screen.Draw(reportWidth, render) {
			drawn.Rows = append(drawn.Rows, Spans(row, reportWidth))
		}
		shown.Pictures = append(shown.Pictures, drawn)
	}
	return shown
}
