package term

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// A slot names a colour as OSC does: these three, or "4;n" for palette entry n.
const (
	foregroundSlot = "10"
	backgroundSlot = "11"
	cursorSlot     = "12"
)

// themedEntries is how much of the palette themes change. The rest is the same everywhere.
const themedEntries = 16

// paletteWait bounds how long a program's colour query waits for the outer terminal.
const paletteWait = 200 * time.Millisecond

// Palette holds the outer terminal's colours, for programs that ask.
// A nil Palette is white on black.
type Palette struct {
	mu      sync.Mutex
	colors  map[string]color.Color
	settled chan struct{}
	settle  func()
}

// NewPalette returns a palette whose answers wait, briefly, for Settle.
func NewPalette() *Palette {
	p := &Palette{colors: map[string]color.Color{}, settled: make(chan struct{})}
	p.settle = sync.OnceFunc(func() { close(p.settled) })
	return p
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

// Learn takes a terminal's reply. It reports whether that was the last of those to PaletteQuery.
func (p *Palette) Learn(reply []byte) (complete bool) {
	body, isOSC := strings.CutPrefix(strings.TrimRight(string(reply), "\a\x1b\\"), "\x1b]")
	cut := strings.LastIndexByte(body, ';')
	if !isOSC || cut < 0 {
		return false
	}
	slot, value := body[:cut], ansi.XParseColor(body[cut+1:])
	if value == nil {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.colors[slot] = value; slot == backgroundSlot {
		p.settle()
	}
	return slot == backgroundSlot
}

// color returns nil where the outer terminal has not told. A guess could make a
// program draw dark on dark, so it gets the silence that it would get without us.
func (p *Palette) color(slot string) color.Color {
	index, notEntry := strconv.ParseUint(strings.TrimPrefix(slot, "4;"), 10, 8)
	isEntry := notEntry == nil && strings.HasPrefix(slot, "4;")
	switch {
	case isEntry && (p == nil || index >= themedEntries):
		return ansi.IndexedColor(index)
	case p == nil && slot == backgroundSlot:
		return color.Black
	case p == nil:
		return color.White
	}
	select {
	case <-p.settled:
	case <-time.After(paletteWait):
		p.settle()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.colors[slot]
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
