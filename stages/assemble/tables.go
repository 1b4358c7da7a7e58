package assemble

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/layout"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// The parts of a table that do not repeat its header differ in width by no more than this share.
	tableWidthSlack = 0.25
	// No more rows than this are taken for a repeated header.
	mostHeaderRows = 4
)

// joinTables adds a table to the open one if it is that one's rest, and reports whether it was.
func (a *Assembler) joinTables(o *open, b *block.Block, f *layout.Facts) bool {
	if o.Grid.Columns != b.Grid.Columns || o.facts.Angle != f.Angle {
		return false
	}
	header := repeatedRows(o.Block, b)
	if header == b.Grid.Rows || !isRestOfTable(o, b, f, header > 0) {
		return false
	}
	// Past the size limit the rest is a block of its own, and keeps its header.
	if len(o.Text) < longestBlock {
		dropRows(b, header)
	}
	if !a.extend(o, "\n", b, f) {
		return false
	}
	for _, cell := range b.Grid.Cells {
		cell.Row += o.Grid.Rows
		o.Grid.Cells = append(o.Grid.Cells, cell)
	}
	o.Grid.Rows += b.Grid.Rows
	return true
}

// isRestOfTable reports whether a table with the open one's columns carries it on.
func isRestOfTable(o *open, b *block.Block, f *layout.Facts, sameHeader bool) bool {
	if first, second := tableObject(o.facts.Element), tableObject(f.Element); first != 0 && second != 0 {
		return first == second
	}
	last := o.Box
	if n := len(o.Parts); n > 0 {
		last = o.Parts[n-1].Box
	}
	before, after := lines.FrameBox(f.Angle, last), lines.FrameBox(f.Angle, b.Box)
	// The rest of a table starts a column or a page, so it starts higher than the part before it ends.
	if after.Y0 >= before.Y1 || !approx.Alike(o.facts.Size, f.Size, sameSize) {
		return false
	}
	return sameHeader || o.page != b.Page && approx.Alike(before.Width(), after.Width(), tableWidthSlack) && !hasBoldHeader(b)
}

// tableObject returns the object number of the tagged table around an element, or 0.
func tableObject(e *pdfobj.Element) int {
	for ; e != nil; e = e.Parent {
		if e.Role == "Table" {
			return e.Object
		}
	}
	return 0
}

// hasBoldHeader reports whether the last cell of a table's first row is bold.
func hasBoldHeader(b *block.Block) bool {
	end := strings.IndexByte(b.Text, '\n')
	return slices.ContainsFunc(b.Spans, func(s block.Span) bool { return s.End == end && s.Style&block.Bold != 0 })
}

// repeatedRows returns how many whole rows two tables open with alike.
func repeatedRows(a, b *block.Block) int {
	rows, reach := 0, 0
	for i, cell := range b.Grid.Cells {
		if cell.Row >= reach {
			rows = cell.Row
		}
		if rows == mostHeaderRows || i == len(a.Grid.Cells) {
			return rows
		}
		if model := a.Grid.Cells[i]; cell.RowSpan != model.RowSpan || cell.ColumnSpan != model.ColumnSpan ||
			b.Text[cell.Start:cell.End] != a.Text[model.Start:model.End] {
			return rows
		}
		reach = max(reach, cell.Row+cell.RowSpan)
	}
	return b.Grid.Rows
}

// dropRows removes the first rows of a table, which no cell spans out of.
func dropRows(b *block.Block, rows int) {
	kept := b.Grid.Cells[slices.IndexFunc(b.Grid.Cells, func(c block.Cell) bool { return c.Row == rows }):]
	for i := range kept {
		kept[i].Row -= rows
	}
	cut := kept[0].Start
	b.Text, b.Grid.Cells, b.Grid.Rows = b.Text[cut:], kept, b.Grid.Rows-rows
	b.Spans = slices.DeleteFunc(b.Spans, func(s block.Span) bool { return s.End <= cut })
	moveOffsets(b, 0, -cut)
}
