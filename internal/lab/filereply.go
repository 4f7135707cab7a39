package lab

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// fileFaults have the names of the classes that they stand for.
var fileFaults = map[string]Fault{
	"auth":        BadKey,
	"billing":     NoCredit,
	"usage_limit": LimitHit,
	"rate_limit":  Throttled,
	"overloaded":  Unavailable,
}

// fileReply is one of a text, a fault, an HTTP error, and no answer at all.
type fileReply struct {
	Text    string            `toml:"text"`
	Fault   string            `toml:"fault"`
	Status  int               `toml:"status"`
	Body    string            `toml:"body"`
	Headers map[string]string `toml:"headers"`
	Hang    bool              `toml:"hang"`
}

func (f fileReply) reply() (Reply, error) {
	isError := f.Status != 0 || f.Body != "" || len(f.Headers) > 0
	kinds := []bool{f.Text != "", f.Fault != "", isError, f.Hang}
	given := slices.DeleteFunc(kinds, func(isGiven bool) bool { return !isGiven })
	switch {
	case len(given) != 1:
		return Reply{}, errors.New("give exactly one of text, fault, status (with its body and headers) and hang")
	case isError:
		return f.httpError()
	case f.Fault != "":
		return f.fault()
	}
	return Reply{Text: f.Text, Hangs: f.Hang}, nil
}

// httpError allows no redirect, which could send a CLI away from the mock.
func (f fileReply) httpError() (Reply, error) {
	const lastStatus = 599
	if f.Status < http.StatusBadRequest || f.Status > lastStatus {
		return Reply{}, fmt.Errorf("status must be from %d to %d", http.StatusBadRequest, lastStatus)
	}
	return Reply{verbatim: &refusal{status: f.Status, body: f.Body, headers: f.Headers}}, nil
}

func (f fileReply) fault() (Reply, error) {
	fault, isKnown := fileFaults[asWord(f.Fault)]
	if !isKnown {
		known := strings.Join(slices.Sorted(maps.Keys(fileFaults)), ", ")
		return Reply{}, fmt.Errorf("fault is %q, and must be one of %s", f.Fault, known)
	}
	return Reply{Fault: fault}, nil
}
