package furniture

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// sortFurniture moves heads to the start of a page, and feet and margins to its end. A line of a letterhead that
// has text above it, or of a foot with text below it, stays where it stands.
func sortFurniture(p *region.Page) {
	top, bottom := p.Height, float32(0) // where the highest text ends, and the lowest starts
	for i := range p.Regions {
		if r := &p.Regions[i]; !r.Kind.Furniture() {
			top, bottom = min(top, r.Box.Y1), max(bottom, r.Box.Y0)
		}
	}
	place := func(r *region.Region) int {
		switch {
		case r.Kind == block.Header && (r.Edge == region.Side || r.Box.Y0 < top):
			return -1
		case r.Kind == block.Footer && r.Box.Y1 > bottom, r.Kind == block.Margin:
			return 1
		}
		return 0
	}
	for i := 1; i < len(p.Regions); i++ {
		if place(&p.Regions[i-1]) > place(&p.Regions[i]) {
			slices.SortStableFunc(p.Regions, func(a, b region.Region) int { return place(&a) - place(&b) })
			return
		}
	}
}
