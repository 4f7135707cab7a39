// Package harnesses holds what is particular to each agent CLI, one file each:
// its commands, how its arguments are read, its credentials and its rules.
// Built-in harnesses and those from the settings are the same type.
package harnesses

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tackup/watch"
)

// Harness defines an agent CLI. Only Name and Command are required.
type Harness struct {
	Name    string
	Title   string
	Command []string
	Install string // how to get it
	// Extends is the harness that this one began as a copy of, at the root of any chain.
	Extends string
	// Args are added to each call. Env entries may use $NAME, and Unset names variables to leave out.
	Args, Env, Unset []string
	// Probe says what to ask of each new release. Only a CLI that is known to answer may be asked.
	Probe Probe

	AuthCheck []string // passes on exit code 0
	// BrokenSetup matches the output of a check that failed for a reason other than the login.
	BrokenSetup watch.Pattern
	Login       []string
	ExitCommand string // typed into an empty input box, it ends the session

	// States says that it reports its status (OSC 7501). Scan turns its screen rules on while it runs.
	States, Scan bool
	// KeepsRunning says that, attended, it is never stopped after a failure.
	KeepsRunning bool
	Rules        watch.Rules
	Syntax       Syntax
	Sessions     Sessions
	// Unknown marks a bare command, of whose output only the user's patterns are read.
	Unknown bool

	// PrintsUnasked reports whether the CLI goes into print mode by itself, with these streams.
	PrintsUnasked func(Call, Streams, Env) bool
	// RefusesInput reports whether an interactive call needs a terminal as its standard input.
	RefusesInput func(Call) bool
	// PromptHidesInput says that with a prompt among its arguments it does not read its standard input.
	// Without one, it takes that input as the prompt of print mode.
	PromptHidesInput bool
	// Adjust fits a call to what the CLI needs.
	Adjust func(*Call, Setting)
	// Credential names the credential that a call will use. checked is the check's output, if any.
	Credential func(call Call, env Env, checked string) Credential
	// Isolate writes a private config into folder, and returns the variables that select it.
	Isolate func(folder string, call Call, setting Setting) (Env, error)
	// Reporter writes a plugin into folder that reports the CLI's status to a named pipe.
	// It returns the variables that load it.
	Reporter func(folder, pipe string, setting Setting) (Env, error)
	// Billing is where credit is added.
	Billing string
}

// CLI tells which harnesses share their conversations.
func (h Harness) CLI() string { return cmp.Or(h.Extends, h.Name) }

// Extended returns a copy of the harness under a new name.
func (h Harness) Extended(name string) Harness {
	h.Extends = h.CLI()
	h.Title = name + " (" + h.Title + ")"
	h.Name = name
	return h
}

// Environment returns the user's environment as the harness is to have it, and the values that were put in.
func (h Harness) Environment(user Env) (env Env, expanded []string, err error) {
	env = user
	for _, name := range h.Unset {
		env = env.Without(name)
	}
	for _, entry := range h.Env {
		name, template, _ := strings.Cut(entry, "=")
		value := os.Expand(template, func(variable string) string {
			if variable == "$" {
				return variable
			}
			if user.Get(variable) == "" {
				err = fmt.Errorf("harness %s: env.%s needs $%s, which is not set", h.Name, name, variable)
			}
			expanded = append(expanded, user.Get(variable))
			return user.Get(variable)
		})
		env = env.With(name + "=" + value)
	}
	return env, expanded, err
}

// Probe is what a CLI is asked about itself.
type Probe struct{ Version, Help bool }

// Setting is where and how a harness is about to run.
type Setting struct {
	Env        Env
	Dir        string
	Unattended bool
	Release    Release
	// NewSession, if set, is the id to give a new session. Key, if set, replaces the credential.
	NewSession, Key string
}

// Streams says which of a harness's standard streams are terminals.
type Streams struct{ InIsTerminal, OutIsTerminal bool }

// builtin holds the constructor of each built-in harness. Its file adds it.
var builtin []func() Harness

// Builtin returns the harnesses that need no settings, in the order of their files' names.
func Builtin() []Harness {
	all := make([]Harness, len(builtin))
	for i, construct := range builtin {
		all[i] = construct()
	}
	return all
}

// Bare returns a harness for any interactive command.
func Bare(argv []string) Harness {
	name := filepath.Base(argv[0])
	return Harness{Name: name, Title: name, Command: argv, Unknown: true}
}

// Custom returns the start of a harness that the settings define.
func Custom(name string) Harness {
	layout := watch.Layout{
		Input:  `^(?:│ )?[>❯›](?: |$)`, // │ > draft
		Border: `^[─╭╰]──`,             // ╭──────╮
		Choice: numberedChoice,
	}
	return Harness{Name: name, Title: name, Scan: true, Rules: watch.Rules{Layout: layout}}
}

// numberedChoice is the selected row of a menu, as agent CLIs draw it: "❯ 1. Yes".
const numberedChoice watch.Pattern = `^[\s│]*[❯›●>] +\d+\. `

// typeYourMessage is the placeholder of Gemini CLI and its forks: "Type your message or @path/to/file".
const typeYourMessage watch.Pattern = `^Type your message(?: or (?:@\S*|.*\(Esc to exit\)))?$`

// inShellMode is beside a box that would run what is typed as a command: "esc exit shell mode".
const inShellMode watch.Pattern = `(?i)\bshell mode\b`
