package proc

import (
	"os"

	"golang.org/x/sys/unix"
)

const getTermios, setTermios = unix.TIOCGETA, unix.TIOCSETA

func ownExecutable() (string, error) { return os.Executable() }

// listProcesses returns this user's living processes.
func listProcesses() []process {
	table, _ := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Getuid())
	var all []process
	for i := range table {
		if p, alive := processOf(&table[i]); alive {
			all = append(all, p)
		}
	}
	return all
}

func readProcess(pid int) (p process, alive bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return process{}, false
	}
	return processOf(info)
}

func processOf(info *unix.KinfoProc) (p process, alive bool) {
	const stopped, zombie = 4, 5
	pid := int(info.Proc.P_pid)
	session, err := unix.Getsid(pid)
	p = process{pid: pid, parent: int(info.Eproc.Ppid), session: session, started: uint64(info.Proc.P_starttime.Nano())}
	p.paused = info.Proc.P_stat == stopped
	return p, err == nil && info.Proc.P_stat != zombie
}
