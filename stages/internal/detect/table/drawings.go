package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
)

const (
	// Drawings that cover this share of a candidate make it a figure.
	drawnShare = 0.1
	// A frame with round corners comes within this distance of a table's size,
	frameSlack = 0.5
	// and a rounded bar behind one row is no taller than this.
	maxBarHeight = 2.6
	// The axis of a chart runs this far past the labels that look like a table.
	axisOverhang = 6
	// A rule ends at another within junctionReach of it, and at a grid's side within sideReach.
	junctionReach = 0.5
	sideReach     = 1
)

// isDrawnOver reports whether curves and slopes cover much of a box, as in a chart. If allowFrames is set,
// a drawing around the box is taken for a frame with round corners, and one across it for a bar.
func (f *Finder) isDrawnOver(box block.Box, allowFrames bool) bool {
	if f.grid.isFull() {
		return false
	}
	f.spend(len(f.page.Drawings) / comparisonsPerStep)
	var area float32
	em := f.grid.em
	for _, d := range f.page.Drawings {
		d = f.inFrame(d)
		width, height := min(d.X1, box.X1)-max(d.X0, box.X0), min(d.Y1, box.Y1)-max(d.Y0, box.Y0)
		isFrame := width >= box.Width()-frameSlack*em && (height >= box.Height()-frameSlack*em || height <= maxBarHeight*em)
		if !allowFrames || !isFrame {
			area += max(width, 0) * max(height, 0)
		}
	}
	return area > drawnShare*box.Width()*box.Height()
}

// isFull reports whether the grid has more rows and columns, and better filled, than the labels of a chart have, or
// ruled headings and no gap.
func (g *grid) isFull() bool {
	large := len(g.rows) >= minLooseRows && g.width > minRepeatedCells && share(filled(g.slots), len(g.slots)) >= denseFill
	complete := g.width >= minRepeatedCells && g.stats.numbers > 0 && g.isRuledUnderHeadings() && filled(g.slots) >= len(g.slots)-1
	return (large || complete) && !g.isRagged()
}

// isWithinAxes reports whether a vertical rule between the columns runs far past them, as the axis of
// a chart does between its labels.
func (g *grid) isWithinAxes(box block.Box) bool {
	reach := axisOverhang * g.em
	return slices.ContainsFunc(g.verticals, func(r rule) bool { return r.from < box.Y0-reach || r.to > box.Y1+reach })
}

// isDiagram reports whether the rules are those of boxes, bars and wires. In a grid, most rules end
// at its side or against another rule, and most rows have most of the vertical ones.
func (g *grid) isDiagram(box block.Box) bool {
	return overHalf(g.looseRules(g.verticals, g.horizontals, box.Y0, box.Y1), len(g.verticals)) ||
		overHalf(g.looseRules(g.horizontals, g.verticals, box.X0, box.X1), len(g.horizontals)) ||
		!g.rulesPartMostRows()
}

// looseRules counts the rules that have an end in the open: neither at a side of the grid, nor against
// a crossing rule that runs on both ways.
func (g *grid) looseRules(rules, crossing []rule, from, to float32) (n int) {
	reach := junctionReach * g.em
	for _, r := range rules {
		isJoined := func(end float32) bool {
			if end <= from+sideReach*g.em || end >= to-sideReach*g.em {
				return true
			}
			c, _ := ruleOver(between(crossing, end-reach, end+reach), r.at-reach)
			return c.covers(r.at + reach)
		}
		if !isJoined(r.from) || !isJoined(r.to) {
			n++
		}
	}
	return n
}

// rulesPartMostRows reports whether the rules between columns are drawn in at least half the rows.
func (g *grid) rulesPartMostRows() bool {
	drawn, all := 0, 0
	for i, b := range g.boundaries {
		for _, r := range g.rows {
			if t := g.textRows[r.from]; b.ruled && len(t) > 1 {
				if all++; g.ruledAt(i, t[0].middle()) {
					drawn++
				}
			}
		}
	}
	return atLeastHalf(drawn, all)
}
