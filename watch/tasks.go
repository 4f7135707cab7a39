package watch

// maxRecords bounds the dialogs and the background tasks that are tracked.
const maxRecords = 1024

// tasks is the background work that print mode's events have announced.
type tasks struct {
	started map[string]bool
	listed  int // in the newest full list
}

func (t *tasks) count() int { return max(len(t.started), t.listed) }

func (t *tasks) start(id string) {
	if t.started == nil {
		t.started = map[string]bool{}
	}
	if len(t.started) < maxRecords {
		t.started[id] = true
	}
}

func (t *tasks) end(id string) { delete(t.started, id) }

// list takes a full list's length, which corrects any end that was not announced.
func (t *tasks) list(length int) {
	t.listed = length
	if length == 0 {
		clear(t.started)
	}
}
