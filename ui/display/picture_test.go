package display

import (
	"slices"
	"strings"
	"testing"

	"tackup/term"
)

func TestWhichRowsShowInTooLittleRoom(t *testing.T) {
	const room = 3
	for name, test := range map[string]struct {
		rows   string
		cursor term.Cursor
		want   []int
	}{
		"all that fit":              {"a,b", term.Cursor{Shown: true}, []int{0, 1}},
		"blank rows go first":       {"a,b,c,,", term.Cursor{Y: 2, Shown: true}, []int{0, 1, 2}},
		"then the oldest":           {"a,b,c,d,e", term.Cursor{Y: 3, Shown: true}, []int{2, 3, 4}},
		"but not the cursor's":      {"a,b,~,~,~", term.Cursor{Y: 1, Shown: true}, []int{0, 1, 2}},
		"even far from either end":  {"a,b,c,d,e,f,g,h", term.Cursor{Y: 4, Shown: true}, []int{2, 3, 4}},
		"unless it has been hidden": {"a,b,c,d,e", term.Cursor{}, []int{2, 3, 4}},
	} {
		frame := term.Frame{Rows: strings.Split(test.rows, ","), Cursor: test.cursor}
		if got := RowsThatFit(frame, room, nil); !slices.Equal(got, test.want) {
			t.Errorf("%s: rows %v show, want %v", name, got, test.want)
		}
	}
}
