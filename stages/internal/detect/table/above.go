package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A heading that starts this far into a table is not over its labels.
	labelIndent = 2
	// A heading whose baseline is this near the top of a table rests on it.
	restingGap = 1
	// The rule under a heading is no further than this below its baseline.
	headingRuleDepth = 1
	// A heading that wraps upward from another is narrower than this share of the table.
	maxWrappedHeadingShare = 0.25
	// Headings that are set off stand no further than this above the first row.
	maxHeadingSpacing = 4.5
)

// followUp adds to a run the rows and the headings above it, from lines[free] on.
func (f *Finder) followUp(r *run, free int) {
	headed := f.opensWithHeadings(r)
	if !headed {
		f.addRowsAbove(r, free)
	}
	f.addUpperHeadings(r, free, headed && r.isGrid)
}

// firstCells returns the first text row of a run that has several cells.
func (r *run) firstCells() []line {
	for row := range textRowsOf(r.lines[r.from:r.to]) {
		if len(row) > 1 {
			return row
		}
	}
	return r.fullest
}

// opensWithHeadings reports whether a run has headings already: its first cells are bold or have no numbers
// above numbers, or are words in a grid.
func (f *Finder) opensWithHeadings(r *run) bool {
	first := r.firstCells()
	if f.countNumbers(first[1:]) > 0 {
		return f.areYears(first[1:])
	}
	overNumbers := r.rows == 1 || f.countNumbers(r.fullest[1:]) > 0
	return r.isGrid || isBold(first) || overNumbers
}

// addRowsAbove adds the rows that repeat a run's columns, up to and with their headings.
func (f *Finder) addRowsAbove(r *run, free int) {
	var passed gap
	var from int
	for to := r.from; to > free && passed.mayFollowHeadings() && f.spend(1); to = from {
		from = free + textRowStart(r.lines[free:], to-free)
		row := r.lines[from:to]
		spacing := (r.lines[to].Baseline - row[0].Baseline) / r.em()
		if to == r.from && r.isRuled() {
			spacing = min(spacing, (r.rules.Y0-row[0].Baseline)/r.em()+1)
		}
		switch {
		case spacing > maxHeadingSpacing || f.interrupts(r, row) || f.isFencedOff(r, row[0].Baseline, r.lines[to].middle()):
			return
		case len(row) == 1 && f.headsOnlyValues(r, &row[0]):
			r.from, r.headed = from, true
			return
		case len(row) == 1:
			passed.pass(row, r.fullest)
		case f.headsColumns(r, row):
			r.from = from
			return
		case f.isRowAbove(r, row, spacing):
			r.from, passed = from, gap{}
		case r.isRuled() && !straddles(row, r.fullest):
			passed.lone++ // the further lines of a row's cells
		case len(r.fullest) > maxBlocks && passed.lone == 0: // what the rows are about
			passed.lone++
		default:
			return
		}
	}
}

// headsOnlyValues reports whether a lone line heads the one column of numbers in a run: it stands over them,
// and is a year or a few bold words.
func (f *Finder) headsOnlyValues(r *run, l *line) bool {
	values, text := &r.fullest[len(r.fullest)-1], f.textOf(l.Line)
	if len(r.fullest) != minColumns || !isNumber(f.textOf(values.Line)) || !l.extent().linesUp(values.extent(), totalSlack*l.Size) {
		return false
	}
	boldWords := l.Style&block.Bold != 0 && !isNumber(text)
	return isYear(text) || boldWords && l.start > r.fullest[0].end
}

// isRowAbove reports whether a text row above a run is one of its rows: it has numbers in the run's columns, or
// rests on its first rule.
func (f *Finder) isRowAbove(r *run, row []line, spacing float32) bool {
	if !f.repeatsColumns(row, r.fullest) {
		oneRule := r.isRuled() && r.rules.Height() == 0
		return oneRule && spacing <= maxLeading && linesUpWith(row, r.fullest)
	}
	return spacing <= blankLineSpacing || !followsRunningHead(r.fullest, row, spacing)
}

// linesUpWith reports whether a text row has just the cells of a model.
func linesUpWith(row, model []line) bool {
	if len(row) != len(model) {
		return false
	}
	for i := range row {
		if !slices.ContainsFunc(model, func(m line) bool { return row[i].extent().linesUp(m.extent(), alignSlack*m.Size) }) {
			return false
		}
	}
	return true
}

// headsColumns reports whether a text row is set as the headings of a run that has none: it has words or
// years over numbers, or is bold over plain text.
func (f *Finder) headsColumns(r *run, row []line) bool {
	years := f.areYears(row[1:])
	if f.countNumbers(row) > 0 && !years {
		return false
	}
	distinct := f.countNumbers(r.fullest[1:]) > 0 || isBold(row) && !isBold(r.fullest)
	headings, crossing := 0, 0
	for i := range row {
		if text := f.textOf(row[i].Line); script.Last(text) == ':' || row[i].Size > titleSize*r.em() {
			return false
		}
		switch n := overlaps(&row[i], r.fullest); {
		case n > 1 && i == 0 && row[0].start < r.fullest[0].end:
			return false // a title
		case n > 1:
			crossing++
			fallthrough
		default:
			headings += n
		}
	}
	cells := f.countColumns(r.fullest)
	enough := cells - 1
	if len(row) >= minRepeatedCells {
		enough = (cells + 1) / 2
	}
	overColumns := years || !overHalf(crossing, len(row))
	return distinct && max(headings, len(row)) >= max(enough, minColumns) && overColumns
}

// addUpperHeadings adds the text rows that wrap or span the headings of a run. Above a grid's own headings,
// only a row of several may.
func (f *Finder) addUpperHeadings(r *run, free int, boxed bool) {
	top := r.lines[r.from].middle()
	if r.isRuled() {
		top = min(top, r.rules.Y0)
	}
	left := boundsOf(r.lines[r.from:r.to]).X0
	for taken := 0; taken < maxHeaderTextRows && r.from > free; taken++ {
		from := free + textRowStart(r.lines[free:], r.from-free)
		row := r.lines[from:r.from]
		if f.interrupts(r, row) || f.isFencedOff(r, row[0].Baseline, r.lines[r.from].middle()) {
			return
		}
		spans := len(row) > 1 && len(row) < len(r.fullest)
		barred := boxed && taken == 0 && !spans
		if barred || !f.isUpperHeading(r, row, top, left) {
			return
		}
		r.from, top = from, row[0].Baseline-capitalHeight*row[0].Size
	}
}

// isUpperHeading reports whether a text row belongs to the headings of a run whose top and left are given.
func (f *Finder) isUpperHeading(r *run, row []line, top, left float32) bool {
	l, em := &row[0], r.em()
	if l.Size >= (1+headingSizeSlack)*em || f.isField(*l) {
		return false
	}
	first := r.firstCells()
	indented := boundsOf(row).X0 > left+labelIndent*em && !script.EndsSentence(f.textOf(l.Line))
	spacing := (r.lines[r.from].Baseline - l.Baseline) / l.Size
	if !r.isRuled() {
		return f.isUnruledHeading(row, first, spacing, indented)
	}
	if top-l.middle() > maxOutsideRowGap*em {
		return false
	}
	inside := top < r.rules.Y0 // it is not the first text row above the rules
	wrapped := inside && spacing <= maxLeading && l.width() < maxWrappedHeadingShare*r.rules.Width()
	several := len(row) > 1 || wrapped
	if indented && (several || f.headsValues(r, l)) {
		return true
	}
	eachColumn := len(r.fullest) > minColumns && len(row) >= len(r.fullest)-1
	rests := top-l.Baseline < restingGap*em && (eachColumn || inside)
	return rests && fitsColumns(row, r.fullest)
}

// isUnruledHeading reports whether a text row could be headings over the first cells of a table without rules.
func (f *Finder) isUnruledHeading(row, first []line, spacing float32, indented bool) bool {
	reach := float32(maxLeading)
	if len(row) == len(first) || indented && spansHeadings(row, first) {
		reach = maxRowSpacing
	}
	labelled := len(row) > 1 && !straddles(row[:1], first)
	return spacing <= reach && (indented || labelled)
}

// spansHeadings reports whether each line of a text row is centred over several of the headings under it.
func spansHeadings(row, headings []line) bool {
	for i := range row {
		if !isCentredOver(&row[i], headings) {
			return false
		}
	}
	return true
}

// isCentredOver reports whether a line is centred on two or more neighbours in a text row.
func isCentredOver(l *line, row []line) bool {
	if len(row) > maxColumns {
		return false
	}
	for i := range row {
		for j := range row {
			over := extent{row[i].start, row[j].end}
			if row[j].start > row[i].end && over.hasCentred(l.extent()) {
				return true
			}
		}
	}
	return false
}

// headsValues reports whether a lone line above a ruled run heads its values: a rule by it spares the
// labels, or it stands over the only column of values, or is bold and centred over several.
func (f *Finder) headsValues(r *run, l *line) bool {
	em := r.em()
	hasRule := slices.ContainsFunc(between(f.horizontals, l.Baseline-maxOutsideRowGap*em, l.Baseline+headingRuleDepth*em), func(h rule) bool {
		return h.from > r.rules.X0+labelIndent*em && h.from < l.start && h.to > l.end
	})
	if hasRule || l.Style&block.Bold == 0 {
		return hasRule
	}
	first := r.firstCells()
	last := &first[len(first)-1]
	overLast := overlaps(l, first) == 1 && l.extent().linesUp(last.extent(), alignSlack*em)
	return l.start > r.rules.X0+r.rules.Width()/2 && (overLast || isCentredOver(l, first))
}

// isLabelled reports whether a line opens with a label and its colon, and isField whether a value follows them.
func (f *Finder) isLabelled(l line) bool {
	_, _, labelled := script.CutLabel(f.textOf(l.Line))
	return labelled
}

func (f *Finder) isField(l line) bool {
	_, value, _ := script.CutLabel(f.textOf(l.Line))
	return len(value) > 0
}
