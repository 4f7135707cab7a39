package redact

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	maxMailbox = 64
	maxDomain  = 255
)

var (
	mailboxChars = newCharset(alnumChars + "._%+-")
	domainChars  = newCharset(alnumChars + "-.")
)

// findEmail masks an address. It leaves git@host, logo@2x.png and name@1.2.3.
func (s *search) findEmail(at int) {
	if s.scope != allPrivate {
		return
	}
	domainStart := at + len("@")
	if s.text[at] == '%' {
		domainStart = at + len("%40")
	}
	domain := strings.TrimRight(domainChars.prefix(s.ahead(domainStart, maxDomain)), ".-")
	if !isMailDomain(domain) {
		return
	}
	mailbox := mailboxAtEnd(s.text[max(at-maxMailbox, s.covered):at])
	if strings.HasSuffix(s.text[:at-len(mailbox)], `\`) {
		mailbox = withoutEscape(mailbox)
	}
	if mailbox != "" && mailbox != "git" {
		s.add(at-len(mailbox), domainStart+len(domain), emailLabel)
	}
}

func mailboxAtEnd(text string) string {
	before := strings.TrimRightFunc(text, func(r rune) bool {
		if r < utf8.RuneSelf {
			return mailboxChars.has(byte(r))
		}
		return unicode.Is(unicode.Latin, r)
	})
	return text[len(before):]
}

// withoutEscape drops the n of \n or the u003c of \u003c.
func withoutEscape(text string) string {
	switch {
	case strings.HasPrefix(text, "u00"), strings.HasPrefix(text, "u20"):
		return text[min(len("u003c"), len(text)):]
	case text != "" && strings.ContainsAny(text[:1], "bfnrt"):
		return text[1:]
	default:
		return text
	}
}

func isMailDomain(domain string) bool {
	dot := strings.LastIndexByte(domain, '.')
	ending := domain[dot+1:]
	if dot < 1 || len(ending) < 2 || !letters.all(ending) {
		return false
	}
	switch ending {
	case "png", "jpg", "jpeg", "gif", "svg", "webp", "js", "mjs", "ts", "css", "json", "tgz", "gz", "patch", "service":
		return false
	}
	major, minor, _ := strings.Cut(strings.TrimPrefix(domain, "v"), ".")
	isVersion := digits.all(major) && digits.starts(minor)
	return !isVersion
}

// org-AbCd1234EfGh5678
// organization 11111111-2222-3333-4444-555555555555
// "orgName": "Acme"
var organization = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(org[-_][A-Za-z0-9]{12,})|(?i:org(?:ani[sz]ation)?s?(?:` +
		`[ _-]?(?:id|uuid)?[^\w\n]{0,5}([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})|` +
		`_?(?:id|name)": *"((?:[^"\\\n]|\\.)+)")))`)
})

// findOrganization masks an organization's id, and its name in JSON.
func (s *search) findOrganization(at int) {
	const maxLength = 256
	isCamelCase := s.text[at] == 'O'
	if s.scope != allPrivate || !s.startsWord(at) && !isCamelCase || s.behind(at, 1) == "." {
		return
	}
	line, _, _ := strings.Cut(s.ahead(at, maxLength), "\n")
	if !strings.ContainsAny(line, `-_"`) || s.ahead(at+len("org"), 1) == "." {
		return
	}
	match := organization().FindStringSubmatchIndex(line)
	for group := 2; group < len(match); group += 2 {
		start, end := match[group], match[group+1]
		isWords := start == 0 && !hasOpaquePart(line[:end])
		if start >= 0 && !isWords {
			s.add(at+start, at+end, orgLabel)
		}
	}
}
