package term

import (
	"encoding/binary"
	"unicode/utf8"
)

const (
	esc = 0x1b
	bel = 0x07
	del = 0x7f
	can = 0x18
	sub = 0x1a

	maxParams     = 32
	maxParamValue = 65535
	maxOSC        = 4 << 20 // room for a large clipboard write
	keptOSC       = 4 << 10 // larger buffers are released after use
)

type token uint8

const (
	tokenNone    token = iota // the input ended inside a sequence
	tokenText                 // parser.text: no controls, no rune cut short by the end of input
	tokenControl              // parser.final
	tokenEscape               // parser.intermediate and final
	tokenCSI                  // parser.prefix, params, intermediate and final
	tokenOSC                  // parser.osc
)

type parserState uint8

const (
	inGround parserState = iota
	inEscape
	inCSI
	inOSC
	inIgnoredString // DCS, APC, PM, SOS, or an OSC that is too long
)

type param struct {
	value      int
	afterColon bool
}

// params are a control sequence's numbers. An absent one reads as zero.
type params []param

func (ps params) at(i int) int {
	if i < len(ps) {
		return ps[i].value
	}
	return 0
}

// count reads a parameter for which zero and absent both mean one.
func (ps params) count(i int) int { return max(ps.at(i), 1) }

// add takes the next digit or separator. ps must hold at least one param.
func (ps params) add(b byte) params {
	if b <= '9' {
		last := &ps[len(ps)-1]
		last.value = min(last.value*10+int(b-'0'), maxParamValue)
	} else if len(ps) < maxParams {
		ps = append(ps, param{afterColon: b == ':'})
	}
	return ps
}

func isParamByte(b byte) bool { return '0' <= b && b <= ';' }

// parser cuts output into tokens in bounded memory. It reads UTF-8 only, so the
// 8-bit controls that hide inside characters such as ✳ mean nothing to it.
type parser struct {
	state                       parserState
	prefix, intermediate, final byte
	params                      params
	text, osc                   []byte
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
		case b == esc, b == can, b == sub:
			found = p.interrupt(b)
		case p.state >= inOSC:
			found = p.stringByte(b)
		case b < ' ':
			p.final, found = b, tokenControl
		case b == del:
		case p.state == inGround:
			return p.textRun(input[i:])
		case p.state == inCSI && isParamByte(b):
			p.params = p.params.add(b)
		default:
			found = p.sequenceByte(b)
		}
		if found != tokenNone {
			return found, input[i+1:]
		}
	}
	return tokenNone, nil
}

func (p *parser) interrupt(b byte) token {
	endsOSC := p.state == inOSC && b == esc
	p.state, p.prefix, p.intermediate = inGround, 0, 0
	if b == esc {
		p.state = inEscape
	}
	if endsOSC {
		return tokenOSC
	}
	return tokenNone
}

func (p *parser) stringByte(b byte) token {
	switch {
	case p.state != inOSC:
	case b == bel:
		p.state = inGround
		return tokenOSC
	case len(p.osc) == maxOSC:
		p.state, p.osc = inIgnoredString, nil
	case b >= ' ':
		p.osc = append(p.osc, b)
	}
	return tokenNone
}

func (p *parser) sequenceByte(b byte) token {
	switch {
	case b < '0':
		p.intermediate = b
		return tokenNone
	case p.state == inCSI && b <= '?':
		p.prefix = b
		return tokenNone
	case p.state == inCSI:
		p.state, p.final = inGround, b
		return tokenCSI
	case p.intermediate != 0:
	case b == '[':
		p.state, p.params = inCSI, append(p.params[:0], param{})
		return tokenNone
	case b == ']':
		if p.state, p.osc = inOSC, p.osc[:0]; cap(p.osc) > keptOSC {
			p.osc = nil
		}
		return tokenNone
	case b == 'P', b == '_', b == '^', b == 'X':
		p.state = inIgnoredString
		return tokenNone
	}
	p.state, p.final = inGround, b
	return tokenEscape
}

func (p *parser) textRun(input []byte) (token, []byte) {
	end := textLength(input)
	p.text = input[:end]
	if end == len(input) {
		for start := end - 1; start >= 0 && start > end-utf8.UTFMax; start-- {
			if utf8.RuneStart(input[start]) && !utf8.FullRune(input[start:]) {
				p.text, p.cutRune = input[:start], append(p.cutRune, input[start:]...)
				break
			}
		}
	}
	return tokenText, input[end:]
}

func (p *parser) finishRune(input []byte) (token, []byte) {
	for !utf8.FullRune(p.cutRune) {
		if len(input) == 0 {
			return tokenNone, nil
		}
		if utf8.RuneStart(input[0]) {
			break
		}
		p.cutRune, input = append(p.cutRune, input[0]), input[1:]
	}
	p.text, p.cutRune = p.cutRune, p.cutRune[:0]
	return tokenText, input
}

// textLength counts the bytes before the first C0 control, eight at a time.
func textLength(input []byte) int {
	const spaces, highBits = 0x2020202020202020, 0x8080808080808080
	n := 0
	for ; n+8 <= len(input); n += 8 {
		if word := binary.LittleEndian.Uint64(input[n:]); (word-spaces)&^word&highBits != 0 {
			break
		}
	}
	for n < len(input) && input[n] >= ' ' {
		n++
	}
	return n
}
