package watch

// Rules are what is particular to one harness, as data.
type Rules struct {
	// Custom messages come from the user's settings, and beat the rest. They count
	// anywhere in the harness's own text, or on any row if there are no Layout rows.
	Custom []Message
	// Messages are tried in order, before those that any API may send.
	Messages []Message
	Layout   Layout
	Title    Title
	Stream   Stream
	// KeysAreFinal says that it does not renew an API key by itself, so retrying one that is refused cannot help.
	KeysAreFinal bool
	// Exits are exit codes with a meaning of their own. They are never read as signals.
	// Below 128 the code decides, unless a line starts as a known message does.
	Exits map[int]Class

	known knownRows // set in a watcher's own copy
}

// Message gives a class to text that holds one of its phrases, in any letter case and however wrapped.
type Message struct {
	Class   Class
	Phrases []string
	// Like, if set, must match the text in lower case too.
	Like Pattern
	// Generic marks words that say no more than an HTTP status, or that wrap another error.
	// Any other message beats them.
	Generic bool
}

// Title describes the title that a harness gives its window. With no Idle pattern, any other title is idle.
type Title struct{ Busy, Asks, Idle Pattern }

// Voice says who is speaking in an entry on the screen.
type Voice string

// Only the last three can be a failure.
const (
	Prompt     Voice = "the user's prompt"
	Prose      Voice = "the model's prose"
	ToolCall   Voice = "a tool call"
	ToolOutput Voice = "tool output"
	Notice     Voice = "a notice"
	Command    Voice = "a command of the user's, or its output"
	Busy       Voice = "a spinner or a retry"
	TurnEnd    Voice = "the end of a turn"
	GoodEnd    Voice = "the end of a good turn"

	// Error is a final error, whatever its words.
	Error Voice = "the harness's error row"
	// Own is an error if it starts as a known message does.
	Own Voice = "the harness's own row"
	// Doubtful is as Own, but could be a quotation, so any TurnEnd after it clears it.
	Doubtful Voice = "a row like the harness's own"
)

// RowRule recognises the first row of an entry. Rows that no rule claims continue the entry above.
type RowRule struct {
	Lead  Pattern // the glyph and indent, which are not part of the text
	Says  Pattern // if set, the rest of the row must match
	Under Voice   // if set, the entry above must have this voice
	Voice Voice
}

// Layout describes a harness's screen.
type Layout struct {
	Rows []RowRule // the first that fits applies
	// OwnColors, if set, are the only colours of an Own row's glyph. With any other, the row is tool output.
	OwnColors []Color

	Scrollbar Pattern // a row that ends in one, with its text as the group kept

	// These apply to an entry's text.
	Opener      Pattern // starts an error that no message knows
	AnyKnown    bool    // an Own row is an error if it holds a known message anywhere
	Aside       Pattern // looks like an error, but the session goes on
	Interrupted Pattern // the user ended the turn, or what came before was a subagent's
	ProseError  Pattern // the shape of a known error that some versions draw as prose; without colours it is Doubtful
	PlainError  Pattern // such an error that counts even so, if its message is known
	Retry       Pattern // with the groups cause, attempt and max

	Input           Pattern // leads the input box
	Border          Pattern // a rule or a box's edge
	Framed          bool    // the input box lies between two borders
	Unmarked        bool    // and has no mark, so it needs the lower border too
	BoxEnd          Pattern // closes a box that has no upper border, and whose last row is a label
	Placeholder     Pattern // what an empty box shows, for terminals without faint text
	AfterFailure    Pattern // a Placeholder that shows only after a failed turn, whatever its error said
	Stash           Pattern // beside a box that only looks empty, as while a draft is put away
	Working         Pattern // below the box while a turn runs
	WorkingIsSteady bool    // it shows for the whole turn, so it can stand in for a title
	Background      Pattern // below the box while background work runs
	Continues       Pattern // the harness will carry on by itself
	Choice          Pattern // a row that only a dialog has
	Dialogs         []Dialog
}

// Dialog is a dialog that itself means failure.
type Dialog struct {
	Says  Pattern
	Class Class
}

// Stream describes a harness's output in print mode.
type Stream struct {
	Events         []EventRule
	Subagent       string  // the path of a field that is set in a subagent's events
	Session        string  // the path of the session's id
	SessionLine    Pattern // a line at the start of plain output, with the group id
	EventsOnStderr bool
	Codes          map[string]Class // for error codes whose text says nothing known

	Retry Pattern // a line or an event's text, with the groups cause, attempt and max
	Noise Pattern // a plain line that says nothing
	Vague Pattern // a final error that leaves its reason to what came before

	// A harness that mixes its transcript with its errors needs these three.
	ErrorLead Pattern // leads its error lines
	Section   Pattern // a line that starts a part of the transcript
	Quoting   Pattern // the Sections of tool output and prose
}

// Meaning is what a JSON event tells.
type Meaning uint8

// Only Succeeded, Failed and Settled are final.
const (
	Neutral Meaning = iota
	TurnBegan
	Progress // prose, a tool call or its result: never read for errors
	Retried
	Warned // explains a failed exit if nothing else follows
	Ended  // a result that does not say how it went
	Succeeded
	Failed
	Settled     // Failed after Warned, and otherwise Succeeded
	Paused      // a step has ended, and the run may end with it
	TaskStarted // a subagent or a background task
	TaskEnded
	TasksListed
)

// EventRule gives a meaning to JSON events. The strings besides Type are paths into the event.
type EventRule struct {
	Type  string
	Where string // if set, this field must match Is
	Is    Pattern
	Means Meaning
	// These mark Progress that only echoes the prompt, and Progress that is a tool being denied.
	IsInput, IsDenial bool

	Text            []string // the first that is set is the message
	Says            string   // the message, for an event that holds none
	Code            []string // and the first of these, its error code
	Status, Denials string
	Attempt, Max    string
	Turns           string // how many turns the run took
	ResetsAt        string // in seconds since 1970
	// These are the ids of tools, one or a list.
	ToolsBegun, ToolsEnded string
	Task                   string // a task's id, or the length of a list of them
}
