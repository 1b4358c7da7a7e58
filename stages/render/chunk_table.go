package render

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
)

// A tableCutter makes smaller tables of a table's rows.
type tableCutter struct {
	*block.Block
	header int // the number of rows that each repeats
	row    int // the first that is not yet written
	// spanning are the cells above that row which reach into it.
	spanning []block.Cell
}

// cutTable adds a table in passages.
func (e *chunkEncoder) cutTable(b *block.Block) {
	t := tableCutter{Block: b}
	for _, rows := range [...]int{t.headerRows(), 1} {
		if t.header == 0 && rows < b.Grid.Rows && e.leavesRoom(t.passage(rows)) {
			t.header = rows
		}
	}
	headerOwed := t.header > 0
	for t.advance(t.header); t.row < b.Grid.Rows; {
		var end int
		fits := e.fit(func(limit int) (passage *block.Block, length int) {
			end, length = t.rowsWithin(limit)
			return t.passage(end), length
		})
		switch {
		case fits:
			if e.accept(); end < b.Grid.Rows && t.fitsAlone(e, end) {
				e.emit(len(e.passages))
			}
		case len(e.passages) > 0 && t.fitsAlone(e, t.row) && e.mayStartChunk():
			e.startChunk()
			continue
		default:
			if end = t.row + 1; headerOwed {
				e.addWhole(t.passage(t.row))
			}
			t.addCells(e)
		}
		headerOwed = false
		t.advance(end)
	}
}

// leavesRoom reports whether a header is short enough to be repeated.
func (e *chunkEncoder) leavesRoom(header *block.Block) bool {
	return e.measure(header) <= e.size*2/3
}

// measure returns the size of a block's passage.
func (e *chunkEncoder) measure(b *block.Block) int {
	e.write(b)
	e.reject()
	return e.draft.size
}

// mayStartChunk reports whether a new chunk would leave no heading behind.
func (e *chunkEncoder) mayStartChunk() bool {
	at, _ := e.lastStart()
	return at > 0 || e.passages[len(e.passages)-1].kind != block.Heading
}

// fitsAlone reports whether a chunk can hold a row under its header.
func (t tableCutter) fitsAlone(e *chunkEncoder, row int) bool {
	t.spanning = slices.Clone(t.spanning)
	t.advance(row)
	return e.measure(t.passage(row+1)) <= e.size
}

// headerRows counts the first row, those that its cells span, and the one that divides its wide cells.
func (t *tableCutter) headerRows() int {
	rows := 1
	for _, c := range t.cells(0, 1) {
		rows = max(rows, c.RowSpan, min(c.ColumnSpan, 2))
	}
	return rows
}

// cells returns the cells that start in some rows.
func (t *tableCutter) cells(from, to int) []block.Cell {
	all := t.Grid.Cells
	first := func(row int) int { return sort.Search(len(all), func(i int) bool { return all[i].Row >= row }) }
	return all[first(from):first(to)]
}

// advance moves on to a row.
func (t *tableCutter) advance(row int) {
	t.spanning = slices.DeleteFunc(append(t.spanning, t.cells(t.row, row)...), func(c block.Cell) bool { return c.Row+c.RowSpan <= row })
	t.row = row
}

// rowsWithin returns the end of the next rows whose text has at most limit characters, and its length.
// There is at least one.
func (t *tableCutter) rowsWithin(limit int) (end, length int) {
	for end = t.row; end < t.Grid.Rows; end++ {
		more := 1
		for _, c := range t.cells(end, end+1) {
			more += utf8.RuneCountInString(t.Text[c.Start:c.End]) + len("\t")
		}
		if end > t.row && length+more > limit {
			break
		}
		length += more
	}
	if end == t.row+1 {
		return end, 1 // nothing shorter is worth trying
	}
	return end, length
}

// passage returns a table of the header, and the rows from the next to end. A cell that spans a cut is in both tables.
func (t *tableCutter) passage(end int) *block.Block {
	grid := &block.Grid{Rows: t.header + end - t.row, Columns: t.Grid.Columns}
	add := func(cells []block.Cell, from, to, shift int) {
		for _, c := range cells {
			top := max(c.Row, from)
			c.Row, c.RowSpan = top+shift, min(c.Row+c.RowSpan, to)-top
			grid.Cells = append(grid.Cells, c)
		}
	}
	add(t.cells(0, t.header), 0, t.header, 0)
	body, own := len(grid.Cells), t.cells(t.row, end)
	if end > t.row {
		add(t.spanning, t.row, end, t.header-t.row)
		add(own, t.row, end, t.header-t.row)
		slices.SortStableFunc(grid.Cells[body:], func(a, b block.Cell) int { return (a.Row-b.Row)*grid.Columns + a.Column - b.Column })
	}
	passage := *t.Block
	if passage.Grid = grid; len(own) > 0 {
		passage.Parts = partsWithin(t.Parts, own[0].Start, own[len(own)-1].End+1)
	}
	return &passage
}

// addCells adds the cells of a row that no chunk can hold as paragraphs, each after the heads of its column.
func (t *tableCutter) addCells(e *chunkEncoder) {
	for _, c := range t.cells(t.row, t.row+1) {
		if c.Start == c.End {
			continue
		}
		var heads strings.Builder
		for _, head := range t.cells(0, t.header) {
			if head.Column <= c.Column && c.Column < head.Column+head.ColumnSpan && head.Start < head.End {
				heads.WriteString(t.Text[head.Start:head.End] + ": ")
			}
		}
		cell := excerpt(t.Block, heads.String(), c.Start, c.End)
		cell.Kind, cell.Marker = block.Paragraph, 0
		e.add(cell)
	}
}
