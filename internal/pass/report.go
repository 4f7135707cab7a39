package pass

import (
	"fmt"
	"strings"
)

// The reports in a folder.
const (
	HTMLFile     = "report.html"
	markdownFile = "report.md"
)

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

// NeedsAttention reports whether a cell has failed or changed.
func (c Cell) NeedsAttention() bool { return c.Outcome() == Failed || len(c.Changes) > 0 }
