package lab

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"tackup/harnesses"
	"tackup/internal/pass"
)

// addCandidate takes NAME=PATH.
func (m *Matrix) addCandidate(command string, saved pass.Pass, find Finder) error {
	name, path, _ := strings.Cut(command, "=")
	if path == "" {
		return errors.New("give a harness and a program, as in claude=/opt/next/claude")
	}
	harness, err := FindHarness(name, find)
	if err != nil {
		return err
	}
	cli, isReal := findTarget(harness.Name)
	if !isReal {
		return errors.New("the stand-in is a part of tackup, and has no other program")
	}
	path, err = m.programAt(path)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(m.Columns, func(c Column) bool { return c.Candidate == path }) {
		return errors.New("this program has a column already")
	}
	harness.Command = []string{path}
	if check := cli.harness().AuthCheck; len(check) > 0 {
		harness.AuthCheck = slices.Concat(harness.Command, check[1:])
	}
	column := Column{Name: m.nameForCandidate(harness, path, saved), Harness: harness, Candidate: path}
	m.Columns = append(m.Columns, column)
	return nil
}

// programAt returns an absolute path, since a trial runs in a folder of its own.
func (m *Matrix) programAt(path string) (string, error) {
	path, err := filepath.Abs(m.Base.Env.ExpandHome(path)) // few shells expand it after =
	if err != nil {
		return "", err
	}
	if _, err := exec.LookPath(path); err != nil {
		return "", fmt.Errorf("%s cannot be run: %w", path, errors.Unwrap(err))
	}
	return path, nil
}

// nameForCandidate gives claude-2, claude-3 and so on. A program keeps the name that it has in the saved pass.
func (m *Matrix) nameForCandidate(harness harnesses.Harness, path string, saved pass.Pass) string {
	var taken []string
	for _, column := range saved.Columns {
		if column.Harness == harness.Name && column.Candidate == path {
			return column.Name
		}
		taken = append(taken, column.Name)
	}
	for _, column := range m.Columns {
		taken = append(taken, column.Name)
	}
	for number := 2; ; number++ {
		name := fmt.Sprintf("%s-%d", harness.Name, number)
		if !slices.Contains(taken, name) {
			return name
		}
	}
}
