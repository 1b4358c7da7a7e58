package write

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
)

// addCells writes a part of a table. Every row has a tab between each two of its columns, whatever its cells span.
func (w *Writer) addCells(b *block.Block, part *Part) {
	if b.Grid == nil {
		b.Grid = &block.Grid{Columns: int(part.Grid.Columns)}
	}
	g, p := b.Grid, part.Page
	row, column := part.SkippedRows, 0
	moveTo := func(toRow, toColumn int) {
		for ; row < toRow; row, column = row+1, 0 {
			w.repeat('\t', g.Columns-1-column)
			w.repeat('\n', 1)
		}
		w.repeat('\t', toColumn-column)
		column = toColumn
	}
	cells := p.CellsOf(part.Region)
	g.Cells = slices.Grow(g.Cells, len(cells))
	for _, c := range cells {
		if c.Row < part.SkippedRows {
			continue
		}
		moveTo(c.Row, c.Column)
		start := w.offset()
		w.addPieces(p, p.Pieces[c.Start:c.End], 0)
		c.Row, c.Start, c.End = g.Rows+c.Row-part.SkippedRows, start, w.offset()
		g.Cells = append(g.Cells, c)
	}
	moveTo(int(part.Grid.Rows)-1, g.Columns-1)
	g.Rows += int(part.Grid.Rows) - part.SkippedRows
}
