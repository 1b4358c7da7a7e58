package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// repeatsColumns reports whether a text row has its cells just where a model has, or numbers under the
// model's headings.
func (f *Finder) repeatsColumns(row, model []line) bool {
	if len(row) > maxColumns || len(model) > maxColumns {
		return false
	}
	if a, b := &row[len(row)-1], &model[len(model)-1]; !similarSize(a, b) && (max(a.Size, b.Size) >= titleSize*min(a.Size, b.Size) || f.countNumbers(model) > 0) {
		return false
	}
	aligned, under := 0, 0
	for i := range row {
		l := &row[i]
		if overlaps(l, model) > 1 {
			aligned, under = aligned-1, under-1
			continue
		}
		j := slices.IndexFunc(model, func(m line) bool { return m.start < l.end && m.end > l.start })
		if j >= 0 && l.extent().linesUp(model[j].extent(), alignSlack*l.Size) {
			aligned++
		}
		if j >= 0 && isNumber(f.textOf(l.Line)) {
			under++
		}
	}
	if len(row) < minRepeatedCells {
		return aligned == len(model) && under > 0
	}
	return aligned >= minRepeatedCells || under >= minItemNumbers && overHalf(under+1, len(row))
}

// fitsColumns reports whether a text row could be another row of a table.
func fitsColumns(row, fullest []line) bool {
	if len(row) < minColumns || !atLeastHalf(len(row), len(fullest)) {
		return false
	}
	return !straddles(row, fullest) && !straddles(fullest, row) && similarSize(&row[0], &fullest[0])
}

func similarSize(a, b *line) bool { return approx.Abs(a.Size-b.Size) < rowSizeSlack*b.Size }

// isTotal reports whether a text row is a label and an amount under the last of several columns of amounts.
func (f *Finder) isTotal(row, fullest []line) bool {
	amount, last := &row[len(row)-1], &fullest[len(fullest)-1]
	offset := min(approx.Abs(amount.start-last.start), approx.Abs(amount.end-last.end))
	if len(row) != minColumns || len(fullest) == minColumns || offset > totalSlack*last.Size {
		return false
	}
	return isAmount(f.textOf(amount.Line)) && isAmount(f.textOf(last.Line))
}

// wrapsRow reports whether a lone line under a row is a further line of one of its cells.
func (f *Finder) wrapsRow(r *run, row []line, spacing float32) bool {
	l := &row[0]
	if spacing > widestLeading || straddles(row, r.fullest) {
		return false
	}
	if setCloser := rowSpacingToLeading*spacing < r.pitch; setCloser {
		return true
	}
	text := f.textOf(l.Line)
	goesOn := script.InitialOf(text) == script.Lowercase || text[0] == '('
	return spacing <= maxLeading && (l.start > r.fullest[0].end || goesOn)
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

// straddles reports whether a line of one text row overlaps several of another. Rows too long for a
// table are taken to, which bounds the work.
func straddles(row, other []line) bool {
	if max(len(row), len(other)) > maxColumns {
		return true
	}
	for i := range row {
		if overlaps(&row[i], other) > 1 {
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

// overlaps returns how many lines of a text row a line is over or under.
func overlaps(l *line, row []line) (n int) {
	for i := range row[:min(len(row), maxColumns)] {
		if row[i].start < l.end && row[i].end > l.start {
			n++
		}
	}
	return n
}

func isBold(row []line) bool { return row[0].Style&row[len(row)-1].Style&block.Bold != 0 }
