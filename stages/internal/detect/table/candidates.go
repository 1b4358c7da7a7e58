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
		inGrid := f.groupOf(from).isGrid || f.groupOf(to-1).isGrid
		if to-from > 1 && !inGrid && !f.areSideBySide(f.horizontals[from:to]) {
			f.candidates = append(f.candidates, candidate{Box: block.Box{X0: first.from, Y0: first.at, X1: f.horizontals[to-1].to, Y1: first.at}})
		}
	}
}

// areSideBySide reports whether the parts of a broken rule are those of two tables: each has several columns by it.
func (f *Finder) areSideBySide(parts []rule) bool {
	return len(parts) == 2 && !slices.ContainsFunc(parts, func(h rule) bool {
		reach := maxRowSpacing * f.page.BodySize
		box := block.Box{X0: h.from, Y0: h.at - reach, X1: h.to, Y1: h.at + reach}
		under := f.linesIn(block.Box{X0: h.from, Y0: h.at, X1: h.to, Y1: box.Y1})
		unlabelled := len(under) > 0 && isMoney(f.textOf(under[0].Line))
		return unlabelled || f.textStatsIn(box).split == 0
	})
}

// resumesRule reports whether a horizontal rule goes on with the one before it after a break. The sides of
// two tall frames do not.
func (f *Finder) resumesRule(i int) bool {
	before, h, em := f.horizontals[i-1], f.horizontals[i], f.page.BodySize
	framed := f.groups[i].ends.from && f.groupOf(i).Height() > maxBlank*em
	return h.at == before.at && h.from-before.to <= maxRuleBreak*em && !framed
}

// linesIn returns the lines of no table whose middles are in a box. The result is valid until the next call.
func (f *Finder) linesIn(box block.Box) []line {
	f.picked = slices.Grow(f.picked[:0], len(f.lines))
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
