package watch

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/maphash"
	"strings"
	"time"
	"unicode"

	"tackup/internal/plain"
)

// QuietTime is how long an unattended harness may make no progress before that is worth a remark.
const QuietTime = 5 * time.Minute

// NothingYet is the last deed of a harness that has shown none.
const NothingYet = "nothing"

// headway is when an unattended harness last did something. Spinners, heartbeats and retries do not count.
type headway struct {
	at        time.Duration
	deed      string // for a person
	quiet     bool
	stalledAt time.Duration

	tools   map[string]bool // those that events say are running, by id
	printed uint64          // the hash of the last plain output
	shown   []Row           // the screen at the last look
	gist    string
}

var outputSeed = maphash.MakeSeed()

// Alive says that the harness has shown a sign of work that is not in its output.
func (w *Watcher) Alive(now time.Duration) { w.advance(now, w.headway.deed) }

func (w *Watcher) advance(now time.Duration, deed string) {
	w.headway.at = now
	w.headway.deed = deed
	w.headway.quiet = false
}

// watchesHeadway is true of an attended harness only in a turn: otherwise it waits for the user.
func (w *Watcher) watchesHeadway() bool {
	return w.options.Unattended != nil || w.options.StallTimeout > 0 && w.activity().InTurn()
}

// stallAt is when the lack of progress becomes a failure or, with no timeout, a remark.
func (w *Watcher) stallAt() (at time.Duration, isWatched bool) {
	h := &w.headway
	isAtWork := len(h.tools) > 0 || w.background() > 0
	isOver := w.unresolved != nil || w.endTimer.pending != "" || h.quiet
	return h.at + cmp.Or(w.options.StallTimeout, QuietTime), w.watchesHeadway() && !isAtWork && !isOver
}

func (w *Watcher) checkStall(now time.Duration) {
	at, isWatched := w.stallAt()
	switch {
	case !isWatched || now < at:
	case w.options.StallTimeout == 0:
		w.headway.quiet = true
	default:
		evidence := ByScreen
		if w.options.Print {
			evidence = ByEvents
		}
		w.headway.stalledAt = now
		pattern := fmt.Sprint("no progress for ", w.options.StallTimeout)
		w.fail(now, Failure{Class: Stalled, Evidence: evidence, Pattern: pattern, Text: w.lastDeed(), Stuck: true})
	}
}

func (w *Watcher) lastDeed() string {
	if w.retries.current != nil {
		return "retrying: " + w.retries.current.Cause
	}
	return cmp.Or(w.headway.deed, NothingYet)
}

func (w *Watcher) eventHeadway(now time.Duration, event jsonEvent, rule *EventRule) {
	if rule.Means == Neutral || rule.Means == Retried || rule.Means == Warned {
		return
	}
	w.advance(now, rule.Type)
	if w.options.StallTimeout == 0 { // finding the tools would only slow a scan
		return
	}
	h := &w.headway
	if h.tools == nil || rule.Means == Succeeded || rule.Means == Failed {
		h.tools = map[string]bool{}
	}
	for _, id := range event.field(rule.ToolsBegun).Array() {
		if len(h.tools) < maxRecords {
			h.tools[id.String()] = true
		}
	}
	for _, id := range event.field(rule.ToolsEnded).Array() {
		delete(h.tools, id.String())
	}
}

// plainHeadway counts output that has words or numbers, and differs from the last.
func (w *Watcher) plainHeadway(now time.Duration, data []byte) {
	const shown = 1 << 10
	end := data[max(len(data)-shown, 0):]
	hash := maphash.Bytes(outputSeed, end)
	isRedrawn := !bytes.ContainsRune(end, '\n') && bytes.ContainsRune(end, '\r')
	if w.options.Unattended == nil || hash == w.headway.printed || isRedrawn || w.retries.current != nil {
		return
	}
	w.headway.printed = hash
	text := strings.TrimSpace(plain.Text(string(end)))
	if !strings.ContainsFunc(text, isWordPart) {
		return
	}
	start := strings.LastIndexByte(text, '\n') + 1
	if start == 0 && len(end) < len(data) { // half a secret cannot be masked
		text = "a long line"
	}
	w.advance(now, text[start:])
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// screenHeadway goes by the conversation, where the layout is known. Otherwise any change counts,
// except that of the glyphs and numbers in one row.
func (w *Watcher) screenHeadway(now time.Duration, screen Screen, seen *reading) {
	h := &w.headway
	if w.background() > 0 {
		w.Alive(now)
	}
	if seen.box.State != NoBox && seen.progress() != "" && w.readsLayout() {
		if gist := seen.progress(); gist != h.gist {
			h.gist = gist
			w.advance(now, gist)
		}
		return
	}
	var changed []int
	for y, row := range screen.Rows {
		if y >= len(h.shown) && !row.isBlank() || y < len(h.shown) && row.Text != h.shown[y].Text {
			changed = append(changed, y)
		}
	}
	isTick := len(changed) == 1 && changed[0] < len(h.shown) && ticks(h.shown[changed[0]], screen.Rows[changed[0]])
	h.shown = screen.Rows
	if len(changed) > 0 && !isTick && seen.retry == nil {
		lines := strings.Split(strings.TrimSpace(textOf(screen.lines())), "\n")
		w.advance(now, lines[len(lines)-1])
	}
}

// ticks reports whether a row has changed as a spinner or a clock does.
func ticks(before, after Row) bool {
	return !before.isBlank() && lettersOf(before.Text) == lettersOf(after.Text)
}

func lettersOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), "")
}
