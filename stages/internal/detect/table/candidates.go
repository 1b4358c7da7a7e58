package table

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/stages/block"
)

const (
	// A ruled table has at least this many horizontal rules, and is at least this wide.
	minHorizontals = 2
	minWidth       = 5
	// A vertical rule this far inside a frame divides it.
	dividerInset = 1
	// The rules of one table start and end within this distance of one another.
	flushRules = 1

	// The parts of a table are no further apart than maxEmptyBand with nothing between them, and than
	// maxSubheadingBand with a subheading. Two grids are one only within maxGridGap.
	maxEmptyBand      = 1.6
	maxSubheadingBand = 2.6
	maxGridGap        = 0.5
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

// A ruleGroup is a set of rules that touch, as a node of a union-find forest. There is one for each
// rule: first the horizontal rules, then the vertical ones.
type ruleGroup struct {
	parent int32
	candidate
}

// A candidate is a box that may hold a table, or a part of one.
type candidate struct {
	block.Box
	isGrid bool // a vertical rule divides it; otherwise it is a stack of horizontal rules
}

// findRuled finds the tables that rules mark out: grids, and stacks of rules of one length.
func (f *Finder) findRuled() {
	f.groupRules()
	f.listCandidates()
	f.stackCandidates()
	slices.SortStableFunc(f.candidates, bySearchOrder)
	for _, r := range f.candidates {
		if !r.isGrid && f.textStatsIn(r.Box).split < minRows {
			continue
		}
		box := f.tableBox(r)
		lines := f.linesIn(box)
		if len(lines) < minRows || f.enclosesTable(box) {
			continue
		}
		if f.build(lines, box) && f.isRuledTable(box) {
			f.addTable()
		}
	}
}

// bySearchOrder puts grids first, from the inside out: a page's frame, or the rules under its headings,
// may enclose them. Stacks go from the outside in, since the rules under a table's headings make stacks too.
func bySearchOrder(a, b candidate) int {
	switch {
	case a.isGrid && b.isGrid:
		return cmp.Compare(a.Width(), b.Width())
	case a.isGrid:
		return -1
	case b.isGrid:
		return 1
	}
	return cmp.Compare(b.Width(), a.Width())
}

// enclosesTable reports whether the middle of a table that was found earlier is in a box.
func (f *Finder) enclosesTable(box block.Box) bool {
	f.spend(len(f.tables) / comparisonsPerStep)
	return slices.ContainsFunc(f.tables, func(t Table) bool {
		start, end := f.mirrored(t.Box.X0, t.Box.X1)
		return t.Pieces[0].Angle == f.angle && box.Contains((start+end)/2, (t.Box.Y0+t.Box.Y1)/2)
	})
}

// groupRules gathers the rules that touch, and notes which groups are grids.
func (f *Finder) groupRules() {
	em, horizontals := f.page.BodySize, len(f.horizontals)
	f.groups = f.groups[:0]
	for i, r := range f.horizontals {
		f.groups = append(f.groups, ruleGroup{int32(i), candidate{Box: block.Box{X0: r.from, Y0: r.at, X1: r.to, Y1: r.at}}})
	}
	reach := (ruleReach + doubleRule/2) * em
	for i, v := range f.verticals {
		f.groups = append(f.groups, ruleGroup{int32(horizontals + i), candidate{Box: block.Box{X0: v.at, Y0: v.from, X1: v.at, Y1: v.to}}})
		for j := firstFrom(f.horizontals, v.from-reach); j < horizontals && f.horizontals[j].at <= v.to+reach && f.spend(1); j++ {
			if h := f.horizontals[j]; h.from-reach <= v.at && v.at <= h.to+reach {
				a, b := f.groupOf(j), f.groupOf(horizontals+i)
				if b.parent < a.parent { // a group keeps its root, so that paths to it stay short
					a, b = b, a
				}
				a.Box, b.parent = a.Union(b.Box), a.parent
			}
		}
	}
	for i, v := range f.verticals {
		if g := f.groupOf(horizontals + i); g.X0+dividerInset*em < v.at && v.at < g.X1-dividerInset*em {
			g.isGrid = true
		}
	}
}

// groupOf returns the root of a rule's group.
func (f *Finder) groupOf(rule int) *ruleGroup {
	g := &f.groups[rule]
	for f.groups[g.parent].parent != g.parent {
		g.parent = f.groups[g.parent].parent
	}
	return &f.groups[g.parent]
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
			f.candidates = append(f.candidates, g.candidate)
		}
	}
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
					stacks[last] = candidate{stacks[last].Union(r.Box), stacks[last].isGrid || r.isGrid}
				} else {
					stacks = append(stacks, r)
				}
			}
		})
	})
	f.candidates = slices.DeleteFunc(stacks, func(r candidate) bool { return r.Height() == 0 })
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
	twoGrids := upper.isGrid && lower.Height() > maxSingleRowHeight*em
	switch s := f.textStatsIn(band); {
	case s.interrupted:
		return false
	case s.split == 0 && twoGrids:
		return band.Height() <= maxGridGap*em
	case s.textRows == 0:
		return band.Height() <= maxEmptyBand*em
	case s.split == 0:
		return s.textRows == 1 && band.Height() <= maxSubheadingBand*em
	case upper.isGrid != lower.isGrid && !s.mayExtendGrid():
		return false
	default:
		return s.mayBeRows()
	}
}

// mayBeRows reports whether the text between two rules could be rows of a table.
func (s textStats) mayBeRows() bool {
	prose := share(s.prose, s.split) > maxProseToRows || share(s.runOn-1, s.textRows-1) > maxBandRunOnShare
	return !prose && s.spareLoneLines() <= 0 && s.widestBlank <= maxBlank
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
		if l := &f.lines[i]; f.owners[i] == 0 && box.Contains(l.centre(), l.middle()) {
			f.picked = append(f.picked, *l)
		}
	}
	return f.picked
}
