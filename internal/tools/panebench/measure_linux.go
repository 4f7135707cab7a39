package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"tackup/term"
	"tackup/term/proc"
)

const keystrokes = 100

// session is a wrapper on a pty, with the subject inside it. After an error it does nothing.
type session struct {
	pty     *os.File
	pids    []int // the wrapper's own processes
	keys    int
	buffer  []byte
	figures []figure
	err     error
}

func measure(wrapper []string, folder string, megabytes int) ([]figure, error) {
	self, _ := os.Executable()
	pidFile := filepath.Join(folder, "parent")
	argv := slices.Concat(wrapper, []string{self, "-subject", pidFile, "-mb", strconv.Itoa(megabytes)})
	master, slave, err := proc.OpenPty(term.Size{Cols: cols, Rows: rows})
	if err != nil {
		return nil, err
	}
	defer master.Close()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + folder, "LANG=C.UTF-8", "TERM=xterm-256color", "COLORTERM=truecolor"}
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = slave, slave, slave, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	s, began := &session{pty: master, buffer: make([]byte, 64<<10)}, time.Now()
	s.err = cmd.Start()
	_ = slave.Close()
	s.read(time.Minute, receipt(0))
	s.record("first output, ms", time.Since(began).Seconds()*1e3)
	s.read(time.Second, "")
	if parent, _ := os.ReadFile(pidFile); wrapper != nil && s.err == nil {
		pid, _ := strconv.Atoi(string(parent))
		s.pids = []int{cmd.Process.Pid, pid}
	}
	s.run()
	if _, _ = master.Write([]byte{quitKey}); s.err != nil {
		return nil, s.err
	}
	s.read(2*time.Second, "")
	_ = cmd.Wait() // how the wrapper ends is not measured
	return s.figures, nil
}

func (s *session) run() {
	const idle = 2 * time.Second
	wakeUps := s.sum("task/*/status", "voluntary_ctxt_switches:")
	s.read(idle, "")
	s.record("idle wake-ups a second", (s.sum("task/*/status", "voluntary_ctxt_switches:")-wakeUps)/idle.Seconds())
	s.echo("echo")
	_, _ = s.pty.Write([]byte{animateKey})
	s.echo("echo while animating")
	_, _ = s.pty.Write([]byte{animateKey})
	for i, kind := range floods {
		s.read(100*time.Millisecond, "")
		cpu := s.cpu()
		s.record(kind+" flood, wall s", s.press('0'+byte(i)).Seconds())
		s.record(kind+" flood, CPU s", (s.cpu() - cpu).Seconds())
	}
	s.record("peak resident, MB", s.sum("status", "VmHWM:")/1024)
}

func (s *session) record(name string, value float64) {
	s.figures = append(s.figures, figure{name, value})
}

func (s *session) echo(name string) {
	var delays []time.Duration
	cpu := s.cpu()
	for n := range keystrokes {
		s.read(time.Duration(20+n*7%15)*time.Millisecond, "") // out of step with any frame rate
		delays = append(delays, s.press(echoKey))
	}
	slices.Sort(delays)
	s.record(name+", median ms", delays[keystrokes/2].Seconds()*1e3)
	s.record(name+", 99th percentile ms", delays[keystrokes*99/100-1].Seconds()*1e3)
	s.record(name+", CPU ms a key", (s.cpu()-cpu).Seconds()*1e3/keystrokes)
}

func (s *session) press(key byte) time.Duration {
	s.keys++
	began := time.Now()
	_, _ = s.pty.Write([]byte{key}) // the read that follows meets any error
	s.read(10*time.Minute, receipt(s.keys))
	return time.Since(began)
}

// read drains the wrapper's output until it shows a text or, if that is empty, for the whole time.
func (s *session) read(limit time.Duration, until string) {
	_ = s.pty.SetReadDeadline(time.Now().Add(limit))
	for last := 0; s.err == nil; {
		s.buffer[0] = s.buffer[last] // a letter may lie across two reads
		n, err := s.pty.Read(s.buffer[1:])
		if last = n; err != nil && until != "" {
			s.err = fmt.Errorf("waiting for output: %w", err)
		}
		if err != nil || until != "" && bytes.Contains(s.buffer[:n+1], []byte(until)) {
			return
		}
	}
}

func (s *session) cpu() (total time.Duration) {
	for _, pid := range s.pids {
		var used unix.Timespec
		_ = unix.ClockGettime(int32(^pid<<3|2), &used) // the process's CPU clock, as clock_getcpuclockid(3) numbers it
		total += time.Duration(used.Nano())
	}
	return total
}

// sum adds up a field of files under /proc for the wrapper's processes.
func (s *session) sum(files, field string) (total float64) {
	for _, pid := range s.pids {
		paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/%s", pid, files))
		for _, path := range paths {
			content, _ := os.ReadFile(path)
			if _, rest, found := strings.Cut(string(content), "\n"+field); found {
				value, _ := strconv.ParseFloat(strings.Fields(rest)[0], 64)
				total += value
			}
		}
	}
	return total
}
