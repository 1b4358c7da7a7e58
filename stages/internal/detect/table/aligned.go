package table

import (
	"bytes"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A table without rules has at least this many rows of several cells,
	minAlignedRows = 3
	// no further apart than this, and with no more lone lines than this between them.
	maxRowSpacing = 3.2
	maxLoneLines  = 4
	// Up to this many text rows above the first row may be headings.
	maxHeadingsAbove = 3
	// A running foot stands at least this far below a table.
	footSpacing = 2.6
)

// findAligned finds runs of text rows whose gaps line up.
func (f *Finder) findAligned() {
	for from, free := 0, 0; from < len(f.lines); {
		to := textRowEnd(f.lines, from)
		if to-from > 1 && f.rowEvidence(to-from, f.lines[from].Line, f.lines[from+1].Line) > 0 {
			var rows int
			if to, rows = f.followRows(from, to); rows >= minAlignedRows {
				run := f.lines[f.headingsStart(free, from, to):to]
				if box := boundsOf(run); f.build(run, box) && !f.grid.isWithinAxes(box) && f.isAlignedTable() {
					f.addTable()
				}
				free = to
			}
		}
		from = to
	}
}

// rowEvidence returns for how many rows of a table a text row of several lines counts, given its first
// two. Two lines of words count for none: they are more often a term and its definition, or a bullet and
// its text. Bold headings are enough by themselves.
func (f *Finder) rowEvidence(count int, first, second *lines.Line) int {
	switch {
	case first.Style&second.Style&block.Bold != 0:
		return minAlignedRows
	case count > minColumns || isNumber(f.textOf(second)):
		return 1
	}
	return 0
}

// mayHoldAlignedTable is a prefilter: it reports whether a column has enough signs of a table.
// Most have not, and cost no more than this.
func (f *Finder) mayHoldAlignedTable(column []*lines.Line) bool {
	total := 0
	var to int
	for from := 0; from < len(column); from = to {
		for to = from + 1; to < len(column) && sameTextRow(column[from], column[to]); {
			to++
		}
		if to-from == 1 {
			continue
		}
		if total += f.rowEvidence(to-from, column[from], column[from+1]); total >= minAlignedRows {
			return true
		}
	}
	return false
}

// followRows returns the end of the run that the text row f.lines[from:to] starts, and how many of the
// run's text rows have several cells.
func (f *Finder) followRows(from, to int) (end, rows int) {
	fullest, above := f.lines[from:to], &f.lines[from]
	end, rows = to, 1
	for lone := 0; to < len(f.lines) && lone <= maxLoneLines; above = &f.lines[from] {
		from, to = to, textRowEnd(f.lines, to)
		row, l := f.lines[from:to], &f.lines[from]
		spacing := (l.Baseline - above.Baseline) / l.Size
		if spacing > maxRowSpacing || f.isCaption(row) {
			break
		}
		if len(row) == 1 && !f.endsInNumbers(l) {
			if straddles(row, fullest) && !isTypedRule(f.textOf(l.Line)) {
				break
			}
			if lone++; end == from && f.wrapsRow(l, fullest, spacing) {
				end = to
			}
			continue
		}
		if f.breaksColumns(row, fullest, spacing) || rows == 1 && followsRunningHead(row, fullest, spacing) {
			break
		}
		if len(row) >= len(fullest) {
			fullest = row
		}
		end, rows, lone = to, rows+1, 0
	}
	return end, rows
}

// isTypedRule reports whether text is a row of dashes.
func isTypedRule(text []byte) bool { return len(bytes.Trim(text, "-_= ")) == 0 }

// wrapsRow reports whether a lone line under a row is a further line of one of its cells.
func (f *Finder) wrapsRow(l *line, fullest []line, spacing float32) bool {
	return spacing <= maxLeading && (l.start > fullest[0].end || script.InitialOf(f.textOf(l.Line)) == script.Lowercase)
}

// breaksColumns reports whether a text row does not belong under the columns so far.
func (f *Finder) breaksColumns(row, fullest []line, spacing float32) bool {
	if isFoot := spacing > footSpacing && len(row) == minColumns && len(fullest) > minColumns; isFoot {
		return true
	}
	crosses := straddles(row, fullest) && !f.endsInNumbers(&row[len(row)-1])
	return crosses && (straddles(fullest, row) || spacing > blankLineSpacing)
}

// followsRunningHead reports whether what stands above a text row is a running head rather than its
// headings: it stands off, and has fewer parts. Headings may lack one, over the labels.
func followsRunningHead(row, above []line, spacing float32) bool {
	missing := len(row) - len(above)
	fewerParts := missing > 1 || missing == 1 && len(above) == minColumns
	return spacing > blankLineSpacing && fewerParts
}

// headingsStart returns the index of the first line of the headings above the run f.lines[from:to].
// They start no earlier than f.lines[free].
func (f *Finder) headingsStart(free, from, to int) int {
	firstRow := f.lines[from:textRowEnd(f.lines, from)]
	left := boundsOf(f.lines[from:to]).X0
	for taken := 0; taken < maxHeadingsAbove && from > free; taken++ {
		start := free + textRowStart(f.lines[free:], from-free)
		row, l := f.lines[start:from], &f.lines[start]
		reach := float32(maxLeading)
		if len(row) == len(firstRow) {
			reach = maxRowSpacing
		}
		if f.lines[from].Baseline-l.Baseline > reach*l.Size || !f.mayHeadRow(row, firstRow, left) {
			break
		}
		from = start
	}
	return from
}

// mayHeadRow reports whether a text row could be headings over the first row of a table that starts at left.
func (f *Finder) mayHeadRow(row, firstRow []line, left float32) bool {
	l := &row[0]
	indented := l.start >= left+labelIndent*l.Size
	switch {
	case f.isCaption(row):
		return false
	case len(row) == 1:
		return indented && !script.EndsSentence(f.textOf(l.Line))
	}
	return indented || !straddles(row[:1], firstRow)
}

// straddles reports whether a line of one text row overlaps several of another. Rows too long for a
// table are taken to, which bounds the work.
func straddles(row, other []line) bool {
	if max(len(row), len(other)) > maxColumns {
		return true
	}
	for i := range row {
		overlaps := 0
		for j := range other {
			if other[j].start < row[i].end && other[j].end > row[i].start {
				overlaps++
			}
		}
		if overlaps > 1 {
			return true
		}
	}
	return false
}

// boundsOf returns the box from the first baseline of some lines to their last.
func boundsOf(lines []line) block.Box {
	along := noExtent()
	for i := range lines {
		along.add(lines[i].start, lines[i].end)
	}
	return block.Box{X0: along.start, Y0: lines[0].Baseline, X1: along.end, Y1: lines[len(lines)-1].Baseline}
}
