package preflight

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tackup/harnesses"
)

// requestFor asks for a Claude Code that is the given script.
func requestFor(t *testing.T, script string) Request {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "claude"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	claude := harnesses.Claude()
	return Request{Harness: claude, Call: claude.Parse(nil), Env: harnesses.Env{"PATH=" + folder + ":/usr/bin:/bin"}}
}

func newSteps(t *testing.T, options Options) *Steps {
	t.Helper()
	options.Dir = t.TempDir()
	steps := New(options, Hooks{})
	t.Cleanup(func() { _, _ = steps.Close() })
	return steps
}

func TestWhatACheckMeans(t *testing.T) {
	const sh = "#!/bin/sh\n"
	for script, want := range map[string]Verdict{
		sh + "echo Not logged in":                          Found,
		"echo a script with no first line":                 Found,
		sh + "echo Logged in; exit 2":                      NotFound,
		sh + "exit 1":                                      NotFound,
		sh + `[ "$1" = --version ] || { echo No; false; }`: NotFound,
		"#!/usr/bin/env no-such-node\n":                    CannotStart,
		"#!/no/such/node\n":                                CannotStart,
		sh + "kill -SEGV $$":                               CannotStart,
		sh + "echo Error: Cannot find module cli; exit 1":  CannotStart,
	} {
		result := newSteps(t, Options{CheckTimeout: DefaultTimeout}).Prepare(t.Context(), requestFor(t, script))
		if result.Check != want || (result.Fault == nil) != (want == Found) {
			t.Errorf("%q gave %s and %+v, want %s", script, result.Check, result.Fault, want)
		}
	}
}

func TestTheMessagesOfAFailedCheck(t *testing.T) {
	const want = "Harness 'claude' authentication check failed: login credentials are invalid or expired. " +
		"Verify that the authentication secret configured for this harness is correct."
	fault := newSteps(t, Options{CheckTimeout: DefaultTimeout}).Prepare(t.Context(), requestFor(t, "exit 1")).Fault
	if fault.Message != want || fault.Class.Policy().ErrorCode != "AUTHENTICATION_REQUIRED" {
		t.Errorf("%+v", fault)
	}
	fault = newSteps(t, Options{CheckTimeout: time.Millisecond}).Prepare(t.Context(), requestFor(t, "sleep 60")).Fault
	if !strings.Contains(fault.Message, "timed out after 1ms") {
		t.Errorf("%+v", fault)
	}
}

func TestSetupGoesOnFromTheCommandThatFailed(t *testing.T) {
	steps := newSteps(t, Options{NoCheck: true, Setup: []string{"echo once >> log", "[ -e tried ] || ! touch tried"}})
	request := requestFor(t, "")
	first := steps.Prepare(t.Context(), request)
	second := steps.Prepare(t.Context(), request)
	log, _ := os.ReadFile(filepath.Join(second.Command.Dir, "log"))
	if first.Fault == nil || second.Fault != nil || string(log) != "once\n" {
		t.Errorf("%+v, then %+v, with the log %q", first.Fault, second.Fault, log)
	}
}

func TestWhatSetupCommandsExportReachesLaterStepsAndTheHarness(t *testing.T) {
	steps := newSteps(t, Options{NoCheck: true, Setup: []string{
		`export A="one
two" FIXED=setup; LOCAL=1; unset GONE; cd /`,
		`trap 'echo bye' EXIT; [[ $A == one* ]] && export B=2; sleep 9 &`,
		`set -eux; export C=3; exit 0`,
		`export D=4; exec true`,
	}})
	request := requestFor(t, "")
	request.Harness.Env = []string{"FIXED=settings"}
	request.Env = request.Env.With("GONE=1", "FIXED=settings")
	result := steps.Prepare(t.Context(), request)
	got := harnesses.Env(result.Command.Env).Without("PATH").Map()
	want := map[string]string{"A": "one\ntwo", "B": "2", "C": "3", "FIXED": "settings"}
	if result.Fault != nil || !maps.Equal(got, want) {
		t.Errorf("%+v, with %q", result.Fault, got)
	}
}

func TestOnlyThePrivateConfigOfAKilledRunIsRemoved(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	start := func() (*Steps, string) {
		steps := newSteps(t, Options{NoCheck: true, Isolate: true})
		env := harnesses.Env(steps.Prepare(t.Context(), requestFor(t, "")).Command.Env)
		<-steps.swept
		return steps, env.Get("CLAUDE_CONFIG_DIR")
	}
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}
	living, livingConfig := start()
	killed, killedConfig := start()
	_ = killed.private["claude"].folder.Close() // as the system does for a process that dies
	start()
	if !exists(livingConfig) || exists(killedConfig) {
		t.Errorf("the living run's exists: %v; the killed one's: %v", exists(livingConfig), exists(killedConfig))
	}
	if _, err := living.Close(); err != nil || exists(livingConfig) {
		t.Errorf("it is left after Close: %v", err)
	}
}
