package harnesses

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"tackup/watch"
)

// Credential names where a harness gets its credential, never what it is.
type Credential struct {
	Source   string // for a person; empty if unknown
	Variable string // set if the source is a variable, which a login would not replace
	Fix      string // set if neither a login nor a variable fixes it
	Warning  string
	// TakesKey says that a key which the user pastes can replace it.
	TakesKey bool
	// Host is the gateway or cloud that gets the requests, if that is not the CLI's own vendor.
	Host string
}

// gatewayOf returns the host of a base URL, unless it is one of the vendor's own.
func gatewayOf(baseURL string, vendorHosts ...string) string {
	parsed, err := url.Parse(baseURL)
	if err != nil || slices.Contains(vendorHosts, parsed.Host) {
		return ""
	}
	return parsed.Host
}

func fromVariable(name string) Credential { return Credential{Source: name, Variable: name} }

// providerKey is a key for which the CLI's own login is no substitute.
func providerKey(variable, host string) Credential {
	fix := "Replace " + variable + " with a working key, then restart."
	return Credential{Source: variable, Fix: fix, Host: host, TakesKey: true}
}

// usualKeyVariable is where the CLIs with many providers look for one's key: OPENROUTER_API_KEY.
func usualKeyVariable(provider string) string {
	return strings.ToUpper(strings.ReplaceAll(provider, "-", "_")) + "_API_KEY"
}

// Remedy is what to do about a failure.
type Remedy struct {
	Text  string
	Login bool   // the harness's login may help
	Unset string // running without this variable may help
}

// Remedy fits the advice to the failure and to the credential in use.
func (h Harness) Remedy(failure watch.Failure, credential Credential) Remedy {
	atHost := prefixed(" at ", credential.Host)
	switch failure.Class {
	case watch.Auth:
		remedy := h.authRemedy(credential)
		if credential.Host != "" {
			remedy.Text += " Requests go to " + credential.Host + "."
		}
		return remedy
	case watch.Permission:
		return h.orOtherAccount("Ask the account's admin for access"+atHost, credential)
	case watch.Billing:
		return h.orOtherAccount("Add credit or raise the cap"+cmp.Or(atHost, prefixed(" at ", h.Billing)), credential)
	case watch.UsageLimit:
		wait := "Wait for the limit to reset" + prefixed(": ", failure.Resets)
		if failure.Continues {
			return Remedy{Text: wait + ". " + h.Title + " will carry on by itself."}
		}
		return Remedy{Text: wait + ". Or buy more usage" + atHost + "."}
	case watch.Setup:
		return Remedy{Text: h.RepairAdvice()}
	case watch.RateLimit:
		return Remedy{
			Text: "Wait a little" + prefixed(": ", failure.Resets) + ". Then try again, with less in parallel.",
		}
	case watch.Network:
		return Remedy{
			Text: "Check the connection" + prefixed(" to ", credential.Host) + ", VPN and proxy, then try again.",
		}
	case watch.Overloaded:
		return Remedy{Text: "Try again in a moment, or pick another model" + atHost + "."}
	case watch.Model:
		return Remedy{Text: "Pick another model" + atHost + "."}
	default:
		return Remedy{Text: plainRemedies[failure.Class]}
	}
}

var plainRemedies = map[watch.Class]string{
	watch.Stalled:        "Run it again, or allow more time with --stall-timeout.",
	watch.TimedOut:       "Allow more time with --timeout, or split the task.",
	watch.Context:        "Compact the conversation, or start afresh.",
	watch.ToolPermission: "Allow the tools and files that the task needs, then run it again.",
	watch.Other:          "Read the error, fix its cause, then try again.",
	watch.Signal:         "Look for a memory limit or a timeout that killed it, then restart.",
}

func (h Harness) authRemedy(credential Credential) Remedy {
	switch {
	case credential.Fix != "":
		return Remedy{Text: credential.Fix}
	case credential.Variable != "":
		text := fmt.Sprintf(
			"Replace %s, or unset it to use a login. Logging in alone will not help.",
			credential.Variable,
		)
		return Remedy{Text: text, Unset: credential.Variable}
	case len(h.Login) > 0:
		return Remedy{Text: fmt.Sprintf("Log in with `%s`.", strings.Join(h.Login, " ")), Login: true}
	}
	return Remedy{Text: "Give " + h.Title + " a working credential, then restart."}
}

func (h Harness) orOtherAccount(advice string, credential Credential) Remedy {
	if credential.Variable != "" {
		return Remedy{
			Text:  advice + ", or unset " + credential.Variable + " to use a login.",
			Unset: credential.Variable,
		}
	}
	return Remedy{Text: advice + ", or use another account.", Login: len(h.Login) > 0 && credential.Fix == ""}
}

// InstallAdvice is the remedy for a CLI that is not on the PATH.
func (h Harness) InstallAdvice() string {
	return cmp.Or(prefixed("Install it with: ", h.Install), "Install it, or add its folder to PATH.")
}

// RepairAdvice is the remedy for a CLI that is there, but cannot start.
func (h Harness) RepairAdvice() string {
	return "Fix what the error names" + prefixed(", or install it again with: ", h.Install) + "."
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}
