package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tackup/harnesses"
	"tackup/watch"
)

// ReservedNames are tackup's own commands, which no harness may be called.
var ReservedNames = []string{"check", "completion", "config", "demo", "help", "man", "matrix", "replay", "scan"}

type harnessKey struct {
	kind kind
	set  func(h *harnesses.Harness, values []string) error
}

func setting(kind kind, set func(h *harnesses.Harness, values []string)) harnessKey {
	return harnessKey{kind: kind, set: func(h *harnesses.Harness, values []string) error {
		set(h, values)
		return nil
	}}
}

// argv is a command, or none if the list is empty.
func argv(target func(*harnesses.Harness) *[]string) harnessKey {
	return harnessKey{kind: aList, set: func(h *harnesses.Harness, values []string) error {
		*target(h) = values
		return noneEmpty(values[:min(len(values), 1)])
	}}
}

func words(target func(*harnesses.Syntax) *string) harnessKey {
	return harnessKey{kind: aList, set: func(h *harnesses.Harness, values []string) error {
		if len(strings.Fields(strings.Join(values, " "))) != len(values) {
			return errors.New("each item must be one flag or subcommand")
		}
		*target(&h.Syntax) += " " + strings.Join(values, " ")
		return nil
	}}
}

func pattern(set func(*watch.Layout, watch.Pattern)) harnessKey {
	return harnessKey{kind: aString, set: func(h *harnesses.Harness, values []string) error {
		_, err := regexp.Compile(values[0])
		set(&h.Rules.Layout, watch.Pattern(values[0]))
		return errors.Join(noneEmpty(values), err)
	}}
}

func harnessKeys() map[string]harnessKey {
	keys := map[string]harnessKey{
		"command":      {kind: aList, set: setCommand},
		"title":        setting(aString, func(h *harnesses.Harness, v []string) { h.Title = v[0] }),
		"install":      setting(aString, func(h *harnesses.Harness, v []string) { h.Install = v[0] }),
		"auth_check":   argv(func(h *harnesses.Harness) *[]string { return &h.AuthCheck }),
		"login":        argv(func(h *harnesses.Harness) *[]string { return &h.Login }),
		"exit_command": {kind: aString, set: setExitCommand},
		"scan":         setting(aBoolean, func(h *harnesses.Harness, v []string) { h.Scan = v[0] == "true" }),
		"print_args":   words(func(s *harnesses.Syntax) *string { return &s.Print }),
		"pass_through": words(func(s *harnesses.Syntax) *string { return &s.NoAgent }),
		"input_box":    pattern(func(l *watch.Layout, p watch.Pattern) { l.Input = p }),
		"placeholder":  pattern(func(l *watch.Layout, p watch.Pattern) { l.Placeholder = p }),
		"error_row":    pattern(setErrorRow),
		"patterns":     setting(table, func(*harnesses.Harness, []string) {}),
	}
	for _, class := range watch.TextClasses() {
		keys["patterns."+string(class)] = harnessKey{kind: aList, set: func(h *harnesses.Harness, phrases []string) error {
			h.Rules.Custom = append(h.Rules.Custom, watch.Message{Class: class, Phrases: phrases})
			return noneEmpty(phrases)
		}}
	}
	return keys
}

// setCommand takes the check and the login along, so that all three use the same program.
func setCommand(h *harnesses.Harness, command []string) error {
	if len(command) == 0 || command[0] == "" {
		return errors.New("must name a program")
	}
	for _, other := range []*[]string{&h.AuthCheck, &h.Login} {
		if len(h.Command) == 1 && len(*other) > 0 && (*other)[0] == h.Command[0] {
			program := slices.IndexFunc(command, func(word string) bool { return strings.HasPrefix(word, "--") })
			if program < 0 {
				program = len(command)
			}
			*other = slices.Concat(command[:program], (*other)[1:])
		}
	}
	h.Command = command
	return nil
}

func setExitCommand(h *harnesses.Harness, values []string) error {
	if h.ExitCommand = strings.TrimSpace(values[0]); strings.ContainsFunc(h.ExitCommand, func(r rune) bool { return r < ' ' }) {
		return errors.New("must be plain text: tackup presses Enter itself, and only when that is safe")
	}
	return nil
}

// setErrorRow makes patterns count only in the harness's own rows. A row that starts at the left, or with another glyph, is someone else's.
func setErrorRow(layout *watch.Layout, lead watch.Pattern) {
	if len(layout.Rows) == 0 {
		layout.Rows = []watch.RowRule{{Lead: `^\S|^ {1,3}[^\w\s] `, Voice: watch.Prose}}
	}
	layout.Rows = slices.Concat([]watch.RowRule{{Lead: `^(?:` + lead + `)`, Voice: watch.Own}}, layout.Rows)
}

func (s *Settings) defineHarnesses(entries []fileEntry) error {
	keys, firstSeen := harnessKeys(), map[string]fileEntry{}
	for _, entry := range entries {
		if len(entry.path) < 3 {
			if err := entry.expect(table); err != nil {
				return err
			}
		}
		if len(entry.path) == 1 {
			continue
		}
		h, err := s.harnessToDefine(entry)
		if err != nil {
			return err
		}
		if _, seen := firstSeen[h.Name]; !seen {
			firstSeen[h.Name] = entry
		}
		if len(entry.path) > 2 {
			if err := s.setHarnessKey(h, keys, entry); err != nil {
				return err
			}
		}
	}
	for _, h := range s.Harnesses {
		if len(h.Command) == 0 {
			return firstSeen[h.Name].fault(errors.New(`a new harness needs a command, such as command = ["my-agent"]`))
		}
	}
	return nil
}

func (s *Settings) harnessToDefine(entry fileEntry) (*harnesses.Harness, error) {
	name := entry.path[1]
	i := slices.IndexFunc(s.Harnesses, func(h harnesses.Harness) bool { return h.Name == name })
	if i >= 0 {
		return &s.Harnesses[i], nil
	}
	if slices.Contains(ReservedNames, name) || !watch.Pattern(`^\w[\w.-]*$`).Matches(name) {
		return nil, entry.fault(errors.New("a harness's name is letters, digits, dots and dashes, and none of tackup's commands"))
	}
	s.Harnesses = append(s.Harnesses, harnesses.Custom(name))
	return &s.Harnesses[len(s.Harnesses)-1], nil
}

func (s *Settings) setHarnessKey(h *harnesses.Harness, keys map[string]harnessKey, entry fileEntry) error {
	key, known := keys[strings.Join(entry.path[2:], ".")]
	if !known {
		return entry.fault(fmt.Errorf("unknown key; a harness has %s", strings.Join(slices.Sorted(maps.Keys(keys)), ", ")))
	}
	if err := entry.expect(key.kind); err != nil {
		return err
	}
	if err := key.set(h, entry.values); err != nil {
		return entry.fault(err)
	}
	if entry.kind == aList {
		s.harnessed = append(s.harnessed, Entry{Key: entry.key(), Value: showList(entry.values), Source: entry.place()})
	} else if entry.kind != table {
		s.harnessed = append(s.harnessed, Entry{Key: entry.key(), Value: entry.values[0], Source: entry.place()})
	}
	return nil
}
