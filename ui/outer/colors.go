package outer

import (
	"os"

	"github.com/charmbracelet/colorprofile"
)

// Colors says how many colours the user's terminal has, as far as the environment tells.
func Colors() colorprofile.Profile {
	return colorprofile.Env(os.Environ())
}
