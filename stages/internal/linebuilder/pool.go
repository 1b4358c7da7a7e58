package linebuilder

import (
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/lines"
)

var pages recycle.Pool[lines.Page]

// Release gives up the page and its slices, but for Diagnostics and Marks, which stay valid.
func Release(p *lines.Page) {
	*p = lines.Page{
		Lines: p.Lines[:0], Words: p.Words[:0], Text: p.Text[:0],
		Spans: recycle.Emptied(p.Spans), Readings: recycle.Emptied(p.Readings),
		Graphics: interpret.Graphics{
			Rules: p.Rules[:0], Fills: p.Fills[:0], Drawings: p.Drawings[:0], Images: p.Images[:0],
		},
	}
	pages.Put(p)
}
