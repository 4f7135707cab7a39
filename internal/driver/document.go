package driver

import (
	"bytes"
	"io"
	"sync"
)

// document holds back an attempt's standard output, where that is one JSON document and another
// attempt may follow. The reader then gets only the last. A nil document holds nothing back.
type document struct {
	out Output

	mu       sync.Mutex
	text     bytes.Buffer
	outdated bool // the next write is another attempt's
}

func newDocument(options Options) *document {
	if !options.Call.OneDocument || !options.mayRecover() || options.Transcript == nil {
		return nil
	}
	return &document{out: options.Transcript}
}

// writer returns where a new attempt writes, or nil. If it writes nothing, the last one's document stays.
func (d *document) writer() io.Writer {
	if d == nil {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.outdated = true
	return d
}

func (d *document) Write(data []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.outdated {
		d.text.Reset()
		d.outdated = false
	}
	return d.text.Write(data)
}

func (d *document) flush() error {
	if d == nil {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	_, _ = d.text.WriteTo(d.out) // Flush returns the error
	return d.out.Flush()
}
