package figure

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// listBarriers lists the places where no figure can be.
func (d *detector) listBarriers() {
	d.barriers = d.barriers[:0]
	for i := range d.lines {
		if l := &d.lines[i]; l.role == body || l.role == caption {
			d.addBarrier(l)
		}
	}
}

// markCells keeps the cells of tables from figures: columns side by side, of which one has numbers that are no axis.
func (d *detector) markCells() {
	isColumn := func(l *line) bool {
		return l != nil && l.stacked >= columnRows && l.tick.down == 0 && l.Size >= tinyLabel*d.em
	}
	for i := range d.lines {
		l := &d.lines[i]
		if !isColumn(l) || !isColumn(l.left) || l.Start-l.left.End > columnGap*l.Size || !l.tick.number || !l.above.tick.number {
			continue
		}
		for cell := l; isColumn(cell) && !d.isMarkBetween(l.left, l); cell = cell.left {
			raise(cell, cell.stacked, body)
			cell.fixed = true
		}
	}
}

// addBarrier lists the core of a line, which no figure can cover. The lines of a paragraph share a box.
func (d *detector) addBarrier(l *line) {
	const inset, recent = 0.4, 4
	by := min(inset*l.Size, shortSide(l.box)/2)
	core := block.Box{X0: l.box.X0 + by, Y0: l.box.Y0 + by, X1: l.box.X1 - by, Y1: l.box.Y1 - by}
	for i := len(d.barriers) - 1; i >= max(0, len(d.barriers)-recent); i-- {
		b := &d.barriers[i]
		if approx.Near(b.X0, core.X0, l.Size) && approx.Near(b.X1, core.X1, 2*l.Size) && isNear(*b, core, region.UsualLeading*l.Size) {
			*b = b.Union(core)
			return
		}
	}
	d.barriers = append(d.barriers, core)
}

// isClear reports whether a figure may cover a box.
func (d *detector) isClear(b block.Box) bool {
	return d.spend(len(d.barriers)) && !slices.ContainsFunc(d.barriers, func(barrier block.Box) bool { return isNear(b, barrier, 0) })
}

// isMarkBetween reports whether a bar or a line of a chart stands between two lines of a row.
func (d *detector) isMarkBetween(a, b *line) bool {
	x0, x1 := min(a.box.X1, b.box.X1), max(a.box.X0, b.box.X0)
	_, y := middle(b.box)
	return d.spend(len(d.marks)) && slices.ContainsFunc(d.marks, func(m mark) bool {
		between := m.box.Y0 < y && y < m.box.Y1 && m.box.X0 >= x0 && m.box.X1 <= x1
		return between && m.kind != rule && m.kind != frame && m.box.Width() > (x1-x0)/2 && m.box.Width() > 2*b.Size
	})
}
