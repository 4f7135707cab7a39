package history

import (
	"bufio"
	"io"
	"unicode/utf8"
)

const outputBuffer = 64 << 10

// WriteTable writes a row for each run. A tabwriter would take as long as reading them did.
func (d Describer) WriteTable(out io.Writer, records []*Record) error {
	rows := [][]string{Columns}
	for _, record := range records {
		rows = append(rows, d.Row(record))
	}
	const gap = 2
	last := len(Columns) - 1
	widths := make([]int, last)
	for _, row := range rows {
		for column, text := range row[:last] {
			widths[column] = max(widths[column], utf8.RuneCountInString(text)+gap)
		}
	}
	table := bufio.NewWriterSize(out, outputBuffer)
	for _, row := range rows {
		line := table.AvailableBuffer()
		for column, text := range row[:last] {
			line = appendPadded(line, text, widths[column])
		}
		line = append(line, row[last]...)
		_, _ = table.Write(append(line, '\n')) // Flush returns any error
	}
	return table.Flush()
}

func appendPadded(line []byte, text string, width int) []byte {
	line = append(line, text...)
	for range width - utf8.RuneCountInString(text) {
		line = append(line, ' ')
	}
	return line
}

// WriteJSON writes an array, with a line for each run.
func WriteJSON(out io.Writer, records []*Record) error {
	array := bufio.NewWriterSize(out, outputBuffer)
	_ = array.WriteByte('[') // Flush returns any error
	for i, record := range records {
		if i > 0 {
			_, _ = array.WriteString(",\n")
		}
		_, _ = array.Write(record.asJSON())
	}
	_, _ = array.WriteString("]\n")
	return array.Flush()
}
