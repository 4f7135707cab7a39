package attempt

import (
	"io"
	"os"
	"sync/atomic"

	xterm "golang.org/x/term"

	"tackup/internal/monitor"
	"tackup/internal/outlet"
	"tackup/term"
	"tackup/term/proc"
	"tackup/watch"
)

// relay copies one of a harness's streams to ours, each read at once and unchanged, and shows it to the monitor.
type relay struct {
	source      watch.Source
	destination *os.File
	out         io.Writer // the destination, unless the spec has another
	live        *monitor.Live
	backlog     *backlog

	harnessEnd, ourEnd *os.File
	output             *proc.Output
	midLine            atomic.Bool
}

// openRelays returns one relay for each stream. Where both go to the same place, one relay
// keeps their order; but not for JSON, where stderr could land inside an event.
func openRelays(spec Spec, live *monitor.Live, waiting *backlog) ([]*relay, error) {
	relays := []*relay{
		{source: watch.Stdout, destination: spec.Stdio.Out},
		{source: watch.Stderr, destination: spec.Stdio.Err},
	}
	if outlet.SameFile(spec.Stdio.Out, spec.Stdio.Err) && !spec.Conditions.JSON {
		relays = []*relay{{source: watch.Mixed, destination: spec.Stdio.Out}}
	}
	for _, r := range relays {
		r.out = outlet.Stream{File: r.destination}
		if r.source == watch.Stdout && spec.Stdout != nil {
			r.out = spec.Stdout
		}
		r.live = live
		r.backlog = waiting
		if err := r.open(); err != nil {
			return nil, err
		}
	}
	return relays, nil
}

// open makes a pty in place of a pipe if the destination is a terminal, since harnesses write differently to one.
func (r *relay) open() (err error) {
	size, isTerminal := r.destinationSize()
	if !isTerminal {
		r.ourEnd, r.harnessEnd, err = os.Pipe()
		return err
	}
	r.ourEnd, r.harnessEnd, err = proc.OpenPty(size)
	if err != nil {
		return err
	}
	_, err = xterm.MakeRaw(int(r.harnessEnd.Fd())) // the real terminal will turn the line feeds
	return err
}

func (r *relay) destinationSize() (size term.Size, isTerminal bool) {
	cols, rows, err := xterm.GetSize(int(r.destination.Fd()))
	return term.Size{Cols: cols, Rows: rows}, err == nil
}

func (r *relay) resize() {
	if size, isTerminal := r.destinationSize(); isTerminal {
		proc.SetPtySize(r.ourEnd, size)
	}
}

// start follows the start of the harness, which has its own copy of its end.
func (r *relay) start() {
	_ = r.harnessEnd.Close()
	r.output = proc.CopyOutput(r.ourEnd, r, proc.ShortLinger)
}

func (r *relay) Write(data []byte) (int, error) {
	r.midLine.Store(data[len(data)-1] != '\n')
	n, err := r.backlog.write(r.out, data)
	r.live.Apply(monitor.Step{Kind: monitor.Output, Source: r.source, Data: data})
	return n, err
}
