package term

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// listHistory is what a history should hold, kept in the plainest way.
type listHistory struct {
	lines [][]byte
	first int
	bytes int
	open  bool
}

func (l *listHistory) add(text []byte, wrapped bool) {
	if l.open && len(l.lines[len(l.lines)-1])+len(text) <= maxLineBytes {
		text = slices.Concat(l.takeLast(), text)
	}
	l.lines = append(l.lines, text)
	l.bytes += len(text)
	l.open = wrapped
	for len(l.lines) > historyLines || l.bytes > historyBytes {
		l.bytes -= len(l.lines[0])
		l.lines = l.lines[1:]
		l.first++
	}
}

func (l *listHistory) takeLast() []byte {
	last := l.lines[len(l.lines)-1]
	l.lines = l.lines[:len(l.lines)-1]
	l.bytes -= len(last)
	l.open = false
	return last
}

func listOf(stored storedLines) (lines [][]byte) {
	for index := range stored.count() {
		lines = append(lines, stored.at(index))
	}
	return lines
}

func TestHistoryHoldsWhatAListWouldAndSnapshotsNeverChange(t *testing.T) {
	type snapshot struct {
		got  storedLines
		want [][]byte
	}
	bursts := []struct{ size, most int }{{0, 4000}, {3, 4000}, {200, 400}, {9000, 12}, {pageBytes + 1, 2}}
	rapid.Check(t, func(t *rapid.T) {
		var (
			got       history
			want      listHistory
			snapshots []snapshot
			letter    byte
		)
		takeSnapshot := func(*rapid.T) {
			snapshots = append(snapshots, snapshot{got.snapshot(), slices.Clone(want.lines)})
		}
		add := func(t *rapid.T) {
			burst := rapid.SampledFrom(bursts).Draw(t, "burst")
			wrapped := rapid.Bool().Draw(t, "wrapped")
			letter++
			text := bytes.Repeat([]byte{letter}, burst.size)
			for n := range burst.most - rapid.IntRange(0, burst.most-1).Draw(t, "fewer") {
				got.add(text, wrapped && n%4 != 2)
				want.add(text, wrapped && n%4 != 2)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"add":      add,
			"add more": add,
			"snapshot": takeSnapshot,
			"take": func(t *rapid.T) {
				for range min(rapid.IntRange(1, 2*pageLines).Draw(t, "lines"), len(want.lines)) {
					if !bytes.Equal(got.takeLast(), want.takeLast()) {
						t.Fatal("another line was taken")
					}
				}
			},
			"clear": func(t *rapid.T) {
				if rapid.IntRange(0, 9).Draw(t, "seldom") == 9 {
					got.clear()
					want = listHistory{first: want.first + len(want.lines)}
				}
			},
		})
		takeSnapshot(t)
		if got.first != want.first || got.count != len(want.lines) || got.bytes != want.bytes {
			t.Fatalf("it has %d lines from %d, of %d bytes", got.count, got.first, got.bytes)
		}
		for n, each := range snapshots {
			if !slices.EqualFunc(listOf(each.got), each.want, bytes.Equal) {
				t.Fatalf("snapshot %d differs", n)
			}
		}
	})
}

func TestAScrollbackTakesLessRoomThanItsText(t *testing.T) {
	var h history
	for n := range historyLines {
		h.add(fmt.Appendf(nil, "\x1b[32mok\x1b[m   example/package%d   \x1b[2m%d ms\x1b[m", n%37, n), false)
	}
	room := cap(h.newest.text)
	for _, packed := range h.older {
		room += cap(packed.data)
	}
	if room > h.bytes/2 {
		t.Fatalf("%d bytes of text take %d", h.bytes, room)
	}
}

func TestAFullScrollbackMakesNoGarbage(t *testing.T) {
	var h history
	line := bytes.Repeat([]byte("x"), 150)
	fill := func() {
		for range 2 * historyLines {
			h.add(line, false)
		}
	}
	equal(t, testing.AllocsPerRun(2, fill), 0)
}
