package proc

import (
	"os"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"

	"tackup/term/proc/leader"
)

const firstExtra = 3

// inherited are the descriptors from 3 up that tackup was given. They are listed before any code of ours opens one.
var inherited = slices.DeleteFunc(openDescriptors(), closesOnExec)

func openDescriptors() []int {
	entries, _ := os.ReadDir("/dev/fd") // without it, they are passed on unnamed
	var numbers []int
	for _, entry := range entries {
		number, _ := strconv.Atoi(entry.Name())
		if number >= firstExtra {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func closesOnExec(number int) bool {
	flags, err := unix.FcntlInt(uintptr(number), unix.F_GETFD, 0)
	return err != nil || flags&unix.FD_CLOEXEC != 0
}

// extraDescriptors lists a child's descriptors from 3 up: those to pass on, and closed for the rest.
// Naming them all keeps the runtime from using one of their numbers while it starts the child, and
// holds back any that a library has opened without close-on-exec, or is about to.
func extraDescriptors(passOn []int) []uintptr {
	const aboutToOpen = 4
	highest := slices.Max(append(openDescriptors(), firstExtra))
	descriptors := slices.Repeat([]uintptr{leader.Closed}, highest+aboutToOpen-firstExtra)
	for _, number := range passOn {
		if number <= highest {
			descriptors[number-firstExtra] = uintptr(number)
		}
	}
	return descriptors
}
