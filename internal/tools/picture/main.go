// Command picture runs a command on a pty, and prints its screen as SVG once that shows a given text.
//
//	go run ./internal/tools/picture -until 'failed · stopped' go run . demo > docs/demo.svg
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tackup/term"
	"tackup/term/proc"
)

const (
	timeout      = 2 * time.Minute
	betweenLooks = 200 * time.Millisecond
	stopGrace    = 5 * time.Second
)

func main() {
	proc.LeadSessionIfAsked()
	var size term.Size
	flag.IntVar(&size.Cols, "cols", 96, "the screen's width")
	flag.IntVar(&size.Rows, "rows", 19, "the screen's height")
	until := flag.String("until", "", "the text to wait for")
	onLight := flag.Bool("light", false, "use a light scheme")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: picture [flags] COMMAND...")
	}
	rows, err := capture(flag.Args(), size, *until)
	if err != nil {
		log.Fatal(err)
	}
	colors := dark
	if *onLight {
		colors = light
	}
	fmt.Print(drawSVG(rows, size, colors))
}

func capture(argv []string, size term.Size, until string) ([]string, error) {
	command := proc.Command{Argv: argv, Env: os.Environ()}
	terminal := term.New(size, term.Hooks{})
	process, err := proc.StartOnPty(command, terminal, proc.PtyOptions{})
	if err != nil {
		return nil, err
	}
	defer process.Release()
	defer process.Stop(syscall.SIGTERM, stopGrace)

	began := time.Now()
	for time.Since(began) < timeout {
		time.Sleep(betweenLooks)
		rows := terminal.Frame().Rows
		text := ansi.Strip(strings.Join(rows, "\n"))
		if strings.Contains(text, until) {
			return rows, nil
		}
	}
	return nil, errors.New("the screen never showed " + until)
}
