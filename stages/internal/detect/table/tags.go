package table

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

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
		if f.isMostlyTurned(lines) || f.partsSign(lines, f.areTaggedApart) {
			continue // the table is in another direction of writing, or its cells only lay it out
		}
		if skip := f.titleMarks(from, lines); skip > 0 {
			from, lines = from+skip, t.lines[at(from+skip):at(to)]
		}
		read := f.readCells(marks[from:to]) && f.fillCells(lines, from)
		if read && f.placeCells() && f.grid.dropEmpty() {
			f.addTable(lines, f.grid.bounds())
		}
	}
}

func (f *Finder) areTaggedApart(a, b *line) bool {
	return ancestorsOf(f.page.Marks[a.Mark].Element).cell != ancestorsOf(f.page.Marks[b.Mark].Element).cell
}

// titleMarks returns how many marks from the first are those of a top row that holds only the table's caption or title.
func (f *Finder) titleMarks(firstMark int, lines []line) int {
	l, text := &lines[0], f.textOf(lines[0].Line)
	larger := l.Size >= (1+headingSizeSlack)*f.grid.medianSize(lines)
	introduces := script.Announces(text) && l.Words.Len() >= proseWords
	if !larger && !script.IsCaption(text) && !introduces {
		return 0
	}
	first := ancestorsOf(f.page.Marks[l.Mark].Element)
	for _, l := range lines {
		switch p := ancestorsOf(f.page.Marks[l.Mark].Element); {
		case p.row != first.row:
			marks := f.page.Marks[firstMark:l.Mark]
			for len(marks) > 0 && ancestorsOf(marks[len(marks)-1].Element).row == p.row {
				marks = marks[:len(marks)-1]
			}
			return len(marks)
		case p.cell != first.cell:
			return 0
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

// fillCells gives the cells their lines. It reports whether they hold data.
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
	return g.holdsData()
}

// holdsData reports whether tagged cells are more than the layout of a page: some text stands side by side, and
// none is as long as a column of the page.
func (g *grid) holdsData() bool {
	fullRows, mostLines := 0, 0
	for _, r := range g.rows {
		texts := 0
		for _, c := range g.cells[r.from:r.to] {
			texts, mostLines = texts+min(c.lines, 1), max(mostLines, c.lines)
		}
		if texts > 1 {
			fullRows++
		}
	}
	sideBySide := fullRows >= minRows || fullRows == 1 && mostLines <= maxCellLines/2
	return sideBySide && !g.holdsPageColumn(mostLines)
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
