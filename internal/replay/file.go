package replay

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tackup/internal/cast"
	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/term"
	"tackup/watch"
)

const (
	// headBytes is how much of a file decides its format.
	headBytes = 256 << 10
	// maxViewed is the most output that a Viewer holds in memory for seeking. Scan has no limit.
	maxViewed = 256 << 20
)

// stillScreen is the screen on which plain text is laid.
var stillScreen = term.Size{Cols: 400, Rows: 200}

// File is a file to judge: a recording, or a log.
type File struct {
	path         string
	file         *os.File
	reader       *bufio.Reader
	head         []byte       // holds until the reader is read
	recording    *cast.Reader // nil for a log
	holdsEvents  bool         // tackup's own
	isActionsLog bool
}

// Open opens a file, or standard input for the path "-".
func Open(path string) (*File, error) {
	f := &File{path: path, file: os.Stdin}
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		f.file = file
	}
	if err := f.readHead(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *File) readHead() (err error) {
	f.reader = bufio.NewReaderSize(transform.NewReader(f.file, unicode.BOMOverride(transform.Nop)), headBytes)
	f.head, err = f.reader.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	first, _, _ := bytes.Cut(bytes.TrimSpace(f.head), []byte("\n"))
	_, f.isActionsLog = cutActionsTime(first)
	f.holdsEvents = isOwnEvent(eventAt(first, f.head))
	if !cast.IsHeader(first) {
		return nil
	}
	f.recording, err = cast.NewReader(f.reader)
	return err
}

// Close closes the file.
func (f *File) Close() error { return f.file.Close() }

// Judgement is what Scan concludes.
type Judgement struct {
	Verdict *event.Verdict
	Notes   []watch.Note
}

// Scan plays the whole file. exitCode, unless it is nil, says how the harness exited.
func (f *File) Scan(source Source, exitCode *int) (Judgement, error) {
	play := f.playLog
	switch {
	case f.recording != nil:
		play = f.playRecording
	case f.holdsEvents:
		play = f.playEvents
	case f.isActionsLog:
		play = f.playActionsLog
	}
	playback, err := play(source, exitCode)
	if err != nil {
		return Judgement{}, fmt.Errorf("read %s: %w", f.path, err)
	}
	if exitCode != nil {
		playback.Exit(*exitCode)
	}
	skipped := 0
	if f.recording != nil {
		skipped = f.recording.Skipped
	}
	verdict := playback.Finish(skipped)
	return Judgement{Verdict: verdict, Notes: playback.Notes()}, nil
}

func (f *File) playRecording(source Source, _ *int) (*Playback, error) {
	playback := NewPlayback(source)
	played := false
	for next := range f.recording.Events() {
		playback.Play(next)
		played = played || next.Code != cast.Input
	}
	if !played {
		playback.Reject("the recording holds no output")
	}
	return playback, f.recording.Err()
}

func (f *File) playEvents(source Source, _ *int) (*Playback, error) {
	playback := NewPlayback(source)
	return playback, playback.playEvents(f.reader)
}

func (f *File) playLog(source Source, exitCode *int) (*Playback, error) {
	exited := exitCode != nil
	format := formatOf(f.head, source.Harness, exited && *exitCode == 0)
	if format == plainText && !exited {
		return f.playScreen(source)
	}
	playback := newPrintPlayback(source, format == jsonLines)
	if format == binary || format != jsonLines && !exited {
		playback.Reject("the file is " + string(format))
		return playback, nil
	}
	return playback, playAll(playback, f.reader)
}

func newPrintPlayback(source Source, isJSON bool) *Playback {
	source.Conditions.Mode = monitor.Print
	source.Conditions.Timing.RetryLimit = 0 // a log has no times to go by
	source.Conditions.JSON = isJSON
	return NewPlayback(source)
}

func playAll(playback *Playback, log *bufio.Reader) error {
	withoutWriteTo := struct{ io.Reader }{log} // bufio's own is slower
	_, err := io.CopyBuffer(playback, withoutWriteTo, make([]byte, headBytes))
	return err
}

// playActionsLog starts at the harness's first event, however much other steps have written. With no
// event, it plays the end as plain text.
func (f *File) playActionsLog(source Source, exitCode *int) (*Playback, error) {
	log := &actionsLog{lines: f.reader, harness: source.Harness}
	steps := bufio.NewReaderSize(log, headBytes)
	start := -1
	hasOwnEvents := false
	err := skipUntil(steps, func(text []byte) bool {
		start = firstEvent(text, source.Harness)
		hasOwnEvents = slices.ContainsFunc(bytes.Split(text, []byte("\n")), isOwnEvent)
		return start >= 0 || hasOwnEvents
	})
	if err != nil {
		return nil, err
	}
	if hasOwnEvents {
		playback := NewPlayback(source)
		return playback, playback.playEvents(steps)
	}
	_, _ = steps.Discard(max(start, 0)) // it has just been peeked
	playback := newPrintPlayback(source, start >= 0)
	err = playAll(playback, steps)
	if exitCode == nil {
		playback.Exit(log.exitCode)
	}
	return playback, err
}

// skipUntil passes over lines until the text ahead is what is wanted, or is the end of the input.
func skipUntil(input *bufio.Reader, isWanted func(ahead []byte) bool) error {
	const skip = headBytes / 2
	for {
		text, err := input.Peek(headBytes)
		atEnd := errors.Is(err, io.EOF)
		if err != nil && !atEnd {
			return err
		}
		if isWanted(text) || atEnd {
			return nil
		}
		restOfLine := bytes.IndexByte(text[skip:skip+skip/2], '\n') + 1
		_, _ = input.Discard(skip + restOfLine) // it has just been peeked
	}
}

// playScreen shows only the end of a long text, since the rest would have scrolled off.
func (f *File) playScreen(source Source) (*Playback, error) {
	err := skipUntil(f.reader, func([]byte) bool { return false })
	if err != nil {
		return nil, err
	}
	text, _ := f.reader.Peek(f.reader.Buffered())
	source.Size = stillScreen
	playback := NewPlayback(source)
	text = bytes.TrimRight(text, " \r\n")
	_, err = playback.Write(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")))
	return playback, err
}

// ReadAll returns a recording's events, for a Viewer.
func (f *File) ReadAll() ([]cast.Event, error) {
	if f.recording == nil {
		return nil, fmt.Errorf("%s is %w", f.path, cast.ErrNotCast)
	}
	var events []cast.Event
	size := 0
	for next := range f.recording.Events() {
		events = append(events, next)
		size += len(next.Data)
		if size > maxViewed {
			const tooLong = "%s holds over %d MiB of output, which is too much to replay: use `tackup scan`"
			return nil, fmt.Errorf(tooLong, f.path, maxViewed>>20)
		}
	}
	return events, f.recording.Err()
}
