package driver

import (
	"tackup/harnesses"
	"tackup/internal/monitor"
	"tackup/term/proc"
)

// Surroundings are tackup's own streams, and what is known of them.
type Surroundings struct {
	Stdio proc.Stdio
	harnesses.Streams
	ErrIsTerminal bool
	// InCarriesData says that standard input is a pipe, a socket or a file.
	InCarriesData bool
	// CanDraw says that there is a terminal on which the UI works. Headless says that it is not wanted.
	CanDraw, Headless bool
}

// Connect chooses how a call runs. It goes by what the streams are, never by whether data is waiting.
func Connect(harness harnesses.Harness, call harnesses.Call, env harnesses.Env, around Surroundings) Connection {
	connection := connect(harness, call, env, around)
	connection.HasInput = around.InCarriesData && connection.Stdio.In != nil
	return connection
}

func connect(harness harnesses.Harness, call harnesses.Call, env harnesses.Env, around Surroundings) Connection {
	printsUnasked := harness.PrintsUnasked != nil && harness.PrintsUnasked(call, around.Streams, env)
	if call.Kind == harnesses.Print || printsUnasked && !around.Headless {
		return Connection{Mode: monitor.Print, Stdio: around.Stdio, Steered: call.Steered}
	}
	takesInput := harness.RefusesInput == nil || !harness.RefusesInput(call)
	switch {
	case around.Headless || !around.OutIsTerminal:
		connection := Connection{Mode: monitor.Unattended}
		if around.InCarriesData && takesInput {
			connection.Stdio.In = around.Stdio.In
		}
		return connection
	case !around.CanDraw: // the user talks to the harness directly
		return Connection{Mode: monitor.Print, Stdio: around.Stdio, Steered: true}
	}
	connection := Connection{Mode: monitor.Attended}
	if !around.InIsTerminal && takesInput {
		connection.Stdio.In = around.Stdio.In
	}
	if !around.ErrIsTerminal {
		connection.Stdio.Err = around.Stdio.Err
	}
	return connection
}
