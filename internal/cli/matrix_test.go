package cli

import "testing"

func TestAPassByHandIsSavedAndGoesOn(t *testing.T) {
	const script = `tackup matrix --harness stand-in,gemini --scenario out-of-credits; echo "exit $?"; read -r line
		tackup matrix --out saved; echo "again $?"`
	u := attend(t, script).
		sees("✓ 1 passed", "not saved", "Stand-in: out of credit").types("v").
		sees("space pause").types("q").
		sees("✓ 1 passed").types("o").
		sees("1 of 1", "Stand-in: out of credit", "failed · stopped").types("\x1cq").
		sees("The live run gave billing").types("fthe remedy is vague\r").
		sees("✗ 1 failed", "marked failed: the remedy is vague").types("q").
		sees("Your marks are not saved").types("e\x15saved\r").
		sees("Wrote saved/report.html").types("q").
		sees("✗ marked", "exit 1")
	u.hasACleanTerminal()
	u.types("\r").
		sees("saved in saved", "marked failed: the remedy is vague").types("u").
		sees("The mark is gone").types("q").
		sees("again 0")
}
