package term

import (
	"bytes"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// dieWithParent has no counterpart here. A child on a pty gets SIGHUP instead.
func dieWithParent(*syscall.SysProcAttr) {}

func ownExecutable() (string, error) { return os.Executable() }

// listProcesses returns this user's living processes.
func listProcesses() []processInfo {
	const zombie = 5
	table, _ := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Getuid())
	var all []processInfo
	for i := range table {
		info := &table[i]
		pid := int(info.Proc.P_pid)
		if session, err := unix.Getsid(pid); err == nil && info.Proc.P_stat != zombie {
			started := uint64(info.Proc.P_starttime.Nano())
			all = append(all, processInfo{pid: pid, parent: int(info.Eproc.Ppid), session: session, started: started})
		}
	}
	return all
}

func hasInEnvironment(p processInfo, entry string) bool {
	argumentsAndEnvironment, _ := unix.SysctlRaw("kern.procargs2", p.pid)
	return bytes.Contains(argumentsAndEnvironment, []byte(entry))
}
