package proc

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"syscall"
	"time"
)

// Capture runs a command that only answers a question, and returns what it wrote to either stream.
// It fails unless the command exits 0 before ctx ends.
func Capture(ctx context.Context, command Command) (string, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return "", err
	}
	command.OnlyStdio = true
	child, err := Spawn(command, Stdio{Out: writer, Err: writer})
	_ = writer.Close()
	if err != nil {
		_ = reader.Close()
		return "", err
	}
	answer := new(shortAnswer)
	output := CopyOutput(reader, answer, ShortLinger)
	select {
	case <-child.Done():
	case <-ctx.Done():
		child.Stop(syscall.SIGTERM, time.Second)
	}
	_, _ = output.Release(nil) // an answer takes any write
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case child.Wait().Code != 0:
		return "", fmt.Errorf("%s exited with code %d", command.Argv[0], child.Wait().Code)
	}
	return answer.text.String(), nil
}

// shortAnswer keeps the start of what it is given.
type shortAnswer struct{ text bytes.Buffer }

func (a *shortAnswer) Write(data []byte) (int, error) {
	const limit = 256 << 10
	a.text.Write(data[:min(len(data), limit-a.text.Len())])
	return len(data), nil
}
