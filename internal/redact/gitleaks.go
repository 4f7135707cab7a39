package redact

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"
)

const (
	// A run of token characters that is shorter or longer than this holds no vendor's key.
	minVendorKey, maxVendorKey = 20, 2048
	// vendorContext is how far before a key a rule may find the vendor's name.
	vendorContext = 40
)

// vendorRule is one of gitleaks' rules. Its own detector compiles them all at once, which takes over 30 ms,
// so each is compiled here when one of its keywords first turns up.
type vendorRule struct {
	pattern    func() *regexp.Regexp
	group      int
	minEntropy float64
}

var vendorRules = sync.OnceValue(func() *keywordIndex[*vendorRule] {
	var config gitleaks.ViperConfig
	if err := toml.Unmarshal([]byte(gitleaks.DefaultConfig), &config); err != nil {
		panic("redact: the rules that gitleaks embeds do not parse: " + err.Error())
	}
	index := new(keywordIndex[*vendorRule])
	for _, source := range config.Rules {
		if source.Path != "" || !suitsMasking(source.ID) {
			continue
		}
		index.add(&vendorRule{
			pattern:    sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source.Regex) }),
			group:      source.SecretGroup,
			minEntropy: source.Entropy,
		}, source.Keywords...)
	}
	return index
})

// suitsMasking leaves out the rules for what is public, and those that take code for secrets or span lines.
// This package has its own for the latter.
func suitsMasking(id string) bool {
	isPublic := strings.HasSuffix(id, "-id") || strings.Contains(id, "-pub")
	return !isPublic && id != "generic-api-key" && id != "private-key" && id != "hashicorp-tf-password" &&
		!strings.HasPrefix(id, "curl-")
}

// findVendorKeys tries gitleaks' rules around each long word that could be a key.
// Most text has none, and then the rules are not even loaded.
func (s *search) findVendorKeys() {
	// A run that is long enough covers one of these probes.
	for probe := minVendorKey - 1; probe < len(s.text); probe += minVendorKey {
		if !tokenChars.has(s.text[probe]) {
			continue
		}
		start := probe - len(tokenChars.suffix(s.text[:probe]))
		probe += len(tokenChars.prefix(s.text[probe:]))
		run := strings.TrimRight(s.text[start:probe], ".:|")
		if len(run) >= minVendorKey && len(run) <= maxVendorKey && mayHoldKey(run) {
			s.tryVendorRules(start, start+len(run))
		}
	}
}

// mayHoldKey looks for a long stretch of letters and digits that are not words.
func mayHoldKey(run string) bool {
	const minStretch, sample = 12, 24
	for rest := run; len(rest) >= minStretch; {
		stretch := alphanumerics.prefix(rest)
		if len(stretch) >= minStretch && !readsAsWords(stretch[:min(len(stretch), sample)]) {
			return !isHexID(run)
		}
		rest = rest[min(len(stretch)+1, len(rest)):]
	}
	return false
}

func (s *search) tryVendorRules(start, end int) {
	context := s.behind(start, vendorContext)
	start -= len(context) - (strings.LastIndexByte(context, '\n') + 1)
	var tried []*vendorRule
	for offset, rule := range vendorRules().matches(s.text[start:end]) {
		at := start + offset
		switch {
		case slices.Contains(tried, rule):
			continue
		case s.followsEscape(at):
			s.tryVendorRule(rule, at, end) // which would hide the start of the word from the rule
		case letters.ends(s.text[:at]) && letters.has(s.text[at]):
			continue // some keywords are as short as "sk", and occur inside any word
		default:
			s.tryVendorRule(rule, start, end)
		}
		tried = append(tried, rule)
	}
}

func (s *search) tryVendorRule(rule *vendorRule, start, end int) {
	for _, match := range rule.pattern().FindAllStringSubmatchIndex(s.text[start:end], -1) {
		from, to := rule.secretIn(match)
		from += start
		to += start
		key := s.text[from:to]
		// A hash near a vendor's name is a commit, unless findAssignment says otherwise.
		if entropy(key) <= rule.minEntropy || isHexID(key) || isPlaceholder(key) || !hasOpaquePart(key) {
			continue
		}
		isByChance := base64Chars.all(key) && s.isInBase64(from, to)
		if s.startsWord(from) && !isByChance {
			s.add(from, to+len(alphanumerics.prefix(s.text[to:end])), secretLabel)
		}
	}
}

// secretIn returns the group that the rule names, or else the first if that is most of the match or ends it.
func (r *vendorRule) secretIn(match []int) (start, end int) {
	const longestTerminator = len(`\n`)
	group := max(r.group, 1)
	if len(match) <= 2*group || match[2*group] < 0 {
		return match[0], match[1]
	}
	start = match[2*group]
	end = match[2*group+1]
	if r.group == 0 && end < match[1]-longestTerminator {
		return match[0], match[1]
	}
	return start, end
}

// entropy is Shannon's, in bits a byte.
func entropy(text string) float64 {
	var counts [256]int
	for i := range len(text) {
		counts[text[i]]++
	}
	bits := 0.0
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / float64(len(text))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
