package outlet

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"
)

// slowReader takes a while over each write.
type slowReader struct{ bytes.Buffer }

func (r *slowReader) Write(data []byte) (int, error) {
	time.Sleep(time.Second / 2)
	return r.Buffer.Write(data)
}

func TestASlowReaderGetsEverythingInOrder(t *testing.T) {
	for name, newQueue := range map[string]func(io.Writer) *Queue{"log": NewLog, "output": NewOutput} {
		synctest.Test(t, func(t *testing.T) {
			var want bytes.Buffer
			reader := new(slowReader)
			queue := newQueue(reader)
			queue.Hurry()
			began := time.Now()
			for n := range 100 {
				piece := bytes.Repeat([]byte{byte(n)}, 100_000)
				want.Write(piece)
				_, _ = queue.Write(piece)
			}
			if waited := time.Since(began) > 0; waited != (name == "output") {
				t.Errorf("%s: Write waited: %v", name, waited)
			}
			if err := queue.Flush(); err != nil || !bytes.Equal(reader.Bytes(), want.Bytes()) {
				t.Errorf("%s: %v, with %d of %d bytes", name, err, reader.Len(), want.Len())
			}
		})
	}
}

func TestAStalledReaderIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		defer reader.Close()
		log := NewLog(writer)
		_, _ = log.Write([]byte("x"))
		began := time.Now()
		if err := log.Flush(); !errors.Is(err, ErrStalled) || time.Since(began) != logPatience {
			t.Errorf("%v after %s", err, time.Since(began))
		}
	})
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		defer reader.Close()
		output := NewOutput(writer)
		_, _ = output.Write([]byte("x"))
		began := time.Now()
		time.AfterFunc(time.Hour, output.Hurry)
		if err := output.Flush(); !errors.Is(err, ErrStalled) || time.Since(began) != time.Hour+hurriedPatience {
			t.Errorf("%v after %s", err, time.Since(began))
		}
	})
}
