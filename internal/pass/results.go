package pass

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"tackup/internal/textfile"
	"tackup/watch"
)

const (
	resultsFile = "results.json"
	formatName  = "tackup-pass"
	// formatVersion goes up when an older tackup would misread the file. A new field alone does not raise it.
	formatVersion = 1
	// maxResults is some hundred times the size of the whole matrix.
	maxResults = 64 << 20
)

// validName is the form of a scenario's or a column's name, such as invalid-key. Both become part of a file's name.
const validName watch.Pattern = `^[a-z0-9][a-z0-9_-]{0,39}$`

// IsValidName reports whether a scenario may have the name.
func IsValidName(name string) bool { return validName.Matches(name) }

type header struct {
	Format  string `json:"format"`
	Version int    `json:"v"`
}

func encode(p Pass) ([]byte, error) {
	file := struct {
		header
		Pass
	}{header{Format: formatName, Version: formatVersion}, p}
	encoded, err := json.MarshalIndent(file, "", "  ")
	return append(encoded, '\n'), err
}

// Load reads the pass that is saved in a folder.
func Load(folder string) (Pass, error) {
	path := filepath.Join(folder, resultsFile)
	content, err := textfile.Read(path, maxResults)
	if errors.Is(err, os.ErrNotExist) {
		return Pass{}, fmt.Errorf("%s holds no pass: it has no %s", folder, resultsFile)
	}
	if err != nil {
		return Pass{}, err
	}
	p, err := decode(content)
	if err != nil {
		return Pass{}, fmt.Errorf("%s %w", path, err)
	}
	return p, nil
}

// decode's errors follow the file's name.
func decode(content []byte) (Pass, error) {
	var start header
	err := json.Unmarshal(content, &start)
	if _, isBroken := errors.AsType[*json.SyntaxError](err); isBroken {
		return Pass{}, fmt.Errorf("is damaged: %w", err)
	}
	switch {
	case start.Format != formatName:
		return Pass{}, errors.New("was not written by `tackup matrix --out`")
	case start.Version != formatVersion:
		return Pass{}, fmt.Errorf("has format %d, and this tackup reads format %d", start.Version, formatVersion)
	}
	var p Pass
	err = json.Unmarshal(content, &p)
	if err == nil {
		err = p.validate()
	}
	if err != nil {
		return Pass{}, fmt.Errorf("is damaged: %w", err)
	}
	p.makePlain()
	return p, nil
}

func (p Pass) validate() error {
	if len(p.Cells) == 0 || len(p.Cells) != len(p.Scenarios)*len(p.Columns) {
		return fmt.Errorf("it has %d cells for %d scenarios and %d columns",
			len(p.Cells), len(p.Scenarios), len(p.Columns))
	}
	seen := map[string]bool{}
	for i, cell := range p.Cells {
		isInPlace := cell.Scenario == p.Scenarios[i/len(p.Columns)].Name &&
			cell.Column == p.Columns[i%len(p.Columns)].Name
		switch {
		case !IsValidName(cell.Scenario) || !IsValidName(cell.Column):
			return fmt.Errorf("%q is no name for a cell", cell.Name())
		case !isInPlace || seen[cell.Name()]:
			return fmt.Errorf("%s is out of place", cell.Name())
		case !slices.Contains([]Status{Pending, Passed, Failed, Skipped}, cell.Status):
			return fmt.Errorf("%s has the status %q", cell.Name(), cell.Status)
		case cell.Mark != nil && cell.Mark.Status != Passed && cell.Mark.Status != Failed:
			return fmt.Errorf("%s has the mark %q", cell.Name(), cell.Mark.Status)
		}
		seen[cell.Name()] = true
	}
	return nil
}

func (p *Pass) makePlain() {
	toPlainLines(&p.Tackup, &p.System, &p.Against)
	for i := range p.Scenarios {
		toPlainLines(&p.Scenarios[i].Caption, &p.Scenarios[i].Expected)
	}
	for i := range p.Columns {
		toPlainLines(&p.Columns[i].Harness, &p.Columns[i].Version, &p.Columns[i].Candidate)
	}
	for i := range p.Cells {
		p.Cells[i].makePlain()
	}
}
