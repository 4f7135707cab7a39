package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// processes are a wrapper's own, by id.
type processes []int

// adoptOrphans keeps a server that detaches, as tmux's does, among this process's descendants.
func adoptOrphans() error {
	return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
}

// descendants leaves out one process, and those below it.
func descendants(parent, except int) processes {
	var found processes
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", parent))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(field)
			if child != except {
				found = append(found, child)
				found = append(found, descendants(child, except)...)
			}
		}
	}
	return found
}

func (p processes) cpu() time.Duration {
	var total time.Duration
	for _, pid := range p {
		clock := int32(^pid<<3 | 2) // the process's CPU clock, as clock_getcpuclockid(3) numbers it
		var used unix.Timespec
		_ = unix.ClockGettime(clock, &used)
		total += time.Duration(used.Nano())
	}
	return total
}

func (p processes) wakeUps() float64 {
	return p.sum("task/*/status", "voluntary_ctxt_switches:")
}

func (p processes) peakMegabytes() float64 {
	return p.sum("status", "VmHWM:") / 1024
}

// privateMegabytes leaves out the pages of programs and libraries, which processes share.
func (p processes) privateMegabytes() float64 {
	return p.sum("status", "RssAnon:") / 1024
}

// sum adds up a field of files under /proc.
func (p processes) sum(files, field string) float64 {
	total := 0.0
	for _, pid := range p {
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
