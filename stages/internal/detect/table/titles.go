package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// A lone line of this size is a title in any table. From headingSizeSlack more than the rows' size,
	// a line above the table is no heading of its columns.
	titleSize        = 1.3
	headingSizeSlack = 0.15
	// In a list of labels and values, or above headings, bold type of this size is.
	boldTitleSize = 1.04
)

// titlesBefore returns the first line of the text that stands between the last numbers of a table and lines[end],
// and is set off from them.
func (f *Finder) titlesBefore(lines []line, end int) int {
	first := end
	for to := end; to > 0; {
		from := textRowStart(lines, to)
		if from == 0 || f.firstNumbers(lines[from:to]) != nil || end-from > maxHeaderTextRows {
			break
		}
		if lone := to-from == 1; lone && (spacingAbove(lines, from) > maxLeading || lines[from].Style&block.Bold != 0) {
			first = from
		}
		to = from
	}
	return first
}

// isTitle reports whether the text row at lines[from] is the title of the rows under it, rather than one of them.
func (f *Finder) isTitle(r *run, lines []line, from int) bool {
	to := textRowEnd(lines, from)
	l, em := widestOf(lines[from:to]), max(r.em(), r.fullest[len(r.fullest)-1].Size)
	if to == len(lines) || to-from > minRepeatedCells || f.isTurned(l.Line) {
		return false
	}
	lone := to-from == 1
	switch {
	case isNumber(f.textOf(l.Line)) || f.isDivided(r, l):
		return false
	case l.Size >= titleSize*em:
		overWide := len(r.fullest) > maxBlocks && f.countNumbers(lines[from:to]) == 0
		alone := lone && (from == 0 || !r.isGrid)
		return alone || overWide
	case !lone:
		return false
	case f.hasOwnBand(r, lines, from) && f.opensUnderBar(r, lines, from):
		return true
	}
	isList := !r.isGrid && len(r.fullest) <= minRepeatedCells && f.countNumbers(r.fullest[1:]) <= 1
	if l.Style&block.Bold == 0 || l.Size < boldTitleSize*em {
		return false
	}
	return isList || !r.isGrid && f.headsNumbers(lines[to:])
}

// opensUnderBar reports whether a table starts under a lone line in a band of its own: the line is the first and
// stands over the labels of several columns, or bold headings follow it, perhaps after a subtitle.
func (f *Finder) opensUnderBar(r *run, lines []line, i int) bool {
	rest := lines[i+1:]
	if i == 0 && len(r.fullest) > minRepeatedCells && lines[0].start < r.rules.X0+labelIndent*lines[0].Size {
		return true
	}
	if len(rest) > 1 && textRowEnd(rest, 0) == 1 {
		rest = rest[1:]
	}
	return isBold(rest[:textRowEnd(rest, 0)]) && f.headsNumbers(rest)
}

func widestOf(row []line) *line {
	widest := &row[0]
	for i := range row {
		if row[i].width() > widest.width() {
			widest = &row[i]
		}
	}
	return widest
}

// hasOwnBand reports whether a lone line stands on a bar or between rules across a run, at its start or in its middle.
func (f *Finder) hasOwnBand(r *run, lines []line, i int) bool {
	l := &lines[i]
	above := l.middle() - maxOutsideRowGap*l.Size
	if i > 0 {
		above = lines[i-1].Baseline
	}
	_, over := f.ruleAcross(r, above, l.middle())
	_, under := f.ruleAcross(r, l.middle(), lines[i+1].middle())
	placed := l.start < r.rules.X0+labelIndent*l.Size || approx.Abs(l.centre()-(r.rules.X0+r.rules.X1)/2) < l.Size
	return over && under && placed
}

// withoutTitles takes off the top of a part the lone lines that a rule parts from its cells, if they stand over its labels or are too
// many for a heading.
func (f *Finder) withoutTitles(r *run, p part) part {
	titles := 0
	for i := 1; i < len(p.lines) && textRowEnd(p.lines, i-1) == i && overlaps(&p.lines[i-1], p.lines[:1]) > 0; i++ {
		if _, ruled := f.ruleAcross(r, p.lines[i-1].Baseline, p.lines[i].middle()); ruled && (i > shortHeadingLines || f.isOverLabels(r, p.lines, i)) {
			titles = i
		}
	}
	if titles > 0 && r.rows > 0 {
		_, p = p.cut(0, titles)
	}
	return p
}

// withoutFields takes off the top of a part the labels and values that stand above its headings.
func (f *Finder) withoutFields(r *run, p part) part {
	from, n := 0, 0
	for row := range textRowsOf(p.lines) {
		labels := !slices.ContainsFunc(row, func(l line) bool { return !f.isField(l) })
		if n++; n > maxHeaderTextRows || len(row) > 1 && !labels || f.isDivided(r, &row[0]) {
			break
		}
		if from += len(row); labels && from < len(p.lines) && f.headsNumbers(p.lines[from:]) {
			_, p = p.cut(from, from)
			break
		}
	}
	return p
}

// isOverLabels reports whether the lines before lines[end] start over the labels of a stack without being their
// heading: they run across other columns, or headings follow.
func (f *Finder) isOverLabels(r *run, lines []line, end int) bool {
	if r.isGrid || lines[0].start >= r.rules.X0+labelIndent*r.em() {
		return false
	}
	return straddles(lines[:1], r.fullest) || f.headsNumbers(lines[end:])
}

// withoutNotes takes off the end of a table the running text that starts under its labels and crosses other
// columns, unless it describes the row above it.
func (f *Finder) withoutNotes(r *run, lines []line) []line {
	end := len(lines)
	for to := end; to > 0 && !r.isGrid; {
		from := textRowStart(lines, to)
		row := lines[from:to]
		isRow := !isRunOn(row) && (f.hasFigures(row) || f.countNumbers(r.fullest) < minItemNumbers)
		if from == 0 || isRow {
			break
		}
		above := lines[textRowStart(lines, from):from]
		_, ruledOff := f.ruleAcross(r, above[0].Baseline, row[0].middle())
		standsOff := ruledOff || spacingAbove(lines, from) > blankLineSpacing || boundsOf(above).X0 > row[0].start+maxOverhangAfter*row[0].Size
		if standsOff && row[0].start < r.fullest[0].end && straddles(row, r.fullest) {
			end = from
		}
		to = from
	}
	return lines[:end]
}

// isRunOn reports whether the lines of a text row follow one another as words do.
func isRunOn(row []line) bool {
	var ink float32
	for i := range row {
		ink += row[i].width()
	}
	return len(row) == 1 || len(row) == minColumns && boundsOf(row).Width()-ink < row[0].Size
}
