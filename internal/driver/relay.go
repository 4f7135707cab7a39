package driver

import (
	"errors"
	"os"
	"sync/atomic"
	"time"

	xterm "golang.org/x/term"

	"tackup/term"
	"tackup/term/proc"
	"tackup/watch"
)

const (
	relayBuffer = 256 << 10
	// strangerWait ends the reading of a pipe that is empty, but held open by a process beyond our reach.
	strangerWait = 500 * time.Millisecond
)

// relay copies one of a harness's streams to ours, each read at once and unchanged.
type relay struct {
	inlet, outlet *os.File // the harness's end, and ours
	destination   *os.File
	observe       func([]byte)
	draining      atomic.Bool
	writing       atomic.Bool
	midLine       atomic.Bool
	done          chan struct{}
	lost          error
}

// errAbandoned says that a run was cancelled while its output waited for a slow reader.
var errAbandoned = errors.New("output was abandoned")

// newRelays returns one relay for each stream. Where both go to the same place, one relay
// keeps their order; but not for JSON, where stderr could land inside an event.
func newRelays(stdout, stderr *os.File, isJSON bool, observe func(watch.Source, []byte)) ([]*relay, error) {
	destinations := []*os.File{stdout, stderr}
	sources := []watch.Source{watch.Stdout, watch.Stderr}
	outInfo, _ := stdout.Stat()
	errInfo, _ := stderr.Stat()
	if os.SameFile(outInfo, errInfo) && !isJSON {
		sources = []watch.Source{watch.Mixed}
	}
	var relays []*relay
	for i, source := range sources {
		r := &relay{destination: destinations[i], observe: func(data []byte) { observe(source, data) }, done: make(chan struct{})}
		if err := r.open(); err != nil {
			return nil, err
		}
		relays = append(relays, r)
	}
	return relays, nil
}

// open makes a pty in place of a pipe if the destination is a terminal, since harnesses write differently to one.
func (r *relay) open() (err error) {
	cols, rows, sizeErr := xterm.GetSize(int(r.destination.Fd()))
	if sizeErr != nil {
		r.outlet, r.inlet, err = os.Pipe()
		return err
	}
	if r.outlet, r.inlet, err = proc.OpenPty(term.Size{Cols: cols, Rows: rows}); err != nil {
		return err
	}
	_, err = xterm.MakeRaw(int(r.inlet.Fd())) // the real terminal will turn the line feeds
	return err
}

// start follows the start of the harness, which has its own copy of the inlet.
func (r *relay) start() {
	_ = r.inlet.Close()
	go func() {
		defer close(r.done)
		defer r.outlet.Close() // if our reader has gone, the harness now learns so as it would without us
		buffer := make([]byte, relayBuffer)
		for r.lost == nil {
			if r.draining.Load() {
				_ = r.outlet.SetReadDeadline(time.Now().Add(strangerWait))
			}
			n, err := r.outlet.Read(buffer)
			if err != nil {
				return
			}
			r.writing.Store(true)
			_, r.lost = r.destination.Write(buffer[:n])
			r.writing.Store(false)
			r.midLine.Store(buffer[n-1] != '\n')
			r.observe(buffer[:n])
		}
	}()
}

// finish waits for the last output, however slow its reader, unless the run is cancelled.
func (r *relay) finish(cancelled <-chan struct{}) error {
	r.draining.Store(true)
	_ = r.outlet.SetReadDeadline(time.Now().Add(strangerWait))
	select {
	case <-r.done:
		return r.lost
	case <-cancelled:
	}
	select {
	case <-r.done:
		return r.lost
	case <-time.After(strangerWait):
		return errAbandoned
	}
}
