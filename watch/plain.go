package watch

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// A harness's last words are at the end of its output, so only that is kept.
const (
	plainBytes  = 64 << 10
	plainLines  = 200
	retryBytes  = 8 << 10
	headerBytes = 2 << 10
)

// plainText is the end of the output that is not events.
type plainText struct {
	tail []byte
	cut  bool
}

func (p *plainText) add(data []byte) {
	if len(p.tail)+len(data) > 2*plainBytes {
		data = data[max(len(data)-plainBytes, 0):]
		kept := p.tail[max(len(p.tail)+len(data)-plainBytes, 0):]
		p.tail = p.tail[:copy(p.tail, kept)]
		p.cut = true
	}
	p.tail = append(p.tail, data...)
}

func (p *plainText) clear() { *p = plainText{tail: p.tail[:0]} }

// lines leaves out a line whose start is lost, since half a secret cannot be masked.
func (p *plainText) lines() []string {
	lines := strings.Split(ansi.Strip(strings.ToValidUTF8(string(p.tail), "\uFFFD")), "\n")
	if p.cut {
		lines = lines[1:]
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " \r")
	}
	return slices.DeleteFunc(lines, isBlank)
}

// plainOutput keeps the text for the exit. While the harness runs, only its newest line on stderr
// is read, for a retry. Noise, such as a stack trace, does not hide that line.
func (w *Watcher) plainOutput(now time.Duration, source Source, data []byte) {
	plain := &w.stream.plain
	if source == Stderr {
		plain = &w.stream.stderr
	}
	plain.add(data)
	if !w.options.JSON {
		defer w.plainHeadway(now, data) // once it is known whether this is a retry
	}
	if w.stream.session == "" && source != Stdout && len(plain.tail)-len(data) < headerBytes && !plain.cut {
		header := ansi.Strip(string(plain.tail[:min(len(plain.tail), headerBytes)]))
		w.stream.session = w.rules.Stream.SessionLine.Group(header, "id")
	}
	if source == Stdout {
		w.retries = retries{}
		return
	}
	if !bytes.HasSuffix(data, []byte("\n")) {
		return
	}
	retry, isNoise := w.rules.Stream.newestRetry(plain.tail[max(len(plain.tail)-retryBytes, 0):], len(data))
	switch {
	case retry != nil:
		w.retrying(now, *retry)
	case !w.options.JSON && !isNoise:
		w.retries = retries{}
	}
}

// newestRetry reads back over the noise among the lines that end in the last fresh bytes of text.
func (s *Stream) newestRetry(text []byte, fresh int) (retry *Retry, isAllNoise bool) {
	old := max(len(text)-fresh, 0)
	for len(text) > old {
		start := bytes.LastIndexByte(text[:len(text)-1], '\n') + 1
		line := ansi.Strip(string(text[start : len(text)-1]))
		retry = retryOf(s.Retry, line)
		if retry != nil || !s.Noise.Matches(line) {
			return retry, false
		}
		text = text[:start]
	}
	return nil, true
}

// ownLines drops retries and noise, and the transcript of a harness that prints one.
func (s *Stream) ownLines(lines []string, cut bool) []string {
	var own []string
	inTranscript := cut && s.Section != ""
	quoting := inTranscript
	for i, line := range lines {
		text, isError := s.ErrorLead.cut(line)
		switch {
		case s.Noise.Matches(line), s.Retry.Matches(line):
		case s.Section.Matches(line):
			own = nil
			inTranscript = true
			quoting = s.Quoting.Matches(line)
		case isError && (!quoting || slices.Contains(lines[max(i-maxErrorLines, 0):i], line)):
			own = []string{text} // the harness prints its error twice; a quoted line of that shape comes once
		case !inTranscript:
			own = append(own, line)
		case len(own) > 0:
			own[0] += "\n" + line
		}
	}
	return own[max(len(own)-plainLines, 0):]
}

// marksErrors reports whether the harness has put its own lead on any of the lines.
func (s *Stream) marksErrors(lines []string) bool {
	return slices.ContainsFunc(lines, s.ErrorLead.Matches)
}

const maxErrorLines = 12
