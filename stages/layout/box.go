package layout

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/region"
)

// boxClaims replaces the lines of each opaque claim by one box, where the first of them stood.
func boxClaims(p *region.Page, items []region.Item) []region.Item {
	isBoxed := func(it *region.Item) bool { return p.Claims[it.Claim].Treatment == region.Opaque && !it.IsBox() }
	if !slices.ContainsFunc(items, func(it region.Item) bool { return isBoxed(&it) }) {
		return items
	}
	kept, boxes := items[:0], map[int32]int{} // the index in kept of each claim's box
	for _, it := range items {
		if !isBoxed(&it) {
			kept = append(kept, it)
			continue
		}
		claim, bounds := &p.Claims[it.Claim], it.Line.Box()
		if at, ok := boxes[it.Claim]; ok {
			claim.Box = claim.Box.Union(bounds)
			kept[at].Add(it.Features)
			continue
		}
		it.Line, it.Size, it.Edge = nil, claim.Size, region.NoEdge
		claim.Box, boxes[it.Claim], kept = bounds, len(kept), append(kept, it)
	}
	for claim, at := range boxes {
		box := &kept[at]
		frame := p.InFrame(box.Angle, p.Claims[claim].Box)
		box.Start, box.End, box.Top, box.Bottom = frame.X0, frame.X1, frame.Y0, frame.Y1
	}
	return kept
}
