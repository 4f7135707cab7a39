package outer

import (
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// A terminal that has not replied within replyWindow is taken not to. No wait for it is longer than replyWait.
const (
	replyWindow = time.Second
	replyWait   = 500 * time.Millisecond
)

// queries counts the replies that are on their way, which the shell would otherwise get as keys.
// Every terminal answers DA1, and in order, so each query ends with that. It is safe for concurrent use.
type queries struct {
	mu       sync.Mutex
	owed     int
	askedAt  time.Time
	answered chan struct{} // closed once none is owed
}

// note returns the query to send.
func (q *queries) note(query string) string {
	q.mu.Lock()
	defer q.mu.Unlock()
	query += ansi.RequestPrimaryDeviceAttributes
	if q.owed == 0 {
		q.answered = make(chan struct{})
	}
	q.owed += strings.Count(query, ansi.RequestPrimaryDeviceAttributes)
	q.askedAt = time.Now()
	return query
}

// noteEnd takes a reply to DA1.
func (q *queries) noteEnd() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.owed == 1 {
		close(q.answered)
	}
	q.owed = max(q.owed-1, 0)
}

func (q *queries) awaitReplies() {
	q.mu.Lock()
	answered := q.answered
	isRecent := time.Since(q.askedAt) < replyWindow
	q.mu.Unlock()
	if !isRecent {
		return
	}
	select {
	case <-answered:
	case <-time.After(replyWait):
	}
}
