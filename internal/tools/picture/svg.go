package main

import (
	"fmt"
	"html"
	"image/color"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"tackup/term"
)

// In pixels.
const (
	cellWidth  = 9
	cellHeight = 20
	baseline   = 15
	margin     = 16
)

const (
	headerFormat = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-size="14.9" ` +
		`shape-rendering="crispEdges" ` +
		`font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace">` + "\n" +
		`<rect width="100%%" height="100%%" rx="8" fill="%s"/>` + "\n"
	rectangleFormat = `<rect x="%d" y="%d" width="%d" height="%d" %s/>` + "\n"
	textFormat      = `<text xml:space="preserve" x="%d" y="%d" %s>%s</text>` + "\n"
)

const rule = "─"

// scheme is a terminal's colours, with the first eight of its palette.
type scheme struct {
	background, foreground string
	palette                [8]string
}

var dark = scheme{
	background: "#16181d",
	foreground: "#d8dee9",
	palette:    [8]string{"#3b4048", "#f0717a", "#8fc777", "#e5c07b", "#6cb2f0", "#c792ea", "#5fc4cf", "#d8dee9"},
}

var light = scheme{
	background: "#ffffff",
	foreground: "#24292f",
	palette:    [8]string{"#24292f", "#cf222e", "#116329", "#9a6700", "#0969da", "#8250df", "#1b7c83", "#6e7781"},
}

func (s scheme) hex(c color.Color, fallback string) string {
	if basic, isBasic := c.(ansi.BasicColor); isBasic {
		return s.palette[basic%8]
	}
	if c == nil {
		return fallback
	}
	red, green, blue, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", red>>8, green>>8, blue>>8)
}

// drawSVG plays the frames in a loop. A viewer that cannot animate shows the poster.
func drawSVG(frames []frame, poster int, size term.Size, colors scheme) string {
	var svg strings.Builder
	fmt.Fprintf(&svg, headerFormat, size.Cols*cellWidth+2*margin, size.Rows*cellHeight+2*margin, colors.background)
	for _, l := range layersOf(frames) {
		fmt.Fprintf(&svg, `<g opacity="%s">`+"\n%s", l.opacity(poster), l.animation())
		drawRow(&svg, l, size.Cols, colors)
		svg.WriteString("</g>\n")
	}
	svg.WriteString("</svg>\n")
	return svg.String()
}

func drawRow(svg *strings.Builder, l *layer, cols int, colors scheme) {
	screen := uv.NewScreenBuffer(cols, 1)
	screen.Method = ansi.GraphemeWidth
	uv.NewStyledString(l.text).Draw(screen, screen.Bounds())
	for _, r := range runsOf(screen.Line(0)) {
		r.draw(svg, l.y, colors)
	}
}

// run is ASCII or a rule of one style, or one other character, whose width the font may not share.
type run struct {
	text     string
	style    uv.Style
	x, width int
	isASCII  bool
}

func runsOf(line uv.Line) []run {
	var runs []run
	x := 0
	for x < len(line) {
		cell := line[x]
		next := run{text: cell.Content, style: cell.Style, x: x, width: max(cell.Width, 1)}
		next.isASCII = len(cell.Content) == 1
		x += next.width
		if len(runs) == 0 || !runs[len(runs)-1].continuesWith(next) {
			runs = append(runs, next)
			continue
		}
		last := &runs[len(runs)-1]
		last.text += next.text
		last.width += next.width
	}
	return runs
}

func (r run) continuesWith(next run) bool {
	isRule := strings.HasPrefix(r.text, rule) && next.text == rule
	return (r.isASCII && next.isASCII || isRule) && r.style.Equal(&next.style)
}

func (r run) draw(svg *strings.Builder, y int, colors scheme) {
	foreground := colors.hex(r.style.Fg, colors.foreground)
	background := colors.hex(r.style.Bg, colors.background)
	if r.style.Attrs&uv.AttrReverse != 0 {
		foreground, background = background, foreground
	}
	left := margin + r.x*cellWidth
	top := margin + y*cellHeight
	if background != colors.background {
		fmt.Fprintf(svg, rectangleFormat, left, top, r.width*cellWidth, cellHeight, `fill="`+background+`"`)
	}

	attributes := `fill="` + foreground + `"`
	if r.style.Attrs&uv.AttrBold != 0 {
		attributes += ` font-weight="bold"`
	}
	if r.style.Attrs&uv.AttrFaint != 0 {
		attributes += ` opacity=".6"`
	}
	text := strings.TrimRight(r.text, " ")
	switch {
	case text == "":
	case text == "▌": // a font's blocks leave gaps between rows
		fmt.Fprintf(svg, rectangleFormat, left, top, cellWidth/2, cellHeight, attributes)
	case strings.HasPrefix(text, rule):
		fmt.Fprintf(svg, rectangleFormat, left, top+cellHeight/2, r.width*cellWidth, 1, attributes)
	case text == "⎿": // few fonts have it
		fmt.Fprintf(svg, rectangleFormat, left+2, top+2, 1, baseline-2, attributes)
		fmt.Fprintf(svg, rectangleFormat, left+2, top+baseline, cellWidth, 1, attributes)
	default:
		if r.isASCII { // so that the columns line up in any font
			attributes += fmt.Sprintf(` textLength="%d"`, len(text)*cellWidth)
		}
		fmt.Fprintf(svg, textFormat, left, top+baseline, attributes, html.EscapeString(text))
	}
}
