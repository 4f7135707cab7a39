package menu

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tackup/ui/paint"
)

var plain = paint.NewTheme(true)

func textOf(screen tea.Model) string {
	rows := strings.Split(ansi.Strip(screen.View().Content), "\n")
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return strings.Join(rows, "\n")
}
