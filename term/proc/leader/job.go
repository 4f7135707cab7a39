package leader

import (
	"os"
	"slices"
	"syscall"
)

// These stand for a job's descriptors in an argument.
const (
	passedMark = '+'
	closedMark = '-'
)

// Job is a program to start on a pty.
type Job struct {
	Path  string
	Argv  []string
	Extra []uintptr // its descriptors from 3 up: each has its own number, or is Closed
}

// Arguments returns those of a copy of tackup that plays a role for the job.
// That copy must be given the job's descriptors, and then a socket.
func (j Job) Arguments(role Role) []string {
	var marks []byte
	for _, descriptor := range j.Extra {
		if descriptor == Closed {
			marks = append(marks, closedMark)
		} else {
			marks = append(marks, passedMark)
		}
	}
	return slices.Concat([]string{string(role), string(marks), j.Path}, j.Argv)
}

// receiveJob undoes Arguments in that copy.
func receiveJob() (job Job, socket *os.File) {
	job = Job{Path: os.Args[2], Argv: os.Args[3:]}
	number := uintptr(len(job.files()))
	for _, mark := range os.Args[1] {
		if mark == passedMark {
			job.Extra = append(job.Extra, number)
		} else {
			job.Extra = append(job.Extra, Closed)
		}
		number++
	}
	syscall.CloseOnExec(int(number))
	return job, os.NewFile(number, "socket")
}

func (j Job) files() []uintptr { return append([]uintptr{0, 1, 2}, j.Extra...) }
