package watch

import (
	"bytes"
	"encoding/json"

	"github.com/tidwall/gjson"
)

// MaxLine is the longest JSON line or indented object that is read. A longer one is passed over and counted.
const MaxLine = 64 << 20

// [API Error: {"error":…
const errorLine Pattern = `^\[?[A-Za-z .]*Error\b`

// frameKind is what a piece of JSON output turns out to be.
type frameKind uint8

const (
	eventFrame frameKind = iota
	textFrame
	malformedFrame
)

// framer cuts output into JSON objects and other lines. An object may have a line to itself, be an
// item of an array, or be indented over many lines.
type framer struct {
	line     []byte // the start of one that has not ended
	overlong bool

	object []byte // the lines so far of an indented object
	indent []byte // of its first line, and so of its last
}

// write takes bytes that are split anywhere. What it gives to take holds only for that call.
func (f *framer) write(data []byte, take func(frameKind, []byte)) {
	for len(data) > 0 {
		line, rest, ended := bytes.Cut(data, []byte("\n"))
		f.overlong = f.overlong || len(f.line)+len(line) > MaxLine
		switch {
		case f.overlong:
			f.line = nil
		case len(f.line) > 0 || !ended:
			f.line = append(f.line, line...)
			line = f.line
		}
		if ended {
			f.endLine(line, take)
		}
		data = rest
	}
}

// close follows the end of the output.
func (f *framer) close(take func(frameKind, []byte)) {
	if len(f.line) > 0 || f.overlong {
		f.endLine(f.line, take)
	}
	f.dropObject(take)
}

func (f *framer) dropObject(take func(frameKind, []byte)) {
	if len(f.object) > 0 {
		f.object = f.object[:0]
		take(malformedFrame, nil)
	}
}

func (f *framer) endLine(line []byte, take func(frameKind, []byte)) {
	overlong := f.overlong
	f.line = f.line[:0]
	f.overlong = false
	trimmed := bytes.TrimSpace(line)
	if overlong || len(f.object) > MaxLine || bytes.HasPrefix(line, []byte(`{"`)) {
		f.dropObject(take)
	}
	switch {
	case overlong:
		take(malformedFrame, nil)
	case len(f.object) > 0:
		f.continueObject(line, take)
	case string(trimmed) == "{":
		f.object = append(f.object, '{')
		f.indent = append(f.indent[:0], line[:bytes.IndexByte(line, '{')]...)
	case len(trimmed) > 0 && string(trimmed) != "[" && string(trimmed) != "]":
		takeLine(line, trimmed, take)
	}
}

func (f *framer) continueObject(line []byte, take func(frameKind, []byte)) {
	unindented, isAligned := bytes.CutPrefix(line, f.indent)
	if !isAligned || !bytes.HasPrefix(unindented, []byte("}")) {
		f.object = append(f.object, bytes.TrimSpace(line)...)
		return
	}
	f.object = append(f.object, '}')
	if isJSON(f.object) {
		take(eventFrame, f.object)
		f.object = f.object[:0]
	}
	f.dropObject(take)
}

func takeLine(line, trimmed []byte, take func(frameKind, []byte)) {
	const errorLead = 80
	object := bytes.TrimSuffix(trimmed, []byte(","))
	switch {
	case trimmed[0] == '{' && isJSON(object):
		take(eventFrame, object)
	case bytes.HasPrefix(trimmed, []byte("[{")) && isJSON(trimmed): // a whole run as one array
		for _, event := range gjson.ParseBytes(trimmed).Array() {
			take(eventFrame, []byte(event.Raw))
		}
	case trimmed[0] == '{':
		take(malformedFrame, nil)
	case bytes.Contains(trimmed, []byte(`":`)) && !errorLine.Matches(string(trimmed[:min(len(trimmed), errorLead)])):
		take(malformedFrame, nil) // the end of a cut event may hold a tool result
	default:
		take(textFrame, line)
	}
}

// isJSON uses the quick validator, unless the line could nest deep enough to overflow its stack.
func isJSON(line []byte) bool {
	const safeDepth = 10_000
	if len(line) > safeDepth && bytes.Count(line, []byte("["))+bytes.Count(line, []byte("{")) > safeDepth {
		return json.Valid(line)
	}
	return gjson.ValidBytes(line)
}
