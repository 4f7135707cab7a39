package main

import (
	"bufio"
	"bytes"
	"embed"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"tackup/internal/cast"
)

const cols, rows = 120, 36

// The subject takes these keys. It ignores others.
const (
	echoKey       = '.'
	animateKey    = 'a'
	playKey       = 'p'
	quitKey       = '\x01'
	firstFloodKey = 'A'
)

// pidFile, in the subject's home, tells it from the wrapper's processes.
const pidFile = "pid"

var floods = []string{"plain", "styled", "CJK", "repaint"}

// recordings are of the real CLIs against mock APIs: a prompt is typed, a tool runs, and a long answer streams in.
//
//go:embed testdata/*.cast
var recordings embed.FS

// installSubject puts this program on PATH under the harnesses' names, so that tackup watches it by their rules.
func installSubject(folder string, megabytes int) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	for harness, release := range map[string]string{"claude": "2.1.358", "codex": "0.177.4"} {
		const script = "#!/bin/sh\ncase $1 in --version|--help) echo %s; exit;; esac\nexec %q -subject %s -mb %d\n"
		text := fmt.Appendf(nil, script, release, self, harness, megabytes)
		if err := os.WriteFile(filepath.Join(folder, harness), text, 0o700); err != nil { //nolint:gosec // it is run
			return err
		}
	}
	return nil
}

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

func beSubject(harness string, megabytes int) {
	settings, err := unix.IoctlGetTermios(0, unix.TCGETS)
	if err != nil {
		log.Fatal(err)
	}
	settings.Lflag &^= unix.ICANON | unix.ECHO
	_ = unix.IoctlSetTermios(0, unix.TCSETS, settings)
	if err := os.WriteFile(pidFile, []byte(strconv.Itoa(os.Getpid())), 0o600); err != nil {
		log.Fatal(err)
	}
	fmt.Print("\n", receipt(0))
	var blocks [][]byte
	for _, kind := range floods {
		blocks = append(blocks, floodOf(kind))
	}
	var answered atomic.Int64
	answer := func() { fmt.Print("\r", receipt(int(answered.Add(1)))) }
	go answerResizes(answer)
	spinner := startAnimation()
	keys := bufio.NewReader(os.Stdin)
	for {
		key, err := keys.ReadByte()
		switch {
		case err != nil, key == quitKey:
			return
		case key == animateKey:
			spinner.toggle()
		case key == playKey:
			play(harness)
			answer()
			_, _ = keys.ReadBytes(quitKey) // all else is the replies to the recording's queries
			return
		case key == echoKey:
			answer()
		case firstFloodKey <= key && int(key-firstFloodKey) < len(blocks):
			flood(blocks[key-firstFloodKey], megabytes)
			answer()
		}
	}
}

func answerResizes(answer func()) {
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	for range resized {
		answer()
	}
}

// play writes a harness's recording at its own pace.
func play(harness string) {
	file, err := recordings.Open("testdata/" + harness + ".cast")
	if err != nil {
		log.Fatal(err)
	}
	recording, err := cast.NewReader(file)
	if err != nil {
		log.Fatal(err)
	}
	began := time.Now()
	for event := range recording.Events() {
		if event.Code == cast.Output {
			time.Sleep(time.Until(began.Add(event.At)))
			fmt.Print(event.Data)
		}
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
