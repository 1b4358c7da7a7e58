// Package pagetest takes the first page of a file as far as lines or regions, for the tests of layout's parts.
package pagetest

import (
	"strings"
	"testing"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/layout"
	"github.com/pdflow/pdflow/stages/lines"
)

// Lines returns the lines of the first page.
func Lines(tb testing.TB, data []byte) *lines.Page {
	tb.Helper()
	glyphs := stagetest.Open(tb, data, pdfobj.Limits{}).Interpret(1)
	return linebuilder.NewWorker(linebuilder.Options{}).Process(glyphfilter.NewWorker(glyphfilter.Options{}).Process(glyphs))
}

// Regions lays out the first page.
func Regions(tb testing.TB, data []byte) *region.Page {
	tb.Helper()
	return layout.NewWorker(layout.Options{}).Process(Lines(tb, data)).TakeRegions()
}

// Rows returns the text of each row that passes a test, with a space between its items.
func Rows(p *region.Page, test func(*region.Row) bool) (texts []string) {
	for i := range p.Rows {
		if r := &p.Rows[i]; test(r) {
			var items []string
			for _, it := range p.ItemsOf(r) {
				items = append(items, string(p.TextOf(&it)))
			}
			texts = append(texts, strings.Join(items, " "))
		}
	}
	return texts
}
