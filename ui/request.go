package ui

import "tackup/internal/driver"

// request is what a command or a click asks for. The zero value asks for nothing.
type request struct {
	verb   verb
	action driver.Action // for askSession
	block  int           // for toggleBlock
	// question is set if the request ends the harness. It is how the question
	// starts that comes first if that would lose work, such as "Restart".
	question string
}

type verb uint8

// model.perform does the first group, which reach outside the screen, and screen.perform the rest.
const (
	nothing verb = iota
	askSession
	nextDemo
	previousDemo
	copyDetails
	suspend
	useKey

	showDetails
	showHelp
	hideBanner
	toggleGroup
	toggleBlock
	browse
	search
	stopReading
	openKeyField
	closeKeyField
)

var (
	quit = request{verb: askSession, action: driver.Quit, question: "Quit"}
	// interrupt is Ctrl+C while no harness takes it. Unlike quit, it can stop a shell's loop around tackup.
	interrupt = request{verb: askSession, action: driver.Interrupt, question: "Quit"}
)
