package outer

import (
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const (
	// A terminal that has not replied within replyWindow is taken not to. No wait for it is longer than replyWait.
	replyWindow = time.Second
	replyWait   = 500 * time.Millisecond
	// slowReplyWindow is for one that has replied before, and so is only slow, as over a bad link.
	slowReplyWindow = 3 * time.Second
)

// queries counts the replies that are on their way, which the shell would otherwise get as keys.
// Every terminal answers DA1, and in order, so each query ends with that. It is safe for concurrent use.
type queries struct {
	mu       sync.Mutex
	owed     int
	askedAt  time.Time
	replies  bool          // the terminal has answered DA1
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
	q.replies = true
	if q.owed == 1 {
		close(q.answered)
	}
	q.owed = max(q.owed-1, 0)
}

// expectsReply reports whether more input is about to come, whatever the user does.
func (q *queries) expectsReply() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	window := replyWindow
	if q.replies {
		window = slowReplyWindow
	}
	return q.owed > 0 && time.Since(q.askedAt) < window
}

// awaitReplies ends early once the terminal is no longer read, as after a hang-up.
func (q *queries) awaitReplies(unread <-chan struct{}) {
	began := time.Now()
	for {
		answered, left := q.patience(began)
		if left <= 0 {
			return
		}
		select {
		case <-answered:
			return
		case <-unread:
			return
		case <-time.After(left): // the first reply may have come meanwhile
		}
	}
}

// patience returns what is left of a wait that has begun.
func (q *queries) patience(began time.Time) (answered <-chan struct{}, left time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.replies:
		left = time.Until(q.askedAt.Add(slowReplyWindow))
	case began.Sub(q.askedAt) < replyWindow:
		left = time.Until(began.Add(replyWait))
	}
	return q.answered, left
}
