package redact

import (
	"regexp"
	"strings"
	"sync"
)

const maxCommand = 256

// commandKeywords start the commands that take a password without naming it.
var commandKeywords = []string{"curl ", "mysql", "sshpass ", "docker login ", "redis-cli ", "identified by "}

// curl -s -u admin:PASSWORD
// mysql -u root -pPASSWORD
// sshpass -p PASSWORD
// redis-cli -a PASSWORD
// IDENTIFIED BY 'PASSWORD'
var commandPassword = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:curl(?: .*?)? (?:-u ?|--user[ =])["']?[^\s:"']*:|mysql\w*(?: .*?)? -p["']?|` +
		`(?:sshpass|docker login)(?: .*?)?? -p ?["']?|redis-cli(?: .*?)? -a ["']?|(?i:identified by) ')`)
})

// findCommandPassword masks a password that is known as one by its place in a command.
func (s *search) findCommandPassword(at int) {
	line, _, _ := strings.Cut(s.ahead(at, maxCommand), "\n")
	line = untilRepeated(line)
	if !mayHavePasswordOption(line) {
		return
	}
	command := commandPassword().FindString(line)
	if command == "" {
		return
	}
	start := at + len(command)
	password := readUnquoted(s.ahead(start, maxJudged))
	if !strings.HasPrefix(password, "-") && passwordName.isSecret(password, inCommand, s.scope) {
		s.add(start, start+len(readUnquoted(s.text[start:])), secretLabel)
	}
}

// untilRepeated cuts a line where its first word comes again, which gets a look of its own.
func untilRepeated(line string) string {
	word := line[:strings.IndexByte(line, ' ')+1]
	arguments, _, _ := strings.Cut(line[len(word):], word)
	return line[:len(word)+len(arguments)]
}

// mayHavePasswordOption spares most lines the regular expression.
func mayHavePasswordOption(line string) bool {
	return strings.Contains(line, "-u") || strings.Contains(line, " -p") || strings.Contains(line, " -a ") ||
		hasPrefixFold(line, "identified")
}
