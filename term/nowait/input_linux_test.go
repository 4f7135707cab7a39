package nowait

import (
	"errors"
	"io"
	"os"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	xterm "golang.org/x/term"
)

// openInput returns an Input on a raw pty, and the end at which a user would type.
func openInput(t *testing.T) (*Input, *os.File) {
	t.Helper()
	master, slave, err := pty.Open()
	must(t, err)
	defer slave.Close()
	_, err = xterm.MakeRaw(int(slave.Fd()))
	must(t, err)
	descriptor, err := unix.Open(slave.Name(), unix.O_RDONLY|unix.O_NONBLOCK|unix.O_NOCTTY, 0)
	must(t, err)
	in, err := NewInput(descriptor)
	must(t, err)
	t.Cleanup(func() {
		must(t, in.Close())
		_ = master.Close() // a test may have hung up
	})
	return in, master
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNoKeyIsLeftWaitingForTheNext(t *testing.T) {
	const keys = 5000
	in, user := openInput(t)
	seen := make(chan struct{}, keys)
	go func() {
		for n := range keys {
			_, _ = user.Write([]byte{byte(n)})
			<-seen
		}
	}()
	buffer := make([]byte, 8)
	for n := range keys {
		length, err := in.Read(buffer)
		must(t, err)
		if length != 1 || buffer[0] != byte(n) {
			t.Fatalf("key %d came as %q", n, buffer[:length])
		}
		seen <- struct{}{}
	}
}

func TestCancelEndsARead(t *testing.T) {
	in, _ := openInput(t)
	go in.Cancel()
	if _, err := in.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the read ended with %v", err)
	}
}

func TestAHangUpEndsARead(t *testing.T) {
	in, user := openInput(t)
	go func() { _ = user.Close() }()
	if _, err := in.Read(make([]byte, 1)); !errors.Is(err, io.EOF) && !errors.Is(err, unix.EIO) {
		t.Errorf("the read ended with %v", err)
	}
}
