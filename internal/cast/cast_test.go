package cast

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestARecordingReadsBackUpToWhereItWasCut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var file bytes.Buffer
		w := NewWriter(&file)
		w.Begin(80, 24, nil)
		w.Output([]byte("a\xe6\x97"))
		time.Sleep(1500 * time.Millisecond)
		w.Output([]byte("\xa5"))
		w.Begin(40, 10, nil)
		w.Mark("exit 0")
		w.Output([]byte("lost"))

		r, err := NewReader(bytes.NewReader(file.Bytes()[:file.Len()-4]))
		if err != nil || r.Header.Width != 80 {
			t.Fatal(r.Header, err)
		}
		got := fmt.Sprint(slices.Collect(r.Events()), r.Skipped)
		if want := "[{0s o a} {1.5s o 日} {1.5s r 40x10} {1.5s m exit 0}] 1"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func FuzzReader(f *testing.F) {
	f.Add("[2,\"o\",\"a\"]\r\n\r\n[1,\"r\",\"9x9\"]\n[1e99,\"o\",\"\"]\n[")
	f.Fuzz(func(t *testing.T, events string) {
		r, err := NewReader(strings.NewReader(`{"version":2,"width":1,"height":1}` + "\n" + events))
		if err != nil {
			t.Fatal(err)
		}
		var last time.Duration
		for event := range r.Events() {
			if event.At < last {
				t.Errorf("time went back from %s to %s", last, event.At)
			}
			last = event.At
		}
	})
}
