package pass

import (
	"fmt"
	"image/color"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// Background is that of a screen in a report. A harness that nobody watches is told that its terminal is dark.
var Background = color.RGBA{R: 0x16, G: 0x18, B: 0x1d, A: 0xff}

const foreground = "#d8dee9"

// palette has the first eight colours, which also stand for their bright forms.
var palette = [8]string{"#6b7280", "#f0717a", "#8fc777", "#e5c07b", "#6cb2f0", "#c792ea", "#5fc4cf", "#d8dee9"}

// Span is a piece of a row in one look. A character whose width depends on the font has a span to itself.
type Span struct {
	Look
	Text    string
	Width   int
	IsASCII bool
}

// Look is a style whose colours, as #rrggbb, depend on no terminal.
type Look struct {
	Foreground, Background         string
	Bold, Faint, Italic, Underline bool
}

// Spans cuts a styled row into spans that fill a width.
func Spans(row string, width int) []Span {
	screen := uv.NewScreenBuffer(width, 1)
	screen.Method = ansi.GraphemeWidth
	uv.NewStyledString(row).Draw(screen, screen.Bounds())
	var spans []Span
	for _, cell := range screen.Line(0) {
		if cell.Width == 0 { // the second half of a wide character
			continue
		}
		next := Span{Look: lookOf(cell.Style), Text: cell.Content, Width: cell.Width, IsASCII: len(cell.Content) == 1}
		if len(spans) == 0 || !spans[len(spans)-1].continuesWith(next) {
			spans = append(spans, next)
			continue
		}
		last := &spans[len(spans)-1]
		last.Text += next.Text
		last.Width += next.Width
	}
	return spans
}

func (s Span) continuesWith(next Span) bool {
	repeats := len(s.Text) == s.Width*len(next.Text) && s.Text[:len(next.Text)] == next.Text
	return s.Look == next.Look && (s.IsASCII && next.IsASCII || repeats)
}

func lookOf(style uv.Style) Look {
	look := Look{
		Foreground: hex(style.Fg, foreground),
		Background: hex(style.Bg, hex(Background, "")),
		Bold:       style.Attrs&uv.AttrBold != 0,
		Faint:      style.Attrs&uv.AttrFaint != 0,
		Italic:     style.Attrs&uv.AttrItalic != 0,
		Underline:  style.Underline != uv.UnderlineNone,
	}
	if style.Attrs&uv.AttrReverse != 0 {
		look.Foreground, look.Background = look.Background, look.Foreground
	}
	return look
}

func hex(c color.Color, unset string) string {
	const basicColors = 16
	switch c := c.(type) {
	case nil:
		return unset
	case ansi.BasicColor:
		return palette[int(c)%len(palette)]
	case ansi.IndexedColor:
		if c < basicColors {
			return palette[int(c)%len(palette)]
		}
	}
	red, green, blue, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", red>>8, green>>8, blue>>8)
}
