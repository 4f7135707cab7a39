package harnesses

import (
	"slices"
	"strings"

	"tackup/watch"
)

// What an agent is told when tackup gets its work going again.
const (
	ContinuePrompt  = "Continue."
	interruptedNote = "An earlier attempt at this task was interrupted, so part of the work may already be done. " +
		"Check the state of the working directory before you go on."
)

// 7c1e5b0a-3d2f-4a6b-8c9d-0e1f2a3b4c5d
const sessionID watch.Pattern = `^\w[\w.-]*$`

const maxSessionID = 128

// Sessions is how a CLI keeps its conversations. Each part is optional.
type Sessions struct {
	// Compose returns the arguments for a call of tackup's own making.
	Compose func(Intent) []string
	// Hint finds the groups "id" and "place" in the CLI's last words. The place is flags that a resumed session needs.
	Hint watch.Pattern
	// Missing matches the error for a session that does not exist.
	Missing watch.Pattern
	// MustFork matches the error for one that can go on only as a copy.
	MustFork watch.Pattern
	// NameFlag gives a new session its id. Unsaved lists the flags and subcommands with which none can be resumed.
	NameFlag, Unsaved string
	// FirstRunOnly lists the flags that a resumed session must not repeat.
	FirstRunOnly string
	// Moves lists the flags that move a session to another folder, which their value names.
	Moves string
	// LosesPrompt says that, resumed with a prompt, the interactive CLI sends it before the conversation has loaded.
	LosesPrompt bool
	// List are the arguments that let the user choose a session.
	List []string
	// OfProcess returns the session of a CLI that is running, if it can be told.
	OfProcess func(env Env, pid int) string
	// Files returns patterns for the files that grow as a session goes on. Its id may be unknown.
	Files func(env Env, id string) []string
}

// Intent is a call that tackup wants to make.
type Intent struct {
	Print   bool
	Session string // empty for a new one
	Prompt  string // may be empty
	Flags   []string
	Forks   bool // it goes on in a copy of the session
}

// promptWith returns the prompt after the flag for its mode.
func (i Intent) promptWith(printFlag, interactiveFlag string) []string {
	if i.Print {
		return flagWith(printFlag, asWord(i.Prompt))
	}
	return flagWith(interactiveFlag, asWord(i.Prompt))
}

// IsSessionID reports whether text is safe to pass as the id of a session.
func IsSessionID(text string) bool { return len(text) <= maxSessionID && sessionID.Matches(text) }

// HintIn returns the session that a CLI names in its last words, and any flags that resuming it needs.
func (h Harness) HintIn(lastWords string) (id string, place []string) {
	hint := h.Sessions.Hint
	return hint.Group(lastWords, "id"), strings.Fields(hint.Group(lastWords, "place"))
}

// CanResume reports whether the session of a call is kept, and in a folder that is known. place is from HintIn.
func (h Harness) CanResume(call Call, place []string) bool {
	isLost := call.has(h.Sessions.Moves) && len(call.values(h.Sessions.Moves)) == 0 && len(place) == 0
	return h.Sessions.Compose != nil && !call.has(h.Sessions.Unsaved) && !isLost
}

// Resumed returns the call that goes on with a session. It has the flags of the first call, and not its prompt.
func (h Harness) Resumed(first Call, intent Intent) Call {
	intent.Flags = slices.Concat(intent.Flags, h.flagsToKeep(first, len(intent.Flags) > 0))
	toType := ""
	if h.Sessions.LosesPrompt && !intent.Print {
		toType = intent.Prompt
		intent.Prompt = ""
	}
	call := h.parse(h.Sessions.Compose(intent))
	call.ToType = toType
	return call
}

// Listing returns the call in which the user chooses a session, if the CLI has one.
func (h Harness) Listing(first Call) (Call, bool) {
	return h.parse(slices.Concat(h.Sessions.List, h.flagsToKeep(first, false))), h.Sessions.List != nil
}

// Reopened returns the interactive call that opens a session again, or with no id its list of sessions.
// It returns false if the CLI has no way to.
func (h Harness) Reopened(session string) (Call, bool) {
	if !IsSessionID(session) || h.Sessions.Compose == nil {
		return h.Listing(h.Parse(nil))
	}
	return h.Resumed(h.Parse(nil), Intent{Session: session}), true
}

func (h Harness) flagsToKeep(first Call, hasPlace bool) []string {
	dropped := strings.Join([]string{h.Syntax.Resumes, h.Syntax.Prompts, h.Syntax.Print, h.Sessions.FirstRunOnly}, " ")
	var kept []string
	for _, flag := range first.flags {
		movesAgain := listed(h.Sessions.Moves, flag.name) && (hasPlace || len(flag.values) == 0)
		if !listed(dropped, flag.name) && !movesAgain {
			kept = append(kept, flag.words...)
		}
	}
	return kept
}

// Afresh returns the call for a new session. It lacks the id of the first, which the CLI would refuse.
func (h Harness) Afresh(first Call) Call {
	call := h.parse(first.without(func(flag option) bool { return flag.name == h.Sessions.NameFlag }))
	call.Kind = first.Kind
	call.InputLead = first.InputLead
	return call
}

// Inherited returns the user's call as this harness makes it, in place of another of the same CLI.
// The harness's own arguments beat the user's.
func (h Harness) Inherited(first Call) Call {
	users := h.parse(first.given)
	own := h.parse(h.Args)
	args := users.without(func(flag option) bool { return h.Syntax.clashes(flag, own.flags) })
	return h.Parse(args)
}

// TakingOver returns the call with which this harness takes over from another CLI. It gets only the
// prompt and a note. hasInput says that more of the prompt is on standard input.
func (h Harness) TakingOver(first Call, inPrint, hasInput bool) Call {
	intent := Intent{Print: inPrint}
	if first.HasPrompt || hasInput {
		intent.Prompt = strings.TrimSpace(first.prompt + "\n\n" + interruptedNote)
	}
	if h.PromptHidesInput && hasInput && inPrint {
		call := h.Parse(nil)
		call.Kind = Print
		call.InputLead = intent.Prompt + "\n\n"
		return call
	}
	if h.Sessions.Compose != nil {
		return h.Parse(h.Sessions.Compose(intent))
	}
	var args []string
	if printArgs := strings.Fields(h.Syntax.Print); inPrint && len(printArgs) > 0 {
		args = printArgs[:1]
	}
	return h.Parse(append(args, nonEmpty(asWord(intent.Prompt))...))
}

// nameSession gives a new session the id that the setting holds, if the release lets it.
func (h Harness) nameSession(call *Call, setting Setting) {
	flag := h.Sessions.NameFlag
	given := call.values(flag)
	switch {
	case len(given) > 0:
		call.Session = given[len(given)-1]
	case setting.NewSession != "" && setting.Release.hasFlag(flag) && !call.Resumes && h.CanResume(*call, nil):
		call.Session = setting.NewSession
		call.prepend(flag, call.Session)
	}
}

// asWord keeps a prompt from being read as a flag.
func asWord(prompt string) string {
	if strings.HasPrefix(prompt, "-") {
		return " " + prompt
	}
	return prompt
}

func nonEmpty(words ...string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// flagWith returns a flag and its value, or nothing if there is no value.
func flagWith(flag, value string) []string {
	if value == "" {
		return nil
	}
	return []string{flag, value}
}
