package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tackup/harnesses"
	"tackup/watch"
)

func setProviderErrors(h *harnesses.Harness, values []string) {
	h.Rules.Layout.AnyKnown = values[0] == "true"
}

var colorNames = []string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}

// setErrorColor takes a name, which stands for its bright form too, a number of the palette, or #rrggbb.
func setErrorColor(h *harnesses.Harness, values []string) error {
	const brighter = 8
	name := strings.ToLower(strings.TrimSpace(values[0]))
	hex, isHex := strings.CutPrefix(name, "#")
	rgb, hexErr := strconv.ParseUint(hex, 16, 24)
	index, indexErr := strconv.ParseUint(name, 10, 8)
	named := slices.Index(colorNames, name)
	layout := &h.Rules.Layout
	switch {
	case named >= 0:
		layout.OwnColors = []watch.Color{watch.PaletteColor(uint8(named)), watch.PaletteColor(uint8(named + brighter))}
	case isHex && hexErr == nil && len(hex) == len("rrggbb"):
		layout.OwnColors = []watch.Color{watch.RGBColor(uint32(rgb))}
	case indexErr == nil:
		layout.OwnColors = []watch.Color{watch.PaletteColor(uint8(index))}
	default:
		return fmt.Errorf("must be a name such as red, a number up to 255, or #rrggbb, not %q", values[0])
	}
	return nil
}

var meanings = map[string]watch.Meaning{
	"nothing":   watch.Neutral,
	"began":     watch.TurnBegan,
	"progress":  watch.Progress,
	"retrying":  watch.Retried,
	"warning":   watch.Warned,
	"succeeded": watch.Succeeded,
	"failed":    watch.Failed,
	"settled":   watch.Settled,
}

// eventRulesIn reads the [harness.NAME.events.LABEL] tables among entries, in their order.
func eventRulesIn(entries []fileEntry) ([]watch.EventRule, error) {
	var firsts []fileEntry
	var rules []watch.EventRule
	hasMeaning := map[int]bool{}
	for _, entry := range entries {
		if !entry.isOfEventRule() {
			continue
		}
		n := slices.IndexFunc(firsts, func(first fileEntry) bool { return first.path[3] == entry.path[3] })
		if n < 0 {
			n = len(rules)
			firsts = append(firsts, entry)
			rules = append(rules, watch.EventRule{})
		}
		if err := setEventKey(&rules[n], entry); err != nil {
			return nil, err
		}
		hasMeaning[n] = hasMeaning[n] || entry.path[len(entry.path)-1] == "means"
	}
	for n, rule := range rules {
		if !hasMeaning[n] || (rule.Where == "") != (rule.Is == "") {
			return nil, firsts[n].wrap(errors.New("an event rule needs means, and has both or neither of where and is"))
		}
	}
	return rules, nil
}

func (e fileEntry) isOfEventRule() bool { return len(e.path) > 3 && e.path[2] == "events" }

func setEventKey(rule *watch.EventRule, entry fileEntry) (err error) {
	if len(entry.path) == 4 {
		return entry.expect(table)
	}
	if err := entry.expect(aString); err != nil {
		return err
	}
	value := entry.values[0]
	switch strings.Join(entry.path[4:], ".") {
	case "type":
		rule.Type = value
	case "where":
		rule.Where = value
	case "is":
		rule.Is = watch.Pattern(value)
		_, err = regexp.Compile(value)
	case "text":
		rule.Text = []string{value}
	case "status":
		rule.Status = value
	case "means":
		var isKnown bool
		rule.Means, isKnown = meanings[strings.ToLower(value)]
		if !isKnown {
			err = fmt.Errorf("must be one of %s", strings.Join(slices.Sorted(maps.Keys(meanings)), ", "))
		}
	default:
		err = errors.New("unknown key; an event rule has type, where, is, means, text and status")
	}
	if err != nil {
		return entry.wrap(err)
	}
	return nil
}

// lackingFor returns what else a harness must have for one of its keys to work, or nothing.
func lackingFor(key []string, h harnesses.Harness) string {
	isFinal := func(rule watch.EventRule) bool {
		return slices.Contains([]watch.Meaning{watch.Succeeded, watch.Settled}, rule.Means)
	}
	switch {
	case len(key) == 0:
	case key[0] == "json_args" && !slices.ContainsFunc(h.Rules.Stream.Events, isFinal):
		return "an event rule that means succeeded or settled"
	case key[0] == "events" && strings.TrimSpace(h.Syntax.JSON) == "":
		return "json_args"
	case (key[0] == "error_color" || key[0] == "provider_errors") && len(h.Rules.Layout.Rows) == 0:
		return "error_row"
	}
	return ""
}
