package term

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
)

// IdentityQuery asks a terminal what it is. Every terminal answers the last request, so that reply marks the end.
const IdentityQuery = ansi.RequestNameVersion + ansi.RequestSecondaryDeviceAttributes +
	ansi.RequestKittyKeyboard + ansi.RequestPrimaryDeviceAttributes

// What the pane says of itself when no outer terminal has answered.
const (
	ownName  = "tackup"
	ownModel = "\x1b[>1;10;0c"
)

var (
	nameReply      = regexp.MustCompile(`^\x1bP>\|(.*)\x1b\\$`) // ESC P>|ghostty 1.2.3 ESC \
	modelReply     = regexp.MustCompile(`^\x1b\[>[0-9;]+c$`)    // ESC [>1;95;0c
	kittyKeysReply = regexp.MustCompile(`^\x1b\[\?[0-9]+u$`)    // ESC [?1u
	finalReply     = regexp.MustCompile(`^\x1b\[\?[0-9;]+c$`)   // ESC [?62;22c
)

// identity is what the outer terminal says that it is. Over SSH, or under tmux,
// a program has only this to choose its notifications by. A nil identity is the pane's own.
type identity struct {
	ready *latch

	mu   sync.Mutex
	told identityReplies
}

type identityReplies struct {
	name      string // from XTVERSION
	model     string // the whole reply to DA2
	kittyKeys bool
	complete  bool
}

func (i *identity) learn(reply string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	name := nameReply.FindStringSubmatch(reply)
	switch {
	case name != nil:
		i.told.name = label(name[1])
	case modelReply.MatchString(reply):
		i.told.model = reply
	case kittyKeysReply.MatchString(reply):
		i.told.kittyKeys = true
	case finalReply.MatchString(reply):
		i.told.complete = true
		i.ready.open()
	}
}

func (i *identity) replies() identityReplies {
	if i == nil {
		return identityReplies{}
	}
	i.ready.wait()
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.told
}

// nameReport always answers, because Claude Code asks for synchronized output only after an answer.
func (i *identity) nameReport() string {
	name := cmp.Or(i.replies().name, ownName)
	if strings.HasPrefix(name, "iTerm2 ") {
		name = "iTerm2" // its version would promise inline images and side margins, which the pane lacks
	}
	return "\x1bP>|" + name + "\x1b\\"
}

func (i *identity) modelReport() string {
	return cmp.Or(i.replies().model, ownModel)
}

// lacksKittyKeys is true only where that is certain. A program that is told
// otherwise would offer keys that never arrive, such as Shift+Enter.
func (i *identity) lacksKittyKeys() bool {
	told := i.replies()
	return told.complete && !told.kittyKeys
}
