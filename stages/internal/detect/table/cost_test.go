package table_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/detect/table"
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/lines"
)

func linesOf(tb testing.TB, data []byte) *lines.Page {
	tb.Helper()
	page := stagetest.Open(tb, data, pdfobj.Limits{}).Interpret(1)
	return linebuilder.NewWorker(linebuilder.Options{}).Process(glyphfilter.NewWorker(glyphfilter.Options{}).Process(page))
}

// search returns a function that looks for the tables of a page.
func search(tb testing.TB, content string) func() {
	tb.Helper()
	page := linesOf(tb, pdftest.Pages(content))
	var all []*lines.Line
	for i := range page.Lines {
		all = append(all, &page.Lines[i])
	}
	slices.SortStableFunc(all, func(a, b *lines.Line) int { return cmp.Compare(a.Baseline, b.Baseline) })
	var finder table.Finder
	return func() {
		if finder.Reset(page); finder.Ruled(all, nil) == nil {
			finder.Aligned(all)
		}
	}
}

var pages = map[string]string{
	"definitions": set("F1", starts, slices.Repeat([]string{"width|the number of columns", "|in the result"}, 18)...) + horizontals(95, 395, 0, 2),
	"grid":        grid,
	"aligned":     set("F1", starts, slices.Repeat(harvest, 9)...),
}

func TestSearchAllocatesNothing(t *testing.T) {
	for name, content := range pages {
		assert.Zero(t, testing.AllocsPerRun(5, search(t, content)), name)
	}
}

func BenchmarkSearch(b *testing.B) {
	for name, content := range pages {
		b.Run(name, func(b *testing.B) {
			for run := search(b, content); b.Loop(); {
				run()
			}
		})
	}
}
