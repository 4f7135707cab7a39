package attempt

import (
	"io"
	"sync/atomic"
	"time"
)

// backlogRecheck is how long after a write the next one has surely begun, if there is more to write.
const backlogRecheck = 50 * time.Millisecond

// backlog tells whether a harness is held up by a slow reader of its output. Such a harness must
// not be stopped, however finished it looks.
type backlog struct {
	writing  atomic.Int32
	heldUp   bool
	recheckC <-chan time.Time
}

func (b *backlog) write(out io.Writer, data []byte) (int, error) {
	b.writing.Add(1)
	defer b.writing.Add(-1)
	return out.Write(data)
}

// isClear reports whether no write is under way, nor was at the last call. If not, recheck fires later.
func (b *backlog) isClear() bool {
	wasHeldUp := b.heldUp
	b.heldUp = b.writing.Load() > 0
	if wasHeldUp || b.heldUp {
		b.recheckC = time.After(backlogRecheck)
		return false
	}
	return true
}

func (b *backlog) recheck() <-chan time.Time { return b.recheckC }
