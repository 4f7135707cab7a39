package display

const (
	// maxScroll bounds the search in a tall window.
	maxScroll = 64
	// scrollCost is about how many bytes a scroll takes.
	scrollCost = 24
)

// scroll moves the rows from top up to end: upwards, or downwards if by is negative. The zero value moves nothing.
type scroll struct{ top, end, by int }

// findScroll returns the move of the shown rows that saves the most writing.
func findScroll(shown, rows []string) scroll {
	var best scroll
	bestSaving := scrollCost
	limit := min(len(rows)-1, maxScroll)
	for by := -limit; by <= limit; by++ {
		candidate := spanMovedBy(shown, rows, by)
		saving := candidate.saving(shown, rows)
		if saving > bestSaving {
			best = candidate
			bestSaving = saving
		}
	}
	return best
}

// spanMovedBy returns the smallest scroll that puts right every row that a move of this length can.
func spanMovedBy(shown, rows []string, by int) scroll {
	var span scroll
	for y := max(-by, 0); y < min(len(rows), len(rows)-by); y++ {
		if rows[y] == "" || rows[y] != shown[y+by] || rows[y] == shown[y] {
			continue
		}
		if span.by == 0 {
			span = scroll{top: min(y, y+by), by: by}
		}
		span.end = max(y, y+by) + 1
	}
	return span
}

// saving counts the bytes of the rows that the scroll puts right, less those that it spoils.
func (s scroll) saving(shown, rows []string) (saved int) {
	for y := s.top; y < s.end; y++ {
		if rows[y] == s.rowAfter(shown, y) {
			saved += len(rows[y])
		}
		if rows[y] == shown[y] {
			saved -= len(rows[y])
		}
	}
	return saved
}

func (s scroll) rowAfter(shown []string, y int) string {
	from := y + s.by
	if from < s.top || from >= s.end {
		return ""
	}
	return shown[from]
}

func (s scroll) apply(shown []string) {
	region := shown[s.top:s.end]
	if s.by > 0 {
		copy(region, region[s.by:])
		clear(region[len(region)-s.by:])
	} else {
		copy(region[-s.by:], region)
		clear(region[:-s.by])
	}
}
