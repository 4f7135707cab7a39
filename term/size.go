package term

// Size is a screen's extent in cells.
type Size struct{ Cols, Rows int }

// DefaultSize is the screen of a program that nobody sees.
var DefaultSize = Size{Cols: 120, Rows: 36}

// A wide character needs two columns, and a resize must not allocate without bound.
const (
	minCols = 2
	maxCols = 2000
	minRows = 1
	maxRows = 1000
)

func (s Size) clamped() Size {
	return Size{Cols: clamp(s.Cols, minCols, maxCols), Rows: clamp(s.Rows, minRows, maxRows)}
}

func clamp(n, low, high int) int {
	return max(low, min(n, high))
}
