package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
)

const (
	// Headings repeat a table's columns if this share of them line up with its cells.
	repeatedShare = 0.75
	// The values under them then line up within this distance.
	columnSlack = 0.75
	// A run that is no table is parted and tried again up to so many times over.
	maxRetries = 3
)

// A judge reports whether the grid that was built in a box is a table.
type judge func(*Finder, block.Box) bool

// A part is some text rows of a run, and their box.
type part struct {
	lines []line
	box   block.Box
}

// cut returns what stands above lines[from], and what stands from lines[to] on.
func (p part) cut(from, to int) (upper, lower part) {
	upper, lower = part{p.lines[:from], p.box}, part{p.lines[to:], p.box}
	first := &p.lines[from]
	upper.box.Y1, lower.box.Y0 = first.Baseline-first.Size, first.Baseline-first.Size
	if to > from {
		lower.box.Y0 = p.lines[to-1].Baseline
	}
	return upper, lower
}

// addTables makes tables of the parts that titles and new headings divide a run into.
func (f *Finder) addTables(r *run, box block.Box, accept judge) {
	rest := part{r.lines[r.from:r.to], box}
	var model, values []line // the fullest text row so far, and the last with numbers
	for from := 0; from < len(rest.lines) && f.spend(1); {
		to := textRowEnd(rest.lines, from)
		var upper part
		switch row := rest.lines[from:to]; {
		case f.isTitle(r, rest.lines, from):
			upper, rest = rest.cut(from, to)
		case values != nil && f.opensUndivided(r, rest.lines, from) && !f.repeatsHeadings(rest.lines, from, model, values):
			upper, rest = rest.cut(f.titlesBefore(rest.lines, from), from)
		default:
			if from = to; len(row) >= max(len(model), minColumns) {
				model = row
			}
			if f.firstNumbers(row) != nil {
				values = row
			}
			continue
		}
		f.tryPart(r, upper, accept, 0)
		from, model, values = 0, nil, nil
	}
	f.tryPart(r, rest, accept, 0)
}

// tryPart makes a table of a part. If it is none, a table with headings may still be in it, run together
// with the text around it.
func (f *Finder) tryPart(r *run, p part, accept judge, retries int) {
	p = f.withoutFields(r, f.withoutTitles(r, p))
	lines, box := f.withoutNotes(r, p.lines), p.box
	if len(lines) < len(p.lines) {
		box.Y1 = p.lines[len(lines)].middle()
	}
	if len(lines) < minColumns || !r.isGrid && textRowEnd(lines, 0) == len(lines) {
		return
	}
	built := f.build(lines, box) && (retries == 0 || f.headsValueColumn())
	if built && accept(f, box) {
		f.addHeaded(r, part{lines, box})
		return
	}
	if seam := f.widestSeam(p.lines); seam > 0 && retries < maxRetries {
		upper, lower := p.cut(seam, seam)
		f.tryPart(r, upper, accept, retries+1)
		f.tryPart(r, lower, accept, retries+1)
	}
}

// widestSeam returns the line at which some text rows are most likely to be two things: at headings, or
// else at the widest blank. It returns 0 if they have no headings over numbers.
func (f *Finder) widestSeam(lines []line) (seam int) {
	widest, headed, valued := float32(blankLineSpacing), false, false
	var to int
	for from := 0; from < len(lines) && f.spend(1); from = to {
		to = textRowEnd(lines, from)
		if f.headsNumbers(lines[from:]) {
			if headed = true; from > 0 && f.opensTable(lines, from) {
				return from
			}
		}
		numbers := f.countNumbers(lines[from:to])
		if valued && numbers < minRepeatedCells && spacingAbove(lines, from) >= widest {
			seam, widest = from, spacingAbove(lines, from)
		}
		valued = valued || headed && numbers > 0
	}
	return seam
}

// spacingAbove returns how far a line is below the one before it.
func spacingAbove(lines []line, i int) float32 {
	return (lines[i].Baseline - lines[i-1].Baseline) / lines[i].Size
}

// opensTable reports whether the text row at lines[from] is set off from what is above it, and heads numbers.
func (f *Finder) opensTable(lines []line, from int) bool {
	above := lines[textRowStart(lines, from):from]
	boldAfterPlain := isBold(lines[from:textRowEnd(lines, from)]) && !isBold(above)
	setOff := spacingAbove(lines, from) > blankLineSpacing || len(above) == 1 || boldAfterPlain
	return setOff && f.headsNumbers(lines[from:])
}

func (f *Finder) opensUndivided(r *run, lines []line, from int) bool {
	return f.opensTable(lines, from) && !f.isDivided(r, &lines[from])
}

// headsNumbers reports whether the first of some text rows is headings, with numbers soon under them.
func (f *Finder) headsNumbers(lines []line) bool {
	headings := lines[:textRowEnd(lines, 0)]
	return len(headings) >= minRepeatedCells && f.mayBeHeadings(headings) && f.firstNumbers(lines[len(headings):]) != nil
}

// firstNumbers returns the first text row with numbers after its label, if it is among the first few, and
// no title and other headings come before it.
func (f *Finder) firstNumbers(lines []line) []line {
	passed, titled := 0, false
	for row := range textRowsOf(lines) {
		cells := len(row) > 1 && len(row) <= maxColumns
		if cells && f.countNumbers(row[1:]) > 0 && !f.areYears(row) {
			return row
		}
		if passed++; passed > shortHeadingLines || titled && len(row) >= minRepeatedCells {
			break
		}
		titled = len(row) == 1 && row[0].Style&block.Bold != 0
	}
	return nil
}

// isDivided reports whether a line of a grid has one of its inner vertical rules beside it.
func (f *Finder) isDivided(r *run, l *line) bool {
	inset := dividerInset * f.page.BodySize
	return r.isGrid && anyCovers(between(f.verticals, r.rules.X0+inset, r.rules.X1-inset), l.middle())
}

// repeatsHeadings reports whether the headings at lines[from] belong to the table above them, whose fullest text row
// and last numbers are given: its columns go on under them. Its own headings again open a table of their own.
func (f *Finder) repeatsHeadings(lines []line, from int, fullest, last []line) bool {
	headings := lines[from:textRowEnd(lines, from)]
	for row := range textRowsOf(lines[:min(from, maxColumns)]) {
		if slices.EqualFunc(headings, row, func(a, b line) bool { return a.extent() == b.extent() }) {
			return false
		}
	}
	values := f.firstNumbers(lines[from+len(headings):])
	under, aligned := 0, 0
	for i := range headings {
		if overlaps(&headings[i], fullest) == 1 {
			under++
		}
	}
	for i := range values {
		linesUp := func(m line) bool { return m.extent().linesUp(values[i].extent(), columnSlack*m.Size) }
		if slices.ContainsFunc(last, linesUp) || slices.ContainsFunc(fullest[:min(len(fullest), maxColumns)], linesUp) {
			aligned++
		}
	}
	fits := share(under, len(headings)) >= repeatedShare && !straddles(fullest, headings)
	return fits && overHalf(aligned, len(values)) || aligned == len(values)
}
