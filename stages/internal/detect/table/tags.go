package table

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/pdfobj"
)

// tags is the scratch for reading tagged tables.
type tags struct {
	lines  []line  // those with tags, in the order of these
	cellOf []int32 // for each mark of the table being read, its cell
}

// A place is the innermost cell around an element, with its row and table.
type place struct {
	cell, row, table *pdfobj.Element
	// layout is set if the cell holds a heading, and so only positions a part of the page.
	layout bool
}

func placeOf(e *pdfobj.Element) place {
	var p place
	for ; e != nil; e = e.Parent {
		switch e.Role {
		case "H", "H1", "H2", "H3":
			p.layout = true
		case "TH":
			p.layout = false
			fallthrough
		case "TD":
			p.cell = cmp.Or(p.cell, e)
		case "TR":
			p.row = cmp.Or(p.row, e)
		case "Table":
			if p.cell == nil || p.row == nil {
				return place{}
			}
			p.table = e
			return p
		}
	}
	return place{}
}

// findTagged finds the tables of the structure tree.
func (f *Finder) findTagged() {
	marks, t := f.page.Marks, &f.tags
	t.lines = t.lines[:0]
	var to int
	for from := 0; from < len(marks); from = to {
		table := placeOf(marks[from].Element).table
		if to = from + 1; table == nil {
			continue
		}
		for to < len(marks) && placeOf(marks[to].Element).table == table {
			to++
		}
		if len(t.lines) == 0 {
			t.lines = append(t.lines, f.lines...)
			slices.SortStableFunc(t.lines, func(a, b line) int { return cmp.Compare(a.Mark, b.Mark) })
		}
		at := func(mark int) int {
			return sort.Search(len(t.lines), func(i int) bool { return int(t.lines[i].Mark) >= mark })
		}
		if lines := t.lines[at(from):at(to)]; len(lines) > 0 && f.readCells(marks[from:to]) && f.fillCells(lines, from) && f.placeCells() {
			f.keep()
		}
	}
}

// readCells makes the rows and cells that some marks are in. It reports whether they may be a table of data.
func (f *Finder) readCells(marks []pdfobj.Mark) bool {
	g, t := &f.grid, &f.tags
	g.rows, g.cells, t.cellOf = g.rows[:0], g.cells[:0], t.cellOf[:0]
	var last place
	for _, mark := range marks {
		p := placeOf(mark.Element)
		if p.row != last.row {
			g.rows = append(g.rows, row{from: len(g.cells)})
		}
		if r := len(g.rows) - 1; p.cell != last.cell {
			g.cells = append(g.cells, cell{row: r, lastRow: r + p.cell.RowSpan - 1, last: p.cell.ColSpan - 1, extent: noExtent()})
			g.rows[r].to = len(g.cells)
		}
		if p.layout && len(g.rows) > 1 && p.cell == last.cell {
			return false
		}
		t.cellOf, last = append(t.cellOf, int32(len(g.cells)-1)), p
	}
	return len(g.rows) > 1
}

// fillCells gives the cells their lines. It reports whether none is as long as a page's column.
func (f *Finder) fillCells(lines []line, firstMark int) bool {
	g := &f.grid
	g.em, g.pieces, g.level, g.upright = g.medianSize(lines), g.pieces[:0], g.level[:0], g.upright[:0]
	for _, l := range lines {
		g.pieces = append(g.pieces, piece{Line: *l.Line, start: l.start, end: l.end, source: l.index, cell: f.tags.cellOf[int(l.Mark)-firstMark]})
	}
	// Pieces of two cells may share a tier only by chance, so each cell's are sorted apart.
	slices.SortStableFunc(g.pieces, func(a, b piece) int { return cmp.Or(cmp.Compare(a.cell, b.cell), cmp.Compare(a.Baseline, b.Baseline)) })
	var to int
	for from := 0; from < len(g.pieces); from = to {
		first := g.pieces[from]
		for to = from + 1; to < len(g.pieces) && g.pieces[to].cell == first.cell && sameTier(&first.Line, &g.pieces[to].Line); {
			to++
		}
		slices.SortFunc(g.pieces[from:to], func(a, b piece) int { return cmp.Compare(a.start, b.start) })
		for i := from; i < to; i++ {
			g.pieces[i].tier = from
			g.cells[first.cell].take(&g.pieces[i])
		}
	}
	return !slices.ContainsFunc(g.cells, func(c cell) bool { return g.holdsPageColumn(c.lines) })
}

// placeCells gives the cells their columns, and reports whether those agree with the page. An empty
// cell may have no mark: in a row that is short of cells, the text's position says which are missing.
func (f *Finder) placeCells() bool {
	g := &f.grid
	g.width = 0
	for _, r := range g.rows {
		g.width = max(g.width, spanOf(g.cells[r.from:r.to]))
	}
	if g.width < 2 || g.width > mostColumns || len(g.rows)*g.width > sparsest*len(g.cells) {
		return false
	}
	g.resetExtents()
	for _, r := range g.rows {
		if cells := g.cells[r.from:r.to]; spanOf(cells) == g.width {
			column := 0
			for _, c := range cells {
				if c.first == c.last && c.lines > 0 {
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
	return g.columnsAreApart()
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
		if slot == empty {
			spare++
		}
	}
	for i := from; i < to; i++ {
		c := &g.cells[i]
		for ; column < g.width; column++ {
			if slots[column] != empty {
				continue
			}
			if spare <= 0 || c.lines == 0 || c.start < g.extents[column].end || c.end <= g.startAfter(column) {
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

// startAfter returns where the text of the columns after one starts.
func (g *grid) startAfter(column int) float32 {
	after := noExtent()
	for _, e := range g.extents[column+1:] {
		after.add(e.start, e.end)
	}
	return after.start
}

// columnsAreApart reports whether several columns have text, and that of none runs into another's.
func (g *grid) columnsAreApart() bool {
	g.resetExtents()
	for i := range g.cells {
		if c := &g.cells[i]; c.first == c.last && c.lines > 0 {
			g.extents[c.first].add(c.start, c.end)
		}
	}
	used, last := 0, noExtent()
	for _, e := range g.extents {
		if e.isEmpty() {
			continue
		}
		if min(e.end, last.end)-max(e.start, last.start) > g.em {
			return false
		}
		used, last = used+1, e
	}
	return used > 1
}
