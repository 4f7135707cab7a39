// Command picture runs a command on a pty, and prints its screen as SVG once that shows a given text.
//
//	go run ./internal/tools/picture -until 'failed · stopped' go run . demo > docs/demo.svg
package main

import (
	"errors"
	"flag"
	"fmt"
	"html"
	"image/color"
	"log"
	"os"
	"strings"
	"syscall"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"tackup/term"
	"tackup/term/proc"
)

const (
	cellWidth, cellHeight = 9, 20
	margin                = 16
	patience              = 2 * time.Minute
)

// scheme is a terminal's colours: the background, the foreground, and the first eight of its palette.
type scheme struct {
	background, foreground string
	palette                [8]string
}

var (
	dark  = scheme{"#16181d", "#d8dee9", [8]string{"#3b4048", "#f0717a", "#8fc777", "#e5c07b", "#6cb2f0", "#c792ea", "#5fc4cf", "#d8dee9"}}
	light = scheme{"#ffffff", "#24292f", [8]string{"#24292f", "#cf222e", "#116329", "#9a6700", "#0969da", "#8250df", "#1b7c83", "#6e7781"}}
)

func main() {
	proc.LeadSessionIfAsked()
	var size term.Size
	flag.IntVar(&size.Cols, "cols", 96, "the screen's width")
	flag.IntVar(&size.Rows, "rows", 19, "the screen's height")
	until := flag.String("until", "", "the text to wait for")
	onLight := flag.Bool("light", false, "use a light scheme")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: picture [flags] COMMAND...")
	}
	rows, err := capture(flag.Args(), size, *until)
	if err != nil {
		log.Fatal(err)
	}
	colours := dark
	if *onLight {
		colours = light
	}
	fmt.Print(colours.draw(rows, size))
}

func capture(argv []string, size term.Size, until string) ([]string, error) {
	process, err := proc.StartOnPty(proc.Command{Argv: argv, Env: os.Environ()}, term.New(size, term.Hooks{}), proc.PtyOptions{})
	if err != nil {
		return nil, err
	}
	defer process.Release()
	defer process.Stop(syscall.SIGTERM, 5*time.Second)
	for began := time.Now(); time.Since(began) < patience; {
		time.Sleep(200 * time.Millisecond)
		if rows := process.Terminal.Frame().Rows; strings.Contains(ansi.Strip(strings.Join(rows, "\n")), until) {
			return rows, nil
		}
	}
	return nil, errors.New("the screen never showed " + until)
}

func (s scheme) draw(rows []string, size term.Size) string {
	screen := uv.NewScreenBuffer(size.Cols, size.Rows)
	screen.Method = ansi.GraphemeWidth
	uv.NewStyledString(strings.Join(rows, "\n")).Draw(screen, screen.Bounds())
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-size="15" xml:space="preserve" `+
		`font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace">`+"\n"+`<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n",
		size.Cols*cellWidth+2*margin, size.Rows*cellHeight+2*margin, s.background)
	for y := range size.Rows {
		for x := 0; x < size.Cols; {
			x = s.drawRun(&svg, screen.Line(y), x, y)
		}
	}
	return svg.String() + "</svg>\n"
}

// drawRun draws ASCII of one style, or one other character, whose width the font may not share. It returns the next column.
func (s scheme) drawRun(svg *strings.Builder, line uv.Line, from, y int) int {
	first := line[from]
	text, to := first.Content, from+max(first.Width, 1)
	for ; to < len(line) && len(first.Content) == 1 && len(line[to].Content) == 1 && line[to].Style.Equal(&first.Style); to++ {
		text += line[to].Content
	}
	ink, paper := s.hex(first.Style.Fg, s.foreground), s.hex(first.Style.Bg, s.background)
	if first.Style.Attrs&uv.AttrReverse != 0 {
		ink, paper = paper, ink
	}
	left, top := margin+from*cellWidth, margin+y*cellHeight
	if paper != s.background {
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", left, top, (to-from)*cellWidth, cellHeight, paper)
	}
	look := `fill="` + ink + `"`
	if first.Style.Attrs&uv.AttrBold != 0 {
		look += ` font-weight="bold"`
	}
	if first.Style.Attrs&uv.AttrFaint != 0 {
		look += ` opacity=".6"`
	}
	switch text = strings.TrimRight(text, " "); text {
	case "":
	case "┃": // a font's box lines leave gaps between rows
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="3" height="%d" %s/>`+"\n", left+3, top, cellHeight, look)
	default:
		fmt.Fprintf(svg, `<text x="%d" y="%d" %s>%s</text>`+"\n", left, top+15, look, html.EscapeString(text))
	}
	return to
}

func (s scheme) hex(c color.Color, fallback string) string {
	if basic, ok := c.(ansi.BasicColor); ok {
		return s.palette[basic%8]
	}
	if c == nil {
		return fallback
	}
	red, green, blue, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", red>>8, green>>8, blue>>8)
}
