// Package reporttest is a task server for tests. It checks each request against a schema.
package reporttest

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

//go:embed schema.graphql
var schemaText string

// Server listens on loopback.
type Server struct {
	*httptest.Server
	schema *ast.Schema
	mu     sync.Mutex
	log    strings.Builder
}

// NewServer starts a server. Close it afterwards.
func NewServer() *Server {
	s := &Server{schema: gqlparser.MustLoadSchema(&ast.Source{Input: schemaText})}
	s.Server = httptest.NewServer(s)
	return s
}

// Log has a line for each request: the authorization, task, state, code and message, or why it was invalid.
func (s *Server) Log() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	body, _ := io.ReadAll(r.Body)
	if err := s.validate(body); err != nil {
		fmt.Fprintln(&s.log, "invalid:", err)
		http.Error(w, "invalid", http.StatusBadRequest)
		return
	}
	input := gjson.GetBytes(body, "variables.input")
	fmt.Fprintf(&s.log, "%s|%s|%s|%s|%s\n", r.Header.Get("Authorization"), input.Get("taskId"), input.Get("taskState"),
		input.Get("statusMessage.errorCode"), input.Get("statusMessage.message"))
	_, _ = io.WriteString(w, `{"data":{"updateAgentTask":{"__typename":"UpdateAgentTaskOutput"}}}`)
}

func (s *Server) validate(body []byte) error {
	var request struct {
		Query     string         `json:"query"`
		Variables map[string]any `json:"variables"` // the validator's own type
	}
	if err := json.Unmarshal(body, &request); err != nil {
		return err
	}
	query, problems := gqlparser.LoadQueryWithRules(s.schema, request.Query, nil)
	if problems != nil {
		return problems
	}
	_, err := validator.VariableValues(s.schema, query.Operations[0], request.Variables)
	return err
}
