package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tackup/harnesses"
	"tackup/internal/cast"
	"tackup/internal/driver"
	"tackup/internal/lab"
	"tackup/term"
)

// headBytes is how much of a file decides its format.
const headBytes = 256 << 10

// evidence is a file to judge: a recording, or a log.
type evidence struct {
	file      *os.File
	reader    *bufio.Reader
	head      []byte       // holds until the reader is read
	recording *cast.Reader // nil for a log
}

func openEvidence(path string) (e *evidence, err error) {
	e = &evidence{file: os.Stdin}
	if path != "-" {
		if e.file, err = os.Open(path); err != nil {
			return nil, err
		}
	}
	e.reader = bufio.NewReaderSize(transform.NewReader(e.file, unicode.BOMOverride(transform.Nop)), headBytes)
	if e.head, err = e.reader.Peek(headBytes); err != nil && !errors.Is(err, io.EOF) {
		e.close()
		return nil, err
	}
	first, _, _ := bytes.Cut(bytes.TrimSpace(e.head), []byte("\n"))
	if _, notCast := cast.ParseHeader(first); notCast == nil {
		e.recording, err = cast.NewReader(e.reader)
		return e, err
	}
	return e, nil
}

func (e *evidence) close() { _ = e.file.Close() }

// sourceFor watches a recording by tackup as it was watched live. What the user sets goes on top.
func (a *app) sourceFor(e *evidence, harnessName string) (source driver.Source, err error) {
	c := driver.Conditions{Mode: driver.ModeAttended, Timing: a.settings.Timing}
	c.Timing.RetryLimit = 0
	if e.recording != nil {
		header := e.recording.Header
		source.Size = term.Size{Cols: header.Width, Rows: header.Height}
		if recorded := c; json.Unmarshal(header.Tackup, &recorded) == nil && recorded.Timing.Valid() {
			c = recorded
		}
	}
	if harnessName != "" && !strings.EqualFold(harnessName, c.Harness) {
		c.Harness, c.Bare, c.Unscanned = harnessName, false, false
	}
	switch {
	case c.Harness == "":
		return source, errors.New("say whose output it is with --harness, such as --harness claude")
	case c.Bare:
		source.Harness = harnesses.Bare([]string{driver.Plain(c.Harness)})
	case strings.EqualFold(c.Harness, lab.StandInName):
		source.Harness = lab.StandIn()
	default:
		source.Harness, err = a.settings.Harness(c.Harness)
	}
	if a.settings.Timing.Window != driver.DefaultTiming().Window {
		c.Timing.Window = a.settings.Timing.Window
	}
	c.ScreenOnly, c.Patterns = c.ScreenOnly || a.settings.Evidence == "screen", slices.Concat(c.Patterns, a.settings.Patterns)
	source.Conditions, source.Env = c, a.env.With(a.tokenEntry())
	return source, err
}

// steps yields a recording's events as the driver takes them.
func (e *evidence) steps() iter.Seq[driver.Step] {
	return func(yield func(driver.Step) bool) {
		for event := range e.recording.Events() {
			step := driver.Step{At: event.At}
			switch event.Code {
			case cast.Output:
				step.Output = event.Data
			case cast.Marker:
				step.Mark = event.Data
			case cast.Resize:
				step.Size.Cols, step.Size.Rows, _ = event.Size()
			case cast.Exit:
				if code, err := strconv.Atoi(event.Data); err == nil {
					step = driver.ExitStep(event.At, code)
				}
			case cast.Input:
			}
			if step != (driver.Step{At: event.At}) && !yield(step) {
				return
			}
		}
	}
}

// play feeds the whole file to a playback. skipped counts a recording's lines that could not be read.
func (e *evidence) play(source driver.Source, options scanOptions) (playback *driver.Playback, skipped int, err error) {
	var last time.Duration
	if e.recording == nil {
		playback, err = e.playLog(source, options)
	} else {
		playback = driver.NewPlayback(source)
		played := false
		for step := range e.steps() {
			playback.Play(step)
			last, played = step.At, true
		}
		if skipped, err = e.recording.Skipped, e.recording.Err(); !played {
			playback.Reject("the recording holds no output")
		}
	}
	if options.exited && err == nil {
		playback.Play(driver.ExitStep(last, options.exitCode))
	}
	return playback, skipped, err
}

func (e *evidence) playLog(source driver.Source, options scanOptions) (*driver.Playback, error) {
	exited := options.exited
	format := formatOf(e.head, source.Harness, exited && options.exitCode == 0)
	if format == plainText && !exited {
		return e.playScreen(source)
	}
	source.Conditions.Mode, source.Conditions.JSON = driver.ModePrint, format == jsonLines
	playback := driver.NewPlayback(source)
	if format == binary || format != jsonLines && !exited {
		playback.Reject("the file is " + string(format))
		return playback, nil
	}
	_, err := io.CopyBuffer(playback, struct{ io.Reader }{e.reader}, make([]byte, headBytes)) // the wrapper hides a slower WriteTo
	return playback, err
}

// stillScreen is the screen on which plain text is laid.
var stillScreen = term.Size{Cols: 400, Rows: 200}

// playScreen shows only the end of a long text, since the rest would have scrolled off.
func (e *evidence) playScreen(source driver.Source) (*driver.Playback, error) {
	for {
		text, err := e.reader.Peek(headBytes)
		if errors.Is(err, io.EOF) {
			source.Size = stillScreen
			playback := driver.NewPlayback(source)
			_, err = playback.Write(bytes.ReplaceAll(bytes.TrimRight(text, " \r\n"), []byte("\n"), []byte("\r\n")))
			return playback, err
		}
		if err != nil {
			return nil, err
		}
		const skip = headBytes / 2
		_, _ = e.reader.Discard(skip + bytes.IndexByte(text[skip:skip+skip/2], '\n') + 1) // it has just been peeked
	}
}
