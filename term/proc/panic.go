package proc

import (
	"fmt"
	"runtime/debug"
)

// CatchPanic, deferred on a goroutine, keeps a panic for that goroutine's owner to raise again.
// Otherwise it would end tackup at once, with the terminal raw and the harness killed.
func CatchPanic(crash *error) {
	if cause := recover(); cause != nil {
		*crash = fmt.Errorf("%v\n%s", cause, debug.Stack())
	}
}
