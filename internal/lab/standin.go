package lab

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tackup/harnesses"
)

// StandInName is the harness built into tackup. It is this same program, run under that name.
const StandInName = "stand-in"

const (
	roleVariable = "TACKUP_STAND_IN"
	// These files are in the throwaway home.
	loginFile     = "logged-in"
	answeredFile  = "answered"
	continuedFile = "continued"

	resumeFlag     = "--resume"
	pretendSession = "pretend-session"
)

// StandIn returns the stand-in's definition. It draws as Claude Code does, so it uses the same rules.
func StandIn() harnesses.Harness {
	return harnesses.Harness{
		Name:        StandInName,
		Title:       "Stand-in",
		Command:     []string{StandInName},
		AuthCheck:   []string{StandInName, "auth", "status"},
		Login:       []string{StandInName, "auth", "login"},
		ExitCommand: "/exit",
		States:      true,
		Scan:        true,
		Rules:       harnesses.Claude().Rules,
		Syntax:      harnesses.Syntax{Values: resumeFlag, Resumes: resumeFlag},
		Sessions: harnesses.Sessions{
			Compose: func(intent harnesses.Intent) []string {
				return []string{resumeFlag, intent.Session, intent.Prompt}
			},
			OfProcess: func(harnesses.Env, int) string { return pretendSession },
		},
		Credential: func(harnesses.Call, harnesses.Env, string) harnesses.Credential {
			return harnesses.Credential{Source: "pretend login"}
		},
	}
}

// role is what the stand-in is to play.
type role struct {
	Scenario   Scenario
	Beat, Late time.Duration
	Spin       time.Duration // how long a silent retry lasts: past the scanner's first confirmation
}

func standInEnv(plan Plan) harnesses.Env {
	scanner := plan.Pace.Scanner
	encoded := toJSON(role{
		Scenario: plan.Scenario,
		Beat:     plan.Pace.Beat,
		Late:     plan.Pace.late(),
		Spin:     scanner.FastPoll + scanner.StallPoll + 3*plan.Pace.Beat,
	})
	return harnesses.Env{roleVariable + "=" + encoded}
}

func linkStandIn(folder string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	return os.Symlink(self, filepath.Join(folder, StandInName))
}

// StandInIfAsked never returns in a process that was started as the stand-in.
// A program that runs trials must call it first in main.
func StandInIfAsked() {
	if os.Args[0] != StandInName {
		return
	}
	var r role
	if err := json.Unmarshal([]byte(os.Getenv(roleVariable)), &r); err != nil {
		return
	}
	if err := r.play(r.Scenario, strings.Join(os.Args[1:], " ")); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func inHome(name string) string { return filepath.Join(os.Getenv("HOME"), name) }

func (r role) play(scenario Scenario, arguments string) error {
	if exists(inHome(loginFile)) { // the pretend login fixes everything
		scenario = Scenario{Script: []Reply{fine}, Silent: scenario.Silent}
	}
	switch arguments {
	case "auth status":
		return r.authStatus(scenario)
	case "auth login":
		fmt.Print("This login is pretend: it uses no account and opens no browser.\nPress Enter to log in. ")
		if _, err := bufio.NewReader(os.Stdin).ReadString('\n'); err != nil {
			return err
		}
		return os.WriteFile(inHome(loginFile), nil, 0o600)
	}
	session := &actor{role: r, scenario: scenario, script: &script{replies: scenario.Script}}
	firstPrompt, resumes := strings.CutPrefix(arguments, resumeFlag+" "+pretendSession+" ")
	if resumes {
		session.script.resume()
	}
	return session.run(firstPrompt)
}

func (r role) authStatus(scenario Scenario) error {
	time.Sleep(r.Beat)
	if scenario.CheckHangs {
		fmt.Println("Asking the keychain…")
		time.Sleep(time.Hour)
	}
	if scenario.LoggedOut {
		return fmt.Errorf("no credential found: run `%s auth login`", StandInName)
	}
	fmt.Println("Logged in, with a pretend account.")
	return nil
}
