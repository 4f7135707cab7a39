package term

import "strconv"

// ink is a colour: zero for the default, or a kind in the top byte and a value below.
type ink uint32

const (
	paletteInk ink = 1 << 24
	rgbInk     ink = 2 << 24
)

// attributes has bit n set while SGR n is in force.
type attributes uint16

const (
	bold    attributes = 1 << 1
	faint   attributes = 1 << 2
	blink   attributes = 1<<5 | 1<<6
	reverse attributes = 1 << 7
)

// Style is how a cell looks. The zero value is the terminal's default.
type Style struct {
	foreground, background, underlineInk ink
	attributes                           attributes
	underline                            uint8  // the n of SGR 4:n
	link                                 string // the "params;URI" of OSC 8
}

// Styles for a viewer to lay over cells. Both show without colour too.
var (
	Selected    = Style{attributes: reverse}
	Highlighted = Style{foreground: paletteInk | 3, attributes: reverse | bold, underline: 1}
)

// apply follows one SGR sequence.
func (s *Style) apply(ps params) {
	for len(ps) > 0 {
		code, end := ps[0].value, 1
		for end < len(ps) && ps[end].afterColon {
			end++
		}
		switch code {
		case 38:
			s.foreground, end = readInk(ps, end)
		case 48:
			s.background, end = readInk(ps, end)
		case 58:
			s.underlineInk, end = readInk(ps, end)
		case 4:
			if s.underline = 1; end > 1 {
				s.underline = uint8(min(ps[1].value, 5))
			}
		default:
			s.applyCode(code)
		}
		ps = ps[end:]
	}
}

func (s *Style) applyCode(code int) {
	switch {
	case code == 0:
		*s = Style{link: s.link}
	case code < 10:
		s.attributes |= 1 << code
	case code == 21:
		s.underline = 2
	case code == 22:
		s.attributes &^= bold | faint
	case code == 24:
		s.underline = 0
	case code == 25:
		s.attributes &^= blink
	case 23 <= code && code <= 29:
		s.attributes &^= 1 << (code - 20)
	case 30 <= code && code <= 37:
		s.foreground = paletteInk | ink(code-30)
	case code == 39:
		s.foreground = 0
	case 40 <= code && code <= 47:
		s.background = paletteInk | ink(code-40)
	case code == 49:
		s.background = 0
	case code == 59:
		s.underlineInk = 0
	case 90 <= code && code <= 97:
		s.foreground = paletteInk | ink(code-90+8)
	case 100 <= code && code <= 107:
		s.background = paletteInk | ink(code-100+8)
	}
}

// readInk reads the colour after SGR 38, 48 or 58, and returns how many params
// it took. joined counts those held together by colons.
func readInk(ps params, joined int) (colour ink, taken int) {
	channel := func(i int) ink { return ink(min(ps.at(i), 255)) }
	switch ps.at(1) {
	case 5:
		colour, taken = paletteInk|channel(2), 3
	case 2:
		red := 2
		if joined > 5 { // the colon form may name a colour space first
			red = 3
		}
		colour, taken = rgbInk|channel(red)<<16|channel(red+1)<<8|channel(red+2), 5
	default:
		taken = 2
	}
	if joined > 1 {
		return colour, joined
	}
	return colour, min(taken, len(ps))
}

// appendChange appends the sequences that turn style from into s.
func (s Style) appendChange(out []byte, from Style) []byte {
	if s.link != from.link {
		target := s.link
		if target == "" {
			target = ";"
		}
		out = append(append(append(out, "\x1b]8;"...), target...), bel)
		if from.link = s.link; from == s {
			return out
		}
	}
	out = append(out, "\x1b[0"...)
	for code := 1; s.attributes>>code != 0; code++ {
		if s.attributes>>code&1 != 0 {
			out = appendParams(out, code)
		}
	}
	if s.underline > 0 {
		if out = appendParams(out, 4); s.underline > 1 {
			out = append(out, ':', '0'+s.underline)
		}
	}
	out = s.foreground.appendParams(out, 30)
	out = s.background.appendParams(out, 40)
	out = s.underlineInk.appendParams(out, 50)
	return append(out, 'm')
}

// appendParams appends the colour's SGR params; base is 30, 40 or 50.
func (c ink) appendParams(out []byte, base int) []byte {
	switch value := int(c & 0xffffff); {
	case c == 0:
		return out
	case c&rgbInk != 0:
		return appendParams(out, base+8, 2, value>>16, value>>8&255, value&255)
	case value >= 16 || base == 50:
		return appendParams(out, base+8, 5, value)
	case value >= 8:
		return appendParams(out, base+60+value-8)
	default:
		return appendParams(out, base+value)
	}
}

func appendParams(out []byte, values ...int) []byte {
	for _, value := range values {
		out = strconv.AppendInt(append(out, ';'), int64(value), 10)
	}
	return out
}
