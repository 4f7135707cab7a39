package redact

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

func repeated(size int, line func() string) string {
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(line())
	}
	return text.String()
}

func benchmarkStreams(b *testing.B, name, text string) {
	b.Helper()
	m := New([]string{"A_TOKEN=hunter2hunter2", "API_KEY=" + newLot(1).alnum(40)})
	for _, cols := range []int{0, screenWidth} {
		b.Run(fmt.Sprintf("%s/cols=%d", name, cols), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if cols == 0 {
					m.Log().Mask(text)
				} else {
					transcribe(m, cols, text)
				}
			}
		})
	}
}

// BenchmarkLogs masks each text as a log (cols=0) and as a transcript.
func BenchmarkLogs(b *testing.B) {
	drawn := newLot(1)
	for name, line := range map[string]func() string{
		"npm":    func() string { return "npm http fetch GET 200 https://registry.npmjs.org/a/-/a-1.2.3.tgz 12ms\n" },
		"at":     func() string { return "get https://registry.npmjs.org/@types/node for @types/node@20.1.0\n" },
		"base64": func() string { return drawn.of(base64Text, 76) + "\n" },
		"hashes": func() string { return "layer sha256:" + drawn.hex(64) + " done\n" },
		"names":  func() string { return "level=info key=user:42 token=identifier msg=\"the token key was read\"\n" },
		"keys":   func() string { return "dev@example.com has API_KEY=" + drawn.alnum(32) + "\n" },
	} {
		benchmarkStreams(b, name, repeated(1<<20, line))
	}
	benchmarkStreams(b, "source", strings.Join(slices.Sorted(maps.Values(goSource(b, "net/http"))), ""))
}

// BenchmarkHostile shows that the speed does not fall as the text grows.
func BenchmarkHostile(b *testing.B) {
	for name, unit := range map[string]string{
		"letters": "a", "names": "key=", "quotes": `token:"`, "prefixes": "sk-", "at": "a@", "urls": "://a:",
		"commands": "curl -u ", "cookies": "cookie:a=", "orgs": "org-",
		"vendors": "okta sumo etsy=" + newLot(1).alnum(20) + " ",
		"headers": keyHeaderLine("BEGIN", "PRIVATE KEY") + "\n", "rows": strings.Repeat("a1", screenWidth/2) + "\n",
	} {
		for _, megabytes := range []int{1, 8} {
			benchmarkStreams(b, fmt.Sprintf("%s/%dMB", name, megabytes), strings.Repeat(unit, megabytes<<20/len(unit)))
		}
	}
}
