package layout

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
)

const (
	// A page this many times wider than tall may be two facing pages,
	spreadAspect = 1.2
	// whose inner margins are at least this share of its width each.
	innerMargin = 0.012
)

// halves returns the items of each of two facing pages, if that is what the page shows; otherwise all
// the items and none.
func (w *Worker) halves(items []item) [2][]item {
	middle, margin := w.in.Width/2, innerMargin*w.in.Width
	if w.in.Width < spreadAspect*w.in.Height || items[0].Angle != glyph.Right ||
		slices.ContainsFunc(items, func(it item) bool { return it.Start < middle+margin && it.End > middle-margin }) ||
		slices.ContainsFunc(w.in.Rules, func(b block.Box) bool { return b.X0 < middle-margin && b.X1 > middle+margin }) {
		return [2][]item{items}
	}
	middle, _ = w.mirrored(middle, middle)
	fold := probe{at: middle, em: w.in.BodySize}
	if e := w.weigh(items, fold); min(e.near.allRows, e.far.allRows) < leastColumnRows || !e.drawnApart() || e.isLevel() && e.far.isLabels() {
		return [2][]item{items}
	}
	near, far := w.divide(items, fold.before)
	return [2][]item{near, far}
}
