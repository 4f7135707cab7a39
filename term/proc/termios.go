package proc

import (
	"os"

	"golang.org/x/sys/unix"
)

// usersSettings is nil unless tackup's output is a terminal. It is read before any code of ours makes that raw.
var usersSettings = settingsOf(unix.Stdout)

func settingsOf(terminal int) *unix.Termios {
	settings, err := unix.IoctlGetTermios(terminal, getTermios)
	if err != nil {
		return nil
	}
	return settings
}

// IsInterruptKey reports whether a key is Ctrl+C, or what the user has set in its place.
func IsInterruptKey(key string) bool {
	return key == "\x03" || usersSettings != nil && len(key) == 1 && key[0] == usersSettings.Cc[unix.VINTR]
}

// copyTypingSettings copies what people set with stty: the special keys, flow control, and erasing UTF-8.
// Modes such as echo belong to whatever ran last, so they stay as a new pty has them.
func copyTypingSettings(slave *os.File) {
	const flags = unix.IXON | unix.IXANY | unix.IUTF8
	pty := int(slave.Fd())
	settings := settingsOf(pty)
	if settings == nil || usersSettings == nil {
		return
	}
	settings.Cc = usersSettings.Cc
	settings.Iflag = settings.Iflag&^flags | usersSettings.Iflag&flags
	_ = unix.IoctlSetTermios(pty, setTermios, settings) // the defaults serve otherwise
}
