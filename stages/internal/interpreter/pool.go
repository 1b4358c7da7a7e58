package interpreter

import (
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/interpret"
)

var pages recycle.Pool[interpret.Page]

// Release gives up the page and its slices, but for Diagnostics and Marks, which stay valid.
func Release(p *interpret.Page) {
	*p = interpret.Page{
		Glyphs: p.Glyphs[:0], Runs: p.Runs[:0], Doubtful: p.Doubtful[:0], FirstDoubtful: p.FirstDoubtful[:0],
		Fonts: recycle.Emptied(p.Fonts), Clusters: recycle.Emptied(p.Clusters),
		Graphics: interpret.Graphics{
			Rules: p.Rules[:0], Fills: p.Fills[:0], Drawings: p.Drawings[:0], Images: p.Images[:0],
			Shapes: p.Shapes[:0], Tagged: recycle.Emptied(p.Tagged),
			Strikes: p.Strikes[:0], Widgets: recycle.Emptied(p.Widgets), Links: recycle.Emptied(p.Links),
		},
	}
	pages.Put(p)
}
