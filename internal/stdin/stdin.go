// Package stdin gives each attempt of a run the same standard input, and takes no more of it than
// the harness reads.
package stdin

import (
	"io"
	"io/fs"
	"os"
)

// Input is a run's standard input.
type Input interface {
	// Open returns the input from its start, for one attempt. Call started once the harness has its own copy.
	Open() (file *os.File, started func(), err error)
	// Close ends the attempt's use of the input.
	Close()
	// CanRepeat reports whether Open can give the whole input again.
	CanRepeat() bool
}

// CarriesData reports whether a file is a pipe, a socket or a regular file, and not a terminal or the null device.
func CarriesData(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && (info.Mode().IsRegular() || isStream(info))
}

func isStream(info fs.FileInfo) bool { return info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0 }

// Direct hands the file itself to each attempt. It may be nil.
func Direct(file *os.File) Input { return direct{file} }

// Repeatable returns an input that each attempt reads from the same start. The file may be nil.
func Repeatable(file *os.File) Input {
	info, err := file.Stat()
	switch {
	case err != nil:
		return direct{file}
	case isStream(info):
		return &stream{source: file, isSocket: info.Mode()&fs.ModeSocket != 0}
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil || !info.Mode().IsRegular() {
		return direct{file}
	}
	return rewound{direct: direct{file}, start: start}
}

type direct struct{ file *os.File }

func (d direct) Open() (*os.File, func(), error) { return d.file, func() {}, nil }
func (direct) Close()                            {}
func (direct) CanRepeat() bool                   { return true }

// rewound is a regular file.
type rewound struct {
	direct
	start int64
}

func (r rewound) Open() (*os.File, func(), error) {
	_, err := r.file.Seek(r.start, io.SeekStart)
	return r.file, func() {}, err
}
