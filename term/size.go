package term

// DefaultSize is the screen of a program that nobody sees.
var DefaultSize = Size{Cols: 120, Rows: 36}
