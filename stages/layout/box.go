package layout

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// boxClaims replaces the lines of each opaque claim by one box, where the first of them stood. It drops absorbed lines.
func boxClaims(p *region.Page, items []region.Item) []region.Item {
	isBoxed := func(it *region.Item) bool { return p.Claims[it.Claim].Treatment == region.Opaque && !it.IsBox() }
	isAbsorbed := func(it region.Item) bool { return p.Claims[it.Claim].Treatment == region.Absorbed }
	if len(p.Claims) == 1 || !slices.ContainsFunc(items, func(it region.Item) bool { return isBoxed(&it) || isAbsorbed(it) }) {
		return items
	}
	items = slices.DeleteFunc(items, isAbsorbed)
	kept, from := items[:0], len(p.Boxed)
	boxes := map[int32]int{} // the index in kept of each claim's box
	for _, it := range items {
		if !isBoxed(&it) {
			kept = append(kept, it)
			continue
		}
		if last := len(p.Boxed) - 1; last < from || p.Boxed[last].Claim != it.Claim {
			if _, ok := boxes[it.Claim]; !ok {
				boxes[it.Claim], kept = len(kept), append(kept, it)
			}
		}
		p.Boxed = recycle.Append(p.Boxed, it)
	}
	slices.SortStableFunc(p.Boxed[from:], func(a, b region.Item) int { return cmp.Compare(a.Claim, b.Claim) })
	for to := from; from < len(p.Boxed); from = to {
		claim := p.Boxed[from].Claim
		for to < len(p.Boxed) && p.Boxed[to].Claim == claim {
			to++
		}
		makeBox(p, &kept[boxes[claim]], region.Range{From: int32(from), To: int32(to)})
	}
	return kept
}

// makeBox turns the first of some boxed lines into the box around them all.
func makeBox(p *region.Page, box *region.Item, lines region.Range) {
	// A claim that reaches over directions or facing pages has a box in each.
	if claim := p.Claims[box.Claim]; claim.Lines.Len() > 0 {
		box.Claim = p.AddClaim(claim)
	}
	claim := &p.Claims[box.Claim]
	claim.Lines, claim.Box, claim.Size = lines, box.Line.Box(), cmp.Or(claim.Size, box.Size)
	for _, it := range p.LinesOf(claim) {
		claim.Box = claim.Box.Union(it.Line.Box())
		box.Add(it.Features)
	}
	frame := p.InFrame(box.Angle, claim.Box)
	box.Line, box.Size, box.Edge = nil, claim.Size, region.NoEdge
	box.Start, box.End, box.Top, box.Bottom = frame.X0, frame.X1, frame.Y0, frame.Y1
}
