package redact

import "strings"

const (
	maxName      = 48 // on either side of a keyword
	maxSeparator = 64
	// maxJudged bounds the work on a value that turns out to be no secret.
	maxJudged = 160
)

var (
	nameChars      = newCharset(alnumChars + "_-")
	variableChars  = newCharset(upperChars + digitChars + "_")
	parameterSigns = newCharset("?&;")
)

// assignment is a name, and what leads from it to a value.
type assignment struct {
	before    string // the last two bytes before the name
	name      string
	separator string // all that lies between the name and the value or its quote
	operator  string // the sign in the separator, or a space if it has none
	quote     string // the one that opens the value
	scheme    string // such as "Bearer "
}

// findAssignment masks the value in NAME=VALUE, "name": "value", --name VALUE and their like.
func (s *search) findAssignment(at int) {
	nameStart := at - len(nameChars.suffix(s.behind(at, maxName)))
	nameEnd := at + len(nameChars.prefix(s.ahead(at, maxName)))
	after := s.ahead(nameEnd, maxSeparator)
	operator, rest := cutSeparator(after)
	if operator == "" {
		return
	}
	a := assignment{
		before:    s.behind(nameStart, 2),
		name:      s.withQualifier(nameStart, nameEnd),
		separator: after[:len(after)-len(rest)],
		operator:  operator,
		quote:     openingQuote(rest),
	}
	scheme := authScheme(rest[len(a.quote):])
	if scheme != "" && (a.quote != "" || containsFold(a.name, "auth")) {
		a.scheme = scheme
	}
	start := nameEnd + len(a.separator) + len(a.quote) + len(a.scheme)
	if a.givesSecret(a.readValue(s.ahead(start, maxJudged)), s.scope) {
		s.add(start, start+len(a.readValue(s.text[start:])), secretLabel)
	}
}

// withQualifier returns a name, with the word before it if that makes it "API key", "cache key" or the like.
func (s *search) withQualifier(start, end int) string {
	before, isSpaced := strings.CutSuffix(s.behind(start, maxName), " ")
	if isSpaced && strings.EqualFold(s.text[start:end], "key") {
		qualifier := letters.suffix(before)
		if kindOfKey(strings.ToLower(qualifier)) != keyName && qualifier != "" {
			start -= len(qualifier) + len(" ")
		}
	}
	return s.text[start:end]
}

func (a assignment) givesSecret(value string, scope scope) bool {
	if len(value) < minSecret {
		return false
	}
	written := a.setting()
	isBare := a.quote == "" && a.scheme == ""
	switch {
	case written == inProse && digits.count(value) == 0 && readsAsWords(value):
		return false
	case a.operator == "," && (isBare || !strings.HasPrefix(a.before, "(")):
		return false // a list, and no call such as setenv("NAME", "value")
	case strings.EqualFold(a.name, "pass") && (written < inQuotes || a.operator == " "):
		return false // a verb, or the result of a test
	case a.scheme != "" && !tokenChars.all(value):
		return false
	case isBare && strings.ContainsAny(value[:1], "<{[") && readsAsWords(value):
		return false // a placeholder, whose closing bracket is not read
	case isBare && (isCall(value) || strings.Contains(a.separator, `"`) && isNumber(value)):
		return false // a label in the place of a number would break JSON
	default:
		return kindOfName(a.name).isSecret(value, written, scope)
	}
}

func (a assignment) setting() setting {
	isOption := strings.HasPrefix(a.name, "--")
	isParameter := parameterSigns.ends(a.before)
	isVariable := variableChars.all(a.name) && !strings.HasSuffix(a.before, ".")
	switch {
	case a.scheme != "" && a.operator != " ":
		return inCommand
	case a.separator == "=" && (isOption || isParameter || isVariable):
		return inCommand
	case a.operator == " " && (a.quote == "" || a.quote == "`"):
		return inProse
	case a.quote != "":
		return inQuotes
	default:
		return inCode
	}
}

func (a assignment) readValue(text string) string {
	if a.quote == "" || a.scheme != "" {
		return readUnquoted(text)
	}
	return readQuoted(text, strings.TrimPrefix(a.quote, "b"))
}
