package watch

import "slices"

// Class is the kind of a failure. It decides what follows.
type Class string

// The classes.
const (
	None           Class = "none"
	Auth           Class = "auth"        // the credential is absent or dead
	Permission     Class = "permission"  // policy, scope or region refuses the caller
	Billing        Class = "billing"     // someone must pay or raise a cap
	UsageLimit     Class = "usage_limit" // an allowance that returns at a reset time
	RateLimit      Class = "rate_limit"
	Overloaded     Class = "overloaded"
	Network        Class = "network"
	Model          Class = "model"
	Context        Class = "context" // the conversation is too long for the model
	ToolPermission Class = "tool_permission"
	Other          Class = "other"
	Signal         Class = "signal"
	Setup          Class = "setup"
	Stalled        Class = "stalled"
	TimedOut       Class = "timeout" // the whole run took too long
)

// Exit codes, from sysexits.h.
const (
	ExitUnavailable = 69
	ExitTemporary   = 75
	ExitNoPerm      = 77
	ExitConfig      = 78
	ExitTimedOut    = 124 // as timeout(1) has it
	ExitNotFound    = 127 // as a shell has it
)

// The task server's error codes.
const (
	codeAuth        = "AUTHENTICATION_REQUIRED"
	codeUnavailable = "RESOURCE_UNAVAILABLE"
	codeInvalid     = "INVALID_REQUEST"
	codeInternal    = "INTERNAL_ERROR"
	codeSetup       = "ENVIRONMENT_SETUP_FAILED"
)

// Policy is what follows from a class.
type Policy struct {
	Label     string // a few words for a person
	Stops     bool   // an attended run is stopped, since nothing will work until the user acts
	Retryable bool
	ErrorCode string // the task server's name for it
	ExitCode  int    // zero leaves the harness's own
}

var policies = map[Class]Policy{
	Auth:           {Label: "not authenticated", Stops: true, ErrorCode: codeAuth, ExitCode: ExitNoPerm},
	Permission:     {Label: "access refused", Stops: true, ErrorCode: codeAuth, ExitCode: ExitNoPerm},
	Billing:        {Label: "out of credit", Stops: true, ErrorCode: codeAuth, ExitCode: ExitUnavailable},
	UsageLimit:     {Label: "usage limit reached", Stops: true, ErrorCode: codeAuth, ExitCode: ExitUnavailable},
	RateLimit:      {Label: "rate limited", Retryable: true, ErrorCode: codeUnavailable, ExitCode: ExitTemporary},
	Overloaded:     {Label: "API overloaded", Retryable: true, ErrorCode: codeUnavailable, ExitCode: ExitTemporary},
	Network:        {Label: "API unreachable", Retryable: true, ErrorCode: codeUnavailable, ExitCode: ExitTemporary},
	Model:          {Label: "model unavailable", ErrorCode: codeInvalid},
	Context:        {Label: "conversation too long", ErrorCode: codeInvalid},
	ToolPermission: {Label: "tools were denied", ErrorCode: codeInternal},
	Other:          {Label: "failed", ErrorCode: codeInternal},
	Signal:         {Label: "killed", Retryable: true, ErrorCode: codeInternal},
	Stalled:        {Label: "stalled", Retryable: true, ErrorCode: codeUnavailable, ExitCode: ExitTemporary},
	TimedOut:       {Label: "timed out", ErrorCode: codeInternal, ExitCode: ExitTimedOut},
	Setup:          {Label: "setup failed", ErrorCode: codeSetup, ExitCode: ExitConfig},
}

// Policy returns the class's row of the table.
func (c Class) Policy() Policy { return policies[c] }

// IsOfAccountOrAPI reports whether another account, model or CLI could do better.
func (c Class) IsOfAccountOrAPI() bool {
	return slices.Contains([]Class{Auth, Permission, Billing, UsageLimit, RateLimit, Overloaded, Network, Model}, c)
}

// TextClasses are the classes that a message can be given.
func TextClasses() []Class {
	return []Class{Auth, Permission, Billing, UsageLimit, RateLimit, Overloaded, Network, Model, Context, Other}
}
