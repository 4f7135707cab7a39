// Package preflight is all that comes before a harness: finding it, a private config, the user's
// setup commands, and the auth check. `tackup check` and a run share it.
package preflight

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"tackup/blocks"
	"tackup/harnesses"
	"tackup/internal/event"
	"tackup/internal/redact"
	"tackup/term"
	"tackup/term/proc"
	"tackup/watch"
)

// Options hold for a whole run.
type Options struct {
	Dir          string
	Unattended   bool
	Isolate      bool
	Setup        []string
	NoCheck      bool
	CheckTimeout time.Duration
	Releases     ReleaseCache
	StopGrace    time.Duration // for the services that Setup leaves running
}

// Hooks connect the steps to their owner. All but Masker are optional.
type Hooks struct {
	Masker  redact.Masker
	Block   func(event.Step, blocks.Block) // a block has begun or finished
	Output  func(string)                   // masked output of the block that runs
	Changed func()                         // there is something new to show
	Login   func(*proc.Process)            // a login wants the user's keys; nil when it has ended
}

// Request is what one attempt is to run.
type Request struct {
	Harness harnesses.Harness
	Call    harnesses.Call
	Env     harnesses.Env
	// LogIn runs the harness's login first. SkipCheck leaves out the check.
	LogIn, SkipCheck bool
	// Unset is a variable that the user took out of Env, which setup commands do not put back.
	Unset string
	// Key, if set, replaces the credential. It is written to no file.
	Key string
	// NewSession, if set, is the id to give a new session.
	NewSession string
}

// Result is a harness that is ready to start, or the reason why it is not.
type Result struct {
	Command    proc.Command
	Added      []string // the flags of ours in Command
	ReportPipe string   // where a plugin reports the harness's status, if one does
	Version    string
	Session    string // its id, if Command gives it one
	Credential harnesses.Credential
	Check      Verdict
	Fault      *event.Fault
}

// Steps takes a run's steps. A step that has passed is not taken again for a later attempt, but for the check.
// Blocks and Resize are safe to call at any time; the other methods, one at a time.
type Steps struct {
	options    Options
	hooks      Hooks
	group      *blocks.Group
	step       event.Step
	setupsDone int
	exported   exports
	private    map[string]*privateConfig // by CLI
	reporter   *privateConfig
	swept      chan struct{}
}

// New returns the steps of a run. It also begins to remove the private configs of runs that were killed.
func New(options Options, hooks Hooks) *Steps {
	s := &Steps{
		options:  options,
		hooks:    hooks,
		exported: exports{},
		private:  map[string]*privateConfig{},
		swept:    make(chan struct{}),
	}
	s.group = blocks.NewGroup(term.DefaultSize, blocks.Hooks{
		Mask:    hooks.Masker,
		Output:  hooks.Output,
		Changed: hooks.Changed,
		Update:  s.blockUpdated,
	})
	go func() {
		defer close(s.swept)
		removeAbandonedConfigs()
	}()
	return s
}

func (s *Steps) blockUpdated(block blocks.Block) {
	if s.hooks.Block != nil {
		s.hooks.Block(s.step, block)
	}
}

// Blocks returns the blocks so far.
func (s *Steps) Blocks() []blocks.Block { return s.group.Blocks() }

// Resize sets the size of the screens of blocks to come.
func (s *Steps) Resize(size term.Size) { s.group.Resize(size) }

// HasBlocks reports whether Prepare will show any block.
func (s *Steps) HasBlocks(request Request) bool {
	if s.options.Isolate || len(s.options.Setup) > 0 {
		return true
	}
	return !s.options.NoCheck && len(request.Harness.Adjusted(request.Call, s.setting(request.Env)).Check) > 0
}

func (s *Steps) setting(env harnesses.Env) harnesses.Setting {
	return harnesses.Setting{Env: env, Dir: s.options.Dir, Unattended: s.options.Unattended}
}

func (s *Steps) command(argv []string, env harnesses.Env) proc.Command {
	return proc.Command{Argv: argv, Env: env, Dir: s.options.Dir}
}

// Prepare takes the steps. If ctx is cancelled meanwhile, the result means nothing.
func (s *Steps) Prepare(ctx context.Context, request Request) Result {
	harness := request.Harness
	if _, err := s.command(harness.Command, request.Env).Path(); err != nil {
		return Result{Fault: notInstalled(harness)}
	}
	env, fault := s.isolate(request)
	if fault != nil {
		return Result{Fault: fault}
	}
	if request.LogIn {
		s.logIn(ctx, request, s.exported.over(env, []string{request.Unset}))
	}
	env, fault = s.runSetup(ctx, request, env)
	if fault != nil {
		return Result{Fault: fault}
	}
	s.rewritePrivateConfig(request, env)
	setting := s.setting(env) // after the setup, which may write the CLI's config, or upgrade it
	asker := prober{harness: harness, env: env, dir: s.options.Dir, timeout: s.options.CheckTimeout}
	if request.NewSession != "" && harness.Sessions.NameFlag != "" { // the help says whether the release has it
		asker.harness.Probe.Help = true
	}
	setting.Key = request.Key
	setting.NewSession = request.NewSession
	setting.Release = asker.release(ctx, s.options.Releases)
	call := harness.Adjusted(request.Call, setting)
	env = env.With(call.Env...)
	if request.SkipCheck || s.options.NoCheck {
		call.Check = nil
	}
	s.step = event.CheckStep
	auth := checker{group: s.group, dir: s.options.Dir, timeout: s.options.CheckTimeout}
	checked := auth.check(ctx, harness, call, env)
	loading, pipe := s.addReporter(harness, s.setting(env))
	return Result{
		Command:    s.command(call.Argv, env.With(loading...)),
		ReportPipe: pipe,
		Added:      call.Added,
		Session:    call.Session,
		Version:    setting.Release.Version,
		Credential: checked.credential,
		Check:      checked.verdict,
		Fault:      checked.fault,
	}
}

// ForgetRelease makes the next Prepare ask the CLI again what it can do.
func (s *Steps) ForgetRelease(request Request) {
	s.options.Releases.forget(s.command(request.Harness.Command, request.Env))
}

func notInstalled(harness harnesses.Harness) *event.Fault {
	const message = "Harness '%s' is not installed: '%s' was not found, or cannot be run."
	return &event.Fault{
		Class:    watch.Setup,
		Label:    "not installed",
		Pattern:  "not found",
		Message:  fmt.Sprintf(message, harness.Name, harness.Command[0]),
		Remedy:   harnesses.Remedy{Text: harness.InstallAdvice()},
		ExitCode: watch.ExitNotFound,
	}
}

// isolate returns the environment with the variables that select a private config, if one is wanted.
func (s *Steps) isolate(request Request) (harnesses.Env, *event.Fault) {
	harness := request.Harness
	if !s.options.Isolate {
		return request.Env, nil
	}
	config := s.private[harness.CLI()]
	if config != nil && config.harness == harness.Name {
		return request.Env.With(config.selectors...), nil
	}
	s.step = event.IsolateStep
	block := s.group.Do("Write a private config", func() (output string, err error) {
		if config != nil {
			err = config.write(harness, request.Call, s.setting(request.Env))
		} else {
			config, err = writePrivateConfig(harness, request.Call, s.setting(request.Env))
		}
		if err != nil {
			return "", err
		}
		s.private[harness.CLI()] = config
		return strings.Join(config.selectors, "\n") + "\nIt is deleted when the run ends.", nil
	})
	if block.Status == blocks.Passed {
		return s.isolate(request)
	}
	return nil, &event.Fault{
		Class:   watch.Setup,
		Step:    event.IsolateStep,
		Pattern: "isolate",
		Message: fmt.Sprintf("A private config for harness '%s' could not be written.", harness.Name),
		Remedy:  harnesses.Remedy{Text: "Fix the cause, or run without --isolate."},
		Output:  block.Output(),
	}
}

// logIn leaves it to the check that follows to say how it went.
func (s *Steps) logIn(ctx context.Context, request Request, env harnesses.Env) {
	call := request.Harness.Adjusted(request.Call, s.setting(env))
	command := s.command(slices.Concat(request.Harness.Login, call.LoginArgs), env)
	s.step = event.LoginStep
	s.group.Converse(ctx, strings.Join(command.Argv, " "), command, s.hooks.Login)
	s.hooks.Login(nil)
}

// ANTHROPIC_API_KEY, OPENAI_BASE_URL
const routingVariable watch.Pattern = `_(?:API_KEY|TOKEN|BASE_URL)$`

// rewritePrivateConfig follows setup commands that have exported a credential, which the config must then hold.
func (s *Steps) rewritePrivateConfig(request Request, env harnesses.Env) {
	config := s.private[request.Harness.CLI()]
	if config != nil && slices.ContainsFunc(slices.Collect(maps.Keys(s.exported)), routingVariable.Matches) {
		_ = config.write(request.Harness, request.Call, s.setting(env)) // the check will tell if the old one is no good
	}
}

// Close ends the services that the steps left running, and deletes the private configs.
// It reports whether there was such a config.
func (s *Steps) Close() (hadPrivateConfig bool, err error) {
	s.group.Close(s.options.StopGrace)
	<-s.swept
	if s.reporter != nil {
		err = s.reporter.remove()
		s.reporter = nil
	}
	for name, config := range s.private {
		hadPrivateConfig = true
		if removeErr := config.remove(); removeErr != nil {
			err = removeErr
		}
		delete(s.private, name)
	}
	return hadPrivateConfig, err
}
