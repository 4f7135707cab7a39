// Package report tells a task server how a run is going, with the updateAgentTask
// mutation. The token goes only over HTTPS or to loopback, and only to the URL's own host.
package report

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	// Deadline bounds one report, retries included.
	Deadline = 10 * time.Second

	maxRetries   = 4
	maxRedirects = 5
	maxResponse  = 1 << 20
)

const mutation = `mutation UpdateAgentTask($input: UpdateAgentTaskInput!, $requestContext: RequestContext!) {
  updateAgentTask(input: $input, requestContext: $requestContext) {
    __typename
    ... on UserFacingError { error { message } }
  }
}`

// State is a task's state, as the server names it.
type State string

// The states that a run can be in.
const (
	InProgress State = "IN_PROGRESS"
	Succeeded  State = "SUCCEEDED"
	Failed     State = "FAILED"
	Blocked    State = "BLOCKED"
	Cancelled  State = "CANCELLED"
)

// Update is one report.
type Update struct {
	State  State         `json:"taskState"`
	Status StatusMessage `json:"statusMessage,omitzero"`
}

// StatusMessage says why a task is in its state.
type StatusMessage struct {
	Message   string `json:"message"`
	ErrorCode string `json:"errorCode,omitempty"`
}

// Server says where reports go.
type Server struct {
	URL, TaskID, Token string
	Version            string // tackup's version
}

// Client sends reports, one at a time.
type Client struct {
	server Server
	http   *retryablehttp.Client
}

// New checks the server's address. It sends nothing.
func New(server Server) (*Client, error) {
	address, err := url.Parse(server.URL)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New("the report URL must start with https:// or http://")
	}
	hasSecret := server.Token != "" || address.User != nil
	host := address.Hostname()
	if hasSecret && address.Scheme != "https" && !isLoopback(host) {
		return nil, fmt.Errorf("the report token would go to %s in the clear: use an https:// URL", host)
	}
	client := retryablehttp.NewClient()
	client.Logger = nil
	client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	client.RetryMax = maxRetries
	client.RetryWaitMin = 200 * time.Millisecond
	client.RetryWaitMax = 2 * time.Second
	client.HTTPClient.CheckRedirect = stayOnHost
	return &Client{server: server, http: client}, nil
}

func isLoopback(host string) bool {
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

// stayOnHost is stricter than net/http, which would pass the token to a subdomain, another port or plain HTTP.
func stayOnHost(next *http.Request, earlier []*http.Request) error {
	first := earlier[0].URL
	sameOrigin := next.URL.Scheme == first.Scheme && next.URL.Host == first.Host
	if !sameOrigin || len(earlier) > maxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

type request struct {
	OperationName string `json:"operationName"`
	Query         string `json:"query"`
	Variables     struct {
		Input struct {
			TaskID string `json:"taskId"`
			Update
		} `json:"input"`
		RequestContext struct {
			Client struct {
				Version string `json:"version,omitempty"`
			} `json:"clientContext"`
			OS struct {
				Name string `json:"name"`
			} `json:"osContext"`
		} `json:"requestContext"`
	} `json:"variables"`
}

// Send makes one report. It retries 5xx, 429 and broken connections until Deadline, or until
// overtaken is closed. A slow request is never sent twice, since the first copy could arrive last.
func (c *Client) Send(ctx context.Context, update Update, overtaken <-chan struct{}) error {
	ctx, cancel := context.WithTimeout(ctx, Deadline)
	defer cancel()
	defer c.http.HTTPClient.CloseIdleConnections()

	post, err := c.newPost(ctx, update)
	if err != nil {
		return err
	}
	return c.exchange(post, overtaken)
}

func (c *Client) newPost(ctx context.Context, update Update) (*retryablehttp.Request, error) {
	payload := request{OperationName: "UpdateAgentTask", Query: mutation}
	payload.Variables.Input.TaskID = c.server.TaskID
	payload.Variables.Input.Update = update
	payload.Variables.RequestContext.Client.Version = c.server.Version
	payload.Variables.RequestContext.OS.Name = runtime.GOOS
	body, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	post, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, c.server.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	post.Header.Set("Content-Type", "application/json")
	if c.server.Token != "" {
		post.Header.Set("Authorization", "Bearer "+c.server.Token)
	}
	return post, nil
}

// exchange sends the request, and also retries if the answer is cut off.
// If the deadline passes, it returns the server's last error if there was one.
func (c *Client) exchange(post *retryablehttp.Request, overtaken <-chan struct{}) error {
	var (
		answer  []byte
		lastErr error
	)
	post.SetResponseHandler(func(response *http.Response) (err error) {
		answer, err = io.ReadAll(io.LimitReader(response.Body, maxResponse))
		return err
	})
	c.http.CheckRetry = func(ctx context.Context, response *http.Response, err error) (bool, error) {
		if ctx.Err() == nil {
			lastErr = errorOfTry(response, err)
		}
		select {
		case <-overtaken:
			return false, nil
		default:
			return retryablehttp.DefaultRetryPolicy(ctx, response, err)
		}
	}
	response, err := c.http.Do(post)
	if response != nil {
		defer response.Body.Close()
	}
	switch {
	case lastErr != nil:
		return lastErr
	case err != nil:
		return errors.New("the server did not answer in time")
	}
	return readAnswer(answer)
}

// errorOfTry returns what went wrong with one try, or nil.
func errorOfTry(response *http.Response, err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return withURL.Err // the URL may hold a secret
	}
	if err == nil && response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return err
}

// readAnswer accepts only an explicit success, since GraphQL errors come with HTTP 200.
func readAnswer(body []byte) error {
	type problem struct {
		Message string `json:"message"`
	}
	var answer struct {
		Data struct {
			Result struct {
				Type  string  `json:"__typename"`
				Error problem `json:"error"`
			} `json:"updateAgentTask"`
		} `json:"data"`
		Errors []problem `json:"errors"`
	}
	if err := json.Unmarshal(body, &answer); err != nil {
		return fmt.Errorf("the server's answer is not GraphQL: %w", err)
	}
	result := answer.Data.Result
	switch {
	case result.Type == "UpdateAgentTaskOutput":
		return nil
	case result.Error.Message != "":
		return fmt.Errorf("the server refused it: %s", result.Error.Message)
	case len(answer.Errors) > 0:
		return fmt.Errorf("the server refused it: %s", answer.Errors[0].Message)
	}
	return errors.New("the server's answer has no result")
}
