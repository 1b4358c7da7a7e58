package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
)

const (
	// Any text row that fits the columns goes on with a table within maxRowSpacing of the last, and after
	// up to maxLoneLines lines of one cell.
	maxRowSpacing = 3.2
	maxLoneLines  = 4
	// One that repeats the columns exactly does so within maxBlank, and after so many lone lines, of which
	// so many may cross the columns.
	maxDescriptionLines = 16
	maxCrossingLines    = 6
	// It takes this many cells in line to repeat the columns, or this many numbers under headings.
	minRepeatedCells = 3
	minItemNumbers   = 2
	// A running foot stands at least this far below a table.
	footSpacing = 2.6
	// A row outside the rules is no further than this from them, or from the row next to it.
	maxOutsideRowGap = 1.8
	// The rows of a table differ in type size by less than this share.
	rowSizeSlack = 0.12
	// A total starts or ends within this distance of the amounts above it.
	totalSlack = 1
)

// A run is the text rows lines[from:to], which grow into a table.
type run struct {
	lines    []line
	from, to int
	// fullest is the text row with the most lines, which shows where the columns are.
	fullest []line
	// rows counts the text rows of several cells, and pitch is the least spacing above one.
	rows  int
	pitch float32
	// rules is the box of the rules that mark the table out, if any do.
	rules block.Box
	// closed is set once a rule may have ended the table. A grid ends more surely than a stack.
	closed, isGrid bool
	// headed is set if it opens with headings. Rows are then known by those, however far they stand.
	headed bool
}

func (r *run) isRuled() bool { return r.rules.Width() > 0 }
func (r *run) em() float32   { return r.fullest[0].Size }

// count notes a text row of several cells.
func (r *run) count(row []line) {
	if r.rows++; len(row) >= len(r.fullest) {
		r.fullest = row
	}
}

// A gap is what has been passed since the last row of a run.
type gap struct {
	lone, crossing int
	wide           bool // it has a blank that few tables have
	crosses        bool // it has a line across columns; crossing counts those that start in the first
	ruled          bool // it has a rule other than the table's own
}

func (g gap) raisesDoubt() bool { return g.wide || g.crosses || g.lone > maxLoneLines }
func (g gap) endsTable() bool   { return g.lone > maxDescriptionLines || g.crossing > maxCrossingLines }

func (g gap) mayFollowHeadings() bool { return g.lone <= maxLoneLines && g.crossing <= 1 }

// step notes the space above a text row, and whether a rule other than the table's lies in it.
func (g *gap) step(spacing float32, ruled bool) {
	g.wide, g.ruled = g.wide || spacing > maxRowSpacing, g.ruled || ruled
}

// pass notes a text row that is no row of a run. A description starts after the first column, or stays in it.
func (g *gap) pass(row, fullest []line) {
	if g.lone++; straddles(row, fullest) {
		g.crosses = true
		if row[0].start < fullest[0].end {
			g.crossing++
		}
	}
}

// follow adds to a run the rows below and above it, from lines[free] on.
func (f *Finder) follow(r *run, free int) {
	r.headed = f.hasHeadings(r)
	if f.followDown(r); r.rows < minRows && !r.isRuled() {
		return
	}
	headed := r.headed
	if f.followUp(r, free); !headed && (r.headed || f.hasHeadings(r)) {
		r.headed = true
		f.followDown(r)
	}
}

// hasHeadings reports whether the first cells of a run may be headings.
func (f *Finder) hasHeadings(r *run) bool {
	first := r.firstCells()
	if f.areYears(first) {
		return true
	}
	setOff := isBold(first) || r.isRuled()
	return f.mayBeHeadings(first) && (len(first) > minColumns || setOff)
}

// followDown adds to a run the rows below it.
func (f *Finder) followDown(r *run) {
	var passed gap
	first := r.to
	var to int
	for from := r.to; from < len(r.lines) && !passed.endsTable() && f.spend(1); from = to {
		to = textRowEnd(r.lines, from)
		row, above := r.lines[from:to], r.lines[from-1].Baseline
		spacing := (row[0].Baseline - above) / row[0].Size
		if spacing > maxBlank || f.interrupts(r, row) || f.isFencedOff(r, above, row[0].middle()) {
			return
		}
		edge, ruled := f.ruleAcross(r, above, row[0].middle())
		passed.step(spacing, ruled && edge > r.rules.Y1+doubleRule*r.em())
		r.closed = r.closed || ruled && r.to > first
		open := !ruled && (!r.closed || from > first)
		adjoins := r.to == from && open
		switch {
		case len(row) == 1 && !f.endsInNumbers(&row[0]):
			if adjoins && f.wrapsRow(r, row, spacing) {
				r.to = to
			} else {
				passed.pass(row, r.fullest)
			}
		case adjoins && r.takesWrapped(row, spacing),
			f.isNextRow(r, row, passed, spacing, row[0].middle()-edge):
			r.addRow(row, spacing)
			r.to, passed = to, gap{}
		case r.mayBeDescribed(spacing):
			passed.pass(row, r.fullest)
		default:
			return
		}
	}
}

// mayBeDescribed reports whether text so far under a run is a description, should a row follow it.
func (r *run) mayBeDescribed(spacing float32) bool {
	return r.headed && !r.closed && spacing <= maxLeading
}

// takesWrapped reports whether a text row just under a row may hold further lines of its cells.
func (r *run) takesWrapped(row []line, spacing float32) bool {
	return r.rows > 0 && spacing <= maxLeading && !straddles(row, r.fullest)
}

func (r *run) addRow(row []line, spacing float32) {
	if r.count(row); len(row) == len(r.fullest) && (r.pitch == 0 || spacing < r.pitch) {
		r.pitch = spacing
	}
}

// interrupts reports whether a text row is a caption, or runs far out of a table's rules.
func (f *Finder) interrupts(r *run, row []line) bool {
	return f.isCaption(row) || r.isRuled() && overhangs(row, r.rules)
}

// ruleAcross returns the place of the last rule between two heights that runs along most of a ruled run.
// If there is none, it returns the upper height.
func (f *Finder) ruleAcross(r *run, from, to float32) (float32, bool) {
	if !r.isRuled() {
		return from, false
	}
	rules := between(f.horizontals, from, to)
	f.spend(len(rules) / comparisonsPerStep)
	for _, h := range slices.Backward(rules) {
		if 2*(min(h.to, r.rules.X1)-max(h.from, r.rules.X0)) > r.rules.Width() {
			return h.at, true
		}
	}
	return from, false
}

// isFencedOff reports whether a rule between two heights runs across a ruled run and well past it, as
// the side of a larger table does.
func (f *Finder) isFencedOff(r *run, from, to float32) bool {
	margin := doubleRule * f.page.BodySize
	return r.isGrid && f.isCrossed(block.Box{X0: r.rules.X0, Y0: from - margin, X1: r.rules.X1, Y1: to + margin})
}

// isNextRow reports whether a text row of several cells goes on with a run. clearance is its distance
// from the rule or the text above it.
func (f *Finder) isNextRow(r *run, row []line, passed gap, spacing, clearance float32) bool {
	doubtful := passed.raisesDoubt() || r.closed
	expected := r.headed && (!r.closed || f.countNumbers(row) > 0)
	switch {
	case r.rows == 1 && !r.headed && followsRunningHead(row, r.fullest, spacing):
		return false
	case doubtful && f.opensAnotherTable(r, row, passed, spacing):
		return false
	case f.repeatsColumns(row, r.fullest) && (!doubtful || expected):
		return true
	case passed.raisesDoubt():
		return false
	case !r.isGrid && passed.lone == 0 && f.isTotal(row, r.fullest):
		return true
	case r.closed:
		return f.isRowUnderRules(r, row, passed, clearance)
	}
	return !f.breaksColumns(row, r.fullest, spacing) && (r.rows > 1 || !followsRunningHead(row, r.fullest, spacing))
}

// isRowUnderRules reports whether a text row stands just under the last rule of a run, and fits its columns.
func (f *Finder) isRowUnderRules(r *run, row []line, passed gap, clearance float32) bool {
	near := passed.lone == 0 && !passed.ruled && clearance <= maxOutsideRowGap*r.em()
	runTogether := !r.isGrid && len(r.fullest) > minRepeatedCells && f.endsInNumbers(&row[len(row)-1])
	return near && (fitsColumns(row, r.fullest) || runTogether)
}

// opensAnotherTable reports whether a text row that stands off from a run is the headings of the next table.
func (f *Finder) opensAnotherTable(r *run, row []line, passed gap, spacing float32) bool {
	standsOff := passed.raisesDoubt() || r.closed && spacing > blankLineSpacing
	if !standsOff || r.rows < minRows {
		return false
	}
	if f.countNumbers(row) == 0 {
		return r.isGrid || isBold(row) || f.countNumbers(r.fullest) > 0
	}
	return f.areYears(row[1:])
}
