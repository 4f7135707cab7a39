// Command tackup runs a coding-agent CLI in a pane, and says at once when and why its API refuses it.
package main

import (
	"os"

	"tackup/internal/cli"
)

func main() { os.Exit(cli.Main()) }
