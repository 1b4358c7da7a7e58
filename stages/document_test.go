package stages_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

const sample = "../testdata/sample.pdf"

// book returns a document of uneven pages with running heads. Every seventeenth cannot be decoded.
func book(pages int) []byte {
	rng := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("sand rock weed pool tide shore limpet water stone wave gull drift salt")
	b := pdftest.New()
	for number := 1; number <= pages; number++ {
		var content strings.Builder
		content.WriteString(pdftest.Text("F4", 8, 72, 750, "The Book") + pdftest.Text("F1", 8, 300, 40, fmt.Sprint(number)))
		for y, lines := 700.0, 1+rng.IntN(40); lines > 0; y, lines = y-12-float64(rng.IntN(8)/7*12), lines-1 {
			line := make([]string, 16)
			for i := range line {
				line[i] = words[rng.IntN(len(words))]
			}
			content.WriteString(pdftest.Text("F1", 10, 72, y, strings.Join(line, " ")))
		}
		page := pdftest.Page{Content: content.String()}
		if number%17 == 0 {
			page.Entries = fmt.Sprintf("/Contents %d 0 R", b.AddStream("/Filter/Unheard", "x"))
		}
		b.AddPage(page)
	}
	return b.Bytes()
}

func open(t testing.TB, data []byte, o stages.Options) *stages.Document {
	doc, err := stages.OpenBytes(data, o)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, doc.Close()) })
	return doc
}

func write(t testing.TB, doc *stages.Document) (string, *stages.Summary) {
	var out strings.Builder
	summary, err := doc.Write(t.Context(), &out)
	assert.NoError(t, err)
	return out.String(), summary
}

func TestOutputDoesNotDependOnTheEngine(t *testing.T) {
	data := book(60)
	for _, mode := range []stages.Mode{stages.Tagged, stages.Geometry, stages.Legacy} {
		for format := render.Text; format <= render.Layout; format++ {
			o := stages.Options{Mode: mode, Format: format, Engine: pipeline.Config{Workers: 1}}
			want, wantSummary := write(t, open(t, data, o))
			require.Contains(t, want, "limpet")
			for _, o.Engine = range []pipeline.Config{{Workers: 2}, {Workers: 16}, {Workers: 3, MaxItems: 1}, {Workers: 3, MaxBytes: 1}} {
				got, summary := write(t, open(t, data, o))
				require.Equal(t, want, got, "%+v", o)
				require.Equal(t, wantSummary.Notices(), summary.Notices(), "%+v", o)
			}
		}
	}
}

func TestRunsMayShareADocument(t *testing.T) {
	data := book(30)
	want, _ := write(t, open(t, data, stages.Options{}))
	doc := open(t, data, stages.Options{})
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			got, _ := write(t, doc)
			assert.Equal(t, want, got)
		})
	}
	runs.Wait()
}

func TestEveryWayOfOpeningGivesTheSameText(t *testing.T) {
	want, err := stages.Text(t.Context(), sample, stages.Options{})
	require.NoError(t, err)
	data, err := os.ReadFile(sample)
	require.NoError(t, err)
	fromReader, err := stages.OpenReaderAt(bytes.NewReader(data), int64(len(data)), stages.Options{})
	require.NoError(t, err)
	defer fromReader.Close()
	for _, doc := range []*stages.Document{fromReader, open(t, data, stages.Options{})} {
		got, _ := write(t, doc)
		assert.Equal(t, want, got)
	}
	_, err = stages.Text(t.Context(), "../testdata/locked.pdf", stages.Options{})
	assert.ErrorIs(t, err, pdfobj.ErrPasswordNeeded)
}

func TestSelectedPagesComeOnceAndInOrder(t *testing.T) {
	selection, err := stages.ParsePages("29-99,3,2-4,12")
	require.NoError(t, err)
	for _, mode := range []stages.Mode{stages.Tagged, stages.Legacy} {
		var numbers, totals []int
		progress := func(_, total int) { totals = append(totals, total) }
		for page, err := range open(t, book(30), stages.Options{Mode: mode, Pages: selection, Progress: progress}).Pages(t.Context()) {
			require.NoError(t, err)
			numbers = append(numbers, page.Number)
		}
		assert.Equal(t, []int{2, 3, 4, 12, 29, 30}, numbers)
		assert.Equal(t, []int{6, 6, 6, 6, 6, 6}, totals)
	}
}

func TestNeighboursAreOnlyEvidence(t *testing.T) {
	text, summary := write(t, open(t, book(30), stages.Options{Pages: stages.PageSet{{First: 18, Last: 18}}}))
	assert.NotEmpty(t, text)
	assert.NotContains(t, text, "The Book")
	assert.True(t, summary.Complete(), "page 17 was not asked for")
}

func TestAMissingPageFailsBeforeAnyOutput(t *testing.T) {
	for _, selection := range []stages.PageSet{{{First: 1, Last: 1}, {First: 4, Last: 9}}, {{}}, {{First: 3, Last: 2}}} {
		var out bytes.Buffer
		_, err := open(t, book(3), stages.Options{Pages: selection}).Write(t.Context(), &out)
		assert.ErrorIs(t, err, stages.ErrNoSuchPage)
		assert.Empty(t, out.String())
	}
}

func TestLossIsNeverSilent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "book.pdf")
	require.NoError(t, os.WriteFile(path, book(20), 0o600))
	text, err := stages.Text(t.Context(), path, stages.Options{})
	assert.NotEmpty(t, text)
	assert.ErrorIs(t, err, stages.ErrIncomplete)
	assert.ErrorContains(t, err, "page 17")

	var last error
	for _, last = range open(t, book(20), stages.Options{}).Blocks(t.Context()) {
	}
	assert.ErrorIs(t, last, stages.ErrIncomplete)
}

func TestBlocksKeepFurnitureOnRequest(t *testing.T) {
	// The book's pages are not full, so it is no running text, and its head is written once.
	for keep, want := range map[bool]int{false: 1, true: 9} {
		heads := 0
		for b, err := range open(t, book(9), stages.Options{KeepHeaders: keep}).Blocks(t.Context()) {
			require.NoError(t, err)
			if b.Kind == block.Header {
				heads++
			}
		}
		assert.Equal(t, want, heads)
	}
}

func TestTheFirstPageComesLongBeforeTheLastIsRead(t *testing.T) {
	var timing pipeline.Timing
	for range open(t, book(200), stages.Options{Engine: pipeline.Config{Workers: 2, Timing: &timing}}).Pages(t.Context()) {
		break
	}
	assert.Less(t, timing.Stages[0].Items, 100)
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	summary, err := open(t, book(50), stages.Options{}).Each(ctx, func(*block.Page) error {
		cancel()
		return nil
	})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, summary.Pages)
}

func BenchmarkWrite(b *testing.B) {
	data := book(200)
	for format := render.Text; format <= render.Layout; format++ {
		b.Run(format.String(), func(b *testing.B) {
			for b.Loop() {
				_, err := open(b, data, stages.Options{Format: format}).Write(b.Context(), io.Discard)
				require.NoError(b, err)
			}
		})
	}
}

// fullDisk takes one write, and fails it.
type fullDisk struct{ got string }

func (w *fullDisk) Write(p []byte) (int, error) {
	w.got = string(p)
	return 0, io.ErrShortWrite
}

func TestTheFirstTextIsWrittenLongBeforeTheLastPageIsRead(t *testing.T) {
	const pages = 500
	b := pdftest.New()
	for range pages {
		b.AddPage(pdftest.Page{Content: "BT /F1 10 Tf 72 400 Td (A sentence.) Tj ET"})
	}
	for _, format := range []render.Format{render.Text, render.Markdown, render.JSON, render.JSONL, render.Layout} {
		var timing pipeline.Timing
		var out fullDisk
		doc := open(t, b.Bytes(), stages.Options{Format: format, Engine: pipeline.Config{Workers: 2, Timing: &timing}})
		_, err := doc.Write(t.Context(), &out)
		require.ErrorIs(t, err, io.ErrShortWrite)
		assert.Contains(t, out.got, "A sentence.", format)
		assert.Less(t, timing.Stages[0].Items, pages/5, format)
	}
}
