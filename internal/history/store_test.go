package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"tackup/harnesses"
	"tackup/internal/event"
	"tackup/internal/plain"
)

func outcomes(listing Listing) string {
	var all []string
	for _, run := range listing.Records {
		all = append(all, run.ID+" "+string(run.Outcome))
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

func TestTheStoreIsInTheStateFolder(t *testing.T) {
	store, _ := Locate(harnesses.Env{"XDG_STATE_HOME=/state", "HOME=/home/me"})
	if store != "/state/tackup/history" {
		t.Errorf("with XDG_STATE_HOME it is %s", store)
	}
	store, _ = Locate(harnesses.Env{"XDG_STATE_HOME=state", "HOME=/home/me"})
	if !strings.HasPrefix(string(store), "/home/me/") {
		t.Errorf("with a relative XDG_STATE_HOME it is %s", store)
	}
	if store, err := Locate(nil); err == nil {
		t.Errorf("with no home it is %s", store)
	}
}

func TestTheStoreIsPrivate(t *testing.T) {
	store := Store(filepath.Join(t.TempDir(), "history"))
	if err := os.Mkdir(string(store), fs.ModePerm); err != nil {
		t.Fatal(err)
	}
	record(store, known, started("claude"))
	for _, path := range []string{string(store), store.path(1), store.lockPath()} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestFiftyRunsAtOnceAreAllKeptWhileAFileFillsUp(t *testing.T) {
	store := Store(t.TempDir())
	plant(t, store, 1, strings.Repeat(" ", fileBytes-5000)+"\n")
	want := make([]string, 50)
	var runs sync.WaitGroup
	for n := range want {
		runs.Go(func() { want[n] = record(store, known, started("claude"), succeeded()) + " succeeded" })
	}
	runs.Wait()
	slices.Sort(want)
	listing := read(t, store)
	if outcomes(listing) != strings.Join(want, ", ") || len(listing.Problems) > 0 {
		t.Errorf("%v: %s", listing.Problems, outcomes(listing))
	}
}

func TestOnlyTheOldestFileGoesWhenTheStoreIsFull(t *testing.T) {
	store := Store(t.TempDir())
	for number := 1; number < maxFiles; number++ {
		plant(t, store, number, lineOf(fmt.Sprint("old", number), event.Succeeded))
	}
	plant(t, store, maxFiles, strings.Repeat(" ", fileBytes))
	notOurs := filepath.Join(string(store), "0.jsonl")
	if err := os.WriteFile(notOurs, nil, fileMode); err != nil {
		t.Fatal(err)
	}
	id := record(store, known, started("claude"), succeeded())

	numbers, _ := store.numbers()
	_, err := os.Stat(notOurs)
	if len(numbers) != maxFiles || numbers[0] != 2 || err != nil || read(t, store).Records[0].ID != id {
		t.Errorf("the files are %v (%v)", numbers, err)
	}
}

func TestARunsLastSoundLineCounts(t *testing.T) {
	store := Store(t.TempDir())
	plant(t, store, 1, lineOf("a", "")+lineOf("b", "")+lineOf("c", "")+lineOf("a", event.Failed))
	plant(t, store, 2, lineOf("b", event.Succeeded)+lineOf("c", event.Succeeded)[:30])
	if got := outcomes(read(t, store)); got != "a failed, b succeeded, c killed" {
		t.Error(got)
	}
}

func TestDamageIsNamedAndCostsNothingElse(t *testing.T) {
	sound := lineOf("a", event.Succeeded)
	for content, want := range map[string]string{
		sound + sound[:20]:                      "000001.jsonl: line 2 is damaged",
		"\x00\x00\xff\n{}\n[1]\n" + sound:       "000001.jsonl: line 1 and 2 more are damaged",
		`{"v":2,"id":["later"]}` + "\n" + sound: "000001.jsonl: line 1 is from a newer tackup",
	} {
		store := Store(t.TempDir())
		plant(t, store, 1, content)
		before := read(t, store)
		record(store, known, started("claude"), succeeded())
		after := read(t, store)
		kept, _ := os.ReadFile(store.path(1))
		if len(before.Problems) != 1 || !strings.Contains(before.Problems[0], want) {
			t.Errorf("%q gave %q", content, before.Problems)
		}
		if len(after.Records) != 2 || !strings.HasPrefix(string(kept), content) {
			t.Errorf("%q became %q", content, kept)
		}
	}
}

func TestAPipeInPlaceOfAFileHoldsUpNobody(t *testing.T) {
	store := Store(t.TempDir())
	if err := syscall.Mkfifo(store.path(1), fileMode); err != nil {
		t.Fatal(err)
	}
	id := record(store, known, started("claude"), succeeded())
	listing := read(t, store)
	if outcomes(listing) != id+" succeeded" || len(listing.Problems) != 1 {
		t.Errorf("%v: %s", listing.Problems, outcomes(listing))
	}
}

func FuzzParse(f *testing.F) {
	sample, _ := os.ReadFile("testdata/000001.jsonl")
	f.Add(sample)
	f.Add([]byte(`{"v":1,"id":"\u001b[2J","started":"2026-03-02T12:00:00Z","folder":"a\tb\nc","attempts":1}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		sound := lineOf("sound", event.Succeeded)
		listing := merge([]Listing{parse("file", append([]byte(sound), content...))})
		for _, run := range listing.Records {
			run.Outcome = cmp.Or(run.Outcome, Killed)
		}
		if !slices.ContainsFunc(listing.Records, func(r *Record) bool { return r.ID == "sound" }) {
			t.Fatal("a sound line was lost")
		}
		var array bytes.Buffer
		if err := WriteJSON(&array, listing.Records); err != nil || !json.Valid(array.Bytes()) {
			t.Errorf("%v: %q is no JSON", err, &array)
		}
		describer := Describer{Now: noon}
		for _, run := range listing.Records {
			for _, text := range slices.Concat(append(describer.Explain(run), describer.Row(run))...) {
				if text != plain.Text(text) || strings.ContainsAny(text, "\t\n") {
					t.Errorf("%q is not plain", text)
				}
			}
			if resumed, _ := run.SessionToResume(); strings.HasPrefix(resumed.SessionID, "-") {
				t.Errorf("%q would be passed as a flag", resumed.SessionID)
			}
		}
	})
}

func TestTheFirstFormatIsReadAndWrittenUnchanged(t *testing.T) {
	sample, _ := os.ReadFile("testdata/000001.jsonl")
	listing := read(t, "testdata")
	if len(listing.Records) != 1 || string(encode(*listing.Records[0])) != string(sample) {
		t.Errorf("%v: %+v", listing.Problems, listing.Records)
	}
}
