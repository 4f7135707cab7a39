package paint

import (
	"image/color"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/lucasb-eyer/go-colorful"
)

// Edge is the bar down the left of a card or a block.
const Edge = "▌"

// Surface is a tint behind text that is styled already. The zero value is no tint.
type Surface struct {
	tint string // the sequence that sets it
}

func tinted(background, hue color.Color, percent int, profile colorprofile.Profile) Surface {
	if profile == colorprofile.ANSI256 {
		return surfaceOf(nearestGrey(mix(background, grey, percent)))
	}
	return surfaceOf(mix(background, hue, percent))
}

func surfaceOf(tint color.Color) Surface {
	return Surface{tint: ansi.NewStyle().BackgroundColor(tint).String()}
}

func mix(background, hue color.Color, percent int) color.Color {
	from, _ := colorful.MakeColor(background) // which fails only for a clear colour
	to, _ := colorful.MakeColor(hue)
	return from.BlendLab(to, float64(percent)/100).Clamped()
}

// nearestGrey is for 256 colours, of which only the greys come in steps that are fine enough for a tint.
func nearestGrey(tint color.Color) ansi.IndexedColor {
	const first, count, darkest, step = 232, 24, 8, 10
	level, _ := color.GrayModel.Convert(tint).(color.Gray)
	return ansi.IndexedColor(first + ClampIndex((int(level.Y)-darkest+step/2)/step, count))
}

// Under puts the tint behind text. A Lip Gloss background would end at the text's first reset.
func (s Surface) Under(text string) string {
	if s.tint == "" {
		return text
	}
	resumed := ansi.ResetStyle + s.tint
	text = strings.ReplaceAll(text, ansi.ResetStyle, resumed)
	text = strings.ReplaceAll(text, "\x1b[0m", resumed)
	text = strings.ReplaceAll(text, "\x1b[0;", resumed+"\x1b[")
	return s.tint + text + ansi.ResetStyle
}

// Fill cuts or fills a row to exactly a width, and tints it.
func (s Surface) Fill(row string, width int) string {
	return s.Under(Pad(row, width))
}
