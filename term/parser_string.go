package term

func (p *parser) startString(state parserState) {
	p.state = state
	p.payload = p.payload[:0]
	if cap(p.payload) > keptPayload {
		p.payload = nil
	}
}

func (p *parser) stringByte(b byte) token {
	switch {
	case b == can, b == sub:
		p.enter(inGround)
	case p.state == inOSC:
		return p.oscByte(b)
	case p.state == inDCSEscape:
		return p.dcsEscapeByte(b)
	case p.state == inDCS && b == esc:
		p.state = inDCSEscape
	case p.state == inDCS:
		p.addToPayload(b)
	case b == esc:
		p.enter(inEscape)
	}
	return tokenNone
}

func (p *parser) oscByte(b byte) token {
	switch {
	case b == bel:
		return p.finish(tokenOSC, b)
	case b == esc:
		p.enter(inEscape)
		p.final = b
		return tokenOSC
	case b >= ' ':
		p.addToPayload(b)
	}
	if p.state == inOSC && isLinuxPaletteCommand(p.payload) {
		p.state = inGround
	}
	return tokenNone
}

// isLinuxPaletteCommand knows the two OSCs of TERM=linux, which have no terminator.
func isLinuxPaletteCommand(payload []byte) bool {
	isReset := len(payload) == 1 && payload[0] == 'R'
	isSet := len(payload) == len("Pnrrggbb") && payload[0] == 'P'
	return isReset || isSet
}

// dcsEscapeByte takes the byte after an ESC in a DCS. A multiplexer's envelope
// holds whole sequences: tmux wants each ESC doubled, and GNU screen does not.
func (p *parser) dcsEscapeByte(b byte) token {
	p.state = inDCS
	switch {
	case b == '\\':
		return p.finish(tokenDCS, b)
	case b == esc:
		p.addToPayload(esc)
	case b == ']' && len(p.payload) == 0:
		p.payload = append(p.payload, esc, b)
	case b < ' ', b == del:
		p.enter(inEscape)
	default: // the string was never ended, and another sequence has begun
		p.enter(inEscape)
		return p.escapeByte(b)
	}
	return tokenNone
}

func (p *parser) addToPayload(b byte) {
	if len(p.payload) == maxPayload {
		p.state = inIgnoredString
		p.payload = nil
		return
	}
	p.payload = append(p.payload, b)
}
