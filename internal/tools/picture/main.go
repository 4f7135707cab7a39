// Command picture runs a command on a pty, and prints its screen as SVG once that shows a given text.
// With -from, the picture is an animation of the screens since the one that showed another text.
//
// readme.sh makes the README's picture with it.
package main

import (
	"flag"
	"fmt"
	"log"

	"tackup/term"
)

func main() {
	var size term.Size
	flag.IntVar(&size.Cols, "cols", 96, "the screen's width")
	flag.IntVar(&size.Rows, "rows", 19, "the screen's height")
	until := flag.String("until", "", "the text to wait for")
	from := flag.String("from", "", "animate, from the first screen with this text")
	poster := flag.String("poster", "", "where nothing can move, show the first screen with this text")
	onLight := flag.Bool("light", false, "use a light scheme")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: picture [flags] COMMAND...")
	}
	colors := dark
	if *onLight {
		colors = light
	}
	frames, err := capture(flag.Args(), size, colors, *until)
	if err != nil {
		log.Fatal(err)
	}
	first := len(frames) - 1
	if *from != "" {
		first = firstShowing(frames, *from)
	}
	frames = frames[first:]
	fmt.Print(drawSVG(frames, firstShowing(frames, *poster), size, colors))
}
