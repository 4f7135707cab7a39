package term

func (e *emulator) controlSequence(prefix, intermediate, final byte, ps params) {
	if prefix != 0 || intermediate != 0 {
		e.privateSequence(prefix, intermediate, final, ps)
		return
	}
	n := ps.count(0)
	switch final {
	case 'm':
		e.pen.apply(ps)
	case 'A':
		e.moveBy(0, -n)
	case 'B', 'e':
		e.moveBy(0, n)
	case 'C', 'a':
		e.moveBy(n, 0)
	case 'D':
		e.moveBy(-n, 0)
	case 'E':
		e.moveBy(-e.x, n)
	case 'F':
		e.moveBy(-e.x, -n)
	case 'G', '`':
		e.moveToColumn(n - 1)
	case 'd':
		e.moveTo(e.x, n-1)
	case 'H', 'f':
		e.moveTo(ps.count(1)-1, n-1)
	case 'I':
		e.tab(n)
	case 'Z':
		e.tab(-n)
	case 'g':
		e.clearTabs(ps.at(0))
	case 'J':
		e.eraseInDisplay(ps.at(0))
	case 'K':
		e.eraseInLine(ps.at(0))
	case 'X':
		e.x = e.column()
		e.eraseCells(e.x, e.x+n)
	case '@':
		e.insertCells(n)
	case 'P':
		e.deleteCells(n)
	case 'L':
		e.deleteRows(-n)
	case 'M':
		e.deleteRows(n)
	case 'S':
		e.scrollUp(n)
	case 'T':
		e.grid.scroll(e.top, e.bottom, -n, e.blank())
	case 'b':
		e.repeatLast(n)
	case 'r':
		e.setMargins(n, ps.at(1))
	case 's':
		e.saveCursor()
	case 'u':
		e.restoreCursor()
	case 'h', 'l':
		e.setANSIModes(ps, final == 'h')
	default:
		e.query(string(final), ps)
	}
}

// privateSequence keeps sequences such as CSI > 4 m apart from the plain ones with the same final byte.
func (e *emulator) privateSequence(prefix, intermediate, final byte, ps params) {
	name := make([]byte, 0, 3)
	for _, b := range [...]byte{prefix, intermediate, final} {
		if b != 0 {
			name = append(name, b)
		}
	}
	switch string(name) {
	case "?h", "?l":
		for _, p := range ps {
			e.setMode(p.value, final == 'h')
		}
	case "?J":
		e.eraseInDisplay(ps.at(0))
	case "?K":
		e.eraseInLine(ps.at(0))
	case ">u":
		e.kitty.push(ps.at(0))
	case "<u":
		e.kitty.pop(ps.count(0))
	case "=u":
		e.kitty.change(ps.at(0), ps.count(1))
	case ">m":
		if ps.at(0) == 4 {
			e.otherKeys = ps.at(1)
		}
	case " q":
		e.cursorStyle = min(ps.at(0), 6)
	case "!p":
		e.softReset()
	default:
		e.query(string(name), ps)
	}
}
