package proc

import (
	"bytes"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

const getTermios, setTermios = unix.TCGETS, unix.TCSETS

// ownExecutable still works after an upgrade has replaced the file.
func ownExecutable() (string, error) { return "/proc/self/exe", nil }

// listProcesses returns the living processes.
func listProcesses() []process {
	entries, _ := os.ReadDir("/proc")
	var all []process
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if p, alive := readProcess(pid); alive {
			all = append(all, p)
		}
	}
	return all
}

func readProcess(pid int) (p process, alive bool) {
	// Fields of proc_pid_stat(5), counted from the one after the name.
	const state, parent, session, threads, started = 0, 1, 3, 17, 19
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	if len(fields) <= started {
		return process{}, false
	}
	p.pid = pid
	p.parent, _ = strconv.Atoi(string(fields[parent]))
	p.session, _ = strconv.Atoi(string(fields[session]))
	p.started, _ = strconv.ParseUint(string(fields[started]), 10, 64)
	p.paused = string(fields[state]) == "T"
	isZombie := string(fields[state]) == "Z" && string(fields[threads]) == "1"
	return p, !isZombie
}
