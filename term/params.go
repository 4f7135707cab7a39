package term

const (
	maxParams     = 32
	maxParamValue = 65535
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
func (ps params) count(i int) int {
	return max(ps.at(i), 1)
}

// emptied reuses the list for the next sequence.
func (ps params) emptied() params {
	return append(ps[:0], param{})
}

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

func isParamByte(b byte) bool {
	return '0' <= b && b <= ';'
}
