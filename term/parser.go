package term

import (
	"encoding/binary"
	"unicode/utf8"
)

const (
	bel      = 0x07
	shiftOut = 0x0e
	shiftIn  = 0x0f
	can      = 0x18
	sub      = 0x1a
	esc      = 0x1b
	del      = 0x7f

	maxPayload  = 4 << 20 // room for a large clipboard write
	keptPayload = 4 << 10 // larger buffers are released after use
)

type token uint8

const (
	tokenNone    token = iota // the input ended inside a sequence
	tokenText                 // parser.text: no controls, no rune cut short by the end of input
	tokenControl              // parser.final
	tokenEscape               // parser.intermediate and final
	tokenCSI                  // parser.prefix, params, intermediate and final
	tokenOSC                  // parser.payload and final
	tokenDCS                  // parser.payload
)

type parserState uint8

// The states from inOSC on are inside a string.
const (
	inGround parserState = iota
	inEscape
	inCSI
	inOSC
	inDCS
	inDCSEscape
	inIgnoredString // APC, PM, SOS, a multiplexer's window name, or a string that is too long
)

// parser cuts output into tokens in bounded memory. It reads UTF-8 only, so the
// 8-bit controls that hide inside characters such as ✳ mean nothing to it.
type parser struct {
	state                       parserState
	prefix, intermediate, final byte
	params                      params
	text                        []byte
	payload                     []byte
	cutRune                     []byte
}

// next returns the first token that input completes, and the input after it.
// The token's fields hold until the next call.
func (p *parser) next(input []byte) (token, []byte) {
	if len(p.cutRune) > 0 {
		return p.finishRune(input)
	}
	for i, b := range input {
		found := tokenNone
		switch {
		case p.state >= inOSC:
			found = p.stringByte(b)
		case b == esc:
			p.enter(inEscape)
		case b == can, b == sub:
			p.enter(inGround)
		case b < ' ':
			p.final = b
			found = tokenControl
		case b == del:
		case p.state == inGround:
			return p.textRun(input[i:])
		case p.state == inEscape:
			found = p.escapeByte(b)
		case isParamByte(b):
			p.params = p.params.add(b)
		default:
			found = p.csiByte(b)
		}
		if found != tokenNone {
			return found, input[i+1:]
		}
	}
	return tokenNone, nil
}

// command returns the last tokenOSC.
func (p *parser) command() osCommand {
	return osCommand{body: string(p.payload), endsWithBell: p.final == bel}
}

func (p *parser) enter(state parserState) {
	p.state = state
	p.prefix = 0
	p.intermediate = 0
}

func (p *parser) finish(found token, final byte) token {
	p.state = inGround
	p.final = final
	return found
}

func (p *parser) escapeByte(b byte) token {
	switch {
	case b < '0':
		p.intermediate = b
	case p.intermediate != 0:
		return p.finish(tokenEscape, b)
	case b == '[':
		p.state = inCSI
		p.params = p.params.emptied()
	case b == ']':
		p.startString(inOSC)
	case b == 'P':
		p.startString(inDCS)
	case b == '_', b == '^', b == 'X', b == 'k':
		p.state = inIgnoredString
	default:
		return p.finish(tokenEscape, b)
	}
	return tokenNone
}

func (p *parser) csiByte(b byte) token {
	switch {
	case b < '0':
		p.intermediate = b
	case b <= '?':
		p.prefix = b
	default:
		return p.finish(tokenCSI, b)
	}
	return tokenNone
}

func (p *parser) textRun(input []byte) (token, []byte) {
	end := textLength(input)
	p.text = input[:end]
	if end == len(input) {
		whole := wholeRunesLength(input)
		p.text = input[:whole]
		p.cutRune = append(p.cutRune, input[whole:]...)
	}
	return tokenText, input[end:]
}

// wholeRunesLength leaves out a last rune that is cut short.
func wholeRunesLength(text []byte) int {
	earliest := max(len(text)-utf8.UTFMax+1, 0)
	for start := len(text) - 1; start >= earliest; start-- {
		if utf8.RuneStart(text[start]) && !utf8.FullRune(text[start:]) {
			return start
		}
	}
	return len(text)
}

func (p *parser) finishRune(input []byte) (token, []byte) {
	for !utf8.FullRune(p.cutRune) {
		if len(input) == 0 {
			return tokenNone, nil
		}
		if utf8.RuneStart(input[0]) {
			break
		}
		p.cutRune = append(p.cutRune, input[0])
		input = input[1:]
	}
	p.text = p.cutRune
	p.cutRune = p.cutRune[:0]
	return tokenText, input
}

// textLength counts the bytes before the first C0 control, eight at a time.
func textLength(input []byte) int {
	const (
		spaces   = 0x2020202020202020
		highBits = 0x8080808080808080
	)
	n := 0
	for ; n+8 <= len(input); n += 8 {
		word := binary.LittleEndian.Uint64(input[n:])
		hasControl := (word-spaces)&^word&highBits != 0
		if hasControl {
			break
		}
	}
	for n < len(input) && input[n] >= ' ' {
		n++
	}
	return n
}
