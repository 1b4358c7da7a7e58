package table

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/stages/block"
)

const (
	// A ruled table is at least this wide.
	minWidth = 5
	// A vertical rule this far inside a frame divides it.
	dividerInset = 1
	// The rules of one table start and end within this distance of one another.
	flushRules = 1
	// A rule breaks between two columns for no more than this.
	maxRuleBreak = 1.2

	// The parts of a table are no further apart than maxEmptyBand with nothing between them, and than
	// maxSubheadingBand with a subheading. Two grids are one only within maxGridGap.
	maxEmptyBand      = 1.6
	maxSubheadingBand = 2.6
	maxGridGap        = 0.8
	// A grid no taller than this is a single row.
	maxSingleRowHeight = 2.6
	// No table has more blank space in it than maxBlank, or than maxBlankByGrid outside its grid.
	maxBlank       = 6
	maxBlankByGrid = 2.9

	// A band of a table has at most this share of lines of prose to rows of several cells,
	maxProseToRows = 0.25
	// and this share of its text rows, after the first, start in mid-sentence.
	maxBandRunOnShare = 1.0 / 3
)

// A candidate is a box that may hold a table, or a part of one.
type candidate struct {
	block.Box
	isGrid    bool // a vertical rule divides it; otherwise it is a stack of horizontal rules
	isSection bool // it is one of several grids that touch
}

// findRuled finds the tables that rules mark out: grids, and stacks of rules of one length.
func (f *Finder) findRuled() {
	f.groupRules()
	f.listCandidates()
	f.stackCandidates()
	slices.SortStableFunc(f.candidates, bySearchOrder)
	for _, c := range f.candidates {
		f.tryCandidate(c)
	}
}

// bySearchOrder puts grids first, from the inside out: a page's frame, or the rules under its headings,
// may enclose them. Stacks go from the outside in, since the rules under a table's headings make stacks too.
// Lone rules come last.
func bySearchOrder(a, b candidate) int {
	switch {
	case a.isGrid && b.isGrid:
		return cmp.Compare(a.Width(), b.Width())
	case a.isGrid:
		return -1
	case b.isGrid:
		return 1
	case (a.Height() == 0) != (b.Height() == 0):
		return cmp.Compare(b.Height(), a.Height())
	}
	return cmp.Compare(b.Width(), a.Width())
}

// enclosesTable reports whether the middle of a table that was found earlier is in a box.
func (f *Finder) enclosesTable(box block.Box) bool {
	f.spend(len(f.tables) / comparisonsPerStep)
	return slices.ContainsFunc(f.tables, func(t Table) bool { return f.isInside(&t, box) })
}

func (f *Finder) isInside(t *Table, box block.Box) bool {
	return t.angle == f.angle && box.Contains((t.frame.X0+t.frame.X1)/2, (t.frame.Y0+t.frame.Y1)/2)
}

// listCandidates makes a candidate of each grid, and of each horizontal rule that is in none.
func (f *Finder) listCandidates() {
	f.candidates = f.candidates[:0]
	for i, r := range f.horizontals {
		switch g := f.groupOf(i); {
		case g.Width() < minWidth*f.page.BodySize:
		case !g.isGrid:
			f.candidates = append(f.candidates, candidate{Box: block.Box{X0: r.from, Y0: r.at, X1: r.to, Y1: r.at}})
		case int(g.parent) == i:
			f.addSections(g)
		}
	}
	f.addBrokenRules()
}

// addBrokenRules makes a candidate of each row of rules that only breaks between columns.
func (f *Finder) addBrokenRules() {
	for from, to := 0, 1; from < len(f.horizontals); from, to = to, to+1 {
		first := f.horizontals[from]
		for to < len(f.horizontals) && f.resumesRule(to) {
			to++
		}
		if to-from > 1 && !f.groupOf(from).isGrid && !f.groupOf(to-1).isGrid && !f.areSideBySide(f.horizontals[from:to]) {
			f.candidates = append(f.candidates, candidate{Box: block.Box{X0: first.from, Y0: first.at, X1: f.horizontals[to-1].to, Y1: first.at}})
		}
	}
}

// areSideBySide reports whether the parts of a broken rule are those of two tables: each has several columns by it.
func (f *Finder) areSideBySide(parts []rule) bool {
	return len(parts) == 2 && !slices.ContainsFunc(parts, func(h rule) bool {
		reach := maxRowSpacing * f.page.BodySize
		return f.textStatsIn(block.Box{X0: h.from, Y0: h.at - reach, X1: h.to, Y1: h.at + reach}).split == 0
	})
}

// resumesRule reports whether a horizontal rule goes on with the one before it after a break. The sides of
// two tall frames do not.
func (f *Finder) resumesRule(i int) bool {
	before, h, em := f.horizontals[i-1], f.horizontals[i], f.page.BodySize
	framed := f.groups[i].ends.from && f.groupOf(i).Height() > maxBlank*em
	return h.at == before.at && h.from-before.to <= maxRuleBreak*em && !framed
}

// stackCandidates joins candidates of one width that have rows of a table between them.
func (f *Finder) stackCandidates() {
	slack := flushRules * f.page.BodySize
	stacks := f.candidates[:0]
	forEachCluster(f.candidates, slack, func(r candidate) float32 { return r.X0 }, func(sameStart []candidate) {
		forEachCluster(sameStart, slack, func(r candidate) float32 { return r.X1 }, func(flush []candidate) {
			slices.SortFunc(flush, func(a, b candidate) int { return cmp.Compare(a.Y0, b.Y0) })
			first := len(stacks)
			for _, r := range flush {
				if last := len(stacks) - 1; last >= first && f.belongTogether(stacks[last], r) {
					stacks[last] = candidate{stacks[last].Union(r.Box), stacks[last].isGrid || r.isGrid, r.isSection}
				} else {
					stacks = append(stacks, r)
				}
			}
		})
	})
	f.candidates = stacks
}

// forEachCluster sorts candidates by a key, and visits each run of them whose keys are within slack.
func forEachCluster(candidates []candidate, slack float32, key func(candidate) float32, visit func([]candidate)) {
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(key(a), key(b)) })
	for len(candidates) > 0 {
		n := 1
		for n < len(candidates) && key(candidates[n])-key(candidates[0]) <= slack {
			n++
		}
		visit(candidates[:n])
		candidates = candidates[n:]
	}
}

// belongTogether reports whether what stands between two candidates could be part of a table.
func (f *Finder) belongTogether(upper, lower candidate) bool {
	band, em := block.Box{X0: lower.X0, Y0: upper.Y1, X1: lower.X1, Y1: lower.Y0}, f.page.BodySize
	twoGrids := upper.isGrid && (lower.Height() > maxSingleRowHeight*em || f.textStatsIn(lower.Box).split >= minRows)
	switch s := f.textStatsIn(band); {
	case s.interrupted, upper.isSection && lower.isSection, upper.isGrid && f.holdsGrid(band), f.isCrossed(band):
		return false
	case band.Height() < 0 && lower.isGrid: // one is inside the other
		return false
	case s.split == 0 && twoGrids:
		return band.Height() <= maxGridGap*em
	case s.textRows == 0:
		return band.Height() <= maxEmptyBand*em
	case s.split == 0:
		return s.textRows == 1 && band.Height() <= maxSubheadingBand*em || upper.Height() > 0 && s.isLabelOverValue()
	case upper.isGrid != lower.isGrid && !s.mayExtendGrid():
		return false
	case s.isWordy() && f.textStatsIn(upper.Box).isTerse():
		return false
	default:
		return s.mayBeRows() || s.prose == 0 && s.widestBlank <= maxBlank && f.standsUnderHeadings(upper, band)
	}
}

// standsUnderHeadings reports whether a stack opens with headings, and the text in a band keeps to their columns.
func (f *Finder) standsUnderHeadings(stack candidate, band block.Box) bool {
	f.headings = f.headings[:0]
	if lines := f.linesIn(stack.Box); len(lines) > 0 {
		f.headings = append(f.headings, lines[:textRowEnd(lines, 0)]...)
	}
	if len(f.headings) < minColumns || !f.mayBeHeadings(f.headings) {
		return false
	}
	for row := range textRowsOf(f.linesIn(band)) {
		if straddles(row, f.headings) {
			return false
		}
	}
	return len(f.headings) > minColumns || f.isCaptioned(block.Box{X0: stack.X0, Y0: stack.Y0, X1: stack.X1, Y1: stack.Y0})
}

// isCrossed reports whether a drawn rule runs across a band and well past it, as that of a wider table does.
func (f *Finder) isCrossed(band block.Box) bool {
	em := f.page.BodySize
	rules := between(f.horizontals, band.Y0+doubleRule*em, max(band.Y0+doubleRule*em, band.Y1-doubleRule*em))
	f.spend(len(rules) / comparisonsPerStep)
	return slices.ContainsFunc(rules, func(h rule) bool {
		return h.isDrawn() && h.covers((band.X0+band.X1)/2) && h.to-h.from > band.Width()+maxOverhangAfter*em
	})
}

// holdsGrid reports whether the rules of a grid lie inside a band.
func (f *Finder) holdsGrid(band block.Box) bool {
	inset := doubleRule * f.page.BodySize
	for i := firstFrom(f.horizontals, band.Y0+inset); i < len(f.horizontals) && f.horizontals[i].at < band.Y1-inset && f.spend(1); i++ {
		if h := f.horizontals[i]; h.isDrawn() && band.Contains((h.from+h.to)/2, h.at) {
			if g := f.groupOf(i); g.isGrid && g.Y0 > band.Y0 && g.Y1 < band.Y1 {
				return true
			}
		}
	}
	return false
}

// mayBeRows reports whether the text between two rules could be rows of a table.
func (s textStats) mayBeRows() bool {
	prose := share(s.prose, s.split) > maxProseToRows || share(s.runOn-1, s.textRows-1) > maxBandRunOnShare
	return (!prose || s.numeric > 0 && s.prose == 0) && s.spareLoneLines() <= 0 && s.widestBlank <= maxBlank
}

// isLabelOverValue reports whether a band is a long label with its value on the next line.
func (s textStats) isLabelOverValue() bool {
	return s.trailing > 0 && s.lone > 0 && s.textRows <= maxLabelLines && s.widestBlank <= maxLeading
}

// isWordy reports whether many text rows are nearly all phrases, and isTerse whether many rows have hardly any.
func (s textStats) isWordy() bool {
	return s.textRows > minAlignedRows && share(s.wordy, s.textRows) > maxProseShare
}
func (s textStats) isTerse() bool {
	return s.split > minAlignedRows && share(s.wordy, s.textRows) < maxProseToRows
}

// mayExtendGrid is the further test of text that stands between a grid and a lone rule.
func (s textStats) mayExtendGrid() bool {
	return s.split > s.lone && !overHalf(s.wordy, s.textRows) && s.widestBlank <= maxBlankByGrid
}

// linesIn returns the lines of no table whose middles are in a box. The result is valid until the next call.
func (f *Finder) linesIn(box block.Box) []line {
	f.picked = f.picked[:0]
	from := sort.Search(len(f.lines), func(i int) bool { return f.lines[i].Baseline >= box.Y0 })
	for i := from; i < len(f.lines) && f.lines[i].Baseline <= box.Y1+f.page.BodySize; i++ {
		if !f.spend(1) {
			return nil
		}
		if l := &f.lines[i]; f.owners[l.index] == 0 && box.Contains(l.centre(), l.middle()) {
			f.picked = append(f.picked, *l)
		}
	}
	return f.picked
}
