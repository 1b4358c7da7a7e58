package filter

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/interpret"
)

// A Page is what a reader sees of a page. Its runs are still in stream order, but Glyphs may hold
// glyphs that belong to no run. The receiver owns the page until it calls Release.
type Page struct {
	interpret.Page
	Bands    []Band      // one for each direction that the page's text has, fullest first
	BodySize float32     // the median font size of the glyphs of the fullest band
	Angle    glyph.Angle // the direction of the fullest band
}

// A Band describes the text of one writing direction, in that direction's frame.
type Band struct {
	Angle  glyph.Angle
	Glyphs int
	Size   float32 // median font size
	// The quartiles of the glyphs' baselines.
	First, Median, Third float32
}

var pages recycle.Pool[Page]

// Release gives up the page and its slices, but for Diagnostics and Marks, which stay valid.
func (p *Page) Release() {
	p.Reset()
	*p = Page{Page: p.Page, Bands: p.Bands[:0]}
	pages.Put(p)
}
