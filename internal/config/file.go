package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"tackup/internal/textfile"
)

// maxFile is far above any real settings file.
const maxFile = 256 << 10

// fileEntry is one key of the file, or one table's header.
type fileEntry struct {
	file   string
	line   int
	path   []string // in lower case, except a variable's name
	kind   kind
	values []string
}

func (e fileEntry) key() string   { return strings.Join(e.path, ".") }
func (e fileEntry) place() string { return fmt.Sprintf("%s:%d", e.file, e.line) }

// isVariable is true of harness.NAME.env.VARIABLE.
func (e fileEntry) isVariable() bool {
	return len(e.path) == 4 && e.path[0] == "harness" && e.path[2] == "env"
}

// show returns the value of an entry that is not a table.
func (e fileEntry) show() string {
	if e.kind == aList {
		return showList(e.values)
	}
	return e.values[0]
}

// wrap adds the entry's file, line and key to an error.
func (e fileEntry) wrap(err error) error {
	return fmt.Errorf("%s: %s: %w", e.place(), e.key(), err)
}

func (e fileEntry) expect(wanted kind) error {
	if e.kind != wanted {
		return e.wrap(fmt.Errorf("must be %s", wanted))
	}
	return nil
}

func readFile(path string) ([]fileEntry, error) {
	content, err := textfile.Read(path, maxFile)
	if err != nil {
		return nil, fmt.Errorf("read the settings: %w", err)
	}
	return parseFile(path, content)
}

// parseFile walks the syntax tree, because decoding into a struct would lose the line of each key.
func parseFile(path string, content []byte) ([]fileEntry, error) {
	if err := toml.Unmarshal(content, &struct{}{}); err != nil {
		return nil, syntaxError(path, content, err)
	}
	w := walker{file: path}
	w.parser.Reset(content)
	var section []string
	for w.parser.NextExpression() {
		node := w.parser.Expression()
		switch node.Kind {
		case unstable.KeyValue:
			w.keyValue(section, node)
		case unstable.Table:
			section = w.add(nil, node, table).path
		default:
			entry := w.add(nil, node, "")
			return nil, entry.wrap(errors.New("must be a [table], not an [[array]] of them"))
		}
	}
	return w.entries, refuseRepeats(w.entries)
}

// syntaxError adds the file to a TOML error and, if they are known, the line and its key.
func syntaxError(path string, content []byte, err error) error {
	decodeErr, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %w", path, err)
	}
	line, _ := decodeErr.Position()
	lines := strings.Split(string(content), "\n")
	key, _, _ := strings.Cut(lines[line-1], "=")
	problem := strings.TrimPrefix(err.Error(), "toml: ")
	return fmt.Errorf("%s:%d: %.40s: %s", path, line, strings.TrimSpace(key), problem)
}

// refuseRepeats finds keys that differ only in letter case. TOML allows them, but here they are the same key.
func refuseRepeats(entries []fileEntry) error {
	lines := map[string]int{}
	for _, entry := range entries {
		if line, seen := lines[entry.key()]; seen && entry.kind != table {
			return entry.wrap(fmt.Errorf("is already set on line %d", line))
		}
		lines[entry.key()] = entry.line
	}
	return nil
}

type walker struct {
	file    string
	parser  unstable.Parser
	entries []fileEntry
}

func (w *walker) add(parent []string, node *unstable.Node, kind kind) *fileEntry {
	entry := fileEntry{file: w.file, path: slices.Clone(parent), kind: kind}
	keys := node.Key()
	for keys.Next() {
		key := keys.Node()
		entry.path = append(entry.path, strings.ToLower(string(key.Data)))
		if entry.isVariable() {
			entry.path[3] = string(key.Data)
		}
		entry.line = w.parser.Shape(key.Raw).Start.Line
	}
	w.entries = append(w.entries, entry)
	return &w.entries[len(w.entries)-1]
}

var kinds = map[unstable.Kind]kind{
	unstable.String:      aString,
	unstable.Bool:        aBoolean,
	unstable.Integer:     aNumber,
	unstable.Array:       aList,
	unstable.InlineTable: table,
}

func (w *walker) keyValue(parent []string, node *unstable.Node) {
	value := node.Value()
	entry := w.add(parent, node, kinds[value.Kind])
	children := value.Children()
	switch value.Kind {
	case unstable.InlineTable:
		path := entry.path
		for children.Next() {
			w.keyValue(path, children.Node())
		}
	case unstable.Array:
		for children.Next() {
			item := children.Node()
			entry.values = append(entry.values, string(item.Data))
			if item.Kind != unstable.String {
				entry.kind = ""
			}
		}
	default:
		entry.values = []string{string(value.Data)}
	}
}
