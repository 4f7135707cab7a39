package replay

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
)

// actionsTime is the form of the time that GitHub Actions puts before each line, with 0 for any digit.
const actionsTime = "0000-00-00T00:00:00.0000000Z"

// cutActionsTime also cuts the job and step that `gh run view --log` puts first.
func cutActionsTime(line []byte) (text []byte, found bool) {
	const columns = 3
	text = line
	for range columns {
		text = bytes.TrimPrefix(text, []byte("\uFEFF"))
		if startsWithActionsTime(text) {
			return bytes.TrimPrefix(text[len(actionsTime):], []byte(" ")), true
		}
		_, text, _ = bytes.Cut(text, []byte("\t"))
	}
	return line, false
}

func startsWithActionsTime(line []byte) bool {
	if len(line) < len(actionsTime) {
		return false
	}
	for i, want := range []byte(actionsTime) {
		isDigit := '0' <= line[i] && line[i] <= '9'
		if line[i] != want && (want != '0' || !isDigit) {
			return false
		}
	}
	return true
}

// actionsLog reads the log of a GitHub Actions job as its steps wrote it, without the runner's own lines.
type actionsLog struct {
	lines *bufio.Reader

	unread  []byte
	midLine bool // the last piece was not the end of its line
	dropped bool // and its line is left out

	inHeading bool // the runner is repeating a step's command, which may hold the prompt
	anyEvents bool
	stepRuns  bool // this step has written events
	hasFailed bool // what follows is the job tidying up
	exitCode  int  // of the harness's step
}

func (l *actionsLog) Read(out []byte) (n int, err error) {
	for n < len(out) && err == nil {
		if len(l.unread) == 0 {
			err = l.readPiece()
		}
		copied := copy(out[n:], l.unread)
		l.unread = l.unread[copied:]
		n += copied
	}
	if len(l.unread) > 0 && errors.Is(err, io.EOF) {
		return n, nil
	}
	return n, err
}

func (l *actionsLog) readPiece() error {
	piece, err := l.lines.ReadSlice('\n')
	if !l.midLine {
		piece, _ = cutActionsTime(piece)
		l.dropped = !l.keeps(piece)
	}
	if !l.dropped {
		l.unread = piece
	}
	l.midLine = errors.Is(err, bufio.ErrBufferFull)
	if l.midLine {
		return nil
	}
	return err
}

func (l *actionsLog) keeps(line []byte) bool {
	if command, isRunners := bytes.CutPrefix(line, []byte("##[")); isRunners {
		l.takeRunnerLine(command)
		return false
	}
	if !l.stepRuns && !l.inHeading && startsObject(line) {
		l.anyEvents = true
		l.stepRuns = true
		l.hasFailed = false
		l.exitCode = 0
	}
	return !l.inHeading && !l.hasFailed
}

func (l *actionsLog) takeRunnerLine(command []byte) {
	code, isExit := bytes.CutPrefix(command, []byte("error]Process completed with exit code "))
	switch {
	case bytes.HasPrefix(command, []byte("group]Run ")):
		l.inHeading = true
		l.stepRuns = false
	case bytes.HasPrefix(command, []byte("endgroup]")):
		l.inHeading = false
	case isExit && !l.hasFailed && (l.stepRuns || !l.anyEvents):
		l.exitCode, _ = strconv.Atoi(string(bytes.TrimRight(code, ".\r\n")))
		l.hasFailed = true
		l.stepRuns = false
	}
}
