package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"tackup/term"
	"tackup/term/proc"
)

// window leaves the subject its rows above a status row.
var window = term.Size{Cols: cols, Rows: rows + 1}

// session is a wrapper on a pty, with the subject inside it. After an error it does nothing.
type session struct {
	wrapper   *wrapper
	pty       *os.File
	processes processes
	startedIn time.Duration
	receipts  int
	buffer    []byte
	figures   []figure
	err       error
}

// inSession starts the subject as a harness, and returns what steps records.
func inSession(under *wrapper, folder, harness string, steps func(*session)) ([]figure, error) {
	master, slave, err := proc.OpenPty(window)
	if err != nil {
		return nil, err
	}
	defer master.Close()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	command := commandOn(ctx, slave, slices.Concat(under.argv, []string{harness}), folder)

	s := &session{wrapper: under, pty: master, buffer: make([]byte, 64<<10)}
	began := time.Now()
	s.err = command.Start()
	_ = slave.Close()
	s.readUntil(receipt(0), time.Minute)
	s.startedIn = time.Since(began)
	s.drain(time.Second)
	written, _ := os.ReadFile(filepath.Join(folder, pidFile)) // without it, the session has failed
	subject, _ := strconv.Atoi(string(written))
	s.processes = descendants(os.Getpid(), subject)
	steps(s)
	s.send(string(quitKey))
	if s.err != nil {
		return nil, s.err
	}
	s.drain(2 * time.Second)
	_ = command.Wait() // how the wrapper ends is not measured
	return s.figures, nil
}

func commandOn(ctx context.Context, pty *os.File, argv []string, home string) *exec.Cmd {
	command := exec.CommandContext(ctx, argv[0], argv[1:]...)
	command.Env = []string{
		"PATH=" + home + ":" + os.Getenv("PATH"), "HOME=" + home,
		"LANG=C.UTF-8", "TERM=xterm-256color", "COLORTERM=truecolor",
	}
	command.Dir = home
	command.Stdin = pty
	command.Stdout = pty
	command.Stderr = pty
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	return command
}

func (s *session) record(name string, value float64) {
	s.figures = append(s.figures, figure{name: name, value: value})
}

// send does not wait for a paste to be taken, since the wrapper may want its output read meanwhile.
func (s *session) send(keys string) {
	write := func() { _, _ = s.pty.WriteString(keys) } // the read that follows meets any error
	if len(keys) > cols {
		go write()
	} else {
		write()
	}
}

// press returns how long the receipt for some keys took to show.
func (s *session) press(keys string) time.Duration {
	return s.await(func() { s.send(keys) })
}

func (s *session) await(cause func()) time.Duration {
	s.receipts++
	began := time.Now()
	cause()
	s.readUntil(receipt(s.receipts), time.Minute)
	return time.Since(began)
}

// drain reads the wrapper's output for a time, or until it ends.
func (s *session) drain(duration time.Duration) {
	if s.err == nil {
		_ = s.pty.SetReadDeadline(time.Now().Add(duration))
		_, _ = io.Copy(io.Discard, s.pty)
	}
}

func (s *session) readUntil(letter string, limit time.Duration) {
	_ = s.pty.SetReadDeadline(time.Now().Add(limit))
	s.buffer[0] = 0
	for s.err == nil {
		n, err := s.pty.Read(s.buffer[1:])
		if err != nil {
			s.err = fmt.Errorf("waiting for %s: %w", letter, err)
			return
		}
		if bytes.Contains(s.buffer[:n+1], []byte(letter)) {
			return
		}
		s.buffer[0] = s.buffer[n] // the letter's two bytes may lie across two reads
	}
}
