package linebuilder

import (
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/lines"
)

var (
	pages recycle.Pool[lines.Page]
	words recycle.Slices[lines.Word]
)

// Release gives up the page and its slices, but for Diagnostics and Marks, which stay valid.
func Release(p *lines.Page) {
	ReleaseGlyphs(p)
	*p = lines.Page{
		Lines: p.Lines[:0], Text: p.Text[:0],
		Spans: recycle.Emptied(p.Spans), Readings: recycle.Emptied(p.Readings),
	}
	pages.Put(p)
}

// ReleaseGlyphs gives up the page's glyphs, words and graphics, so that it is small while it waits for later pages.
func ReleaseGlyphs(p *lines.Page) {
	if p.Filtered != nil {
		glyphfilter.Release(p.Filtered)
	}
	words.Put(&p.Words)
	runs.Put(&p.Runs)
	p.Filtered, p.Graphics = nil, interpret.Graphics{}
}
