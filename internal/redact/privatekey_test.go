package redact

import (
	"strings"
	"testing"
)

// markedKey has a short last line.
func markedKey(kind string, headers ...string) []string {
	drawn := newLot(1)
	lines := append([]string{keyHeaderLine("BEGIN", kind)}, headers...)
	for range 12 {
		lines = append(lines, "«"+drawn.of(base64Text, 64)+"»")
	}
	return append(lines, "«"+drawn.alnum(6)+"==»", keyHeaderLine("END", kind))
}

func TestEachLineOfAPrivateKeyIsMasked(t *testing.T) {
	keys := [][]string{
		markedKey("PRIVATE KEY"),
		markedKey("OPENSSH PRIVATE KEY"),
		markedKey("RSA PRIVATE KEY", "Proc-Type: 4,ENCRYPTED", "DEK-Info: AES-128-CBC,"+newLot(1).hex(32), ""),
		markedKey("PGP PRIVATE KEY BLOCK", "Version: 2", ""),
	}
	for _, key := range keys {
		for _, prefix := range []string{"", "    ", "-", "# ", "  12 │ ", "web-1 | 12:00:01 ", "key.pem:3:", `"`} {
			marked := prefix + strings.Join(key, "\r\n"+prefix) + "\nDone " + newLot(2).alnum(30) + "\n"
			checkEverywhere(t, Masker{}, marked)
			got := lineByLine(Masker{}.Log(), unmarked(marked))
			if got != labelled(marked, secretLabel) {
				t.Errorf("line by line: %q", got)
			}
		}
	}
}

func TestAPrivateKeyOnOneLineIsOneSecret(t *testing.T) {
	for _, separator := range []string{`\n`, `\r\n`, " "} {
		line := strings.Join(markedKey("PRIVATE KEY"), separator)
		checkEverywhere(t, Masker{}, `{"pem": "`+strings.ReplaceAll(line, "»"+separator+"«", separator)+`", "a": 1}`)
	}
}

func TestAPrivateKeyThatAHarnessWrappedIsMasked(t *testing.T) {
	key := unmarked(strings.Join(markedKey("PRIVATE KEY"), `\n`))
	for lead := range screenWidth {
		wrapped := breakAt(strings.Repeat(".", lead)+key, screenWidth-2, "\n  ")
		checkNoPartIsLeft(t, transcribe(Masker{}, screenWidth, "  "+wrapped), key[27:len(key)-25])
	}
}

func TestAHeaderAloneCostsNoText(t *testing.T) {
	header := keyHeaderLine("BEGIN", "PRIVATE KEY")
	checkEverywhere(t, Masker{},
		"It now reads "+header+" files.\n\nAll 42 tests pass.\n\nWARNING: rotate the certificate.\n",
		header+"\nsrc/components/UserList\nAbstractSingletonProxyFactory\n"+newLot(1).hex(40)+"\n",
		header+"\n«"+newLot(1).alnum(64)+"»\nDone\nmain.go\n",
		header+strings.Repeat("\ntext", keyPatience)+"\n"+newLot(1).alnum(64),
		unmarked(strings.Join(markedKey("CERTIFICATE"), "\n")),
	)
}
