package table

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

// The text of two tagged columns overlaps by no more than this.
const maxColumnOverlap = 1

// tags is the scratch for reading tagged tables.
type tags struct {
	lines  []line  // those with tags, in the order of these
	cellOf []int32 // for each mark of the table being read, its cell
}

// ancestors are the innermost cell around an element, and its row and table.
type ancestors struct {
	cell, row, table *pdfobj.Element
	// inHeading is set if the element is in a heading that is not a column's.
	inHeading bool
}

func ancestorsOf(e *pdfobj.Element) ancestors {
	var p ancestors
	for ; e != nil; e = e.Parent {
		switch e.Role {
		case "H", "H1", "H2", "H3":
			p.inHeading = true
		case "TH":
			p.inHeading = false
			fallthrough
		case "TD":
			p.cell = cmp.Or(p.cell, e)
		case "TR":
			p.row = cmp.Or(p.row, e)
		case "Table":
			if p.cell == nil || p.row == nil {
				return ancestors{}
			}
			p.table = e
			return p
		}
	}
	return ancestors{}
}

// findTagged finds the tables of the structure tree.
func (f *Finder) findTagged() {
	marks, t := f.page.Marks, &f.tags
	t.lines = t.lines[:0]
	var to int
	for from := 0; from < len(marks); from = to {
		table := ancestorsOf(marks[from].Element).table
		if to = from + 1; table == nil {
			continue
		}
		for to < len(marks) && ancestorsOf(marks[to].Element).table == table {
			to++
		}
		if len(t.lines) == 0 {
			t.lines = append(t.lines, f.lines...)
			slices.SortStableFunc(t.lines, func(a, b line) int { return cmp.Compare(a.Mark, b.Mark) })
		}
		at := func(mark int) int {
			return sort.Search(len(t.lines), func(i int) bool { return int(t.lines[i].Mark) >= mark })
		}
		lines := t.lines[at(from):at(to)]
		if f.isMostlyTurned(lines) {
			continue // the table is in another direction of writing
		}
		if skip := f.captionMarks(marks[from:to], lines); skip > 0 {
			from, lines = from+skip, t.lines[at(from+skip):at(to)]
		}
		if f.readCells(marks[from:to]) && f.fillCells(lines, from) && f.placeCells() && f.grid.dropEmpty() {
			f.addTable(lines, f.grid.bounds())
		}
	}
}

// captionMarks returns how many marks are those of a first row that holds only the table's caption.
func (f *Finder) captionMarks(marks []pdfobj.Mark, lines []line) int {
	if !script.IsCaption(f.textOf(lines[0].Line)) {
		return 0
	}
	first := ancestorsOf(f.page.Marks[lines[0].Mark].Element)
	end := slices.IndexFunc(marks, func(m pdfobj.Mark) bool { return ancestorsOf(m.Element).row != first.row })
	for _, l := range lines {
		if p := ancestorsOf(f.page.Marks[l.Mark].Element); p.row != first.row {
			return max(end, 0)
		} else if p.cell != first.cell {
			break
		}
	}
	return 0
}

// readCells makes the rows and cells that some marks are in. It reports whether they may be a table of data.
func (f *Finder) readCells(marks []pdfobj.Mark) bool {
	g, t := &f.grid, &f.tags
	g.rows, g.cells, t.cellOf = g.rows[:0], g.cells[:0], t.cellOf[:0]
	var last ancestors
	for _, mark := range marks {
		p := ancestorsOf(mark.Element)
		if p.row != last.row {
			g.rows = append(g.rows, row{from: len(g.cells)})
		}
		if r := len(g.rows) - 1; p.cell != last.cell {
			g.cells = append(g.cells, cell{row: r, lastRow: r + p.cell.RowSpan - 1, last: p.cell.ColSpan - 1, extent: noExtent()})
			g.rows[r].to = len(g.cells)
		}
		if p.inHeading && len(g.rows) > 1 && p.cell == last.cell {
			return false // a cell with text and a heading in it only positions a part of the page
		}
		t.cellOf, last = append(t.cellOf, int32(len(g.cells)-1)), p
	}
	return len(g.rows) >= minRows
}

// fillCells gives the cells their lines. It reports whether none is as long as a page's column.
func (f *Finder) fillCells(lines []line, firstMark int) bool {
	g := &f.grid
	g.em, g.pieces, g.horizontals, g.verticals = g.medianSize(lines), g.pieces[:0], g.horizontals[:0], g.verticals[:0]
	for _, l := range lines {
		f.cutAtTags(&l, firstMark)
	}
	// Pieces of two cells may share a text row only by chance, so each cell's are sorted apart.
	slices.SortStableFunc(g.pieces, func(a, b piece) int { return cmp.Or(cmp.Compare(a.cell, b.cell), cmp.Compare(a.Baseline, b.Baseline)) })
	var to int
	for from := 0; from < len(g.pieces); from = to {
		first := g.pieces[from]
		for to = from + 1; to < len(g.pieces) && g.pieces[to].cell == first.cell && sameTextRow(&first.Line, &g.pieces[to].Line); {
			to++
		}
		slices.SortFunc(g.pieces[from:to], func(a, b piece) int { return cmp.Compare(a.start, b.start) })
		for i := from; i < to; i++ {
			g.pieces[i].textRow = from
			g.cells[first.cell].addPiece(&g.pieces[i])
		}
	}
	return len(g.pieces) > 0 && !slices.ContainsFunc(g.cells, func(c cell) bool { return g.holdsPageColumn(c.lines) })
}

// cutAtTags adds a line's pieces to the grid. It has several if the text of neighbouring cells is close.
func (f *Finder) cutAtTags(l *line, firstMark int) {
	g, cellOf := &f.grid, f.tags.cellOf
	runs := f.page.Runs[l.Runs.From:l.Runs.To]
	cellAt := func(x float32) int32 {
		i := sort.Search(len(runs), func(i int) bool { return f.page.Filtered.Glyphs[runs[i].To-1].End >= x })
		if i < len(runs) && !f.isTurned(l.Line) {
			if mark := int(runs[i].Mark) - firstMark; mark >= 0 && mark < len(cellOf) {
				return cellOf[mark]
			}
		}
		return cellOf[int(l.Mark)-firstMark]
	}
	from := len(g.pieces)
	f.cutLine(l.Line, l.index, func(a, b lines.Word, _, _ float32) bool {
		return len(runs) > 1 && cellAt((a.Start+a.End)/2) != cellAt((b.Start+b.End)/2)
	})
	for i := from; i < len(g.pieces); i++ {
		word := f.page.WordsOf(&g.pieces[i].Line)[0]
		g.pieces[i].cell = cellAt((word.Start + word.End) / 2)
	}
}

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

// spanFirstRow widens each heading over the slots after it that have no cell, if it is centred on them too.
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
		if c.head != nil && c.lastRow == 0 && body.hasCentred(c.extent) {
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
