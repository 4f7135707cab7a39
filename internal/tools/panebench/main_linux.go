// Command panebench times tackup's pane beside tmux and a bare pty, in one run. It reads /proc, so it needs Linux.
//
//	go build . && go run ./internal/tools/panebench ./tackup
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// figure is one measurement of one wrapper.
type figure struct {
	name  string
	value float64
}

// wrapper is a way to run a harness.
type wrapper struct {
	argv []string // the harness's name follows
	// scrollBack shows the page before, and stopScrolling returns from that.
	scrollBack, stopScrolling string
	results                   results
}

func main() {
	rounds := flag.Int("rounds", 5, "how many rounds to take the median of")
	megabytes := flag.Int("mb", 10, "the size of each flood")
	asSubject := flag.String("subject", "", "be the program in the pane, under this harness's name")
	flag.Parse()
	if *asSubject != "" {
		beSubject(*asSubject, *megabytes)
		return
	}
	if flag.NArg() != 1 {
		log.Fatal("usage: panebench [flags] TACKUP")
	}
	if err := compare(flag.Arg(0), *rounds, *megabytes); err != nil {
		log.Fatal(err)
	}
}

// compare lets the wrappers take turns within each round, so that other load falls on all alike.
func compare(tackup string, rounds, megabytes int) error {
	tackup, err := filepath.Abs(tackup)
	if err != nil {
		return err
	}
	if err := adoptOrphans(); err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "panebench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if err := installSubject(folder, megabytes); err != nil {
		return err
	}
	bare := &wrapper{argv: []string{"env"}}
	inTmux := &wrapper{
		argv:       []string{"tmux", "-u", "-S", filepath.Join(folder, "socket"), "-f", os.DevNull, "new", "env"},
		scrollBack: "\x02\x1b[5~", stopScrolling: "q",
	}
	inTackup := &wrapper{argv: []string{tackup, "--no-preflight"}, scrollBack: "\x1b[5;2~", stopScrolling: "\x1b"}
	for range rounds {
		for _, each := range []*wrapper{bare, inTmux, inTackup} {
			figures, err := measure(each, folder)
			if err != nil {
				return fmt.Errorf("%s: %w", strings.Join(each.argv, " "), err)
			}
			each.results = append(each.results, figures)
		}
	}
	printTable(bare.results, inTmux.results, inTackup.results)
	return nil
}

// results are one wrapper's figures, by round.
type results [][]figure

func (r results) median(row int) float64 {
	var values []float64
	for _, round := range r {
		values = append(values, round[row].value)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func printTable(bare, inTmux, inTackup results) {
	fmt.Println("| | bare pty | tmux | tackup | tackup / tmux |")
	fmt.Println("|---|--:|--:|--:|--:|")
	for row, first := range bare[0] {
		tmux := inTmux.median(row)
		tackup := inTackup.median(row)
		ratio := "-"
		if tmux > 0 {
			ratio = fmt.Sprintf("%.2f", tackup/tmux)
		}
		fmt.Printf("| %s | %.3g | %.3g | %.3g | %s |\n", first.name, bare.median(row), tmux, tackup, ratio)
	}
}
