package report

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tackup/internal/report/reporttest"
)

func clientFor(t *testing.T, url string) *Client {
	t.Helper()
	client, err := New(Server{URL: url, TaskID: "t1", Token: "tok", Version: "1"})
	if err != nil {
		t.Fatal(err)
	}
	client.http.RetryWaitMin = time.Millisecond
	return client
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func taskServer(t *testing.T) *reporttest.Server {
	t.Helper()
	server := reporttest.NewServer()
	t.Cleanup(server.Close)
	return server
}

func TestTheMutationFitsTheSchema(t *testing.T) {
	server := taskServer(t)
	client := clientFor(t, server.URL)
	updates := []Update{
		{State: InProgress},
		{State: Failed, Status: StatusMessage{Message: `"} $x`, ErrorCode: "INTERNAL_ERROR"}},
	}
	for _, update := range updates {
		if err := client.Send(t.Context(), update, nil); err != nil {
			t.Error(err)
		}
	}
	if want := "Bearer tok|t1|IN_PROGRESS||\nBearer tok|t1|FAILED|INTERNAL_ERROR|\"} $x\n"; server.Log() != want {
		t.Errorf("the server got %q", server.Log())
	}
	if client.Send(t.Context(), Update{State: "BROKEN"}, nil) == nil {
		t.Error("the server does not check the schema")
	}
}

func TestTemporaryErrorsAreRetried(t *testing.T) {
	server := taskServer(t)
	var tries atomic.Int32
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch tries.Add(1) {
		case 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case 2:
			w.WriteHeader(http.StatusTooManyRequests)
		case 3:
			panic(http.ErrAbortHandler)
		case 4:
			w.Header().Set("Content-Length", "100")
			_, _ = io.WriteString(w, `{"data":`)
		default:
			server.ServeHTTP(w, r)
		}
	})
	if err := clientFor(t, url).Send(t.Context(), Update{State: Succeeded}, nil); err != nil || tries.Load() != 5 {
		t.Errorf("%v after %d tries", err, tries.Load())
	}
}

func TestOnlyAClearYesIsSuccess(t *testing.T) {
	const userError = `{"__typename":"UserFacingError","error":{"message":"no such task"}}`
	for answer, want := range map[string]string{
		`{"data":{"updateAgentTask":` + userError + `}}`: "no such task",
		`{"errors":[{"message":"bad query"}]}`:           "bad query",
		`{}`:                                             "no result",
		`<html>`:                                         "not GraphQL",
	} {
		url := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answer) })
		err := clientFor(t, url).Send(t.Context(), Update{State: Succeeded}, nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", answer, err)
		}
	}
}

func TestARedirectToAnotherHostIsNotFollowed(t *testing.T) {
	other := taskServer(t)
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, other.URL, http.StatusTemporaryRedirect)
	})
	if err := clientFor(t, url).Send(t.Context(), Update{State: Succeeded}, nil); err == nil || other.Log() != "" {
		t.Errorf("error %v, and the other host got %q", err, other.Log())
	}
}

func TestTheTokenNeverGoesInTheClear(t *testing.T) {
	for url, allowed := range map[string]bool{
		"https://example.com/": true, "http://localhost:1/": true, "http://[::1]/": true,
		"http://example.com/": false, "http://127.0.0.1.example.com/": false, "example.com": false,
	} {
		if _, err := New(Server{URL: url, Token: "tok"}); (err == nil) != allowed {
			t.Errorf("%s: %v", url, err)
		}
	}
}

// silence is a server that never answers.
type silence struct{}

func (silence) RoundTrip(r *http.Request) (*http.Response, error) {
	<-r.Context().Done()
	return nil, net.ErrClosed
}

func TestAServerThatHangsCostsAtMostTheDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := clientFor(t, "http://localhost/")
		began := time.Now()
		client.http.HTTPClient.Transport = silence{}
		if err := client.Send(t.Context(), Update{State: Succeeded}, nil); err == nil || time.Since(began) != Deadline {
			t.Errorf("%v after %s", err, time.Since(began))
		}
	})
}
