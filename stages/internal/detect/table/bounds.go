package table

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A heading's capitals reach this far above its baseline.
	capitalHeight = 2.0 / 3
)

// tryCandidate finds the table that a candidate's rules belong to, if there is one.
func (f *Finder) tryCandidate(c candidate) {
	box := c.Box
	if c.isGrid {
		box = f.withoutTitleAndNotes(box)
	} else if box = f.withInnerRules(box); !f.mayBeStack(&box) {
		return
	}
	if c.isGrid {
		box = f.withNeighbours(box)
	} else {
		box = f.withOtherNumbers(box)
	}
	box = f.withLabels(box)
	if f.enclosesTable(box) && !c.isGrid {
		return
	}
	r := f.runFrom(box, c.isGrid)
	if c.Height() == 0 && r.rows >= minAlignedRows { // only now are the rows under a lone rule known
		rows := block.Box{X0: box.X0, Y0: box.Y0, X1: box.X1, Y1: r.lines[r.to-1].Baseline}
		if start := f.withLabels(rows).X0; start < box.X0 {
			box.X0 = start
			r = f.runFrom(box, false)
		}
	}
	if r.from == r.to {
		return
	}
	top := &r.lines[r.from]
	box.Y0, box.Y1 = min(box.Y0, top.Baseline-capitalHeight*top.Size), max(box.Y1, r.lines[r.to-1].Baseline)
	if c.Height() == 0 {
		f.addTables(&r, box, (*Finder).isUnderlinedTable)
	} else {
		f.addTables(&r, box, (*Finder).isRuledTable)
	}
}

// runFrom returns the text rows in a box, and those that go on with them.
func (f *Finder) runFrom(box block.Box, isGrid bool) run {
	r := f.runIn(box)
	if r.isGrid = isGrid; r.rows > 0 {
		r.closed = !f.isOnlyHeadings(&r)
		f.follow(&r, 0)
	}
	return r
}

// withInnerRules extends a stack down to the rules that spare its labels, and have rows above them.
func (f *Finder) withInnerRules(box block.Box) block.Box {
	if box.Height() == 0 {
		return box
	}
	em := f.page.BodySize
	for _, h := range f.horizontals[firstFrom(f.horizontals, box.Y1+doubleRule*em):] {
		if !f.spend(1) || !h.covers(box.X1-flushRules*em) {
			continue
		}
		flush := approx.Abs(h.to-box.X1) <= flushRules*em && 2*(h.to-h.from) > box.Width()
		below := candidate{Box: block.Box{X0: box.X0, Y0: h.at, X1: box.X1, Y1: h.at}}
		if !flush || h.from < box.X0+labelIndent*em || !f.belongTogether(candidate{Box: box}, below) {
			break
		}
		box.Y1 = h.at
	}
	return box
}

// mayBeStack reports whether horizontal rules have rows between them or, if there is only one, headings
// on it. It adds those to the box.
func (f *Finder) mayBeStack(box *block.Box) bool {
	if box.Height() > 0 {
		return f.textStatsIn(*box).split > 0
	}
	above := f.linesIn(block.Box{X0: box.X0, Y0: box.Y0 - maxRowSpacing*f.page.BodySize, X1: box.X1, Y1: box.Y0})
	for to := len(above); to > 0; {
		from := textRowStart(above, to)
		if row := above[from:to]; len(row) > 1 {
			box.Y0 = row[0].Baseline - capitalHeight*row[0].Size
			return !overhangs(row, *box) && f.mayBeHeadings(row)
		}
		to = from
	}
	return false
}

// mayBeHeadings reports whether a text row is a few words or a year for each of several columns.
func (f *Finder) mayBeHeadings(row []line) bool {
	prose := slices.ContainsFunc(row, func(l line) bool { return l.Words.Len() > maxHeadingWords || script.Announces(f.textOf(l.Line)) })
	years := len(row) > minColumns && f.areYears(row)
	return !prose && (f.countNumbers(row) == 0 || years)
}

// isOnlyHeadings reports whether the rules of a run hold its headings, and none of its rows.
func (f *Finder) isOnlyHeadings(r *run) bool {
	textRows := 0
	for row := range textRowsOf(r.lines[r.from:r.to]) {
		if textRows++; textRows > maxHeaderTextRows || !f.mayBeHeadings(row) {
			return false
		}
	}
	_, parted := f.ruleAcross(r, r.firstCells()[0].Baseline, r.lines[r.to-1].middle())
	short := !r.isGrid || r.rules.Height() <= (maxSingleRowHeight+float32(textRows))*r.em()
	return r.rows == 1 || !parted && short
}

// runIn returns the run of the lines in a box, among all those above and below it.
func (f *Finder) runIn(box block.Box) run {
	f.around = append(f.around[:0], f.linesIn(block.Box{X0: box.X0, Y0: -math.MaxFloat32, X1: box.X1, Y1: math.MaxFloat32})...)
	r := run{lines: f.around, rules: box}
	for r.from < len(r.lines) && r.lines[r.from].middle() < box.Y0 {
		r.from++
	}
	for r.to = r.from; r.to < len(r.lines) && r.lines[r.to].middle() <= box.Y1; {
		r.to++
	}
	for row := range textRowsOf(r.lines[r.from:r.to]) {
		if len(row) > 1 {
			r.count(row)
		} else if r.fullest == nil {
			r.fullest = row
		}
	}
	return r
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
