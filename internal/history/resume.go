package history

import (
	"errors"
	"fmt"
	"slices"

	"tackup/harnesses"
)

// SessionToResume returns the last session whose id is known or, with no id, that of the harness that ran last.
func (r *Record) SessionToResume() (Session, error) {
	switch {
	case r.Outcome == Running:
		return Session{}, errors.New("it is still running")
	case r.Bare:
		return Session{}, errors.New("it ran a command that is no harness")
	case r.Isolated:
		return Session{}, errors.New("it used --isolate, so its session was deleted with its private config")
	case r.Attempts == 0:
		return Session{}, errors.New("its harness never started")
	}
	for _, session := range slices.Backward(r.Sessions()) {
		if harnesses.IsSessionID(session.SessionID) {
			return session, nil
		}
		if session.SessionID != "" {
			return Session{}, fmt.Errorf("%q is not a session's id", session.SessionID)
		}
	}
	return r.Session, nil
}
