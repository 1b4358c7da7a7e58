package stages_test

import (
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/decode"
	"github.com/pdflow/pdflow/stages/diff"
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/layout"
	"github.com/pdflow/pdflow/stages/lines"
	"github.com/pdflow/pdflow/stages/render"
	"github.com/pdflow/pdflow/stages/tokenize"
)

func threePages(t *testing.T, o stages.Options) *stages.Document {
	t.Helper()
	text := func(s string) string { return pdftest.Text("F1", 10, 72, 400, s) }
	o.PageBreaks = true
	return open(t, pdftest.Pages(text("One."), text("Two."), text("Three.")), o)
}

// pageTexts returns each page's number, text and diagnostics, and the error that ends them.
func pageTexts(t *testing.T, doc *stages.Document) (pages []string, _ error) {
	t.Helper()
	_, err := doc.Each(t.Context(), func(page *block.Page) error {
		parts := []string{strconv.Itoa(page.Number)}
		for _, b := range page.Blocks {
			parts = append(parts, b.Text)
		}
		for _, d := range page.Diagnostics {
			parts = append(parts, d.Message)
		}
		pages = append(pages, strings.Join(parts, " "))
		return nil
	})
	return pages, err
}

func numberOf(page any) int { return page.(interface{ Info() *block.PageInfo }).Info().Number }

// onPageTwo returns a stage that passes the other pages on.
func onPageTwo[P stages.Page](process func(*P) (*P, error)) pipeline.Stage[*P, *P] {
	return pipeline.Func("mine", func(page *P) (*P, error) {
		if numberOf(page) == 2 {
			return process(page)
		}
		return page, nil
	})
}

func TestInsertAtEachPlace(t *testing.T) {
	t.Run("tokenize", testPlace[tokenize.Page])
	t.Run("decode", testPlace[decode.Page])
	t.Run("interpret", testPlace[interpret.Page])
	t.Run("filter", testPlace[filter.Page])
	t.Run("lines", testPlace[lines.Page])
	t.Run("layout", testPlace[layout.Page])
	t.Run("assemble", testPlace[block.Page])
}

func testPlace[P stages.Page](t *testing.T) {
	expect := func(stage pipeline.Stage[*P, *P], second string) {
		t.Helper()
		got, err := pageTexts(t, stages.Insert(threePages(t, stages.Options{}), stage))
		require.NoError(t, err)
		assert.Equal(t, []string{"1 One.", second, "3 Three."}, got)
	}
	expect(onPageTwo(func(*P) (*P, error) { return nil, nil }), "2")
	expect(onPageTwo(func(*P) (*P, error) { return new(P), nil }), "2")
	fragile := onPageTwo(func(*P) (*P, error) { panic("boom") })
	expect(fragile, "2 panic in stage mine: boom")
	_, summary := write(t, stages.Insert(threePages(t, stages.Options{}), fragile))
	require.ErrorIs(t, summary.Err(), stages.ErrIncomplete)
	expect(pipeline.Stage[*P, *P]{NewWorker: func(ctx context.Context) pipeline.Worker[*P, *P] {
		w := fragile.NewWorker(ctx)
		w.Recover = func(page *P, _ *pipeline.PanicError) *P { return page }
		return w
	}}, "2 Two.")

	failure := errors.New("no answer")
	_, err := pageTexts(t, stages.Insert(threePages(t, stages.Options{}), onPageTwo(func(*P) (*P, error) { return nil, failure })))
	require.ErrorIs(t, err, failure)
	require.EqualError(t, err, "stage mine: page 2: no answer")

	// A stage that does nothing changes nothing, follows the stage that its type names, and is sized alike.
	for _, pdf := range [][]byte{paperPDF(), verticalPDF(), hebrewPDF(), reportPDF(), formPDF()} {
		var timing pipeline.Timing
		doc := open(t, pdf, stages.Options{Format: render.JSON, Engine: pipeline.Config{Timing: &timing}})
		want := written(t, doc)
		assert.Equal(t, want, written(t, editing(func(*P) {})(doc)))
		at := slices.IndexFunc(timing.Stages, func(s pipeline.StageTiming) bool { return s.Name == "edit" })
		assert.Equal(t, path.Base(t.Name()), timing.Stages[at-1].Name)
		assert.Equal(t, timing.Stages[at-1].Bytes, timing.Stages[at].Bytes)
	}
}

func appending(suffix string) func(*stages.Document) *stages.Document {
	return editing(func(page *block.Page) { page.Blocks[0].Text += suffix })
}

func TestInsertGivesAViewAndKeepsTheOrder(t *testing.T) {
	doc := threePages(t, stages.Options{})
	trunk := appending("c")(appending("b")(appending("a")(doc)))
	left, right := appending("L")(trunk), appending("R")(trunk)
	first := func(doc *stages.Document) string {
		return strings.TrimSpace(written(t, doc.With(stages.Options{Pages: stages.PageSet{{First: 1, Last: 1}}})))
	}
	assert.Equal(t, []string{"One.", "One.abc", "One.abcL", "One.abcR"}, []string{first(doc), first(trunk), first(left), first(right)})
}

func TestEveryWayOfReadingRunsTheInsertedStage(t *testing.T) {
	doc := editing(func(p *lines.Page) { copy(p.Text, "#") })(threePages(t, stages.Options{}))
	for b, err := range doc.Blocks(t.Context()) {
		require.NoError(t, err)
		assert.Equal(t, "#", b.Text[:1])
	}
	page, err := doc.Inspect(t.Context(), 2)
	require.NoError(t, err)
	assert.Equal(t, "#wo.", page.Blocks[0].Text)
	assert.Equal(t, "#wo.", page.Lines[0].Text)
	paragraphs, _, err := diff.Read(t.Context(), doc, diff.Options{})
	require.NoError(t, err)
	assert.Equal(t, "#ne.", paragraphs[0].Text)
}

func TestInsertInTheLegacyMode(t *testing.T) {
	doc := threePages(t, stages.Options{Mode: stages.Legacy})
	got, err := pageTexts(t, appending("!")(editing(func(p *lines.Page) { copy(p.Text, "#") })(doc)))
	require.NoError(t, err)
	assert.Equal(t, []string{"1 #ne.!", "2 #wo.!", "3 #hree.!"}, got)
	_, err = editing(func(*layout.Page) {})(doc).Write(t.Context(), io.Discard)
	assert.ErrorContains(t, err, "Legacy")
}

func TestAnInsertedStageKeepsItsWidthAndSize(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var timing pipeline.Timing
		wait := pipeline.Func("wait", func(page *filter.Page) (*filter.Page, error) {
			time.Sleep(time.Second)
			return page, nil
		})
		wait.Workers, wait.Size = 16, func(*filter.Page) int { return 7 }
		doc := open(t, book(16), stages.Options{Engine: pipeline.Config{Workers: 2, Timing: &timing}})
		want := written(t, doc)
		assert.Equal(t, want, written(t, stages.Insert(doc, wait)))
		assert.Equal(t, time.Second, timing.Wall)
		assert.EqualValues(t, 16*7, timing.Stages[5].Bytes)
	})
}

func TestInsertInOrder(t *testing.T) {
	type worker = pipeline.OrderedWorker[*lines.Page, *lines.Page]
	run := func(w worker) ([]string, error) {
		stage := pipeline.OrderedStage[*lines.Page, *lines.Page]{Name: "mine", NewWorker: func(context.Context) worker { return w }}
		return pageTexts(t, stages.InsertInOrder(threePages(t, stages.Options{}), stage))
	}
	var held *lines.Page
	got, err := run(worker{
		Add: func(page *lines.Page) ([]*lines.Page, error) {
			ready := []*lines.Page{held} // nil at first
			held = page
			return ready, nil
		},
		Flush: func() ([]*lines.Page, error) {
			held.Lines[0].Text.To -= 2
			return []*lines.Page{held}, nil
		},
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"1 One.", "2 Two.", "3 Thre"}, got)

	fragile := worker{Add: func(page *lines.Page) ([]*lines.Page, error) {
		if page.Number == 2 {
			panic("boom")
		}
		return []*lines.Page{page}, nil
	}}
	_, err = run(fragile)
	require.EqualError(t, err, "panic in stage mine: boom")
	fragile.Recover = func(*pipeline.PanicError) []*lines.Page { return nil }
	got, err = run(fragile)
	require.NoError(t, err)
	assert.Equal(t, []string{"1 One.", "3 Three."}, got)

	_, err = run(worker{Add: func(*lines.Page) ([]*lines.Page, error) { return nil, io.ErrClosedPipe }})
	assert.ErrorIs(t, err, io.ErrClosedPipe)
}

func TestWriteLeavesThePagesOfAnInsertedStageWhole(t *testing.T) {
	var kept []*block.Page
	doc := editing(func(p *block.Page) { kept = append(kept, p) })(threePages(t, stages.Options{Engine: pipeline.Config{Workers: 1}}))
	written(t, doc)
	require.Len(t, kept, 3)
	for i, want := range []string{"One.", "Two.", "Three."} {
		require.Len(t, kept[i].Blocks, 1)
		assert.Equal(t, want, kept[i].Blocks[0].Text)
	}
}
