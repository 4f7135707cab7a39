package proc

import (
	"fmt"
	"runtime/debug"
)

// CatchPanic keeps a goroutine's panic for its owner to raise again. Defer it on that goroutine.
// Otherwise it would end tackup at once, with the terminal raw and the harness killed.
func CatchPanic(crash *error) {
	if cause := recover(); cause != nil {
		*crash = fmt.Errorf("%v\n%s", cause, debug.Stack())
	}
}
