package layout

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/detect/table"
	"github.com/pdflow/pdflow/stages/lines"
)

// tables holds the page's tables, which items refer to by number.
type tables struct {
	table.Finder
	// outlines are the lines that stand for the tables in their items.
	outlines []lines.Line
	searched []*lines.Line
	fresh    bool // the finder has yet to be turned to the page
}

func (t *tables) reset() { t.outlines, t.fresh = t.outlines[:0], true }

// takeRuledTables replaces the lines of each table that tags or rules mark out by one item. The items
// are all of one direction, and are and stay in the order of their baselines.
func (w *Worker) takeRuledTables(items []item) []item {
	t := &w.tables
	if t.fresh {
		t.IsCaption, t.fresh = isCaption, false
		t.Reset(w.in)
	}
	return w.replaceLines(items[:0], items, t.Ruled(t.linesOf(items)))
}

// takeAlignedTables does the same, within one column, for tables that only alignment marks out.
func (w *Worker) takeAlignedTables(items []item) []item {
	t, kept := &w.tables, items[:0]
	for len(items) > 0 {
		n := 1
		for n < len(items) && items[n].table == 0 && items[0].table == 0 {
			n++
		}
		kept, items = w.replaceLines(kept, items[:n], t.Aligned(t.linesOf(items[:n]))), items[n:]
	}
	return kept
}

func (t *tables) linesOf(items []item) []*lines.Line {
	t.searched = t.searched[:0]
	for i := range items {
		t.searched = append(t.searched, items[i].Line)
	}
	return t.searched
}

// replaceLines appends items to kept, which ends at or before their start in the same memory. In place
// of the lines that a table owns it puts the table's item.
func (w *Worker) replaceLines(kept, items []item, owners []int32) []item {
	if owners == nil {
		return append(kept, items...)
	}
	t := &w.tables
	known := len(t.outlines)
	t.outlines = append(t.outlines, make([]lines.Line, int(slices.Max(owners))-known)...)
	for i, it := range items {
		switch number := owners[i]; {
		case number == 0:
			kept = append(kept, it)
		case t.outlines[number-1].Text.Len() == 0:
			kept = append(kept, w.tableItem(number, it.baseline))
		}
	}
	return kept
}

// tableItem returns the item of a table whose first line is on the given baseline.
func (w *Worker) tableItem(number int32, baseline float32) item {
	t, outline := w.tables.Table(number), &w.tables.outlines[number-1]
	*outline = t.Pieces[0].Line
	for i := range t.Pieces {
		p := &t.Pieces[i]
		outline.Classes, outline.Flags, outline.Style = outline.Classes|p.Classes, outline.Flags&p.Flags, outline.Style&p.Style
	}
	// A line as tall as the table has the table's box.
	outline.Start, outline.End, outline.Size = t.Box.X0, t.Box.X1, t.Box.Height()
	outline.Baseline = t.Box.Y0 + glyph.Ascent*outline.Size
	it := w.itemOf(outline)
	it.top, it.bottom, it.baseline, it.size, it.table = t.Box.Y0, t.Box.Y1, baseline, t.Size, number
	return it
}

// writeTable writes the table of a row's item to the draft. Every row has a tab between each two of
// its columns, whatever its cells span.
func (w *Worker) writeTable(it *item) {
	t, d := w.tables.Table(it.table), &w.draft
	grid := &block.Grid{Rows: t.Rows, Columns: t.Columns, Cells: slices.Clone(t.Cells)}
	row, column := 0, 0
	moveTo := func(toRow, toColumn int) {
		for ; row < toRow; row, column = row+1, 0 {
			d.repeat('\t', t.Columns-1-column)
			d.repeat('\n', 1)
		}
		d.repeat('\t', toColumn-column)
		column = toColumn
	}
	for i := range grid.Cells {
		c := &grid.Cells[i]
		pieces := t.Pieces[c.Start:c.End]
		moveTo(c.Row, c.Column)
		c.Start = len(d.current())
		w.writeCell(pieces)
		c.End = len(d.current())
	}
	moveTo(t.Rows-1, t.Columns-1)
	d.blocks[len(d.blocks)-1].Grid = grid
}

func (w *Worker) writeCell(pieces []table.Piece) {
	for i := range pieces {
		line, whole := &pieces[i].Line, true
		if pieces[i].Wrapped {
			whole = w.writeLineEnd(&pieces[i-1].Line, line)
		} else if i > 0 {
			before, after := w.itemOf(&pieces[i-1].Line), w.itemOf(line)
			w.writeGap(&before, &after)
		}
		w.writeRange(line, line.Text)
		w.listWords(line, whole, i+1 == len(pieces) || !pieces[i+1].Wrapped)
	}
}
