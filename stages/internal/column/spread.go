package column

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// A page this many times wider than tall may be two facing pages,
	spreadAspect = 1.2
	// whose inner margins are at least this share of its width each.
	innerMargin = 0.012
)

// SplitSpread returns the lines of each of two facing pages, if that is what the page shows; otherwise all
// the lines and none.
func (f *Finder) SplitSpread(p *region.Page, items []region.Item) (first, second []region.Item) {
	f.page = p
	if p.Width < spreadAspect*p.Height || items[0].Angle != glyph.Right {
		return items, nil
	}
	middle, margin := p.Width/2, innerMargin*p.Width
	nearFold := func(it region.Item) bool { return it.Line.Start < middle+margin && it.Line.End > middle-margin }
	acrossFold := func(rule block.Box) bool { return rule.X0 < middle-margin && rule.X1 > middle+margin }
	if slices.ContainsFunc(items, nearFold) || slices.ContainsFunc(p.Source.Rules, acrossFold) {
		return items, nil
	}
	middle, _ = p.Mirrored(middle, middle)
	fold := probe{at: middle, em: p.Stats.BodySize}
	e := f.weigh(items, fold)
	table := !e.drawnApart() || e.isLevel() && e.far.mostlyLabels()
	if table || min(e.near.rows, e.far.rows) < leastColumnRows {
		return items, nil
	}
	return f.divide(items, fold.before)
}
