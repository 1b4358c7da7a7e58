package table

import (
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Columns are running text if more than this share of their pieces may be prose, or of their cells
	// start in mid-sentence.
	maxProseShare = 2.0 / 3
	maxRunOnShare = 1.0 / 3
	// The label of a row has up to this many lines.
	maxLabelLines = 4
)

// isProse reports whether the grid is running text: in columns, beside other text, or loosely justified.
func (f *Finder) isProse(s cellStats) bool {
	if f.grid.isRunningText(s) && !f.isLabelledProse(s) {
		return true
	}
	return s.fullColumns <= minColumns && f.runsThroughRows() || f.isJustified()
}

// runsThroughRows reports whether a paragraph goes on from row to row in one column, as an abstract does beside
// a paper's details.
func (f *Finder) runsThroughRows() bool {
	g := &f.grid
	for column := range g.width {
		runs, cells := 0, 0
		for row := g.header + 1; row < len(g.rows); row++ {
			upper, lower := g.slotsOf(row - 1)[column], g.slotsOf(row)[column]
			if upper == noCell || lower == noCell || upper == lower {
				continue
			}
			above, p := g.cells[upper].tail, g.cells[lower].head
			prose := above.mayBeProse() && f.startsMidSentence(&p.Line)
			if cells++; prose && !anyCovers(g.rulesAbove(row), p.centre()) && f.continuesText(above, p) {
				runs++
			}
		}
		if runs >= minRows && share(runs, cells) >= maxRunOnShare {
			return true
		}
	}
	return false
}

// isJustified reports whether most text rows are words in lower case that reach from one margin to the other.
func (f *Finder) isJustified() bool {
	g, full := &f.grid, 0
	text := g.bounds()
	for _, t := range g.textRows {
		first, last := &t[0], &t[len(t)-1]
		flush := max(approx.Abs(first.start-text.X0), approx.Abs(last.end-text.X1)) <= edgeSlack*g.em
		if flush && t.numbers() == 0 && script.InitialOf(f.textOf(&first.Line)) == script.Lowercase {
			full++
		}
	}
	return g.bands() == 1 && share(full, len(g.textRows)) > maxProseShare
}

// isRunningText reports whether the columns are prose.
func (g *grid) isRunningText(s cellStats) bool {
	wordy := share(s.prosePieces, len(g.pieces)) > maxProseShare && g.bands() < minBandsRuledRows
	return wordy || share(s.runOn, s.cells) > maxRunOnShare
}

// isBoxedProse reports whether the grid is framed paragraphs in columns, whose frames are out of step with one another.
func (g *grid) isBoxedProse(s cellStats) bool {
	if share(s.prosePieces, len(g.pieces)) <= maxProseShare {
		return false
	}
	before, after := 0, 0 // the rows that start only in the first column, and only in the last
	for row := 1; row < len(g.rows); row++ {
		upper, lower := g.slotsOf(row-1), g.slotsOf(row)
		first, last := upper[0] != lower[0], upper[g.width-1] != lower[g.width-1]
		before, after = before+approx.Count(first && !last), after+approx.Count(last && !first)
	}
	return min(before, after) >= minRows && overHalf(before+after, len(g.rows))
}

// isLabelledProse reports whether a grid of prose has what columns of a page lack: headings that are set off,
// and labels that each open a row.
func (f *Finder) isLabelledProse(s cellStats) bool {
	g := &f.grid
	headed := (g.isRuledUnderHeadings() || g.textRows[0].isBold()) && f.headsEachColumn()
	if !headed || share(s.runOn, s.cells) > maxRunOnShare && len(g.rows) == len(g.textRows) {
		return false
	}
	labels, prose := 0, 0
	for i := range g.cells {
		if c := &g.cells[i]; c.first == 0 && c.row >= g.header {
			if labels++; !f.mayBeLabel(c) {
				prose++
			}
		}
	}
	return labels >= minRows && share(prose, labels) < maxRunOnShare
}

// mayBeLabel reports whether a cell names its row, rather than being a stretch of prose.
func (f *Finder) mayBeLabel(c *cell) bool {
	wordy := f.grid.width == minColumns && c.head.mayBeProse()
	if c.lines > maxLabelLines || f.startsMidSentence(&c.head.Line) || wordy {
		return false
	}
	return c.lines == 1 || !script.EndsSentence(f.textOf(&c.tail.Line))
}
