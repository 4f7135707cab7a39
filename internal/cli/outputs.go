package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"tackup/blocks"
	"tackup/internal/cast"
	"tackup/internal/driver"
)

// outputs is where a run's events, recording and progress go. None of them can fail the run.
type outputs struct {
	app             *app
	attended, quiet bool
	files           []*os.File
	events          *json.Encoder
	eventsErr       error
	recording       *cast.Writer

	mu      sync.Mutex
	held    []string // notices that wait for the UI to end
	echoing bool     // the running block's output is shown
	echoed  bool     // the last block's was
}

// openOutputs connects options to the files that the settings name. With quiet, as in
// print mode, a run that goes well adds nothing to the harness's own output but that of --setup.
func (a *app) openOutputs(options *driver.Options, quiet bool) (*outputs, error) {
	o := &outputs{app: a, attended: options.Attended, quiet: quiet}
	options.Event, options.Notice, options.BlockOutput = o.event, o.notice, o.blockOutput
	if path := a.settings.Events; path != "" {
		file, err := o.create("--events", path)
		if err != nil {
			return nil, err
		}
		o.events = newEncoder(file)
	}
	if path := a.settings.Record; path != "" {
		file, err := o.create("--record", path)
		if err != nil {
			return nil, err
		}
		o.recording = cast.NewWriter(file)
		options.Recorder = o.recording
	}
	return o, nil
}

func newEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}

// create makes a private file, also of one that was there. A device, a pipe or one of our own streams is left as it is.
func (o *outputs) create(flag, path string) (*os.File, error) {
	existing, _ := os.Stat(path)
	isTarget := func(file *os.File) bool {
		info, _ := file.Stat()
		return os.SameFile(info, existing)
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if isTarget(stream) {
			return stream, nil
		}
	}
	if slices.ContainsFunc(o.files, isTarget) && existing.Mode().IsRegular() {
		return nil, errors.New("--events and --record need a file each")
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	o.files = append(o.files, file)
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		if err := file.Chmod(0o600); err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
	}
	return file, nil
}

func (o *outputs) close() {
	var err error
	for _, file := range o.files {
		err = errors.Join(err, file.Close())
	}
	if o.recording != nil {
		err = errors.Join(err, o.recording.Err())
	}
	if err = errors.Join(err, o.eventsErr); err != nil {
		o.app.say("a log is incomplete: " + err.Error())
	}
}

func (o *outputs) event(event driver.Event) {
	if o.events != nil && o.eventsErr == nil {
		o.eventsErr = o.events.Encode(event)
	}
	if o.attended {
		return
	}
	switch event := event.(type) {
	case *driver.BlockEvent:
		o.block(event)
	case *driver.Retrying:
		if !o.quiet {
			o.line("the harness is retrying: " + driver.DescribeRetry(event.Cause, event.Attempt, event.MaxAttempts))
		}
	case *driver.Restarted:
		o.line(fmt.Sprintf("%s; attempt %d starts in %s", event.Class.Policy().Label, event.Attempt, time.Duration(event.Delay)*time.Second))
	}
}

// block shows the user's own commands as they run. The check's output shows only if it fails.
func (o *outputs) block(event *driver.BlockEvent) {
	o.mu.Lock()
	o.echoing, o.echoed = event.Status == blocks.Running && event.Step == driver.SetupStep, event.Step == driver.SetupStep
	o.mu.Unlock()
	switch {
	case o.quiet && event.Step != driver.SetupStep:
	case event.Status != blocks.Running:
		o.line(fmt.Sprintf("%s: %s in %.1fs", event.Name, event.Status, event.Seconds))
	case event.Step == driver.SetupStep:
		o.line("running " + event.Name)
	}
}

func (o *outputs) blockOutput(text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.echoing {
		fmt.Fprint(o.app.stderr, o.app.inert(driver.Plain(text)))
	}
}

func (o *outputs) line(text string) { fmt.Fprint(o.app.stderr, o.app.inert("tackup: "+text+"\n")) }

func (o *outputs) notice(text string) {
	o.mu.Lock()
	o.held = append(o.held, text)
	o.mu.Unlock()
	if !o.attended {
		o.flushNotices()
	}
}

func (o *outputs) flushNotices() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, text := range o.held {
		o.line(text)
	}
	o.held = nil
}
