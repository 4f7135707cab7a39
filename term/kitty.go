package term

import "slices"

const (
	allKittyFlags = 0b11111
	maxKittyStack = 16
)

// kittyStack holds the flags of the kitty keyboard protocol. The last are in force.
type kittyStack struct {
	levels []int
}

func (s *kittyStack) flags() int {
	if len(s.levels) == 0 {
		return 0
	}
	return s.levels[len(s.levels)-1]
}

func (s *kittyStack) push(flags int) {
	if len(s.levels) == maxKittyStack {
		s.levels = slices.Delete(s.levels, 0, 1)
	}
	s.levels = append(s.levels, flags&allKittyFlags)
}

func (s *kittyStack) pop(count int) {
	s.levels = s.levels[:max(len(s.levels)-count, 0)]
}

// change replaces the flags in force, unless how says to add to them or remove from them.
func (s *kittyStack) change(flags, how int) {
	const add, remove = 2, 3
	switch how {
	case add:
		flags |= s.flags()
	case remove:
		flags = s.flags() &^ flags
	}
	s.pop(1)
	s.push(flags)
}
