package config

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"tackup/harnesses"
	"tackup/watch"
)

// ReservedNames are tackup's own commands, which no harness may be called.
var ReservedNames = []string{"check", "completion", "config", "demo", "help", "man", "matrix", "replay", "scan"}

// validName matches a harness's name, such as "my-agent.v2".
const validName watch.Pattern = `^\w[\w.-]*$`

// harnessKey is a key of a [harness.NAME] table.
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
		if len(values) == 0 {
			return nil
		}
		return noneEmpty(values[:1]) // only the program must not be empty
	}}
}

// words is a list of flags or subcommands, which adds to those that the harness has.
func words(target func(*harnesses.Syntax) *string) harnessKey {
	return harnessKey{kind: aList, set: func(h *harnesses.Harness, values []string) error {
		joined := strings.Join(values, " ")
		if len(strings.Fields(joined)) != len(values) {
			return errors.New("each item must be one flag or subcommand")
		}
		*target(&h.Syntax) += " " + joined
		return nil
	}}
}

func pattern(set func(*watch.Layout, watch.Pattern)) harnessKey {
	return rulePattern(func(r *watch.Rules, p watch.Pattern) { set(&r.Layout, p) })
}

func rulePattern(set func(*watch.Rules, watch.Pattern)) harnessKey {
	return harnessKey{kind: aString, set: func(h *harnesses.Harness, values []string) error {
		_, err := regexp.Compile(values[0])
		set(&h.Rules, watch.Pattern(values[0]))
		return errors.Join(noneEmpty(values), err)
	}}
}

// phrases is a list of texts that count as a failure of a class.
func phrases(class watch.Class) harnessKey {
	return harnessKey{kind: aList, set: func(h *harnesses.Harness, values []string) error {
		h.Rules.Custom = append(slices.Clip(h.Rules.Custom), watch.Message{Class: class, Phrases: values})
		return noneEmpty(values)
	}}
}

func harnessKeys() map[string]harnessKey {
	keys := map[string]harnessKey{
		"command":         {kind: aList, set: setCommand},
		"extends":         setting(aString, func(*harnesses.Harness, []string) {}),
		"args":            setting(aList, func(h *harnesses.Harness, v []string) { h.Args = slices.Concat(h.Args, v) }),
		"env":             setting(table, func(*harnesses.Harness, []string) {}),
		"unset":           {kind: aList, set: setUnset},
		"title":           setting(aString, func(h *harnesses.Harness, v []string) { h.Title = v[0] }),
		"install":         setting(aString, func(h *harnesses.Harness, v []string) { h.Install = v[0] }),
		"auth_check":      argv(func(h *harnesses.Harness) *[]string { return &h.AuthCheck }),
		"login":           argv(func(h *harnesses.Harness) *[]string { return &h.Login }),
		"exit_command":    {kind: aString, set: setExitCommand},
		"scan":            setting(aBoolean, func(h *harnesses.Harness, v []string) { h.Scan = v[0] == "true" }),
		"print_args":      words(func(s *harnesses.Syntax) *string { return &s.Print }),
		"pass_through":    words(func(s *harnesses.Syntax) *string { return &s.NoAgent }),
		"input_box":       pattern(func(l *watch.Layout, p watch.Pattern) { l.Input = p }),
		"placeholder":     pattern(func(l *watch.Layout, p watch.Pattern) { l.Placeholder = p }),
		"error_row":       pattern(setErrorRow),
		"error_color":     {kind: aString, set: setErrorColor},
		"provider_errors": setting(aBoolean, setProviderErrors),
		"title_busy":      rulePattern(func(r *watch.Rules, p watch.Pattern) { r.Title.Busy = p }),
		"title_asks":      rulePattern(func(r *watch.Rules, p watch.Pattern) { r.Title.Asks = p }),
		"title_idle":      rulePattern(func(r *watch.Rules, p watch.Pattern) { r.Title.Idle = p }),
		"json_args":       words(func(s *harnesses.Syntax) *string { return &s.JSON }),
		"events":          setting(table, func(*harnesses.Harness, []string) {}),
		"patterns":        setting(table, func(*harnesses.Harness, []string) {}),
	}
	for _, class := range watch.TextClasses() {
		keys["patterns."+string(class)] = phrases(class)
	}
	return keys
}

// setCommand also changes the auth check and the login, so that all three use the same program.
func setCommand(h *harnesses.Harness, command []string) error {
	if len(command) == 0 || command[0] == "" {
		return errors.New("must name a program")
	}
	if len(h.Command) == 1 {
		h.AuthCheck = replaceProgram(h.AuthCheck, h.Command[0], command)
		h.Login = replaceProgram(h.Login, h.Command[0], command)
	}
	h.Command = command
	return nil
}

// replaceProgram makes args, if they run the old program, run command instead. It leaves out the long
// flags that command gives the CLI, and keeps those of a launcher: npx --yes @anthropic-ai/claude-code.
func replaceProgram(args []string, old string, command []string) []string {
	if len(args) == 0 || args[0] != old {
		return args
	}
	namesCLI := func(word string) bool { return strings.Contains(word, old) }
	end := max(slices.IndexFunc(command, namesCLI), 0)
	for end < len(command) && !strings.HasPrefix(command[end], "--") {
		end++
	}
	return slices.Concat(command[:end], args[1:])
}

// setUnset also takes back what the harness that is extended has set.
func setUnset(h *harnesses.Harness, names []string) error {
	h.Unset = slices.Concat(h.Unset, names)
	for _, name := range names {
		h.Env = harnesses.Env(h.Env).Without(name)
	}
	return noneEmpty(names)
}

func setExitCommand(h *harnesses.Harness, values []string) error {
	h.ExitCommand = strings.TrimSpace(values[0])
	if strings.ContainsFunc(h.ExitCommand, func(r rune) bool { return r < ' ' }) {
		return errors.New("must be plain text: tackup presses Enter itself, and only when that is safe")
	}
	return nil
}

// otherRow matches a row that starts at the left edge or with a glyph, such as "Hello" or "  ● Hello".
const otherRow = `^\S|^ {1,3}[^\w\s] `

// setErrorRow makes patterns count only in the harness's own rows, which start with lead.
func setErrorRow(layout *watch.Layout, lead watch.Pattern) {
	if len(layout.Rows) == 0 {
		layout.Rows = []watch.RowRule{{Lead: otherRow, Voice: watch.Prose}}
	}
	ownRow := watch.RowRule{Lead: `^(?:` + lead + `)`, Voice: watch.Own}
	layout.Rows = slices.Concat([]watch.RowRule{ownRow}, layout.Rows)
}
