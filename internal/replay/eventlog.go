package replay

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"github.com/tidwall/gjson"

	"tackup/internal/event"
	"tackup/internal/monitor"
	"tackup/internal/plain"
	"tackup/watch"
)

// isOwnEvent recognises a line that --events wrote.
func isOwnEvent(line []byte) bool {
	if !bytes.Contains(line, []byte(`"v"`)) {
		return false
	}
	header := gjson.GetManyBytes(line, "v", "type", "at")
	return header[0].Int() == 1 && header[1].Type == gjson.String && header[2].Type == gjson.Number
}

// harnessOfEvents returns the harness that the start of an event log names.
func harnessOfEvents(head []byte) string {
	const unknown = "harness" // a run that failed before the harness started names none
	events := bufio.NewScanner(bytes.NewReader(head))
	events.Split(splitEvents)
	for events.Scan() {
		name := gjson.GetBytes(events.Bytes(), "harness").Str
		if name != "" && isOwnEvent(events.Bytes()) {
			return name
		}
	}
	return unknown
}

// playEvents tells again what an event log says. It finds nothing anew.
func (p *Playback) playEvents(log io.Reader) error {
	p.apply(monitor.Step{Kind: monitor.Exit, Exit: watch.Exit{Stopped: true}})
	lines := bufio.NewScanner(log)
	lines.Buffer(nil, watch.MaxLine)
	lines.Split(splitEvents)
	concluded := false
	for lines.Scan() {
		var header event.Header
		if isOwnEvent(lines.Bytes()) && json.Unmarshal(lines.Bytes(), &header) == nil {
			p.now = max(p.now, header.Time())
			p.playEvent(header.Type, lines.Bytes())
			concluded = header.Type == "verdict"
		}
	}
	if !concluded && p.builder.Unresolved() == nil {
		p.Reject("the events end before the verdict")
	}
	return lines.Err()
}

// splitEvents splits lines, but keeps an indented object whole.
func splitEvents(data []byte, atEOF bool) (advance int, event []byte, err error) {
	advance, event, err = bufio.ScanLines(data, atEOF)
	if string(event) != "{" {
		return advance, event, err
	}
	const end = "\n}"
	length := bytes.Index(data, []byte(end))
	switch {
	case length >= 0:
		return length + len(end), data[:length+len(end)], nil
	case atEOF:
		return advance, event, nil
	}
	return 0, nil, nil
}

func (p *Playback) playEvent(kind string, line []byte) {
	field := func(name string) string { return plain.Text(gjson.GetBytes(line, name).String()) }
	number := func(name string) int { return int(gjson.GetBytes(line, name).Int()) }
	finding := watch.Finding{At: p.now}
	switch kind {
	case "failure":
		failure := p.builder.Describer.Failure(watch.Failure{
			Class:    watch.Class(field("class")),
			Evidence: watch.Evidence(field("evidence")),
			Pattern:  field("pattern"),
			Text:     field("excerpt"),
			Resets:   field("resets"),
			ResetsAt: gjson.GetBytes(line, "resets_at").Time(),
		})
		failure.Remedy = p.builder.Describer.Safe(field("remedy"))
		p.builder.Fail(p.now, failure)
	case "retrying":
		finding.Retry = &watch.Retry{Cause: field("cause"), Attempt: number("attempt"), Max: number("max_attempts")}
		p.builder.Apply(finding, 0)
	case "recovered":
		p.builder.Apply(finding, 0)
	case "restart":
		p.builder.Restart(p.now, event.Restarted{})
		p.builder.Start(p.now, "", 0)
	case "verdict":
		p.takeVerdict(string(line))
	}
}
