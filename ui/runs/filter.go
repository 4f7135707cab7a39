package runs

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/list"
)

// hasAllWords is the list's filter. Its own is fuzzy, which would match most rows, and put them out of order.
func hasAllWords(query string, rows []string) []list.Rank {
	words := strings.Fields(strings.ToLower(query))
	var matches []list.Rank
	for index, row := range rows {
		row = strings.ToLower(row)
		isMissing := func(word string) bool { return !strings.Contains(row, word) }
		if !slices.ContainsFunc(words, isMissing) {
			matches = append(matches, list.Rank{Index: index})
		}
	}
	return matches
}
