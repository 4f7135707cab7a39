package lab

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"tackup/internal/pass"
	"tackup/internal/textfile"
	"tackup/watch"
)

// maxScenarioFile keeps a scenario small enough to reach the stand-in in a variable.
const maxScenarioFile = 64 << 10

// scenarioFile is a team's own scenarios. Its keys and names may be in any letter case.
type scenarioFile struct {
	Scenarios []fileScenario `toml:"scenario"`
}

type fileScenario struct {
	Name      string      `toml:"name"`
	Caption   string      `toml:"caption"`
	Expect    string      `toml:"expect"`
	Harnesses []string    `toml:"harnesses"`
	Replies   []fileReply `toml:"reply"`
}

// readScenarios refuses a name that is taken.
func readScenarios(path string, taken []string) ([]Scenario, error) {
	content, err := textfile.Read(path, maxScenarioFile)
	if err != nil {
		return nil, fmt.Errorf("read the scenarios: %w", err)
	}
	scenarios, err := parseScenarios(content, taken)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return scenarios, nil
}

func parseScenarios(content []byte, taken []string) ([]Scenario, error) {
	var file scenarioFile
	if err := toml.NewDecoder(bytes.NewReader(content)).DisallowUnknownFields().Decode(&file); err != nil {
		return nil, withLine(err)
	}
	if len(file.Scenarios) == 0 {
		return nil, errors.New("it has no [[scenario]]")
	}
	var scenarios []Scenario
	for i, written := range file.Scenarios {
		scenario, err := written.scenario(slices.Concat(taken, namesOf(scenarios)))
		if err != nil {
			return nil, fmt.Errorf("scenario %d, %.50q: %w", i+1, written.Name, err)
		}
		scenarios = append(scenarios, scenario)
	}
	return scenarios, nil
}

func withLine(err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		return fmt.Errorf("line %d: unknown key %s", line, strings.Join(first.Key(), "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		problem := strings.TrimPrefix(err.Error(), "toml: ")
		if strings.Contains(problem, "struct field") { // it would name our own types
			problem = "the value has the wrong type: check its quotes and brackets"
		}
		return fmt.Errorf("line %d: %s", line, problem)
	}
	return err
}

func (f fileScenario) scenario(taken []string) (Scenario, error) {
	s := Scenario{Name: asWord(f.Name), Caption: f.Caption, OnlyOn: withoutRepeats(f.Harnesses)}
	switch {
	case !pass.IsValidName(s.Name):
		return s, errors.New("name must be 1 to 40 letters, digits, - or _, and start with a letter or a digit")
	case slices.Contains(taken, s.Name):
		return s, errors.New("another scenario has this name")
	case len(f.Replies) == 0:
		return s, errors.New("it has no [[scenario.reply]]")
	}
	for _, name := range s.OnlyOn {
		if !slices.Contains(Names(), name) {
			return s, unknownHarness(name)
		}
	}
	for i, written := range f.Replies {
		reply, err := written.reply()
		if err != nil {
			return s, fmt.Errorf("reply %d: %w", i+1, err)
		}
		s.Script = append(s.Script, reply)
		s.CatchesStall = s.CatchesStall || reply.Hangs
	}
	var err error
	s.Want, err = expectationOf(asWord(f.Expect))
	return s, err
}

func asWord(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

func expectationOf(word string) (Expectation, error) {
	known := []string{succeeds.String()}
	for _, class := range append(watch.TextClasses(), watch.Stalled) {
		known = append(known, string(class))
	}
	switch {
	case word == succeeds.String():
		return succeeds, nil
	case slices.Contains(known, word):
		return fails(watch.Class(word)), nil
	}
	return Expectation{}, fmt.Errorf("expect is %q, and must be one of %s", word, strings.Join(known, ", "))
}

// whyNotFromFile says why a scenario from a file cannot be run on a harness, or nothing if it can.
func (s Scenario) whyNotFromFile(harness string) string {
	isVerbatim := func(reply Reply) bool { return reply.verbatim != nil }
	switch {
	case len(s.OnlyOn) > 0 && !slices.Contains(s.OnlyOn, harness):
		return "it is only for " + strings.Join(s.OnlyOn, ", ")
	case harness == StandInName && slices.ContainsFunc(s.Script, isVerbatim):
		return "it calls no API, so it cannot be sent an HTTP error"
	}
	return ""
}
