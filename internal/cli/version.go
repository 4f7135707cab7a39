package cli

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

// release is set by the linker in a packaged build, which may have no version control to ask.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func (a *app) manCommand() *cobra.Command {
	return &cobra.Command{
		Use: "man [FOLDER]", Short: "Print the man page, or write all of them to a folder", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			header := &doc.GenManHeader{Section: "1", Source: "tackup " + version(), Manual: "tackup manual"}
			cmd.Root().Long = asMarkdown(cmd.Root().Long)
			if len(args) == 0 {
				return doc.GenMan(cmd.Root(), header, a.stdout)
			}
			return doc.GenManTree(cmd.Root(), header, args[0])
		},
	}
}

// asMarkdown keeps the help's table and its backslash through the man page's Markdown step.
func asMarkdown(help string) string {
	return strings.NewReplacer("\n  tackup", "\n    tackup", `\`, `\\`).Replace(help)
}
