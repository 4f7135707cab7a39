package redact

// MaskParagraph is Mask for one short message read off a screen, in which each row break is a wrap.
func (m Masker) MaskParagraph(text string) string { return m.Mask(text) }

// Stream masks text that comes in pieces. It is not safe for concurrent use.
type Stream struct{ masker Masker }

// Log returns a stream for the output of a command. It masks what Mask does.
func (m Masker) Log() *Stream { return &Stream{masker: m} }

// Transcript returns a stream for a harness's answer, drawn on a screen that is cols wide.
func (m Masker) Transcript(_ int) *Stream { return &Stream{masker: m} }

// Mask takes whole lines, and returns what is ready.
func (s *Stream) Mask(lines string) string { return s.masker.Mask(lines) }

// Flush returns what is held back.
func (s *Stream) Flush() string { return "" }
