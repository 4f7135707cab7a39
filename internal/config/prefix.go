package config

import (
	"fmt"
	"strings"
)

// Prefix is the control character of the key that tackup's own keys follow.
type Prefix byte

const (
	defaultPrefix Prefix = '\\' & controlBits
	controlBits          = 0x1f

	// The letters left out are Ctrl+C, and those that a terminal sends for Backspace, Tab and Enter.
	prefixKeys = `abdefgklnopqrstuvwxyz\]^_`
)

func parsePrefix(text string) (Prefix, error) {
	normalized := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	name, isControl := strings.CutPrefix(normalized, "ctrl+")
	if isControl && name == "space" {
		return 0, nil
	}
	if !isControl || len(name) != 1 || !strings.Contains(prefixKeys, name) {
		return 0, fmt.Errorf("%q cannot be the prefix: use ctrl+space, or ctrl+ and one of %s", text, prefixKeys)
	}
	return Prefix(name[0] & controlBits), nil
}

func (p Prefix) String() string {
	if p == 0 {
		return "ctrl+space"
	}
	key := rune(p | '@') // for example, 0x01 is Ctrl+A
	return "ctrl+" + strings.ToLower(string(key))
}
