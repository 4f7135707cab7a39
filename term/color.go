package term

import "strconv"

// sgrColor is zero for the default colour, or a kind in the top byte and a value below.
type sgrColor uint32

const (
	paletteColor sgrColor = 1 << 24
	rgbColor     sgrColor = 2 << 24
)

// Where the SGR codes of each colour start. The code that takes a whole colour is 8 more.
const (
	foregroundCodes = 30
	backgroundCodes = 40
	underlineCodes  = 50
)

// What follows SGR 38, 48 or 58.
const (
	rgbForm     = 2
	paletteForm = 5
)

// readColor reads the colour after SGR 38, 48 or 58, and returns how many params
// it took. joined counts those held together by colons.
func readColor(ps params, joined int) (read sgrColor, taken int) {
	channel := func(i int) sgrColor { return sgrColor(min(ps.at(i), 255)) }
	switch ps.at(1) {
	case paletteForm:
		read = paletteColor | channel(2)
		taken = 3
	case rgbForm:
		red := 2
		if joined > 5 { // the colon form may name a colour space first
			red = 3
		}
		read = rgbColor | channel(red)<<16 | channel(red+1)<<8 | channel(red+2)
		taken = 5
	default:
		taken = 2
	}
	if joined > 1 {
		return read, joined
	}
	return read, min(taken, len(ps))
}

// appendParams appends the colour's SGR params, in their shortest form.
func (c sgrColor) appendParams(out []byte, codes int) []byte {
	const brightCodes = 60 // above the plain ones
	value := int(c & 0xffffff)
	switch {
	case c == 0:
		return out
	case c&rgbColor != 0:
		return appendParams(out, codes+8, rgbForm, value>>16, value>>8&255, value&255)
	case value >= 16 || codes == underlineCodes:
		return appendParams(out, codes+8, paletteForm, value)
	case value >= 8:
		return appendParams(out, codes+brightCodes+value-8)
	default:
		return appendParams(out, codes+value)
	}
}

func appendParams(out []byte, values ...int) []byte {
	for _, value := range values {
		out = append(out, ';')
		out = strconv.AppendInt(out, int64(value), 10)
	}
	return out
}
