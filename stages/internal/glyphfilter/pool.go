package glyphfilter

import (
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

var pages recycle.Pool[filter.Page]

// Release gives up the page and its slices, but for Diagnostics and Marks, which stay valid.
func Release(p *filter.Page) {
	interpreter.Reset(&p.Page)
	*p = filter.Page{Page: p.Page, Bands: p.Bands[:0]}
	pages.Put(p)
}
