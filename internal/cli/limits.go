package cli

import (
	"time"

	"tackup/internal/history"
	"tackup/preflight"
)

// standing is what a check and the history say of a harness.
type standing struct {
	preflight.Inspection
	Limit *history.Limit `json:"limit,omitempty"`
}

// limits are those that past runs have met.
type limits struct{ listing history.Listing }

// readLimits finds none while the history is off, since it would miss the run that ends one.
func readLimits(a *app) limits {
	if !a.settings.History {
		return limits{}
	}
	listing, _ := loadHistory(a) // `tackup history` says what is wrong
	return limits{listing: listing}
}

func (l limits) standingOf(found preflight.Inspection) standing {
	return standing{Inspection: found, Limit: l.listing.Limit(found.Harness, time.Now())}
}
