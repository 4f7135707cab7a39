package lab

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"
)

const maxRequest = 16 << 20

// mock serves the Anthropic, OpenAI and Gemini APIs on one loopback port.
// It is also the proxy that refuses every other request.
type mock struct {
	script *script
	late   time.Duration
	kill   func()
	url    string
	server *http.Server
	// usesSpare says that the agent's last request came with the spare key.
	usesSpare atomic.Bool
}

func startMock(script *script, late time.Duration, kill func()) (*mock, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0") //nolint:noctx // binding to loopback does not wait
	if err != nil {
		return nil, fmt.Errorf("start the mock API: %w", err)
	}
	m := &mock{script: script, late: late, kill: kill, url: "http://" + listener.Addr().String()}
	m.server = &http.Server{Handler: m, ReadHeaderTimeout: time.Minute}
	go func() { _ = m.server.Serve(listener) }() // it returns when the mock is closed
	return m, nil
}

func (m *mock) close() {
	if m != nil {
		_ = m.server.Close()
	}
}

// api is one vendor's wire format.
type api struct {
	// sideAnswer recognizes a request that is not the agent's, and returns the answer to it.
	sideAnswer func(path string, request gjson.Result) (text string, isSide bool)
	refusals   func(Reply) map[Fault]refusal
	answer     func(w http.ResponseWriter, path string, request gjson.Result, reply Reply)
}

// refusal is an HTTP error or, with the status 200, the one event of a stream.
type refusal struct {
	status  int
	body    string
	headers map[string]string
}

func (m *mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path := r.URL.Path
	isForMock := "http://"+r.Host == m.url
	switch {
	case r.Method == http.MethodConnect && isForMock:
		tunnel(w, r)
	case (r.Method == http.MethodConnect || r.URL.IsAbs()) && !isForMock:
		http.Error(w, "the lab lets no request out", http.StatusForbidden)
	case r.Header.Get("Upgrade") != "":
		sendJSON(w, http.StatusUpgradeRequired, "{}") // Codex then uses HTTP at once
	case r.Method == http.MethodHead:
	case strings.HasSuffix(path, "/count_tokens"):
		sendJSON(w, http.StatusOK, `{"input_tokens":100}`)
	case strings.HasSuffix(path, "/messages"):
		m.serve(w, r, anthropic)
	case strings.HasSuffix(path, "/chat/completions"):
		m.serve(w, r, chat)
	case strings.HasSuffix(path, "/responses"):
		m.serve(w, r, openAI)
	case strings.HasSuffix(strings.ToLower(path), "generatecontent"):
		m.serve(w, r, gemini)
	default:
		sendJSON(w, http.StatusNotFound, "{}")
	}
}

// tunnel connects a client to the mock itself. Some CLIs send everything through the proxy, whatever NO_PROXY says.
func tunnel(w http.ResponseWriter, r *http.Request) {
	server, err := new(net.Dialer).DialContext(r.Context(), "tcp", r.Host)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer server.Close()
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer client.Close()
	_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n") // an error here, or below, is one side hanging up
	go func() {
		_, _ = io.Copy(server, buffered)
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}

func (m *mock) serve(w http.ResponseWriter, r *http.Request, vendor api) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequest))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	request := gjson.ParseBytes(body)
	var reply Reply
	if text, isSide := vendor.sideAnswer(r.URL.Path, request); isSide {
		reply = m.script.sideReply(text)
	} else {
		m.usesSpare.Store(holdsSpareKey(r.Header))
		reply = m.script.next(request.Raw)
	}
	if reply.Kill {
		m.kill()
	}
	if reply.Kill || reply.Hangs {
		<-r.Context().Done()
		return
	}
	if reply.Late {
		select {
		case <-time.After(m.late):
		case <-r.Context().Done():
		}
	}
	refused, isRefused := reply.refusalIn(vendor)
	if !isRefused {
		vendor.answer(w, r.URL.Path, request, reply)
		return
	}
	for name, value := range refused.headers {
		w.Header().Set(name, value)
	}
	if refused.status == http.StatusOK {
		sendEvents(w, []string{refused.body})
		return
	}
	sendJSON(w, refused.status, refused.body)
}

func holdsSpareKey(header http.Header) bool {
	keys := header.Get("Authorization") + header.Get("X-Api-Key") + header.Get("X-Goog-Api-Key")
	return strings.Contains(keys, spareKeyMark)
}

func sendJSON(w http.ResponseWriter, status int, body string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body) // a client may hang up
}

// sendEvents streams JSON events, each named by its "type" if it has one.
func sendEvents(w http.ResponseWriter, events []string) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name := gjson.Get(event, "type").Str; name != "" {
			event = "event: " + name + "\ndata: " + event
		} else {
			event = "data: " + event
		}
		_, _ = io.WriteString(w, event+"\n\n")
		_ = http.NewResponseController(w).Flush()
	}
}

// toJSON encodes one of the lab's own values, none of which can fail to encode.
func toJSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// shellArguments is the input of the shell tools of Claude Code and Gemini CLI.
type shellArguments struct {
	Command string `json:"command"`
}

// words cuts a reply into the pieces of a stream.
func words(text string) []string { return strings.SplitAfter(text, " ") }

// sample returns a small JSON value that satisfies a schema.
func sample(schema gjson.Result) string {
	choice := schema.Get("enum.0")
	if choice.Exists() {
		return choice.Raw
	}
	switch strings.ToLower(schema.Get("type").Str) {
	case "object":
		fields := map[string]json.RawMessage{}
		for name, property := range schema.Get("properties").Map() {
			fields[name] = json.RawMessage(sample(property))
		}
		return toJSON(fields)
	case "array":
		return "[]"
	case "boolean":
		return "false"
	case "integer", "number":
		return "1"
	}
	return toJSON(prompt)
}
