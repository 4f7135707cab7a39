package attempt

import (
	"testing"

	"tackup/term/input"
	"tackup/watch"
)

func TestAnEnterThatDoesNotSubmitKeepsTheDraft(t *testing.T) {
	for _, test := range []struct {
		name, keys string
		box        watch.BoxState
		want       bool
	}{
		{"a new line", "one\\\r", watch.Draft, true},
		{"a prompt that is recalled", "\x1b[A", watch.Draft, true},
		{"an editor that is open", ctrlG + "one\r", watch.NoBox, true},
		{"a placeholder that no rule knows", "", watch.Draft, false},
		{"a prompt that is sent", "one\r", watch.Empty, false},
	} {
		var keys typing
		keys.note(new(input.Splitter).Split([]byte(test.keys), false))
		if got := keys.hasDraft(watch.InputBox{State: test.box}, false); got != test.want {
			t.Errorf("%s: got %v", test.name, got)
		}
	}
}
