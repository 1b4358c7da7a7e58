package stages

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/sourcegraph/conc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages/render"
)

// openMapped opens a file of 60 pages that each say "Words.".
func openMapped(t *testing.T) (doc *Document, path string) {
	path = filepath.Join(t.TempDir(), "a.pdf")
	pages := slices.Repeat([]string{pdftest.Text("F1", 10, 72, 400, "Words.")}, 60)
	require.NoError(t, os.WriteFile(path, pdftest.Pages(pages...), 0o600))
	doc, err := Open(path, Options{PageBreaks: true})
	require.NoError(t, err)
	return doc, path
}

func lastError[T any](seq func(func(T, error) bool)) (items int, err error) {
	for _, err = range seq {
		if err == nil {
			items++
		}
	}
	return items, err
}

func TestEveryRunFailsAfterClose(t *testing.T) {
	doc, path := openMapped(t)
	ctx, s := t.Context(), doc.Stages()
	view := doc.With(Options{Format: render.JSON, Pages: PageSet{{2, 3}}})
	pages, blocks, flow := doc.Pages(ctx), doc.Blocks(ctx), doc.Flow()
	require.NoError(t, view.Close())
	require.NoError(t, doc.Close())
	require.NoError(t, os.Remove(path))
	runtime.GC()

	fails := func(items int, err error) {
		t.Helper()
		assert.Zero(t, items)
		assert.ErrorIs(t, err, pdfobj.ErrClosed)
	}
	fails(lastError(pages))
	fails(lastError(blocks))
	fails(lastError(flow.All(ctx, pipeline.Config{})))
	fails(lastError(s.Source.All(ctx, pipeline.Config{})))
	_, err := view.Write(ctx, io.Discard)
	fails(0, err)
	_, err = doc.Inspect(ctx, 1)
	fails(0, err)
}

func TestCloseInTheLoopEndsTheRun(t *testing.T) {
	doc, _ := openMapped(t)
	items, err := lastError(func(yield func(int, error) bool) {
		for _, err := range doc.Pages(t.Context()) {
			require.NoError(t, doc.Close())
			yield(0, err)
		}
	})
	assert.Equal(t, 1, items)
	assert.ErrorIs(t, err, pdfobj.ErrClosed)
}

func TestCloseBesideARunSpoilsNoPage(t *testing.T) {
	for closeAt := range 30 {
		doc, _ := openMapped(t)
		var closing conc.WaitGroup
		read := 0
		for page, err := range doc.Flow().All(t.Context(), pipeline.Config{Workers: 3}) {
			if err != nil {
				require.ErrorIs(t, err, pdfobj.ErrClosed)
				read = 60
				break
			}
			require.Empty(t, page.Diagnostics)
			require.Equal(t, "Words.", page.Blocks[0].Text)
			if read++; read > closeAt {
				closing.Go(func() { assert.NoError(t, doc.Close()) })
			}
		}
		closing.Wait()
		assert.Equal(t, 60, read, "a run that ends early says why")
	}
}
