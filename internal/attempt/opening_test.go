package attempt

import (
	"slices"
	"testing"
	"time"

	"tackup/watch"
)

func TestWhenAFirstPromptIsTyped(t *testing.T) {
	for name, test := range map[string]struct {
		drawnAt    []int // in seconds
		blankUntil int
		want       []int
	}{
		"once the screen rests":                   {drawnAt: []int{0, 1, 2}, want: []int{3}},
		"once a conversation shows":               {drawnAt: []int{0, 6}, blankUntil: 6, want: []int{7}},
		"late, if none ever does":                 {drawnAt: []int{0}, blankUntil: 999, want: []int{10}},
		"again, if a later screen rests on empty": {drawnAt: []int{0, 20, 25}, want: []int{1, 35}},
		"never a third time":                      {drawnAt: []int{0, 5, 40, 80}, want: []int{1, 15}},
	} {
		var opening progress
		var screen []watch.Row
		var got []int
		for second := range 300 {
			now := time.Unix(int64(second), 0)
			if slices.Contains(test.drawnAt, second) {
				screen = append(screen, watch.Row{Text: "more"})
			}
			opening.see(screen, second < test.blankUntil, now)
			if opening.needsCopy(now) {
				opening.copies++
				opening.typedAt = now
				got = append(got, second)
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: it was typed at %v s, want %v", name, got, test.want)
		}
	}
}
