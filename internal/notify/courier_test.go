package notify

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func TestACommandThatHangsHoldsBackTheNextEventForAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		var got []string
		deliver(t.Context(), strings.NewReader("first\nsecond\nhalf an ev"), func(ctx context.Context, input []byte) {
			got = append(got, fmt.Sprint(time.Since(began), " ", string(input)))
			<-ctx.Done()
		})
		if !slices.Equal(got, []string{"0s first\n", "1m0s second\n"}) {
			t.Errorf("the command got %q", got)
		}
	})
}

func TestASlowCommandNeverHoldsUpTheWriterAndGetsTheNewestEvents(t *testing.T) {
	const sent = 10 * maxWaiting
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		reader, writer := io.Pipe()
		go func() {
			defer writer.Close()
			for n := range sent {
				fmt.Fprintf(writer, "%04d\n", n+1)
				synctest.Wait()
			}
			if time.Since(began) != 0 {
				t.Errorf("the writer waited for %s", time.Since(began))
			}
		}()
		var got []string
		deliver(t.Context(), reader, func(_ context.Context, input []byte) {
			got = append(got, string(input))
			time.Sleep(time.Second)
		})
		if len(got) != 1+maxWaiting || !slices.IsSorted(got) || got[maxWaiting] != fmt.Sprintf("%04d\n", sent) {
			t.Errorf("the command got %q", got)
		}
	})
}

func TestAtItsDeadlineACommandEndsWithItsChildren(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, expire := context.WithCancel(t.Context())
	command := shellCommand{script: `(sleep 30; echo survived) > "$PIPE" & wait`, env: []string{"PIPE=" + pipe}}
	go command.run(ctx, nil)
	output, err := os.Open(pipe) // this waits for the child
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	expire()
	if said, _ := io.ReadAll(output); len(said) > 0 {
		t.Errorf("the child said %q", said)
	}
}
