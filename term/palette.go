package term

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
)

// A slot names a colour as OSC does.
const (
	foregroundSlot = "10"
	backgroundSlot = "11"
	cursorSlot     = "12"
	entrySlot      = "4;" // and the entry's number
)

// themedEntries is how much of the palette themes change. The rest is the same everywhere.
const themedEntries = 16

// Palette holds the outer terminal's colours, and what it says that it is, for programs that ask.
// A nil Palette is white on black.
type Palette struct {
	identity identity
	ready    *latch

	mu     sync.Mutex
	colors map[string]color.Color
}

// NewPalette returns a palette whose answers wait briefly for the replies that Learn takes.
func NewPalette() *Palette {
	return &Palette{
		identity: identity{ready: newLatch()},
		ready:    newLatch(),
		colors:   map[string]color.Color{},
	}
}

// PaletteQuery asks a terminal for its colours. The background comes last, so
// that its reply marks the end.
func PaletteQuery() string {
	var query strings.Builder
	for index := range themedEntries {
		fmt.Fprintf(&query, "\x1b]4;%d;?\a", index)
	}
	return query.String() + ansi.RequestCursorColor + ansi.RequestForegroundColor + ansi.RequestBackgroundColor
}

// Learn takes a terminal's reply to IdentityQuery or PaletteQuery. It reports whether that was the last colour.
func (p *Palette) Learn(reply []byte) (complete bool) {
	body, isOSC := strings.CutPrefix(string(reply), "\x1b]")
	if !isOSC {
		p.identity.learn(string(reply))
		return false
	}
	body = strings.TrimRight(body, "\a\x1b\\")
	separator := strings.LastIndexByte(body, ';')
	if separator < 0 {
		return false
	}
	slot := body[:separator]
	value := ansi.XParseColor(body[separator+1:])
	if value == nil {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.colors[slot] = value
	if slot != backgroundSlot {
		return false
	}
	p.ready.open()
	return true
}

func (p *Palette) outerIdentity() *identity {
	if p == nil {
		return nil
	}
	return &p.identity
}

// color returns nil where the outer terminal has not told. A guess could make a
// program draw dark on dark, so it gets the silence that it would get without us.
func (p *Palette) color(slot string) color.Color {
	index, isEntry := entryIndex(slot)
	switch {
	case isEntry && (p == nil || index >= themedEntries):
		return ansi.IndexedColor(index)
	case p == nil && slot == backgroundSlot:
		return color.Black
	case p == nil:
		return color.White
	}
	p.ready.wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.colors[slot]
}

func entryIndex(slot string) (index uint8, isEntry bool) {
	digits, isEntry := strings.CutPrefix(slot, entrySlot)
	number, err := strconv.ParseUint(digits, 10, 8)
	return uint8(number), isEntry && err == nil
}

func (p *Palette) report(slot string) string {
	value := p.color(slot)
	if value == nil {
		return ""
	}
	red, green, blue, _ := value.RGBA()
	return fmt.Sprintf("\x1b]%s;rgb:%04x/%04x/%04x\x1b\\", slot, red, green, blue)
}

// SchemeReport is the sequence that tells a program whether the background is dark or light, if that is known.
func (p *Palette) SchemeReport() string {
	background := p.color(backgroundSlot)
	if background == nil {
		return ""
	}
	gray, _ := color.GrayModel.Convert(background).(color.Gray)
	return ansi.LightDarkReport(gray.Y < 128)
}
