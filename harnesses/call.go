package harnesses

import (
	"slices"
	"strings"
)

// Syntax is as much of a CLI's command line as tackup needs to read. Each field
// lists flags and subcommands, separated by spaces.
type Syntax struct {
	Values   string // flags that take one value
	Optional string // flags that take one unless a flag follows
	Lists    string // flags that take values until the next flag

	NoAgent string // calls that start no agent of ours, and pass straight through
	Print   string
	Prompts string // flags whose value is the first prompt
	Resumes string
	JSON    string // flags, or flag=value, that make print mode write events

	// WordsPrint says that a prompt with no flag means print mode. WordIsFolder says that, outside
	// print mode, a word is a folder and no prompt.
	WordsPrint, WordIsFolder bool

	Steered string // flags, or flag=value, with which print mode takes turn after turn from its input

	// OneDocument lists those of JSON that make it write a single document.
	OneDocument string
	// Repeats lists the flags that add up when they are given twice. Synonyms lists pairs, as in -m=--model.
	Repeats, Synonyms string
}

// Kind is what a call asks of the CLI.
type Kind uint8

// The kinds of call.
const (
	Interactive Kind = iota
	Print
	PassThrough
)

// Call is a harness's arguments, understood.
type Call struct {
	Kind        Kind
	Argv        []string
	Env         Env      // what the call needs besides the user's variables
	LoginArgs   []string // what the login needs besides its command
	Check       []string // empty if there is none for this call
	JSON        bool
	OneDocument bool
	Steered     bool
	HasPrompt   bool
	ToType      string // a prompt that is to be typed once the CLI is ready
	InputLead   string // a prompt that is to come first on standard input
	Resumes     bool
	Added       []string // the flags of ours in Argv
	Session     string   // the id of the new session, if the call gives it one

	given      []string // the user's arguments
	prompt     string
	command    int // how much of Argv is the harness's command
	flags      []option
	subcommand string
	route      route
}

// route is what Adjust has found in the CLI's own settings about where requests go, and with what.
type route struct {
	provider string // the model provider or the kind of login, where the CLI has a choice
	baseURL  string
	variable string // the one that holds the credential
	file     string // the settings file that sets that variable
}

// prepend puts flags of ours before the user's arguments.
func (c *Call) prepend(flags ...string) {
	c.Added = slices.Concat(c.Added, flags)
	c.Argv = slices.Concat(c.Argv[:c.command], flags, c.Argv[c.command:])
}

// option is a flag and its values.
type option struct {
	name    string
	values  []string
	words   []string // as written
	at      int      // where among the arguments
	isAlone bool     // it is not run together with others
}

// Parse reads the user's arguments. They reach the CLI untouched, after any flags that Adjusted puts
// first, and before those of the harness's own Args that they do not override.
func (h Harness) Parse(args []string) Call {
	call := h.parse(args)
	if len(h.Args) > 0 && call.Kind != PassThrough {
		own := h.parse(h.Args)
		added := own.without(func(flag option) bool { return h.Syntax.clashes(flag, call.flags) })
		end := slices.Index(append(slices.Clone(args), "--"), "--")
		call = h.parse(slices.Concat(args[:end], added, args[end:]))
	}
	call.given = args
	return call
}

func (h Harness) parse(args []string) Call {
	syntax := h.Syntax
	flags, words := syntax.parse(args)
	call := Call{Argv: slices.Concat(h.Command, args), Check: h.AuthCheck, command: len(h.Command), flags: flags}
	if len(words) > 0 && listed(syntax.NoAgent+" "+syntax.Print+" "+syntax.Resumes, words[0]) {
		call.subcommand = words[0]
		words = words[1:]
	}
	call.JSON = call.chooses(syntax.JSON)
	call.OneDocument = call.JSON && call.chooses(syntax.OneDocument)
	call.Steered = call.chooses(syntax.Steered)
	call.Resumes = call.has(syntax.Resumes)
	if len(words) > 0 && listed(syntax.Resumes, words[0]) && call.subcommand != "" { // exec resume ID PROMPT
		call.Resumes = true
		words = words[1:]
	}
	namesSession := call.Resumes && call.subcommand != "" && !call.has("--last")
	if namesSession && len(words) > 0 {
		words = words[1:]
	}
	if syntax.WordIsFolder && call.subcommand == "" && len(words) > 0 {
		call.flags = append(call.flags, option{words: words})
		words = nil
	}
	call.HasPrompt = len(words) > 0 || call.has(syntax.Prompts)
	call.prompt = strings.Join(nonEmpty(append(call.values(syntax.Prompts+" "+syntax.Print), words...)...), " ")
	switch {
	case call.has(syntax.NoAgent):
		call.Kind = PassThrough
	case call.has(syntax.Print), syntax.WordsPrint && len(words) > 0 && !call.has(syntax.Prompts):
		call.Kind = Print
	}
	return call
}

// Adjusted returns the call fitted to where it runs.
func (h Harness) Adjusted(call Call, setting Setting) Call {
	if h.Adjust != nil {
		h.Adjust(&call, setting)
	}
	h.nameSession(&call, setting)
	return call
}

// useKey puts a key in the variable that the route reads.
func (c *Call) useKey(key string) { c.Env = Env{c.route.variable + "=" + key} }

// folder returns where the CLI works: in dir, unless one of these flags names another.
func (c *Call) folder(flags, dir string) string {
	named := c.values(flags)
	if len(named) == 0 {
		return dir
	}
	return inDir(dir, named[len(named)-1])
}

// without returns the call's arguments, apart from the flags that are unwanted.
func (c *Call) without(isUnwanted func(option) bool) []string {
	args := slices.Clone(c.Argv[c.command:])
	for _, flag := range slices.Backward(c.flags) {
		if isUnwanted(flag) && flag.isAlone {
			args = slices.Delete(args, flag.at, flag.at+len(flag.words))
		}
	}
	return args
}

// clashes reports whether one of others sets what flag sets.
func (s Syntax) clashes(flag option, others []option) bool {
	isSame := func(other option) bool {
		isSynonym := listed(s.Synonyms, flag.name+"="+other.name) || listed(s.Synonyms, other.name+"="+flag.name)
		return other.name == flag.name || isSynonym
	}
	return !listed(s.Repeats+" "+s.Lists, flag.name) && slices.ContainsFunc(others, isSame)
}

func listed(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

// has reports whether the call uses any flag, flag=value or subcommand of a list.
func (c *Call) has(list string) bool {
	isListed := func(f option) bool { return f.isIn(list) }
	return listed(list, c.subcommand) || slices.ContainsFunc(c.flags, isListed)
}

// chooses is has for a choice among values, where the last one given wins.
func (c *Call) chooses(list string) bool {
	for _, f := range slices.Backward(c.flags) {
		if listed(list, f.name) || strings.Contains(" "+list, " "+f.name+"=") {
			return f.isIn(list)
		}
	}
	return false
}

func (f option) isIn(list string) bool {
	return listed(list, f.name) || len(f.values) > 0 && listed(list, f.name+"="+f.values[0])
}

// values returns the values given to any flag of a list.
func (c *Call) values(list string) []string {
	var values []string
	for _, f := range c.flags {
		if listed(list, f.name) {
			values = append(values, f.values...)
		}
	}
	return values
}

func (s Syntax) parse(args []string) (flags []option, words []string) {
	isFlag := func(arg string) bool { return len(arg) > 1 && arg[0] == '-' }
	for i := 0; i < len(args); i++ {
		if args[i] == "--" {
			// The empty word keeps what follows from being read as a subcommand.
			return flags, slices.Concat(words, []string{""}, args[i+1:])
		}
		if !isFlag(args[i]) {
			words = append(words, args[i])
			continue
		}
		first := i
		expanded := s.expand(args[i])
		last := &expanded[len(expanded)-1]
		for i+1 < len(args) && s.takes(*last, isFlag(args[i+1])) {
			i++
			last.values = append(last.values, args[i])
		}
		for n := range expanded {
			expanded[n].words = append([]string{expanded[n].name}, expanded[n].values...)
		}
		if len(expanded) == 1 {
			last.words = args[first : i+1]
			last.at = first
			last.isAlone = true
		}
		flags = append(flags, expanded...)
	}
	return flags, words
}

// expand reads --name=value, and short flags that are run together, as in -cp or -mopus.
func (s Syntax) expand(arg string) []option {
	if strings.HasPrefix(arg, "--") {
		if name, value, ok := strings.Cut(arg, "="); ok {
			return []option{{name: name, values: []string{value}}}
		}
		return []option{{name: arg}}
	}
	var flags []option
	for i, letter := range arg[1:] {
		f := option{name: "-" + string(letter)}
		if s.takes(f, false) && i+2 < len(arg) {
			f.values = []string{strings.TrimPrefix(arg[i+2:], "=")}
			return append(flags, f)
		}
		flags = append(flags, f)
	}
	return flags
}

func (s Syntax) takes(f option, nextIsFlag bool) bool {
	if len(f.values) == 0 && listed(s.Values, f.name) {
		return true
	}
	return !nextIsFlag && (listed(s.Lists, f.name) || len(f.values) == 0 && listed(s.Optional, f.name))
}
