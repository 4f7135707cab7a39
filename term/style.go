package term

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
	foreground     sgrColor
	background     sgrColor
	underlineColor sgrColor
	attributes     attributes
	underline      uint8  // the n of SGR 4:n
	link           string // the "params;URI" of OSC 8
}

// Styles for a viewer to lay over cells. Both show without colour too.
var (
	Selected    = Style{attributes: reverse}
	Highlighted = Style{foreground: paletteColor | 3, attributes: reverse | bold, underline: 1}
)

// apply follows one SGR sequence.
func (s *Style) apply(ps params) {
	for len(ps) > 0 {
		code := ps[0].value
		end := 1
		for end < len(ps) && ps[end].afterColon {
			end++
		}
		switch code {
		case 38:
			s.foreground, end = readColor(ps, end)
		case 48:
			s.background, end = readColor(ps, end)
		case 58:
			s.underlineColor, end = readColor(ps, end)
		case 4:
			s.underline = 1
			if end > 1 {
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
		s.foreground = paletteColor | sgrColor(code-30)
	case code == 39:
		s.foreground = 0
	case 40 <= code && code <= 47:
		s.background = paletteColor | sgrColor(code-40)
	case code == 49:
		s.background = 0
	case code == 59:
		s.underlineColor = 0
	case 90 <= code && code <= 97:
		s.foreground = paletteColor | sgrColor(code-90+8)
	case 100 <= code && code <= 107:
		s.background = paletteColor | sgrColor(code-100+8)
	}
}

// AppendChange appends the sequences that turn style from into s.
func (s Style) AppendChange(out []byte, from Style) []byte {
	if s.link != from.link {
		out = appendLink(out, s.link)
		from.link = s.link
		if from == s {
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
		out = appendParams(out, 4)
		if s.underline > 1 {
			out = append(out, ':', '0'+s.underline)
		}
	}
	out = s.foreground.appendParams(out, foregroundCodes)
	out = s.background.appendParams(out, backgroundCodes)
	out = s.underlineColor.appendParams(out, underlineCodes)
	return append(out, 'm')
}

func appendLink(out []byte, link string) []byte {
	if link == "" {
		link = ";" // no params and no URI end a link
	}
	out = append(out, "\x1b]8;"...)
	out = append(out, link...)
	return append(out, bel)
}
