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

const keystrokes = 100

// session is a wrapper on a pty, with the subject inside it. After an error it does nothing.
type session struct {
	pty     *os.File
	wrapper processes
	keys    int
	buffer  []byte
	figures []figure
	err     error
}

func measure(wrapper []string, folder string, megabytes int) ([]figure, error) {
	master, slave, err := proc.OpenPty(term.Size{Cols: cols, Rows: rows})
	if err != nil {
		return nil, err
	}
	defer master.Close()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	self, _ := os.Executable()
	pidFile := filepath.Join(folder, "parent")
	subject := []string{self, "-subject", pidFile, "-mb", strconv.Itoa(megabytes)}
	command := commandOn(ctx, slave, slices.Concat(wrapper, subject), folder)

	s := &session{pty: master, buffer: make([]byte, 64<<10)}
	began := time.Now()
	s.err = command.Start()
	_ = slave.Close()
	s.readUntil(receipt(0), time.Minute)
	s.record("first output, ms", milliseconds(time.Since(began)))
	s.drain(time.Second)
	if wrapper != nil && s.err == nil {
		written, _ := os.ReadFile(pidFile)
		subjectsParent, _ := strconv.Atoi(string(written))
		s.wrapper = processes{command.Process.Pid, subjectsParent}
	}
	s.run()
	s.send(quitKey)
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
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "LANG=C.UTF-8", "TERM=xterm-256color", "COLORTERM=truecolor",
	}
	command.Stdin = pty
	command.Stdout = pty
	command.Stderr = pty
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	return command
}

func milliseconds(d time.Duration) float64 {
	return d.Seconds() * 1e3
}

func (s *session) run() {
	const idle = 2 * time.Second
	wakeUps := s.wrapper.wakeUps()
	s.drain(idle)
	s.record("idle wake-ups a second", (s.wrapper.wakeUps()-wakeUps)/idle.Seconds())

	s.measureEcho("echo")
	s.send(animateKey)
	s.measureEcho("echo while animating")
	s.send(animateKey)

	for i, kind := range floods {
		s.drain(100 * time.Millisecond)
		cpu := s.wrapper.cpu()
		took := s.press('0' + byte(i))
		s.record(kind+" flood, wall s", took.Seconds())
		s.record(kind+" flood, CPU s", (s.wrapper.cpu() - cpu).Seconds())
	}
	s.record("peak resident, MB", s.wrapper.peakMegabytes())
}

func (s *session) record(name string, value float64) {
	s.figures = append(s.figures, figure{name: name, value: value})
}

func (s *session) measureEcho(name string) {
	var delays []time.Duration
	cpu := s.wrapper.cpu()
	for n := range keystrokes {
		s.drain(time.Duration(20+n*7%15) * time.Millisecond) // out of step with any frame rate
		delays = append(delays, s.press(echoKey))
	}
	slices.Sort(delays)
	s.record(name+", median ms", milliseconds(delays[keystrokes/2]))
	s.record(name+", 99th percentile ms", milliseconds(delays[keystrokes*99/100-1]))
	s.record(name+", CPU ms a key", milliseconds(s.wrapper.cpu()-cpu)/keystrokes)
}

func (s *session) send(key byte) {
	_, _ = s.pty.Write([]byte{key}) // the read that follows meets any error
}

// press returns how long the key's receipt took to show.
func (s *session) press(key byte) time.Duration {
	s.keys++
	began := time.Now()
	s.send(key)
	s.readUntil(receipt(s.keys), 10*time.Minute)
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
			s.err = fmt.Errorf("waiting for output: %w", err)
			return
		}
		if bytes.Contains(s.buffer[:n+1], []byte(letter)) {
			return
		}
		s.buffer[0] = s.buffer[n] // the letter's two bytes may lie across two reads
	}
}
