package term

import "fmt"

// Answer yields the reply to a query. It is a function so that a reply can
// wait for the outer terminal, in order, without holding up output.
type Answer func() string

func (e *emulator) reply(text string) {
	e.answer(func() string { return text })
}

// query answers the control sequences that ask something, named without their numbers.
func (e *emulator) query(name string, ps params) {
	n := ps.at(0)
	outer := e.hooks.Palette.outerIdentity()
	switch {
	case name == "c" && n == 0: // DA1 lists features, so it is the pane's own
		e.reply("\x1b[?62;22;52c")
	case name == ">c" && n == 0:
		e.answer(outer.modelReport)
	case name == ">q":
		e.answer(outer.nameReport)
	case name == "n" && n == 5:
		e.reply("\x1b[0n")
	case name == "n" && n == 6:
		e.reply("\x1b[" + e.cursorReport())
	case name == "?n" && n == 6:
		e.reply("\x1b[?" + e.cursorReport())
	case name == "?n" && n == 996:
		e.answer(e.hooks.Palette.SchemeReport)
	case name == "?u":
		e.answerKittyFlags(outer)
	case name == "?m" && n == 4:
		e.reply(fmt.Sprintf("\x1b[>4;%dm", e.otherKeys))
	case name == "?$p":
		e.reply(fmt.Sprintf("\x1b[?%d;%d$y", n, e.modeState(n)))
	case name == "$p":
		e.reply(fmt.Sprintf("\x1b[%d;0$y", n))
	case name == "t" && n == 18:
		e.reply(fmt.Sprintf("\x1b[8;%d;%dt", e.size.Rows, e.size.Cols))
	}
}

func (e *emulator) answerKittyFlags(outer *identity) {
	flags := e.kitty.flags()
	e.answer(func() string {
		if outer.lacksKittyKeys() {
			return ""
		}
		return fmt.Sprintf("\x1b[?%du", flags)
	})
}

func (e *emulator) cursorReport() string {
	y := e.y
	if e.modes.has(modeOrigin) {
		y -= e.top
	}
	return fmt.Sprintf("%d;%dR", y+1, e.column()+1)
}
