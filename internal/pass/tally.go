package pass

import "fmt"

// Tally counts cells by their outcome.
type Tally struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
	// Regressions counts the cells that are worse than in the earlier pass, if there is one.
	Regressions int `json:"regressions,omitempty"`
}

// Tally leaves out the cells that are still pending.
func (p Pass) Tally() Tally {
	var tally Tally
	for _, cell := range p.Cells {
		switch cell.Outcome() {
		case Passed:
			tally.Passed++
		case Failed:
			tally.Failed++
		case Skipped:
			tally.Skipped++
		case Pending:
		}
		if cell.HasRegressed() {
			tally.Regressions++
		}
	}
	return tally
}

func (t Tally) String() string {
	text := fmt.Sprintf("%d passed, %d failed, %d skipped", t.Passed, t.Failed, t.Skipped)
	if t.Regressions > 0 {
		text += fmt.Sprintf(", %d regressed", t.Regressions)
	}
	return text
}
