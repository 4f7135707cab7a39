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
	headerFormat = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-size="15" ` +
		`xml:space="preserve" font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace">` + "\n" +
		`<rect width="100%%" height="100%%" rx="8" fill="%s"/>` + "\n"
	rectangleFormat = `<rect x="%d" y="%d" width="%d" height="%d" %s/>` + "\n"
	textFormat      = `<text x="%d" y="%d" %s>%s</text>` + "\n"
)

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

func drawSVG(rows []string, size term.Size, colors scheme) string {
	screen := uv.NewScreenBuffer(size.Cols, size.Rows)
	screen.Method = ansi.GraphemeWidth
	uv.NewStyledString(strings.Join(rows, "\n")).Draw(screen, screen.Bounds())

	var svg strings.Builder
	fmt.Fprintf(&svg, headerFormat, size.Cols*cellWidth+2*margin, size.Rows*cellHeight+2*margin, colors.background)
	for y := range size.Rows {
		for _, r := range runsOf(screen.Line(y)) {
			r.draw(&svg, y, colors)
		}
	}
	svg.WriteString("</svg>\n")
	return svg.String()
}

// run is ASCII of one style, or one other character, whose width the font may not share.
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
	return r.isASCII && next.isASCII && r.style.Equal(&next.style)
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
	switch text {
	case "":
	case "┃": // a font's box lines leave gaps between rows
		const third = cellWidth / 3
		fmt.Fprintf(svg, rectangleFormat, left+third, top, third, cellHeight, attributes)
	default:
		fmt.Fprintf(svg, textFormat, left, top+baseline, attributes, html.EscapeString(text))
	}
}
