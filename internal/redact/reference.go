package redact

import (
	"regexp"
	"strings"
	"sync"
)

// This file recognizes what stands in the place of a secret without being one.

// $NAME  ${NAME}  $(command)  %NAME%  {{ name }}  <your key>  [secret]  %s  ****  sk-...  your-key-here
var placeholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\$(?:[A-Z][A-Z0-9_]*|[a-z_][a-zA-Z_.]*\d?|\d|env:\w+)(?:$|[/:$-])|[$#%]\{|\$\(|\{\{|` +
		`^[%@]\w+[%@]$|^<.*>$|^\[.*\]$|^\{.*\}$|\{[\w.]*\}|^%[-+#.\d]*[a-z](?:$|\W)|%\(\w+\)s`)
})

// isPlaceholder reports whether value stands for a secret that is somewhere else, or has been left out.
func isPlaceholder(value string) bool {
	value = value[:min(len(value), sampleSize)]
	if strings.ContainsAny(value, "$%{<[@") && placeholder().MatchString(value) {
		return true
	}
	if strings.HasSuffix(value, "...") || strings.Contains(value, "…") || strings.Contains(value, "***") {
		return true
	}
	if containsFold(value, "xxxxx") {
		return !looksRandom(strings.NewReplacer("x", "", "X", "").Replace(value))
	}
	return containsFold(value, "your", "example", "changeme", "change-me", "change_me", "placeholder", "redacted",
		"replace") && !looksRandom(value)
}

// isLocation reports whether value says where a secret is kept.
func isLocation(value string) bool {
	if strings.Contains(value, "://") || strings.HasPrefix(value, "arn:") {
		return true
	}
	if !pathChars.all(value) || !strings.ContainsAny(value, `/\.`) {
		return false
	}
	for _, extension := range []string{".pem", ".key", ".json", ".txt", ".p12", ".yaml", ".yml", ".env"} {
		if strings.HasSuffix(value, extension) {
			return true
		}
	}
	isRooted := strings.ContainsAny(value[:1], "/.~")
	if isRooted && uppers.count(value)*5 < len(value) {
		return true // which base64 that starts with a slash is not
	}
	return strings.ContainsAny(value, `/\`) && readsAsWords(value)
}

// isExpression reports whether an unquoted value is code: f(x), *p, a.b2, a||b, []byte{1}.
func isExpression(value string) bool {
	operand := strings.TrimLeft(value, "*&!-+<([{@:")
	head := identifierChars.prefix(operand)
	rest := operand[len(head):]
	switch {
	case strings.ContainsAny(value[:1], "[{"), strings.HasPrefix(head, "0x") && len(head) < 2*minKey:
		return true
	case len(head) >= minToken && looksRandom(head):
		return strings.HasPrefix(rest, "(") || strings.Contains(head, ".") && len(head) < 2*minKey
	case rest == "":
		return operand != value && !hasArbitraryNumber(head) || strings.Contains(head, ".")
	case strings.ContainsAny(rest[:1], "([]){}<,;"):
		return true
	}
	for _, operator := range []string{"||", "&&", "??", "?.", "!.", "->", "=>", "::", "===", "!="} {
		if strings.HasPrefix(rest, operator) {
			return true
		}
	}
	return false
}
