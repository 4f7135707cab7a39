package replay

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"tackup/harnesses"
	"tackup/internal/plain"
)

// actionsTime is the form of the time that GitHub Actions puts before each line, with 0 for any digit.
const actionsTime = "0000-00-00T00:00:00.0000000Z"

// commandColor starts each line of a step's script, and none of its variables.
const commandColor = "\x1b[36;1m"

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

// actionsLog reads the log of a GitHub Actions job as the harness's step wrote it. That is a step whose
// command names the harness, or that writes its events. Until one is found, any step may be it.
type actionsLog struct {
	lines   *bufio.Reader
	harness harnesses.Harness

	unread  []byte
	midLine bool // the last piece was not the end of its line
	dropped bool // and its line is left out

	inHeading bool // the runner is repeating a step's command, which may hold the prompt
	isItsStep bool
	foundStep bool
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
	switch {
	case l.isItsStep:
	case l.inHeading && bytes.HasPrefix(line, []byte(commandColor)):
		l.readCommand(line)
	case l.inHeading:
	case l.startsEvent(line):
		l.enterItsStep()
	}
	return !l.inHeading && !l.hasFailed && (l.isItsStep || !l.foundStep)
}

// startsEvent cannot tell whose an indented object is, and so takes it only while no step is known.
func (l *actionsLog) startsEvent(line []byte) bool {
	isEvent, _ := l.harness.Rules.IsEvent(line)
	isIndented := string(bytes.TrimSpace(line)) == "{" && !l.foundStep && !l.hasFailed
	return isEvent || isIndented || isOwnEvent(line)
}

func (l *actionsLog) readCommand(line []byte) {
	words := strings.Fields(plain.Text(string(line)))
	namesIt := func(word string) bool {
		isAction := strings.Contains(word, "/"+l.harness.CLI()) && strings.Contains(word, "action@")
		return path.Base(word) == l.harness.Name || isAction
	}
	if slices.ContainsFunc(words, namesIt) && !slices.Contains(words, "--version") {
		l.enterItsStep()
	}
}

func (l *actionsLog) enterItsStep() {
	l.isItsStep = true
	l.foundStep = true
	l.hasFailed = false
	l.exitCode = 0
}

func (l *actionsLog) takeRunnerLine(command []byte) {
	code, isExit := bytes.CutPrefix(command, []byte("error]Process completed with exit code "))
	run, startsStep := bytes.CutPrefix(command, []byte("group]Run "))
	switch {
	case startsStep:
		l.inHeading = true
		l.isItsStep = false
		l.readCommand(run)
	case bytes.HasPrefix(command, []byte("endgroup]")):
		l.inHeading = false
	case isExit && !l.hasFailed && (l.isItsStep || !l.foundStep):
		l.exitCode, _ = strconv.Atoi(string(bytes.TrimRight(code, ".\r\n")))
		l.hasFailed = true
		l.isItsStep = false
	}
}
