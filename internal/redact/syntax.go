package redact

import "strings"

// This file reads the parts of an assignment, in the syntax of any language. It does not judge them.

var (
	quotes        = newCharset("\"'`")
	nameClosers   = newCharset("\"'`\\]*")
	unquotedChars = printableBut("\"'`\\")
	closingMarks  = newCharset(".,;:)]}>")
	valueBreaks   = newCharset("&;,<\xe2\xc2") // the first bytes of what endsValue looks for
)

// fillers may come between a name and its operator: prose, a type, or the second half of a pair of name and value.
var fillers = []string{
	"provided", "is ", "string ", ": string ", ": str ", ": String ", ": &str ", `, "value"`, `,"value"`, "value",
}

// cutSeparator passes over what lies between a name and its value. The operator is " " if that is only blanks,
// and empty if no value follows.
func cutSeparator(text string) (operator, rest string) {
	closers := nameClosers.prefix(text)
	rest = text[len(closers):]
	spaced := blanks.starts(rest)
	rest = blanks.skip(rest)
	for _, filler := range fillers {
		if rest != "" && rest[0] == filler[0] {
			rest = strings.TrimPrefix(rest, filler)
		}
	}
	switch {
	case strings.HasPrefix(rest, "=="), strings.HasPrefix(rest, "::"):
		return "", ""
	case strings.HasPrefix(rest, ":="), strings.HasPrefix(rest, "=>"), strings.HasPrefix(rest, "?="):
		operator = rest[:2]
	case strings.HasPrefix(rest, ":**"): // **Password:** in Markdown
		return ":", blanks.skip(rest[len(":**"):])
	case strings.HasPrefix(rest, "="), strings.HasPrefix(rest, ":"):
		operator = rest[:1]
	case closers == "" && !spaced && strings.HasPrefix(rest, ">"), closers != "" && strings.HasPrefix(rest, ","):
		operator = rest[:1]
	case strings.HasPrefix(rest, "| "), strings.HasPrefix(rest, "│ "): // a table
		_, cell, _ := strings.Cut(rest, " ")
		return " ", blanks.skip(cell)
	case spaced:
		return " ", rest
	default:
		return "", ""
	}
	return operator, blanks.skip(rest[len(operator):])
}

func openingQuote(text string) string {
	switch {
	case quotes.starts(text):
		return text[:1]
	case strings.HasPrefix(text, `\"`), strings.HasPrefix(text, `b"`), strings.HasPrefix(text, `b'`):
		return text[:2]
	default:
		return ""
	}
}

// authScheme returns the word, with its space, that comes before the credential in an Authorization header.
func authScheme(text string) string {
	word := text[:min(len(letters.prefix(text))+1, len(text))]
	switch word {
	case "Bearer ", "bearer ", "Basic ", "basic ", "Token ", "token ", "ApiKey ", "Bot ", "Negotiate ":
		return word
	}
	return ""
}

// readQuoted returns what comes before the closing quote, or the end of the line.
func readQuoted(text, quote string) string {
	if text != "" && strings.ContainsAny(text[:1], " ,:;)]}+") && !looksRandom(tokenChars.prefix(text)) {
		return "" // the quote closed a string, as in "password=" + password
	}
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] < ' ', strings.HasPrefix(text[i:], quote):
			return text[:i]
		case text[i] == '"' && (quote != "'" || endsString(text[i+1:])):
			return text[:i] // of a string around it all
		case text[i] == '\\' && i+1 < len(text) && text[i+1] >= ' ':
			i++
		}
	}
	return text
}

// endsString reports whether rest could follow a string in JSON.
func endsString(rest string) bool {
	return rest == "" || strings.ContainsAny(rest[:1], ",:]} \t\r\n")
}

// readUnquoted stops at a blank, a closing tag or the next parameter, and leaves out closing punctuation.
func readUnquoted(text string) string {
	end := 0
	for end < len(text) && (unquotedChars.has(text[end]) || isInnerQuote(text, end)) {
		if valueBreaks.has(text[end]) && endsValue(text[end:]) {
			break
		}
		end++
	}
	return text[:end-len(closingMarks.suffix(text[:end]))]
}

func isInnerQuote(text string, at int) bool {
	return quotes.has(text[at]) && alphanumerics.ends(text[:at]) && alphanumerics.starts(text[at+1:])
}

func endsValue(rest string) bool {
	switch rest[0] {
	case '&', ';', ',':
		next := rest[1:min(len(rest), maxName)]
		name := nameChars.prefix(next)
		return name != "" && strings.HasPrefix(next[len(name):], "=") && readsAsWords(name)
	case '<':
		return strings.HasPrefix(rest, "</")
	default:
		return strings.HasPrefix(rest, "│") || strings.HasPrefix(rest, "\u00a0")
	}
}

// isCall tells TOKEN=os.getenv( in a program from a password with a bracket.
func isCall(value string) bool {
	callee := identifierChars.prefix(value)
	rest := value[len(callee):]
	return (strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "[")) && len(callee) > 1 && readsAsWords(callee)
}

func isNumber(value string) bool {
	return strings.Trim(value, digitChars+"+-.eE") == ""
}
