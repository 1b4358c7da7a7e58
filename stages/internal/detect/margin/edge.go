package margin

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Running heads stand within these shares of the page's height and width from its edge. Vertical books
	// set them in the side margin, which is wider for it.
	edgeZone, sideZone, verticalSideZone = 0.22, 0.12, 0.15
	// They have no more than edgeRows rows, and edgeGap of blank space between them and the text.
	edgeRows, edgeGap = 3, 0.55
	// One that runs down beside vertical text is smaller than this share of the text's size, or starts
	// at least sideHeadIndent in.
	sideHeadSize, sideHeadIndent = 0.95, 2.5
	// The gap between lines is measured from so many of them.
	leastSteps, enoughSteps = 3, 15
)

// An extent is where an item stands, measured inward from an edge of the page.
type extent struct {
	near, far float32
	*region.Item
}

// markEdges marks the items that could be running heads.
func (d *detector) markEdges() {
	p := d.page
	d.lineGap = d.usualLineGap()
	d.markEdge(region.Top, edgeZone*p.Height, func(b block.Box) (float32, float32) { return b.Y0, b.Y1 })
	d.markLastNumber()
	d.markEdge(region.Bottom, edgeZone*p.Height, func(b block.Box) (float32, float32) { return p.Height - b.Y1, p.Height - b.Y0 })
	if !slices.ContainsFunc(d.items, func(it region.Item) bool { return it.Angle != glyph.Right }) {
		return
	}
	d.textStart = p.Height
	for i := range d.items {
		if it := &d.items[i]; it.Angle == p.Stats.Angle {
			d.textStart = min(d.textStart, it.Start)
		}
	}
	zone := sideZone * p.Width
	if p.Stats.Angle == glyph.Down {
		zone = verticalSideZone * p.Width
	}
	d.markEdge(region.Side, zone, func(b block.Box) (float32, float32) { return b.X0, b.X1 })
	d.markEdge(region.Side, zone, func(b block.Box) (float32, float32) { return p.Width - b.X1, p.Width - b.X0 })
}

func (d *detector) isNumber(it *region.Item) bool {
	_, ok := script.SmallNumber(d.page.TextOf(it))
	return ok
}

// markLastNumber marks a number that stands alone under all else, however far from the edge: a small
// page may be printed on a large sheet.
func (d *detector) markLastNumber() {
	var last *region.Item
	for i := len(d.items) - 1; i >= 0 && last == nil; i-- {
		if d.items[i].Angle == glyph.Right {
			last = &d.items[i]
		}
	}
	if last == nil || !d.isNumber(last) {
		return
	}
	if last.Monospace() || last.Baseline < d.page.Height/2 {
		return
	}
	above := last.Line.Box().Y0 - edgeGap*last.Size
	if !slices.ContainsFunc(d.items, func(it region.Item) bool { return it.Line != last.Line && it.Line.Box().Y1 > above }) {
		last.Edge = region.Bottom
	}
}

// usualLineGap returns the blank space between most lines of the body, or 0.
func (d *detector) usualLineGap() float32 {
	steps, all, em := d.steps[:0], d.page.Source.Lines, d.page.Stats.BodySize
	for i := 1; i < len(all) && len(steps) < enoughSteps; i++ {
		a, b := &all[i-1], &all[i]
		step, inBody := b.Baseline-a.Baseline, a.Size == b.Size && region.SameSize(a.Size, em)
		if inBody && step > em && step < region.WidestLeading*em {
			steps = append(steps, step)
		}
	}
	if d.steps = steps; len(steps) < leastSteps {
		return 0
	}
	return approx.LowerThird(steps) - em
}

// markEdge marks the outermost rows at an edge, as far as blank space parts them from the next.
func (d *detector) markEdge(edge region.Edge, zone float32, inward func(block.Box) (near, far float32)) {
	inZone, beyond := d.nearEdge(edge, zone, inward)
	rows, marked := 0, 0
	var far float32
	for i, e := range inZone {
		if opensRow := e.near+e.Size/2 > far; opensRow {
			if rows++; rows > edgeRows {
				return
			}
		}
		far = max(far, e.far)
		next := beyond
		if i+1 < len(inZone) {
			next = min(next, inZone[i+1].near)
		}
		if next-far < d.clearanceOf(e.Item, i == 0) {
			continue
		}
		for ; marked <= i; marked++ {
			if it := inZone[marked].Item; edge != region.Side || d.mayBeSideHead(it, rows == 1) {
				it.Edge = edge
			}
		}
	}
}

// nearEdge returns the items within a zone from an edge, outermost first, and where the nearest text beyond it starts.
func (d *detector) nearEdge(edge region.Edge, zone float32, inward func(block.Box) (near, far float32)) (inZone []extent, beyond float32) {
	p := d.page
	inZone, beyond = d.extents[:0], p.Width+p.Height
	for i := range d.items {
		if edge == region.Bottom { // the nearest come first, so that most can be passed over
			i = len(d.items) - 1 - i
		}
		it := &d.items[i]
		if d.isFurtherIn(it, edge, max(zone, beyond)) {
			continue
		}
		// A vertical head and its page number may reach the top or bottom, but belong to the side.
		vertical := it.Angle == glyph.Down && p.Stats.Angle == glyph.Down
		taken := edge == region.Side && it.Edge != region.NoEdge && !vertical
		overlaid := it.Flags&(glyph.Watermark|glyph.Hidden) != 0 || isSlanting(it)
		if taken || overlaid {
			continue
		}
		// Turned text, such as a stamp, may run up the page beside a head.
		inText := edge == region.Side || it.Angle == p.Stats.Angle || it.Angle == glyph.Right
		if near, far := inward(it.Line.Box()); far <= zone {
			inZone = append(inZone, extent{near, far, it})
		} else if inText && near < beyond {
			beyond = near
		}
	}
	d.extents = inZone
	slices.SortFunc(inZone, func(a, b extent) int { return cmp.Compare(a.near, b.near) })
	return inZone, beyond
}

// isFurtherIn is a quick test that an upright line is well beyond a distance from the top or bottom.
func (d *detector) isFurtherIn(it *region.Item, edge region.Edge, distance float32) bool {
	depth := it.Baseline
	if edge == region.Bottom {
		depth = d.page.Height - depth
	}
	return edge != region.Side && it.Angle == glyph.Right && depth-2*it.Size > distance
}

// mayBeSideHead tells a head from the first lines of vertical text, which stand apart from one another too.
func (d *detector) mayBeSideHead(it *region.Item, outermost bool) bool {
	unlikeBody := it.Angle != d.page.Stats.Angle || it.Size < sideHeadSize*d.page.Stats.BodySize
	return unlikeBody || outermost && d.isSetIn(it)
}

// clearanceOf returns the blank space that must part an item from the text for it to be a running head.
func (d *detector) clearanceOf(it *region.Item, outermost bool) float32 {
	stats := &d.page.Stats
	gap := edgeGap * min(it.Size, stats.BodySize)
	switch {
	case outermost && it.Angle == glyph.Right && d.isNumber(it):
		return 0 // on an overfull page the text runs right up to the page's number
	case it.Angle != stats.Angle || !region.SameSize(it.Size, stats.BodySize):
		return gap
	case d.isSetIn(it):
		return max(gap, d.lineGap+region.FlushSlack*it.Size)
	}
	return max(gap, d.lineGap+gap/2)
}

// isSetIn reports whether an item of vertical text starts further down than a paragraph would.
func (d *detector) isSetIn(it *region.Item) bool {
	return it.Angle == glyph.Down && it.Start-d.textStart > sideHeadIndent*it.Size && it.Size < region.LargeType*d.page.Stats.BodySize
}
