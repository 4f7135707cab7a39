package lab

import (
	"slices"
	"strings"
	"sync"
	"time"
)

// How long a usage limit lasts.
const (
	shortLimit = 3 * time.Second
	longLimit  = 3 * time.Hour
)

// script hands out a scenario's replies in turn.
type script struct {
	mu      sync.Mutex
	replies []Reply
	served  int
	// liftsByItself is for a CLI that continues by itself, with a prompt of its own.
	liftsByItself bool
	liftsAt       time.Time // of a limit that lifts soon, once it has been hit
	requests      []string  // the first that got each reply
}

// next takes a request: the JSON of a real CLI's, or the stand-in's prompt in quotes.
func (s *script) next(request string) Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.served > 0 {
		last := s.replies[min(s.served, len(s.replies))-1]
		hasLifted := last.LiftsSoon && s.liftsByItself && time.Now().After(s.liftsAt)
		isPrompted := strings.Contains(request, `"`+last.Until) || strings.Contains(request, `\n`+last.Until+`"`)
		if last.Until != "" && !isPrompted && !hasLifted {
			return last
		}
	}
	s.served++
	reply := s.replies[min(s.served, len(s.replies))-1] // the last reply repeats
	if reply.LiftsSoon {
		s.liftsAt = time.Now().Add(shortLimit)
	}
	if s.served <= len(s.replies) {
		s.requests = append(s.requests, request)
	}
	return reply
}

// resume passes over the replies that an earlier process of the stand-in has had.
func (s *script) resume() {
	s.served = slices.IndexFunc(s.replies, func(reply Reply) bool { return reply.Until != "" }) + 1
}

// sideReply answers a request that is not the agent's, such as for a title. It fails only if every request does.
func (s *script) sideReply(text string) Reply {
	if len(s.replies) == 1 && s.replies[0].Fault != "" {
		return s.replies[0]
	}
	return Reply{Text: text}
}

func (s *script) finished() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.served >= len(s.replies)
}

// keptToolResult reports whether the last request still held the first reply's tool call, and what came of it.
// Some releases of Codex answer that call with an error.
func (s *script) keptToolResult() bool {
	const printed = "Check your plan and billing details"
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.requests) < len(s.replies) {
		return false
	}
	afterTool := s.requests[1]
	last := s.requests[len(s.requests)-1]
	isKept := strings.Count(last, printed) >= strings.Count(afterTool, printed) // Gemini CLI 0.58.0 loads it twice
	return isKept && strings.Contains(last, s.replies[0].Shell)
}

// resetsAt is when the limit of a reply resets.
func (r Reply) resetsAt() time.Time {
	if r.LiftsSoon {
		return time.Now().Add(shortLimit)
	}
	return time.Now().Add(longLimit)
}
