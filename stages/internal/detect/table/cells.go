package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

// A heading is centred over columns if its middle is within this share of their width from theirs.
const centredShare = 0.12

// Text that was set on one baseline is no further than this from it.
const sameBaseline = 0.15

// A cell is a rectangle of slots with text in it.
type cell struct {
	row, lastRow int
	first, last  int    // columns
	extent              // of its text
	head, tail   *piece // its first and last
	lines        int
	// mergedInto is the cell that this one has become part of, or itself.
	mergedInto int32
}

func (g *grid) slotsOf(row int) []int32 { return g.slots[row*g.width:][:g.width] }

// cover makes a cell the owner of its slots from the given row on.
func (g *grid) cover(index int32, from int) {
	c := &g.cells[index]
	for row := from; row <= c.lastRow; row++ {
		for column := c.first; column <= c.last; column++ {
			g.slotsOf(row)[column] = index
		}
	}
}

func (g *grid) resetSlots() {
	g.slots = resized(g.slots, len(g.rows)*g.width)
	for i := range g.slots {
		g.slots[i] = noCell
	}
}

// findCells makes the cells, and extends them over the empty slots that nothing parts them from.
func (f *Finder) findCells() {
	g := &f.grid
	g.cells = g.cells[:0]
	g.resetSlots()
	ruled := g.hasRuledColumns()
	for row := range g.rows {
		first := len(g.cells)
		g.addCells(row)
		for i := first; i < len(g.cells); i++ {
			if c := &g.cells[i]; ruled {
				g.spanToRules(c)
			} else if g.headsColumns(c, len(g.cells)-first) {
				g.spanSubheadings(c)
			}
			g.cover(int32(i), row)
		}
	}
	// Without vertical rules, only headings span rows.
	spanned := g.header
	if ruled {
		spanned = len(g.rows)
	}
	for row := 1; row < spanned; row++ {
		f.spanDown(row)
	}
	for i := range slices.Backward(g.cells) {
		if g.cells[i].row < spanned {
			g.spanUp(int32(i))
		}
	}
	f.spanLabels()
	for i := range g.pieces {
		for p := &g.pieces[i]; g.cells[p.cell].mergedInto != p.cell; {
			p.cell = g.cells[p.cell].mergedInto
		}
	}
	g.dropSpannedRows()
}

// headsColumns reports whether a cell may be a heading over several columns: it has headings under it,
// or stands alone across columns other than the first.
func (g *grid) headsColumns(c *cell, cellsInRow int) bool {
	if c.row+1 < g.header {
		return true
	}
	across := c.first > 0 && c.first < c.last
	return across && cellsInRow == 1 && c.row+1 < len(g.rows)
}

// dropSpannedRows joins to the row above it each row in which no cell starts.
func (g *grid) dropSpannedRows() {
	kept, header := 0, 0
	for row, r := range g.rows {
		slots := g.slotsOf(row)
		if !slices.ContainsFunc(slots, func(slot int32) bool { return slot != noCell && g.cells[slot].row == row }) {
			g.rows[kept-1].to = r.to
			continue
		}
		for _, slot := range slots {
			if slot != noCell {
				c := &g.cells[slot]
				c.row, c.lastRow = min(c.row, kept), kept
			}
		}
		copy(g.slotsOf(kept), slots)
		g.rows[kept] = r
		if kept++; row < g.header {
			header = kept
		}
	}
	g.rows, g.slots, g.header = g.rows[:kept], g.slots[:kept*g.width], header
}

// addCells makes a cell of each set of a row's pieces that share columns.
func (g *grid) addCells(row int) {
	textRows, slots := g.textRows[g.rows[row].from:g.rows[row].to], g.slotsOf(row)
	// At first a slot holds the last column that a piece which starts there reaches.
	for _, t := range textRows {
		for i := range t {
			slots[t[i].first] = max(slots[t[i].first], int32(t[i].last))
		}
	}
	for column := 0; column < g.width; column++ {
		if slots[column] == noCell {
			continue
		}
		index := int32(len(g.cells))
		c := cell{row: row, lastRow: row, first: column, last: column, extent: noExtent(), mergedInto: index}
		for ; column <= c.last; column++ {
			c.last, slots[column] = max(c.last, int(slots[column])), index
		}
		g.cells, column = append(g.cells, c), c.last
	}
	for _, t := range textRows {
		for i := range t {
			t[i].cell = slots[t[i].first]
			g.cells[t[i].cell].addPiece(&t[i])
		}
	}
}

func (c *cell) addPiece(p *piece) {
	if c.head == nil {
		c.head = p
	}
	if c.tail == nil || c.tail.textRow != p.textRow {
		c.lines++
	}
	c.tail = p
	c.add(p.start, p.end)
}

// spanToRules widens a cell to the rules on its sides, if it is alone between them.
func (g *grid) spanToRules(c *cell) {
	slots, y := g.slotsOf(c.row), c.head.middle()
	open := func(boundary int) bool {
		return (g.boundaries[boundary].ruled || c.row+1 < g.header) && !g.ruledAt(boundary, y)
	}
	first, last := c.first, c.last
	for ; first > 0 && open(first-1); first-- {
		if slots[first-1] != noCell {
			return
		}
	}
	for ; last+1 < g.width && open(last); last++ {
		if slots[last+1] != noCell {
			return
		}
	}
	c.first, c.last = first, last
}

// spanSubheadings widens a heading over the columns that the rule under it marks out, or that it is
// centred on.
func (g *grid) spanSubheadings(c *cell) {
	rules := g.rulesAbove(c.row + 1)
	under, ruled := ruleOver(rules, c.centre())
	if !ruled && c.first == c.last {
		return
	}
	slots := g.slotsOf(c.row)
	if alone := allEmpty(slots[min(1, c.first):c.first]) && allEmpty(slots[c.last+1:]); ruled && alone && g.isCentredOnRules(c, rules) {
		under.from, under.to = rules[0].from, rules[len(rules)-1].to
	}
	within := func(column int) bool {
		afterLabels := column > 0 && column < g.width
		return afterLabels && (!ruled || under.covers(g.extents[column].centre()))
	}
	first, last := c.first, c.last
	for within(first-1) && slots[first-1] == noCell {
		first--
	}
	for within(last+1) && slots[last+1] == noCell {
		last++
	}
	if fillsRule := !within(first-1) && !within(last+1); ruled && fillsRule {
		c.first, c.last = first, last
	} else {
		g.spanCentred(c, first, last)
	}
}

// isCentredOnRules reports whether a cell is centred on a rule that breaks between the columns.
func (g *grid) isCentredOnRules(c *cell, rules []rule) bool {
	first, last := rules[0], rules[len(rules)-1]
	return first.at == last.at && extent{first.from, last.to}.hasCentred(c.extent)
}

// spanCentred widens a cell over the columns that it is centred on, between a first and a last.
func (g *grid) spanCentred(c *cell, first, last int) {
	for ; first <= c.first; first++ {
		best, least := -1, float32(centredShare)
		for end := c.last; end <= last; end++ {
			over := extent{g.extents[first].start, g.extents[end].end}
			if miss := approx.Abs(over.centre()-c.centre()) / (over.end - over.start); miss < least {
				best, least = end, miss
			}
		}
		if best >= 0 {
			c.first, c.last = first, best
			return
		}
	}
}
