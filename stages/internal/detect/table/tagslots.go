package table

// The text of two tagged columns overlaps by no more than this.
const maxColumnOverlap = 1

// placeCells gives the cells their columns, and reports whether those agree with the page. An empty
// cell may have no mark: in a row that is short of cells, the text's position says which are missing.
func (f *Finder) placeCells() bool {
	g := &f.grid
	g.width = 0
	for _, r := range g.rows {
		g.width = max(g.width, spanOf(g.cells[r.from:r.to]))
	}
	if g.width > maxColumns || len(g.rows)*g.width > maxSlotsPerPiece*len(g.cells) {
		return false
	}
	g.resetExtents()
	for _, r := range g.rows {
		if cells := g.cells[r.from:r.to]; spanOf(cells) == g.width {
			column := 0
			for _, c := range cells {
				if c.first == c.last {
					g.extents[column].add(c.start, c.end)
				}
				column += c.last - c.first + 1
			}
		}
	}
	g.resetSlots()
	for row, r := range g.rows {
		if !g.placeRow(row, r.from, r.to) {
			return false
		}
	}
	if !g.columnsAreApart() {
		return false
	}
	g.spanFirstRow()
	return true
}

// spanFirstRow widens each heading over the slots after it that have no cell, if it is alone or centred on them too.
// Some programs do not tag spans.
func (g *grid) spanFirstRow() {
	slots := g.slotsOf(0)
	for i := g.rows[0].from; i < g.rows[0].to; i++ {
		c := &g.cells[i]
		last := c.last
		for last+1 < g.width && slots[last+1] == noCell {
			last++
		}
		body := noExtent()
		for _, e := range g.extents[c.first : last+1] {
			body.add(e.start, e.end)
		}
		alone := g.rows[0].to-g.rows[0].from == 1 && c.first == 0
		if spans := alone || body.hasCentred(c.extent); spans && c.head != nil && c.lastRow == 0 {
			c.last = last
			g.cover(int32(i), 0)
		}
	}
}

func spanOf(cells []cell) int {
	columns := 0
	for i := range cells {
		columns += cells[i].last - cells[i].first + 1
	}
	return columns
}

// placeRow puts g.cells[from:to] in the free slots of a row, and reports whether they fit.
func (g *grid) placeRow(row, from, to int) bool {
	slots, column := g.slotsOf(row), 0
	spare := -spanOf(g.cells[from:to])
	for _, slot := range slots {
		if slot == noCell {
			spare++
		}
	}
	for i := from; i < to; i++ {
		c := &g.cells[i]
		for ; column < g.width; column++ {
			if slots[column] != noCell {
				continue
			}
			if spare <= 0 || !g.standsPast(c, column) {
				break
			}
			spare--
		}
		c.first, c.last, c.lastRow = column, column+c.last-c.first, min(c.lastRow, len(g.rows)-1)
		if column = c.last + 1; column > g.width || !allEmpty(slots[c.first:column]) {
			return false
		}
		g.cover(int32(i), row)
	}
	return true
}

// standsPast reports whether a cell's text starts after that of a column, and reaches a later one.
func (g *grid) standsPast(c *cell, column int) bool {
	return c.start >= g.extents[column].end && c.end > g.startAfter(column)
}

// startAfter returns where the text of the columns after one starts.
func (g *grid) startAfter(column int) float32 {
	after := noExtent()
	for _, e := range g.extents[column+1:] {
		after.add(e.start, e.end)
	}
	return after.start
}

// columnsAreApart reports whether several columns have text, in order, and that of none runs into another's.
func (g *grid) columnsAreApart() bool {
	g.resetExtents()
	for i := range g.cells {
		if c := &g.cells[i]; c.first == c.last {
			g.extents[c.first].add(c.start, c.end)
		}
	}
	used, forward, last := 0, 0, noExtent()
	for _, e := range g.extents {
		if e.isEmpty() {
			continue
		}
		if min(e.end, last.end)-max(e.start, last.start) > maxColumnOverlap*g.em {
			return false
		}
		if used > 0 && e.centre() > last.centre() {
			forward++
		}
		used, last = used+1, e
	}
	return used >= minColumns && (forward == 0 || forward == used-1)
}

// dropEmpty removes the rows and columns in which no text starts: they only space the others. It reports
// whether a table is left, if only the headings of a blank one.
func (g *grid) dropEmpty() bool {
	// Each list counts, for a row or a column, the used ones before it.
	g.usedRows, g.usedColumns = resized(g.usedRows, len(g.rows)+1), resized(g.usedColumns, g.width+1)
	for i := range g.cells {
		if c := &g.cells[i]; c.head != nil {
			g.usedRows[c.row+1], g.usedColumns[c.first+1] = 1, 1
		}
	}
	for _, used := range [...][]int{g.usedRows, g.usedColumns} {
		for i := 1; i < len(used); i++ {
			used[i] += used[i-1]
		}
	}
	g.rows, g.width = g.rows[:g.usedRows[len(g.rows)]], g.usedColumns[g.width]
	g.resetSlots()
	for i := range g.cells {
		c := &g.cells[i]
		c.row, c.lastRow, c.first, c.last = g.usedRows[c.row], g.usedRows[c.lastRow+1]-1, g.usedColumns[c.first], g.usedColumns[c.last+1]-1
		g.cover(int32(i), c.row)
	}
	return len(g.rows) >= minRows || g.width >= minRepeatedCells
}
