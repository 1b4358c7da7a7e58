package glyphfilter

import (
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/interpret"
)

var (
	pages recycle.Pool[filter.Page]
	husks recycle.Pool[interpret.Page] // whose contents have moved into a page of this stage
)

// adopt moves an interpreted page into one of this stage.
func adopt(in *interpret.Page) *filter.Page {
	p := pages.Get()
	p.Page, *in = *in, interpret.Page{}
	husks.Put(in)
	return p
}

// Release gives up the page and its slices, but for Diagnostics and Marks, which stay valid.
// The slices go straight back to the interpreter, so that a lane needs only one set.
func Release(p *filter.Page) {
	husk := husks.Get()
	*husk, *p = p.Page, filter.Page{Bands: p.Bands[:0]}
	interpreter.Release(husk)
	pages.Put(p)
}
