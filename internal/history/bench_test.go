package history

import (
	"testing"

	"tackup/internal/event"
)

// BenchmarkRecord times all that the history does for a run, in a store that has all its files.
func BenchmarkRecord(b *testing.B) {
	store := Store(b.TempDir())
	for number := range maxFiles {
		plant(b, store, number+1, "")
	}
	for b.Loop() {
		record(store, known, &event.Block{}, started("claude"), session("claude"), succeeded())
	}
}
