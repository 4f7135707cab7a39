package term

import (
	"bytes"
	"os"
	"strconv"
	"sync"
	"syscall"
)

// dieWithParent covers the one way out that runs no code of ours: SIGKILL.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// ownExecutable still works after an upgrade has replaced the file.
func ownExecutable() (string, error) { return "/proc/self/exe", nil }

var ownStart = sync.OnceValue(func() uint64 {
	self, _ := readProcess(os.Getpid())
	return self.started
})

// listProcesses returns the living processes that are no older than this one.
func listProcesses() []processInfo {
	entries, _ := os.ReadDir("/proc")
	var all []processInfo
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if p, alive := readProcess(pid); alive && p.started >= ownStart() {
				all = append(all, p)
			}
		}
	}
	return all
}

func readProcess(pid int) (p processInfo, alive bool) {
	// Fields of proc_pid_stat(5), counted from the one after the name.
	const state, parent, session, threads, started = 0, 1, 3, 17, 19
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	if len(fields) <= started || string(fields[state]) == "Z" && string(fields[threads]) == "1" {
		return p, false
	}
	p.pid = pid
	p.parent, _ = strconv.Atoi(string(fields[parent]))
	p.session, _ = strconv.Atoi(string(fields[session]))
	p.started, _ = strconv.ParseUint(string(fields[started]), 10, 64)
	return p, true
}

func hasInEnvironment(p processInfo, entry string) bool {
	environment, _ := os.ReadFile("/proc/" + strconv.Itoa(p.pid) + "/environ")
	return bytes.Contains(environment, []byte(entry))
}
