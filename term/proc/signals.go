package proc

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"tackup/term/proc/leader"
)

// CancellingSignals are those that cancel a run.
var CancellingSignals = leader.CancellingSignals

// Witness tells a signal that was sent to tackup's process group from one sent to tackup alone,
// which the system does not. It is an idle member of the group, which the first kind of signal ends.
type Witness struct {
	cat   *Child
	input *os.File
}

// StartWitness starts a witness. The zero Witness, like one that could not start, sees no signal.
func StartWitness() *Witness {
	w := new(Witness)
	w.start()
	return w
}

func (w *Witness) start() {
	reader, writer, err := os.Pipe()
	if err != nil {
		return
	}
	defer reader.Close()
	w.input = writer
	w.cat, _ = startCat(Stdio{In: reader}, syscall.SysProcAttr{})
}

// GroupGot reports whether the whole group got a signal that tackup has just got.
func (w *Witness) GroupGot(received syscall.Signal) bool {
	// A sender such as timeout(1) signals the process first, and its group next.
	const senderWait = 20 * time.Millisecond
	if w.cat == nil {
		return false
	}
	select {
	case <-w.cat.Done():
	case <-time.After(senderWait):
	}
	seen := w.Close()
	w.start()
	return seen == received
}

// Close ends the witness. It returns the signal that the group got since the last look, or zero.
func (w *Witness) Close() syscall.Signal {
	cat := w.cat
	if cat == nil {
		return 0
	}
	w.cat = nil
	_ = w.input.Close()
	cat.Signal(syscall.SIGCONT)
	return cat.Wait().Signal
}

// DieOf ends this process as the signal would have. A shell goes by that to stop a loop on Ctrl+C.
// It returns if the signal is ignored, as it is by a container's first process.
func DieOf(number syscall.Signal) {
	const deliveryWait = 100 * time.Millisecond
	if os.Getpid() == 1 || number == syscall.SIGQUIT { // of which Go would print every stack
		return
	}
	signal.Reset(number)
	_ = syscall.Kill(os.Getpid(), number)
	time.Sleep(deliveryWait)
}

// SuspendSelf stops this process until it is continued.
func SuspendSelf() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if os.Getpid() != 1 && syscall.Kill(os.Getpid(), syscall.SIGSTOP) == nil {
		<-continued
	}
}
