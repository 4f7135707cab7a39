package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
)

const (
	shortestGap = 10 * time.Millisecond
	maxDuration = 365 * 24 * time.Hour
	maxRetries  = 1000
)

// kind is a TOML type, in the words of an error message.
type kind string

const (
	aString  kind = "a string in quotes"
	aBoolean kind = "true or false"
	aNumber  kind = "a whole number"
	aList    kind = "a list of strings"
	table    kind = "a table"
)

// rank orders the sources of a setting. A higher one overrides a lower one.
type rank uint8

const (
	fromFile rank = iota + 1
	fromEnvironment
	fromFlag
)

type source struct {
	rank rank
	name string
}

// field is one setting.
type field struct {
	key             string
	kind            kind
	flagName, usage string
	source          source
	show            func() string
	// parse checks texts, and returns a function that stores them. adding is set when a flag repeats.
	parse func(texts []string) (store func(adding bool), err error)
}

func (f *field) flag(name, usage string) *field {
	f.flagName = name
	f.usage = usage
	return f
}

func (f *field) variable() string {
	return "TACKUP_" + strings.ToUpper(strings.ReplaceAll(f.key, ".", "_"))
}

// set refuses a bad value even if a higher source overrides it.
func (f *field) set(texts []string, from source) error {
	store, err := f.parse(texts)
	if err != nil {
		return err
	}
	if from.rank >= f.source.rank {
		adding := from.rank == f.source.rank
		store(adding)
		f.source = from
	}
	return nil
}

func single[T comparable](key string, kind kind, target *T, parse func(string) (T, error)) *field {
	return &field{
		key:  key,
		kind: kind,
		show: func() string { return fmt.Sprint(*target) },
		parse: func(texts []string) (func(bool), error) {
			value, err := parse(texts[0])
			return func(bool) { *target = value }, err
		},
	}
}

func list(key string, target *[]string) *field {
	return &field{
		key:  key,
		kind: aList,
		show: func() string { return showList(*target) },
		parse: func(texts []string) (func(bool), error) {
			store := func(adding bool) {
				if !adding {
					*target = nil
				}
				*target = append(*target, texts...)
			}
			return store, noneEmpty(texts)
		},
	}
}

func showList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = strconv.Quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func noneEmpty(texts []string) error {
	for _, text := range texts {
		if strings.TrimSpace(text) == "" {
			return errors.New("must not be empty")
		}
	}
	return nil
}

func text(key string, target *string) *field {
	return single(key, aString, target, func(value string) (string, error) { return value, nil })
}

func toggle(key string, target *bool) *field {
	return single(key, aBoolean, target, func(value string) (bool, error) {
		on, err := strconv.ParseBool(strings.ToLower(value))
		if err != nil {
			return false, fmt.Errorf("%q is neither true nor false", value)
		}
		return on, nil
	})
}

func oneOf(key string, target *string, choices ...string) *field {
	return single(key, aString, target, func(value string) (string, error) {
		value = strings.ToLower(value)
		if !slices.Contains(choices, value) {
			return "", fmt.Errorf("must be %s, not %q", strings.Join(choices, " or "), value)
		}
		return value, nil
	})
}

func count(key string, target *int) *field {
	return single(key, aNumber, target, func(value string) (int, error) {
		n, err := strconv.Atoi(strings.ReplaceAll(value, "_", ""))
		if err != nil || n < 0 || n > maxRetries {
			return 0, fmt.Errorf("must be a whole number from 0 to %d, not %q", maxRetries, value)
		}
		return n, nil
	})
}

func duration(key string, target *time.Duration, least time.Duration) *field {
	return single(key, aString, target, func(value string) (time.Duration, error) {
		d, err := time.ParseDuration(strings.ToLower(strings.TrimSpace(value)))
		if err != nil {
			return 0, fmt.Errorf("%q is not a duration such as 30s or 5m", value)
		}
		if d < least || d > maxDuration {
			return 0, fmt.Errorf("must be from %s to a year, not %q", least, value)
		}
		return d, nil
	})
}

// BindFlags adds the named run flags to a flag set, or all of them if none is named.
func (s *Settings) BindFlags(flags *pflag.FlagSet, names ...string) {
	for _, f := range s.fields {
		wanted := len(names) == 0 || slices.Contains(names, f.flagName)
		if f.flagName == "" || !wanted {
			continue
		}
		flag := flags.VarPF(flagValue{f}, f.flagName, "", f.usage)
		if f.kind == aBoolean {
			flag.NoOptDefVal = "true"
		}
		if slices.Contains([]string{"[]", "false", "0s"}, flag.DefValue) {
			flag.DefValue = "" // not worth showing
		}
	}
}

type flagValue struct{ *field }

func (v flagValue) String() string { return v.show() }

func (v flagValue) Set(text string) error {
	return v.set([]string{text}, source{rank: fromFlag, name: "--" + v.flagName})
}

func (v flagValue) Type() string {
	if v.kind == aBoolean {
		return "bool"
	}
	return "string"
}
