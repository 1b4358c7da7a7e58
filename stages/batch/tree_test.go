package batch_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/batch"
	"github.com/pdflow/pdflow/stages/ocr"
	"github.com/pdflow/pdflow/stages/render"
)

func TestTheTreeMirrorsTheInputs(t *testing.T) {
	inFolderWith(t, member{"in/a/x.pdf", pdf("A")}, member{"in/b/x.PDF", pdf("B")}, member{"in/c.zip", zipOf(t, member{`d\x.pdf`, pdf("C")})})
	for paths, want := range map[string]map[string]string{
		"in":                    {"a/x.txt": "A", "b/x.txt": "B"},
		"in/a/x.pdf":            {"x.txt": "A"},
		"in/c.zip":              {"d/x.txt": "C"},
		"in/a/x.pdf in/a/y.pdf": {"x.txt": "A"},
		"in/a ./in/b/ in/c.zip": {"a/x.txt": "A", "b/x.txt": "B", "c.zip/d/x.txt": "C"},
	} {
		o := batch.Options{Dir: t.TempDir()}
		run(t, batch.Paths(strings.Fields(paths)...), o)
		assert.Equal(t, want, documentsIn(t, o.Dir), paths)
	}
}

func TestAnyNameGetsAFileOfItsOwnInsideTheTree(t *testing.T) {
	long := strings.Repeat("語", 200)
	names := []string{
		"a.pdf", "a.pdf", "a.PDF", "A.pdf", "../a.pdf", "/a.pdf", "d/../../../a.pdf", "a.txt/b.pdf", ".pdflow/journal/a.pdf",
		".pdflow/drafts/a.pdf", ".pdf", "...pdf", "é.pdf", "e\u0301.pdf", "\x1b[2J\n\xff.pdf", long + "1.pdf", long + "2.pdf",
	}
	var members []member
	var want []string
	for i, name := range names {
		want = append(want, fmt.Sprint("Document ", i))
		members = append(members, member{name, pdf(want[i])})
	}
	inFolderWith(t)
	records := run(t, batch.Tar("-", bytes.NewReader(tarOf(t, members...))), batch.Options{Dir: "deep/er/out"})
	files := documentsIn(t, "deep/er/out")
	assert.ElementsMatch(t, want, slices.Collect(maps.Values(files)))
	assert.Len(t, filesIn(t, "."), len(names)+1)
	for i, r := range records {
		assert.Equal(t, want[i], files[r.Output])
	}
	assert.Contains(t, files, "%1B[2J%0A%FF.txt")
	assert.NotContains(t, files, "A.txt")
}

func TestALinkDoesNotLeadOutOfTheTree(t *testing.T) {
	inFolderWith(t, member{"out/keep", nil}, member{"elsewhere/keep", nil})
	if err := os.Symlink("../elsewhere", "out/d"); err != nil {
		t.Skip(err)
	}
	records := run(t, slices.Values(inputsOf(member{"d/a.pdf", pdf("A")}, member{"b.pdf", pdf("B")})), batch.Options{Dir: "out"})
	assert.Equal(t, []string{"d/a.pdf: failed", "b.pdf: "}, outcomes(records))
	assert.Len(t, filesIn(t, "elsewhere"), 1)
}

func TestALaterRunKeepsTheFilesOfOtherInputs(t *testing.T) {
	inFolderWith(t, member{"one/a.pdf", pdf("One")}, member{"two/a.pdf", pdf("Two")})
	for _, folder := range []string{"one", "two", "two", "one"} {
		run(t, batch.Paths(folder), batch.Options{Dir: "out"})
	}
	files := documentsIn(t, "out")
	assert.Equal(t, "One", files["a.txt"])
	assert.ElementsMatch(t, []string{"One", "Two"}, slices.Collect(maps.Values(files)))
}

func TestOnlyWhatChangedIsReadAgain(t *testing.T) {
	inFolderWith(t, member{"in/a.pdf", pdf("A")}, member{"in/b.pdf", pdf("B")}, member{"in/c.pdf", pdf("C")},
		member{"in/scan.pdf", pdftest.Pages(scan)}, member{"x.zip", zipOf(t, member{"z.pdf", pdf("Z")})})
	o := batch.Options{Dir: "out"}
	read := func() (outputs []string) {
		for _, r := range run(t, batch.Paths("in", "x.zip"), o) {
			if !r.Skipped {
				outputs = append(outputs, r.Output)
			}
		}
		return outputs
	}
	first := run(t, batch.Paths("in", "x.zip"), o)
	for _, r := range first {
		r.Skipped = true
	}
	assert.Equal(t, first, run(t, batch.Paths("in", "x.zip"), o))

	write(t, "in/a.pdf", pdf("A changed"))
	write(t, "x.zip", zipOf(t, member{"z.pdf", pdf("Y")}))
	write(t, "out/in/b.txt", []byte("X\n"))
	require.NoError(t, os.Remove("out/in/c.txt"))
	assert.Equal(t, []string{"in/a.txt", "in/b.txt", "in/c.txt", "x.zip/z.txt"}, read())
	assert.Equal(t, map[string]string{"in/a.txt": "A changed", "in/b.txt": "B", "in/c.txt": "C", "in/scan.txt": "", "x.zip/z.txt": "Y"},
		documentsIn(t, "out"))

	o.Document.Engine.Workers = 3
	assert.Empty(t, read())
	o.Document.Format = render.Layout
	assert.Len(t, read(), 5)
}

func TestAResumedRunGivesTheSameTree(t *testing.T) {
	inFolderWith(t)
	for i := range 30 {
		write(t, fmt.Sprintf("in/%d/%d.pdf", i%3, i), pdf(fmt.Sprint("Document ", i)))
	}
	run(t, batch.Paths("in"), batch.Options{Dir: "unbroken"})

	done := 0
	for range batch.Run(t.Context(), batch.Paths("in"), batch.Options{Dir: "resumed"}) {
		if done++; done == 15 {
			break
		}
	}
	// What a kill leaves: a draft, and part of a line.
	write(t, "resumed/.pdflow/drafts/0123", []byte("Docu"))
	journal, err := os.ReadFile("resumed/.pdflow/journal")
	require.NoError(t, err)
	write(t, "resumed/.pdflow/journal", journal[:len(journal)-20])

	records := run(t, batch.Paths("in"), batch.Options{Dir: "resumed"})
	assert.Equal(t, 14, slices.IndexFunc(records, func(r *batch.Record) bool { return !r.Skipped }))
	assert.Equal(t, filesIn(t, "unbroken"), filesIn(t, "resumed"))
}

func FuzzJournal(f *testing.F) {
	f.Add([]byte(strings.Repeat("0", 24) + " " + strings.Repeat("f", 24) + " {}\n\x00\x00"))
	f.Fuzz(func(t *testing.T, journal []byte) {
		dir := t.TempDir()
		write(t, dir+"/.pdflow/journal", journal)
		run(t, slices.Values(inputsOf(member{"a.pdf", pdf("A")})), batch.Options{Dir: dir})
		assert.Equal(t, map[string]string{"a.txt": "A"}, documentsIn(t, dir))
	})
}

// testdata/version1 is what the first release wrote for "pdflow batch -o version1 - < inputs.tgz".
func TestTheFilesOfAnOlderProgramAreMadeAgainInTheirPlaces(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the journal knows its inputs by their Unix paths")
	}
	inputs, err := os.ReadFile("testdata/inputs.tgz")
	require.NoError(t, err)
	o := batch.Options{Dir: t.TempDir()}
	require.NoError(t, os.CopyFS(o.Dir, os.DirFS("testdata/version1")))
	before := documentsIn(t, o.Dir)

	// Only the journal can say that a.txt belongs to another input.
	newcomer := run(t, slices.Values(inputsOf(member{"in/a.pdf", pdf("New")})), o)
	assert.NotContains(t, before, newcomer[0].Output)
	for _, skipped := range []bool{false, true} {
		records := run(t, batch.Tar("-", bytes.NewReader(inputs)), o)
		require.Len(t, records, 2)
		for i, text := range []string{"Lower", "Upper"} {
			assert.Equal(t, skipped, records[i].Skipped)
			assert.Equal(t, text, before[records[i].Output])
		}
	}
}

// An engine has no String method, so its address would show in the options.
type engine struct {
	ocr.Engine
	model string
}

func (*engine) Workers() int { return 1 }

func TestAnEngineCountsByItsSettings(t *testing.T) {
	dir := t.TempDir()
	skipped := func(model string) bool {
		o := batch.Options{Dir: dir, Document: stages.Options{OCR: &engine{model: model}}}
		return run(t, batch.Paths("../../testdata/sample.pdf"), o)[0].Skipped
	}
	assert.Equal(t, []bool{false, true, false}, []bool{skipped("small"), skipped("small"), skipped("large")})
}
