// Package glyphfilter is the fourth stage. It reduces what a page draws to what a reader sees: hidden
// text goes, overprinted copies are merged and separately drawn accents join their letters. It also
// measures the page's bands and gives its verdict.
//
// An ordinary page is judged by its runs alone. Glyphs are looked at only where runs overlap.
package glyphfilter

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/interpret"
)

// Options adjust the stage.
type Options struct {
	// KeepHidden keeps the text that a reader cannot see, flagged [glyph.Hidden].
	KeepHidden bool
}

// A Worker filters pages, one at a time.
type Worker struct {
	options    Options
	bandFinder bandFinder
	rows       rows
	editor     editor
	slopes     []float32
	hidden     int // glyphs left out of the page in hand, spaces apart
}

// A page is a [filter.Page] with the methods of this package.
type page filter.Page

// NewWorker returns a worker.
func NewWorker(o Options) *Worker { return &Worker{options: o} }

// Process filters the page and releases in.
func (w *Worker) Process(in *interpret.Page) *filter.Page {
	p := (*page)(adopt(in))
	w.hidden = 0
	p.levelUprightRows()
	if p.Boxless {
		w.bandFinder.measure(p)
		p.hideOutliers()
	}
	w.dropHidden(p)
	w.bandFinder.measure(p)
	if overlapping := w.rows.overlapping(p); len(overlapping) > 0 && w.editor.edit(p, overlapping) {
		w.dropHidden(p)
		w.bandFinder.measure(p)
	}
	if w.hidden > 0 {
		p.Report(pdfobj.Diagnostic{
			Severity: pdfobj.Warning, Cause: pdfobj.HiddenText, Count: w.hidden,
			Message: "characters that no reader sees are left out; --keep-hidden gives them",
		})
	}
	p.setVerdict()
	if len(p.Images) > 0 {
		w.deskew(p)
	}
	return (*filter.Page)(p)
}

func (w *Worker) dropHidden(p *page) {
	if w.options.KeepHidden {
		return
	}
	p.Runs = slices.DeleteFunc(p.Runs, func(r glyph.Run) bool {
		if r.Flags&glyph.Hidden == 0 {
			return false
		}
		for _, g := range p.Glyphs[r.From:r.To] {
			if hasInk(g) {
				w.hidden++
			}
		}
		return true
	})
}

func (p *page) glyphsOf(r *glyph.Run) []glyph.Glyph { return p.Glyphs[r.From:r.To] }
