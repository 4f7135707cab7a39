package pass

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestResultsAndMarksAreThereWhenTheFolderIsOpenedAgain(t *testing.T) {
	path := t.TempDir()
	p := passOf(Summary{Status: Passed, Got: "auth"})
	first := storeIn(t, path, p)
	first.Finish(Position{}, p.Cells[0], []byte("the recording"))
	first.Mark(Position{}, Failed, "the remedy\nis \x1b[31mwrong")
	must(t, first.Save())
	if _, err := OpenFolder(path); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a second tackup got %v", err)
	}
	must(t, first.Close())

	again := storeIn(t, path, passOf(Summary{}, Summary{Column: "claude-2"}))
	defer again.Close()
	cells := again.Snapshot().Cells
	recording, _ := os.ReadFile(again.RecordingPath(Position{}))
	if cells[0].DescribeMark() != "marked failed: the remedy is wrong" || string(recording) != "the recording" {
		t.Errorf("%+v, with the recording %q", cells[0], recording)
	}
	if cells[0].Outcome() != Failed || cells[1].Status != Pending {
		t.Errorf("%+v", cells)
	}

	again.Finish(Position{}, passOf(Summary{Status: Failed, Got: "other"}).Cells[0], nil)
	const kept = "an earlier result was marked failed: the remedy is wrong"
	if got := again.Snapshot().Cells[0].DescribeMark(); got != kept {
		t.Errorf("after another result: %s", got)
	}
}

func TestExportMovesAnUnsavedPassButNotOntoAnother(t *testing.T) {
	folder, err := TemporaryFolder()
	must(t, err)
	p := passOf(Summary{Status: Passed})
	store := NewStore(p, folder, nil, renderRows)
	defer store.Close()
	store.Finish(Position{}, p.Cells[0], []byte("the recording"))

	if err := store.Export("testdata/v1"); err == nil || !strings.Contains(err.Error(), "holds another pass") {
		t.Errorf("onto another pass: %v", err)
	}
	path := filepath.Join(t.TempDir(), "new", "pass")
	must(t, store.Export(path))
	for _, name := range []string{resultsFile, HTMLFile, markdownFile, p.Cells[0].RecordingName()} {
		_, err := os.Stat(filepath.Join(path, name))
		must(t, err)
	}
	if _, err := os.Stat(folder.Path); err == nil || store.Snapshot().Folder != path {
		t.Errorf("the pass is in %q, and its temporary folder gave %v", store.Snapshot().Folder, err)
	}
}

func TestASaveThatFailsIsShownAndLosesNoMark(t *testing.T) {
	path := t.TempDir()
	store := storeIn(t, path, passOf(Summary{}))
	defer store.Close()
	must(t, os.Mkdir(filepath.Join(path, resultsFile), 0o700))
	store.Mark(Position{}, Passed, "fine")
	if store.Save() == nil || store.Snapshot().SaveError == nil {
		t.Error("the save did not fail")
	}
	elsewhere := t.TempDir()
	must(t, store.Export(elsewhere))
	saved, err := Load(elsewhere)
	if err != nil || !saved.Cells[0].IsMarked() || store.Snapshot().SaveError != nil {
		t.Errorf("%v: %+v", err, saved)
	}
}
