package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A row outside the rules is no further than this from them, or from the row next to it.
	maxOutsideRowGap = 1.8
	// Labels outside the rules are looked for this far before them.
	maxLabelWidth = 25
	// Fewer than this share of such labels start in mid-sentence.
	maxLabelRunOnShare = 0.25
	// A heading that starts this far into a table is not over its labels.
	labelIndent = 2
	// A heading whose baseline is this near the top of a table rests on it.
	restingGap = 1
	// The rule under a heading is no further than this below its baseline.
	headingRuleDepth = 1
	// A heading that wraps upward from another is narrower than this share of the table.
	maxWrappedHeadingShare = 0.25
	// A heading's capitals reach this far above its baseline.
	capitalHeight = 2.0 / 3
	// The rows of a table differ in type size by less than this share.
	rowSizeSlack = 0.12
)

// tableBox returns the box of the table that a candidate's rules belong to.
func (f *Finder) tableBox(r candidate) block.Box {
	box := r.Box
	if r.isGrid {
		box = f.withoutTitleAndNotes(box)
	}
	box = f.withLabels(box)

	// The text row with the most lines shows where the columns are.
	f.fullestRow = f.fullestRow[:0]
	lines := f.linesIn(box)
	for row := range textRowsOf(lines) {
		if len(row) > len(f.fullestRow) {
			f.fullestRow = append(f.fullestRow[:0], row...)
		}
	}
	if len(f.fullestRow) < minColumns {
		return box
	}
	// A grid holds its own headings, unless its first row ends in a number.
	if !r.isGrid || isNumber(f.textOf(lines[textRowEnd(lines, 0)-1].Line)) {
		box = f.withHeadings(box)
	}
	return f.withLastRows(box)
}

// withoutTitleAndNotes takes off a grid the undivided bands at its ends, in which a frame holds the
// table's title and notes. A heading of one line stays.
func (f *Finder) withoutTitleAndNotes(box block.Box) block.Box {
	inset := dividerInset * f.page.BodySize
	top, bottom := box.Y1, box.Y0
	dividers := between(f.verticals, box.X0+inset, box.X1-inset)
	for _, r := range dividers {
		if r.to > box.Y0 && r.from < box.Y1 {
			top, bottom = min(top, r.from), max(bottom, r.to)
		}
	}
	f.spend(len(dividers))
	title, notes := box, box
	title.Y1, notes.Y0 = top, bottom
	if f.textStatsIn(title).isTitle() {
		box.Y0 = top
	}
	if s := f.textStatsIn(notes); s.interrupted || !atLeastHalf(s.split, s.textRows) {
		box.Y1 = bottom
	}
	return box
}

func (s textStats) isTitle() bool {
	severalLines := s.split == 0 && s.textRows > 1
	return s.interrupted || s.prose > 0 || severalLines
}

// withLabels adds to a candidate of numbers the labels that stand before its rules.
func (f *Finder) withLabels(box block.Box) block.Box {
	wide := box
	wide.X0 -= maxLabelWidth * f.page.BodySize
	rows, labelled, runOn, start := 0, 0, 0, box.X0
	for row := range textRowsOf(f.linesIn(wide)) {
		label, first := linesAround(row, box.X0)
		if label != nil && f.startsMidSentence(label.Line) {
			runOn++
		}
		if first == nil {
			continue
		}
		rows++
		if label != nil && f.labelsNumber(label, first) {
			labelled, start = labelled+1, min(start, label.start)
		}
	}
	if labelled >= minRows && overHalf(labelled, rows) && share(runOn, labelled) < maxLabelRunOnShare {
		box.X0 = start
	}
	return box
}

// linesAround returns the last line of a text row before x, and the first after it. Either may be nil.
func linesAround(row []line, x float32) (before, after *line) {
	for i := range row {
		switch l := &row[i]; {
		case l.centre() >= x:
			if after == nil {
				after = l
			}
		case before == nil || l.start > before.start:
			before = l
		}
	}
	return before, after
}

// labelsNumber reports whether a line is a number on the baseline of a label.
func (f *Finder) labelsNumber(label, l *line) bool {
	return approx.Abs(label.Baseline-l.Baseline) < sameBaseline*l.Size && isNumber(f.textOf(l.Line))
}

// fitsColumns reports whether a text row looks like another row of the table.
func (f *Finder) fitsColumns(row []line) bool {
	fullest := f.fullestRow
	if len(row) < minColumns || !atLeastHalf(len(row), len(fullest)) {
		return false
	}
	aligned := !straddles(row, fullest) && !straddles(fullest, row)
	return aligned && approx.Abs(row[0].Size-fullest[0].Size) < rowSizeSlack*fullest[0].Size && !f.isCaption(row)
}

// withHeadings adds to a candidate the headings that stand above its first rule.
func (f *Finder) withHeadings(box block.Box) block.Box {
	em := f.fullestRow[0].Size
	for taken := range maxHeaderTextRows {
		above := f.linesIn(block.Box{X0: box.X0, Y0: box.Y0 - maxOutsideRowGap*em, X1: box.X1, Y1: box.Y0})
		if len(above) == 0 {
			break
		}
		row := above[textRowStart(above, len(above)):]
		l := &row[0]
		resting := box.Y0-l.Baseline < restingGap*em
		wrapped := taken > 0 && l.width() < maxWrappedHeadingShare*box.Width()
		overColumns := len(row) > 1 || wrapped || f.hasSpanningRule(l, box)
		isHeading := overColumns && f.mayBeIndentedHeading(row, box)
		if !isHeading && (!resting || !f.headsEachColumn(row)) {
			break
		}
		box.Y0 = min(box.Y0, l.Baseline-capitalHeight*l.Size)
	}
	return box
}

// hasSpanningRule reports whether a line has a rule by it that spares the table's labels, and so marks
// out the columns that a heading spans.
func (f *Finder) hasSpanningRule(l *line, table block.Box) bool {
	em := f.fullestRow[0].Size
	return slices.ContainsFunc(between(f.horizontals, l.Baseline-maxOutsideRowGap*em, l.Baseline+headingRuleDepth*em), func(r rule) bool {
		return r.from > table.X0+labelIndent*em && r.from < l.start && r.to > l.end
	})
}

// mayBeIndentedHeading reports whether a text row stands clear of the table's labels, and is not a
// title, a caption or a sentence.
func (f *Finder) mayBeIndentedHeading(row []line, table block.Box) bool {
	em := f.fullestRow[0].Size
	otherText := row[0].Size >= (1+rowSizeSlack)*em || f.isCaption(row) || script.EndsSentence(f.textOf(row[0].Line))
	return boundsOf(row).X0 > table.X0+labelIndent*em && !otherText
}

// headsEachColumn reports whether a text row has a heading for each of three or more columns, but
// perhaps for the labels.
func (f *Finder) headsEachColumn(row []line) bool {
	return len(f.fullestRow) > minColumns && len(row) >= len(f.fullestRow)-1 && f.fitsColumns(row)
}

// withLastRows adds to a candidate the rows that go on below its last rule.
func (f *Finder) withLastRows(box block.Box) block.Box {
	reach := maxOutsideRowGap * f.fullestRow[0].Size
	for {
		below := f.linesIn(block.Box{X0: box.X0, Y0: box.Y1, X1: box.X1, Y1: box.Y1 + reach})
		if len(below) == 0 {
			return box
		}
		if below = below[:textRowEnd(below, 0)]; !f.fitsColumns(below) {
			return box
		}
		box.Y1 = max(box.Y1, below[len(below)-1].Baseline)
	}
}
