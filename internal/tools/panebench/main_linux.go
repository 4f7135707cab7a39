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

func main() {
	rounds := flag.Int("rounds", 5, "how many rounds to take the median of")
	megabytes := flag.Int("mb", 10, "the size of each flood")
	asSubject := flag.String("subject", "", "be the program in the pane, and write its parent's pid to this file")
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
	folder, err := os.MkdirTemp("", "panebench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	wrappers := [][]string{nil, {"tmux", "-u", "-S", filepath.Join(folder, "socket"), "-f", os.DevNull, "new"}, {tackup, "--"}}
	results := make([][][]figure, len(wrappers))
	for range rounds {
		for i, wrapper := range wrappers {
			figures, err := measure(wrapper, folder, megabytes)
			if err != nil {
				return fmt.Errorf("%s: %w", strings.Join(wrapper, " "), err)
			}
			results[i] = append(results[i], figures)
		}
	}
	fmt.Println("| | bare pty | tmux | tackup | tackup / tmux |\n|---|--:|--:|--:|--:|")
	for row, first := range results[0][0] {
		var medians []float64
		for _, wrapper := range results {
			var values []float64
			for _, round := range wrapper {
				values = append(values, round[row].value)
			}
			slices.Sort(values)
			medians = append(medians, values[len(values)/2])
		}
		ratio := "-"
		if medians[1] > 0 {
			ratio = fmt.Sprintf("%.2f", medians[2]/medians[1])
		}
		fmt.Printf("| %s | %.3g | %.3g | %.3g | %s |\n", first.name, medians[0], medians[1], medians[2], ratio)
	}
	return nil
}
