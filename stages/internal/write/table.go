package write

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// ownRows returns how many rows start in a part of a table.
func (p *Part) ownRows() int {
	if p.ResumesRow {
		return int(p.Grid.Rows) - p.SkippedRows - 1
	}
	return int(p.Grid.Rows) - p.SkippedRows
}

// addCells writes the first of some parts of a table. Every row has a tab between each two of its columns,
// whatever its cells span.
func (w *Writer) addCells(b *block.Block, parts []Part) {
	part := &parts[0]
	if b.Grid == nil {
		b.Grid = &block.Grid{Columns: int(part.Grid.Columns)}
	}
	if part.ownRows() == 0 {
		return
	}
	g, p, rows := b.Grid, part.Page, int(part.Grid.Rows)
	first := rows - part.ownRows()
	row, column := first, 0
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
		if c.Row < first {
			continue
		}
		moveTo(c.Row, c.Column)
		start := w.offset()
		if w.addPieces(p, p.Pieces[c.Start:c.End], 0); c.Row+c.RowSpan == rows {
			w.addRestOfCell(p, c, parts[1:])
		}
		c.Row, c.Start, c.End = g.Rows+c.Row-first, start, w.offset()
		g.Cells = append(g.Cells, c)
	}
	moveTo(rows-1, g.Columns-1)
	g.Rows += part.ownRows()
}

// addRestOfCell writes what later parts hold of a cell in a row that a break has cut.
func (w *Writer) addRestOfCell(p *region.Page, c block.Cell, later []Part) {
	before := p.Pieces[c.Start:c.End]
	for i := 0; i < len(later) && later[i].ResumesRow; i++ {
		next := &later[i]
		for _, rest := range next.Page.CellsOf(next.Region) {
			inCell := rest.Row == next.SkippedRows && rest.Column >= c.Column && rest.Column < c.Column+c.ColumnSpan
			if rest.Row > next.SkippedRows {
				break
			}
			if !inCell || rest.Start == rest.End {
				continue
			}
			pieces := next.Page.Pieces[rest.Start:rest.End]
			if len(before) > 0 {
				w.breakLine(region.BreakBetween(p, before, next.Page, &pieces[0]), next.Page, pieces)
			}
			w.addPieces(next.Page, pieces, 0)
			p, before = next.Page, pieces
		}
		if next.ownRows() > 0 {
			return
		}
	}
}
