package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

// Labels that span rows stand in the first columns, up to this many.
const maxLabelColumns = 2

// spanLabels extends each label that is alone in its column between two rules over the rows there, as long as
// rules part the table into several such groups.
func (f *Finder) spanLabels() {
	g := &f.grid
	f.joinWrappedLabels()
	for column := range min(maxLabelColumns, g.width-1) {
		var to int
		for from := g.header; from < len(g.rows); from = to {
			for to = from + 1; to < len(g.rows) && !anyCovers(g.rulesAbove(to), g.extents[column].centre()); {
				to++
			}
			if to-from > 1 && to-from < len(g.rows)-g.header {
				f.spanLabel(column, from, to)
			}
		}
	}
}

// joinWrappedLabels makes one cell of the lines of a label that runs on past a rule which spares it.
func (f *Finder) joinWrappedLabels() {
	g := &f.grid
	for row := g.header + 1; row < len(g.rows); row++ {
		upper, lower := g.slotsOf(row - 1)[0], g.slotsOf(row)[0]
		if upper == noCell || lower == noCell || upper == lower {
			continue
		}
		c, rest := &g.cells[upper], &g.cells[lower]
		if c.last == rest.last && g.isOpenAbove(row, rest) && f.wrapsLabel(c, rest) {
			c.absorb(rest)
			c.lastRow = rest.lastRow
			g.cover(upper, row)
		}
	}
}

// spanLabel makes one cell of a column's slots in some rows, if they hold one label that is either centred on
// them or beside rules that spare it.
func (f *Finder) spanLabel(column, from, to int) {
	g := &f.grid
	index, last := int32(noCell), int32(noCell)
	for row := from; row < to; row++ {
		slot := g.slotsOf(row)[column]
		if slot == noCell || slot == last {
			continue
		}
		c := &g.cells[slot]
		inside := c.first == c.last && c.row >= from && c.lastRow < to
		if !inside || last != noCell && !f.wrapsLabel(&g.cells[last], c) {
			return
		}
		if last = slot; index == noCell {
			index = slot
		}
	}
	if index == noCell || !g.spansGroup(&g.cells[index], &g.cells[last], from, to) {
		return
	}
	c := &g.cells[index]
	for row := from; row < to; row++ {
		if slot := g.slotsOf(row)[column]; slot != noCell && slot != index && g.cells[slot].mergedInto != index {
			c.absorb(&g.cells[slot])
		}
	}
	c.row, c.lastRow = from, to-1
	g.cover(index, from)
}

// wrapsLabel reports whether a cell holds the next line of a label, beside a later row.
func (f *Finder) wrapsLabel(c, rest *cell) bool {
	g := &f.grid
	near := rest.head.Baseline-c.tail.Baseline <= maxLeading*g.em
	if !near || rest.head.number {
		return false
	}
	staggered := g.hasOwnBaseline(c.tail) || g.hasOwnBaseline(rest.head)
	return staggered || len(g.rulesAbove(rest.row)) > 0 && f.continuesText(c.tail, rest.head)
}

// spansGroup reports whether the label from one cell to another is set as that of all the rows of a group.
func (g *grid) spansGroup(first, last *cell, from, to int) bool {
	if filled(g.slotsOf(from)) <= 1 { // a subheading
		return false
	}
	top, bottom := g.textRows[g.rows[from].from].baseline(), g.textRows[g.rows[to-1].to-1].baseline()
	centred := approx.Abs(first.head.Baseline+last.tail.Baseline-top-bottom) <= g.em && first.head.Baseline > top+sameBaseline*g.em
	return centred || len(g.rulesAbove(from+1)) > 0 && filled(g.slotsOf(from+1)) > 1
}

// absorb makes a cell a part of this one.
func (c *cell) absorb(rest *cell) {
	rest.mergedInto, c.tail, c.lines = c.mergedInto, rest.tail, c.lines+rest.lines
	c.add(rest.start, rest.end)
}

// rulesAbove returns the horizontal rules between a row and the one before it.
func (g *grid) rulesAbove(row int) []rule {
	from := g.rows[row].from
	return g.horizontals[g.textRows[from-1][0].band:g.textRows[from][0].band]
}

// isOpenAbove reports whether the rule above a row leaves a gap at a cell's columns. Among the headings
// it is enough that there is no rule.
func (g *grid) isOpenAbove(row int, c *cell) bool {
	rules := g.rulesAbove(row)
	return (len(rules) > 0 || row < g.header) && !anyCovers(rules, c.centre())
}

// filled counts the slots that a cell covers.
func filled(slots []int32) (n int) {
	for _, slot := range slots {
		if slot != noCell {
			n++
		}
	}
	return n
}

func allEmpty(slots []int32) bool {
	return !slices.ContainsFunc(slots, func(slot int32) bool { return slot != noCell })
}

// spanDown extends the cells of the row above into a row, where no rule parts them.
func (f *Finder) spanDown(row int) {
	g := &f.grid
	slots := g.slotsOf(row)
	for column, index := range g.slotsOf(row - 1) {
		if index == noCell || g.cells[index].first != column || !g.isOpenAbove(row, &g.cells[index]) {
			continue
		}
		c := &g.cells[index]
		if !allEmpty(slots[c.first : c.last+1]) {
			if slots[column] == noCell || !f.isRestOfCell(c, &g.cells[slots[column]]) {
				continue
			}
			c.absorb(&g.cells[slots[column]])
		}
		c.lastRow = row
		g.cover(index, row)
	}
}

// isRestOfCell reports whether rest holds further lines of the cell above it.
func (f *Finder) isRestOfCell(c, rest *cell) bool {
	g := &f.grid
	switch {
	case c.first != rest.first || c.last != rest.last:
		return false
	case rest.row < g.header:
		return true
	case c.tail.number && rest.head.number:
		return false
	case !g.rows[rest.row].data:
		return true
	}
	// Labels beside rows of numbers stand on the baselines of those; the lines of one label need not.
	return rest.head.Baseline-c.tail.Baseline <= maxLeading*g.em &&
		(f.continuesText(c.tail, rest.head) || g.hasOwnBaseline(c.tail) || g.hasOwnBaseline(rest.head))
}

// hasOwnBaseline reports whether a piece shares its baseline with no other.
func (g *grid) hasOwnBaseline(p *piece) bool {
	return !slices.ContainsFunc(g.textRows[p.textRow], func(q piece) bool {
		return q.first != p.first && approx.Abs(q.Baseline-p.Baseline) <= sameBaseline*g.em
	})
}

// spanUp extends a cell over the empty slots above it that no rule parts it from.
func (g *grid) spanUp(index int32) {
	c := &g.cells[index]
	for c.row > 0 && g.isOpenAbove(c.row, c) && allEmpty(g.slotsOf(c.row - 1)[c.first:c.last+1]) {
		c.row--
	}
	g.cover(index, c.row)
}
