package main

import (
	"bytes"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const cols, rows = 120, 36

// The subject takes these keys, and a digit for each flood.
const (
	echoKey    = '.'
	animateKey = 'a'
	quitKey    = 'q'
)

var floods = []string{"plain", "styled", "CJK", "repaint"}

// receipt ends the answer to the nth key. It is a Greek letter, which nothing
// else uses, so it shows however a wrapper draws.
func receipt(n int) string {
	return string(rune('α' + n%24))
}

func floodOf(kind string) []byte {
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // the same text each time
	words := func(from string, n int) string {
		pool := strings.Fields(from)
		chosen := make([]string, n)
		for i := range chosen {
			chosen[i] = pool[random.IntN(len(pool))]
		}
		return strings.Join(chosen, " ")
	}
	const latin = "compile link module vendor pass fail internal/cli go.sum 404 timeout queue"
	var out bytes.Buffer
	for n := range 4000 {
		switch kind {
		case "plain":
			fmt.Fprintf(&out, "12:00:00.000 DEBUG %08d %s\n", n, words(latin, 9))
		case "styled":
			for range 9 {
				fmt.Fprintf(&out, "\x1b[%d;38;5;%dm%s ", random.IntN(4), random.IntN(256), words(latin, 1))
			}
			out.WriteString("\x1b[m\n")
		case "CJK":
			fmt.Fprintf(&out, "%06d %s\n", n, words("編譯 完了しました 테스트 🎉 ❌ 👋🏾 n\u0303 pass", 11))
		default:
			fmt.Fprintf(&out, "\x1b[%d;1H\x1b[2K\x1b[38;2;200;%d;90m┃\x1b[m %-50.50s\x1b[1m%-60.60s\x1b[m",
				n%(rows-2)+1, n%(rows-2)*7, words(latin, 7), words(latin, 9))
		}
	}
	return out.Bytes()
}

func beSubject(pidFile string, megabytes int) {
	settings, err := unix.IoctlGetTermios(0, unix.TCGETS)
	if err != nil {
		log.Fatal(err)
	}
	settings.Lflag &^= unix.ICANON | unix.ECHO
	_ = unix.IoctlSetTermios(0, unix.TCSETS, settings)
	_ = os.WriteFile(pidFile, []byte(strconv.Itoa(os.Getppid())), 0o600) // the reader reports its absence
	fmt.Print("\n", receipt(0))
	var blocks [][]byte
	for _, kind := range floods {
		blocks = append(blocks, floodOf(kind))
	}
	spinner := startAnimation()
	answered := 0
	read := make([]byte, 1)
	for {
		_, err := os.Stdin.Read(read)
		key := read[0]
		switch {
		case err != nil, key == quitKey:
			return
		case key == animateKey:
			spinner.toggle()
			continue
		case key != echoKey:
			flood(blocks[key-'0'], megabytes)
		}
		answered++
		fmt.Print("\r", receipt(answered))
	}
}

func flood(block []byte, megabytes int) {
	for sent := 0; sent < megabytes*1e6; sent += len(block) {
		_, _ = os.Stdout.Write(block)
	}
	fmt.Println()
}

// animation redraws the top row at 60 Hz while it is on.
type animation struct {
	ticker *time.Ticker
	on     bool
}

func startAnimation() *animation {
	ticker := time.NewTicker(time.Hour)
	ticker.Stop()
	go func() {
		for now := range ticker.C {
			fmt.Printf("\x1b7\x1b[Hworking %d\x1b8", now.UnixMilli())
		}
	}()
	return &animation{ticker: ticker}
}

func (a *animation) toggle() {
	a.on = !a.on
	if a.on {
		a.ticker.Reset(time.Second / 60)
	} else {
		a.ticker.Stop()
	}
}
