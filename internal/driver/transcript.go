package driver

import (
	"io"

	"tackup/internal/monitor"
	"tackup/internal/redact"
	"tackup/term"
)

// transcript masks an unattended harness's lines on their way out. With no output it does nothing.
type transcript struct {
	out     Output
	secrets redact.Masker
	masker  *redact.Stream
}

func newTranscript(options Options) *transcript {
	if options.Connection.Mode != monitor.Unattended || options.Transcript == nil {
		return &transcript{}
	}
	return &transcript{out: options.Transcript, secrets: options.Masker}
}

// writer returns what an attempt writes whole lines to, or nil.
func (t *transcript) writer() io.Writer {
	if t.out == nil {
		return nil
	}
	t.masker = t.secrets.Transcript(term.DefaultSize.Cols) // setup commands may have exported more
	return t
}

func (t *transcript) Write(lines []byte) (int, error) {
	_, err := io.WriteString(t.out, t.masker.Mask(string(lines)))
	return len(lines), err
}

// endAttempt queues what the masker has held back. It may wait for a slow reader.
func (t *transcript) endAttempt() {
	if t.masker != nil {
		_, _ = io.WriteString(t.out, t.masker.Flush()) // flush returns the error
	}
}

func (t *transcript) flush() error {
	if t.out == nil {
		return nil
	}
	return t.out.Flush()
}
