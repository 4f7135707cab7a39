package preflight

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"tackup/blocks"
	"tackup/harnesses"
	"tackup/internal/event"
	"tackup/internal/plain"
	"tackup/term/proc"
	"tackup/watch"
)

// setupScript runs its argument, and then writes its variables to a descriptor, ending with an empty
// one. It does that in a trap too, in case the argument calls exit.
const setupScript = `tackup_tell() { { /usr/bin/env -0; printf '\0'; } >/dev/fd/%d; } 2>/dev/null
trap tackup_tell EXIT
tackup_setup=$1
shift
eval "$tackup_setup"
{ tackup_status=$?; tackup_tell; } 2>/dev/null
exit "$tackup_status"`

// endOfShell follows all that a shell has written. EOF would not do, since a service may hold the pipe.
const endOfShell = "tackup: end"

// ownToShell are the variables that a shell sets for itself.
var ownToShell = []string{"_", "SHLVL", "PWD", "OLDPWD"}

// exports are the changes that setup commands have made to the environment. Nil unsets a variable.
type exports map[string]*string

// over returns env with the changes, apart from those to the variables that are fixed.
func (e exports) over(env harnesses.Env, fixed []string) harnesses.Env {
	for _, name := range slices.Sorted(maps.Keys(e)) {
		value := e[name]
		switch {
		case slices.Contains(fixed, name):
		case value == nil:
			env = env.Without(name)
		default:
			env = env.With(name + "=" + *value)
		}
	}
	return env
}

func (e exports) add(before, after harnesses.Env) {
	old := before.Map()
	now := after.Map()
	for name, value := range now {
		earlier, was := old[name]
		if (!was || earlier != value) && !slices.Contains(ownToShell, name) {
			e[name] = &value
		}
	}
	for name := range old {
		_, is := now[name]
		if !is && harnesses.IsVariableName(name) && !slices.Contains(ownToShell, name) {
			e[name] = nil
		}
	}
}

// runSetup goes on from the command that failed last time. It returns the environment with what they exported.
func (s *Steps) runSetup(ctx context.Context, request Request, env harnesses.Env) (harnesses.Env, *event.Fault) {
	s.step = event.SetupStep
	for _, script := range s.options.Setup[s.setupsDone:] {
		before := s.exported.over(env, nil)
		block, after := s.runInShell(ctx, script, before)
		if block.Status != blocks.Passed {
			return nil, setupFault(block)
		}
		if len(after) > 0 {
			s.exported.add(before, after)
			s.hooks.Masker.LearnEnv(s.exported.over(nil, nil))
		}
		s.setupsDone++
	}
	fixed := slices.Concat(request.Harness.Unset, slices.Collect(maps.Keys(harnesses.Env(request.Harness.Env).Map())))
	return s.exported.over(env, append(fixed, request.Unset)), nil
}

// runInShell also returns the variables that the shell had at its end, unless it replaced itself.
func (s *Steps) runInShell(ctx context.Context, script string, env harnesses.Env) (blocks.Block, harnesses.Env) {
	title := plain.OneLine(plain.Text(script))
	reader, writer, err := os.Pipe()
	if err != nil {
		return s.group.Do(title, func() (string, error) { return "", err }), nil
	}
	defer reader.Close()
	defer writer.Close()
	descriptor := int(writer.Fd())
	shell := shellIn(env)
	command := s.command([]string{shell, "-c", fmt.Sprintf(setupScript, descriptor), shell, script}, env)
	command.Replaced = map[int]*os.File{descriptor: writer}
	told := make(chan harnesses.Env)
	go func() { told <- readVariables(reader) }()
	block := s.group.Run(ctx, title, command, 0)
	_, _ = io.WriteString(writer, endOfShell+"\x00") // the reader takes all until this
	return block, <-told
}

func shellIn(env harnesses.Env) string {
	if bash, err := (proc.Command{Argv: []string{"bash"}, Env: env}).Path(); err == nil {
		return bash
	}
	return "/bin/sh"
}

// readVariables returns the last whole list.
func readVariables(pipe io.Reader) harnesses.Env {
	var whole, partial harnesses.Env
	entries := bufio.NewReader(pipe)
	for {
		entry, err := entries.ReadString(0)
		entry = strings.TrimSuffix(entry, "\x00")
		switch {
		case err != nil, strings.HasSuffix(entry, endOfShell):
			return whole
		case entry == "":
			whole = partial
			partial = nil
		default:
			partial = append(partial, entry)
		}
	}
}

func setupFault(block blocks.Block) *event.Fault {
	title := plain.Cut(block.Title, plain.MaxExcerpt)
	return &event.Fault{
		Class:   watch.Setup,
		Step:    event.SetupStep,
		Pattern: fmt.Sprint("exit ", block.ExitCode),
		Message: fmt.Sprintf("Setup command '%s' failed with exit code %d.", title, block.ExitCode),
		Remedy:  harnesses.Remedy{Text: "Fix the command, then run it again."},
		Output:  block.Output(),
	}
}
