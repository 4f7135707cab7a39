package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tackup/harnesses"
	"tackup/watch"
)

// definer applies the file's [harness.NAME] tables, each after the one that it extends.
type definer struct {
	settings *Settings
	keys     map[string]harnessKey
	tables   map[string][]fileEntry // those that are yet to be applied
	chain    []string               // the names that wait for the one at hand
}

func (s *Settings) defineHarnesses(entries []fileEntry) error {
	d := definer{settings: s, keys: harnessKeys(), tables: map[string][]fileEntry{}}
	var names []string
	for _, entry := range entries {
		if len(entry.path) < 3 { // [harness] or [harness.NAME]
			if err := entry.expect(table); err != nil {
				return err
			}
		}
		if len(entry.path) > 1 {
			names = append(names, entry.path[1])
			d.tables[entry.path[1]] = append(d.tables[entry.path[1]], entry)
		}
	}
	for _, name := range names {
		if err := d.define(name); err != nil {
			return err
		}
	}
	return nil
}

func (d *definer) define(name string) error {
	entries := d.tables[name]
	if entries == nil {
		return nil
	}
	h, err := d.start(name, entries)
	if err != nil {
		return err
	}
	delete(d.tables, name)
	for _, entry := range entries {
		if err := d.set(h, entry); err != nil {
			return err
		}
	}
	eventRules, err := eventRulesIn(entries)
	if err != nil {
		return err
	}
	h.Rules.Stream.Events = slices.Concat(eventRules, h.Rules.Stream.Events)
	if len(h.Command) == 0 {
		return entries[0].wrap(errors.New(`a new harness needs a command, such as command = ["my-agent"], or extends`))
	}
	for _, entry := range entries {
		if lacking := lackingFor(entry.path[2:], *h); lacking != "" {
			return entry.wrap(errors.New("needs " + lacking))
		}
	}
	return nil
}

// start returns the harness as it is before its table is applied.
func (d *definer) start(name string, entries []fileEntry) (*harnesses.Harness, error) {
	s := d.settings
	extends := slices.IndexFunc(entries, func(e fileEntry) bool { return len(e.path) == 3 && e.path[2] == "extends" })
	builtin := slices.IndexFunc(s.Harnesses, func(h harnesses.Harness) bool { return h.Name == name })
	switch {
	case builtin >= 0 && extends >= 0:
		return nil, entries[extends].wrap(errors.New("a built-in harness cannot extend another: use a new name"))
	case builtin >= 0:
		return &s.Harnesses[builtin], nil
	case slices.Contains(ReservedNames, name), !validName.Matches(name):
		err := errors.New("a harness's name is letters, digits, dots and dashes, and none of tackup's commands")
		return nil, entries[0].wrap(err)
	}
	h := harnesses.Custom(name)
	if extends >= 0 {
		base, err := d.base(name, entries[extends])
		if err != nil {
			return nil, err
		}
		h = base.Extended(name)
	}
	s.Harnesses = append(s.Harnesses, h)
	return &s.Harnesses[len(s.Harnesses)-1], nil
}

func (d *definer) base(name string, extends fileEntry) (harnesses.Harness, error) {
	if err := extends.expect(aString); err != nil {
		return harnesses.Harness{}, err
	}
	baseName := strings.ToLower(extends.values[0])
	d.chain = append(d.chain, name)
	defer func() { d.chain = d.chain[:len(d.chain)-1] }()
	if slices.Contains(d.chain, baseName) {
		circle := strings.Join(append(slices.Clone(d.chain), baseName), " extends ")
		return harnesses.Harness{}, extends.wrap(fmt.Errorf("this is circular: %s", circle))
	}
	if err := d.define(baseName); err != nil {
		return harnesses.Harness{}, err
	}
	base, err := d.settings.Harness(baseName)
	if err != nil {
		return harnesses.Harness{}, extends.wrap(err)
	}
	return base, nil
}

func (d *definer) set(h *harnesses.Harness, entry fileEntry) error {
	switch {
	case len(entry.path) == 2:
		return nil
	case entry.isOfEventRule():
		if entry.kind == aString {
			d.list(entry, entry.show())
		}
		return nil
	case entry.isVariable():
		return d.setVariable(h, entry)
	}
	key, known := d.keys[strings.Join(entry.path[2:], ".")]
	if !known {
		names := slices.Sorted(maps.Keys(d.keys))
		return entry.wrap(fmt.Errorf("unknown key; a harness has %s", strings.Join(names, ", ")))
	}
	if err := entry.expect(key.kind); err != nil {
		return err
	}
	if err := key.set(h, entry.values); err != nil {
		return entry.wrap(err)
	}
	if entry.kind != table {
		d.list(entry, entry.show())
	}
	return nil
}

// $SPARE_KEY
const onlyVariable watch.Pattern = `^\$\{?\w+\}?$`

func (d *definer) setVariable(h *harnesses.Harness, entry fileEntry) error {
	name := entry.path[3]
	if err := entry.expect(aString); err != nil {
		return err
	}
	if !harnesses.IsVariableName(name) {
		return entry.wrap(errors.New("a variable's name is letters, digits and underscores"))
	}
	h.Env = harnesses.Env(h.Env).With(name + "=" + entry.values[0])
	shown := entry.values[0]
	if !onlyVariable.Matches(shown) {
		shown = "[secret]"
	}
	d.list(entry, shown)
	return nil
}

func (d *definer) list(entry fileEntry, value string) {
	listed := Entry{Key: entry.key(), Value: value, Source: entry.place()}
	d.settings.harnessEntries = append(d.settings.harnessEntries, listed)
}
