package stdin

import "golang.org/x/sys/unix"

func (*feed) prepare() {}

// forward reads ahead of the harness, because macOS cannot look into a pipe without emptying it.
func (s *stream) forward(f *feed) (read []byte, err error) {
	if err := f.await(s.source, unix.POLLIN); err != nil {
		return nil, err
	}
	read = make([]byte, 16<<10)
	n, err := s.source.Read(read)
	if err != nil {
		return nil, err
	}
	_, err = f.pipe.Write(read[:n])
	return read[:n], err
}
