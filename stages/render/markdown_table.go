package render

import (
	"slices"
	"sort"

	"github.com/pdflow/pdflow/stages/block"
)

// table appends a table with pipes or, since those cannot span, as HTML.
func (e *markdownEncoder) table(dst []byte, b *block.Block) []byte {
	if slices.ContainsFunc(b.Grid.Cells, func(c block.Cell) bool { return c.RowSpan > 1 || c.ColumnSpan > 1 }) {
		return e.htmlTable(dst, b)
	}
	for _, cell := range b.Grid.Cells {
		if cell.Column == 0 {
			if cell.Row > 0 {
				dst = append(dst, '\n')
			}
			dst = append(dst, '|')
		}
		dst = append(e.inline(append(dst, ' '), b, spansFrom(b.Spans, cell.Start), cell.Start, cell.End, inCell), " |"...)
		if cell.Row == 0 && cell.Column == b.Grid.Columns-1 {
			dst = append(dst, "\n|"...)
			for range b.Grid.Columns {
				dst = append(dst, " --- |"...)
			}
		}
	}
	return dst
}

func (e *markdownEncoder) htmlTable(dst []byte, b *block.Block) []byte {
	dst = append(dst, "<table>\n"...)
	cells := b.Grid.Cells
	for row := range b.Grid.Rows {
		dst = append(dst, "<tr>"...)
		for ; len(cells) > 0 && cells[0].Row == row; cells = cells[1:] {
			cell := cells[0]
			dst = append(dst, "<td"...)
			dst = appendSpanAttribute(dst, ` rowspan="`, cell.RowSpan)
			dst = appendSpanAttribute(dst, ` colspan="`, cell.ColumnSpan)
			dst = append(e.inline(append(dst, '>'), b, spansFrom(b.Spans, cell.Start), cell.Start, cell.End, inHTML), "</td>"...)
		}
		dst = append(dst, "</tr>\n"...)
	}
	return append(dst, "</table>"...)
}

func appendSpanAttribute(dst []byte, opening string, span int) []byte {
	if span <= 1 {
		return dst
	}
	return append(appendInt(append(dst, opening...), span), '"')
}

// spansFrom drops the spans that end at or before an offset.
func spansFrom(spans []block.Span, offset int) []block.Span {
	return spans[sort.Search(len(spans), func(i int) bool { return spans[i].End > offset }):]
}
