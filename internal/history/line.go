package history

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/segmentio/encoding/json"
	"github.com/tidwall/gjson"

	"tackup/internal/event"
)

var (
	errDamaged = errors.New("damaged")
	errNewer   = errors.New("from a newer tackup")

	lineStart = fmt.Appendf(nil, `{"v":%d,"id":"`, formatVersion)
)

func encode(record Record) []byte {
	var line bytes.Buffer
	_ = event.NewEncoder(&line).Encode(record) // it fails only for a year beyond 9999, and then writes nothing
	return line.Bytes()
}

// decode does not use the standard library, which takes three times as long.
func decode(line []byte) (*Record, error) {
	record := &Record{stored: bytes.Clone(line)} // its strings point into this copy
	rest, err := json.Parse(record.stored, record, json.ZeroCopy|json.DontMatchCaseInsensitiveStructFields)
	isJSON := err == nil && len(rest) == 0 && utf8.Valid(line)
	switch {
	case isJSON && record.Version == formatVersion && record.ID != "" && !record.Started.IsZero():
		return record, nil
	case json.Valid(line) && gjson.GetBytes(line, "v").Int() > formatVersion:
		return nil, errNewer
	}
	return nil, errDamaged
}

// asJSON is the stored line, if that says all. Encoding it again would take as long as reading it did.
func (r *Record) asJSON() []byte {
	if r.stored != nil && r.Outcome != Running && r.Outcome != Killed {
		return r.stored
	}
	return bytes.TrimSpace(encode(*r))
}

// idOf returns the id of a line that is as tackup wrote it, and otherwise nothing.
func idOf(line []byte) []byte {
	rest, isOurs := bytes.CutPrefix(line, lineStart)
	if !isOurs {
		return nil
	}
	id, _, _ := bytes.Cut(rest, []byte(`"`))
	return id
}
