package attempt

import (
	"bufio"
	"os"

	"tackup/internal/monitor"
)

// followReports gives the monitor each status report that a plugin writes to a named pipe, until
// stop is called. With no pipe, or one that cannot be opened, the harness is only watched less well.
func followReports(path string, live *monitor.Live) (stop func()) {
	pipe, err := os.OpenFile(path, os.O_RDWR, 0) // as a writer too, so that it never reads an end
	if err != nil {
		return func() {}
	}
	go func() {
		reports := bufio.NewScanner(pipe)
		for reports.Scan() {
			live.Apply(monitor.Step{Kind: monitor.Report, Data: reports.Bytes()})
		}
	}()
	return func() { _ = pipe.Close() }
}
