package table

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/lines"
)

// A table without rules has at least this many rows of several cells, unless it lists items under headings.
const minAlignedRows = 3

// findAligned finds runs of text rows whose gaps line up.
func (f *Finder) findAligned() {
	for from, free := 0, 0; from < len(f.lines); {
		to := textRowEnd(f.lines, from)
		if to-from > 1 && f.rowEvidence(to-from, f.lines[from].Line, f.lines[from+1].Line, f.lines[to-1].Line) > 0 {
			r := run{lines: f.lines, from: from, to: to}
			r.count(f.lines[from:to])
			if f.follow(&r, free); r.rows >= minRows {
				f.addTables(&r, boundsOf(f.lines[r.from:r.to]), (*Finder).isUnruledTable)
				free = r.to
			}
			to = r.to
		}
		from = to
	}
}

// rowEvidence returns for how many rows of a table a text row of several lines counts, given its first
// two and its last. Two lines of words count for none: they are more often a term and its definition, or a bullet and
// its text. Bold headings are enough by themselves.
func (f *Finder) rowEvidence(count int, first, second, last *lines.Line) int {
	switch {
	case first.Style&second.Style&block.Bold != 0:
		return minAlignedRows
	case count > minRepeatedCells, count > minColumns && isNumber(f.textOf(last)):
		return minAlignedRows - 1 // with its headings, one item is enough
	case count > minColumns || isNumber(f.textOf(second)):
		return 1
	}
	return 0
}

// mayHoldAlignedTable is a prefilter: it reports whether a column has enough signs of a table.
// Most have not, and cost no more than this. Nor do listings, whose rows are all plain monospace.
func (f *Finder) mayHoldAlignedTable(column []*lines.Line) bool {
	total, listing := 0, true
	var to int
	for from := 0; from < len(column); from = to {
		for to = from + 1; to < len(column) && sameTextRow(column[from], column[to]); {
			to++
		}
		if to-from == 1 {
			continue
		}
		total += f.rowEvidence(to-from, column[from], column[from+1], column[to-1])
		listing = listing && column[from].Style&column[to-1].Style&(block.Monospace|block.Bold) == block.Monospace
		if total >= minAlignedRows && !listing {
			return true
		}
	}
	return total >= minAlignedRows && f.isTypewrittenPage()
}
