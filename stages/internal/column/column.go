// Package column finds a page's columns and their reading order. It cuts the page at its best gutter, and
// searches each part again. It knows lines and boxes, and nothing of what the boxes hold.
package column

import (
	"cmp"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// deepestSplit bounds the work on a page of scattered text.
const deepestSplit = 48

// A Finder holds the scratch memory of one goroutine.
type Finder struct {
	// Claim is given the items of each major column before blocks that stand side by side are looked for. It
	// returns those that remain, in the same memory.
	Claim func(p *region.Page, items []region.Item) []region.Item
	// Add is given the items of each column, in reading order.
	Add func(p *region.Page, items []region.Item)

	page   *region.Page
	spare  []region.Item
	starts []float32
	orders []int32
	probes []probe
	lanes  []lane

	band       band
	neighbours neighbours
}

// A pass says how much evidence a gutter needs.
type pass uint8

const (
	majorColumns pass = iota // columns of the page
	sideBySide               // any two blocks that stand next to each other
	byShape                  // the same, where too few lines stand side by side for the order of drawing to tell
)

// A gutter divides items[from:to] in two.
type gutter struct {
	probe
	from, to int
	// prose is set if there is a good deal of prose in the same type on both sides.
	prose bool
	// apart is set if the stream crosses it as seldom as it does between columns.
	apart bool
	// sidebar says which side, if either, is only a sidebar to the other, whose type has the size mainSize.
	sidebar  sideName
	mainSize float32
}

// Arrange finds the columns of items of one direction, which are in the order of their baselines.
func (f *Finder) Arrange(p *region.Page, items []region.Item) {
	f.page = p
	f.arrange(items, majorColumns, 0)
}

func (f *Finder) arrange(items []region.Item, p pass, depth int) {
	if len(items) == 0 {
		return
	}
	var g gutter
	var divisible, paired bool
	if depth < deepestSplit {
		g, divisible, paired = f.search(items, p)
	}
	var parts [4][]region.Item
	switch {
	case g.sidebar != neither: // the text runs on past it, and it is read afterwards
		top, bottom := items[g.from].Baseline, items[g.to-1].Baseline
		parts[1], parts[3] = f.divide(items, func(it *region.Item) bool {
			return it.Baseline < top || it.Baseline > bottom || !g.inSidebar(it)
		})
		parts[0], parts[1], parts[2] = g.partByMeasure(parts[1], top, bottom)
	case g.to > g.from:
		f.addHeads(items, &g)
		g.leaveWrapped(items)
		parts[0], parts[3] = items[:g.from], items[g.to:]
		parts[1], parts[2] = f.divide(items[g.from:g.to], g.before)
	case p == majorColumns && divisible:
		parts[0], p = f.Claim(f.page, items), sideBySide
	case p == majorColumns && paired:
		parts[0], p = f.Claim(f.page, items), byShape
	case p == majorColumns: // nothing stands side by side, so the second pass is spared
		f.Add(f.page, f.Claim(f.page, items))
	default:
		f.Add(f.page, items)
	}
	for _, part := range parts {
		f.arrange(part, p, depth+1)
	}
}

// search returns the gutter at which to cut some items, or the zero value. It also reports whether there may be one
// in a later pass: by the order of drawing, and by shape.
func (f *Finder) search(items []region.Item, p pass) (g gutter, divisible, paired bool) {
	if p == majorColumns {
		if g, divisible = f.findGutter(items, p); g.to > g.from {
			return g, true, false
		}
	}
	if paired = nextPair(items, 0) < len(items); paired {
		g = f.findBlocks(items, p)
	}
	if p == sideBySide && g.to == g.from {
		g, _ = f.findGutter(items, p)
	}
	return g, divisible, paired
}

// divide reorders items so that those that pass the test come first, and returns both groups.
func (f *Finder) divide(items []region.Item, first func(*region.Item) bool) (_, _ []region.Item) {
	n, rest := 0, f.spare[:0]
	for i := range items {
		if first(&items[i]) {
			items[n] = items[i]
			n++
		} else {
			rest = append(rest, items[i])
		}
	}
	f.spare = rest
	copy(items[n:], rest)
	return items[:n:n], items[n:]
}

// outranks reports whether g is to be taken before the other. Columns of prose go first; then sidebars,
// since taking them out cuts no column short.
func (g *gutter) outranks(other *gutter) bool {
	// The gap after a column's hanging numbers parts the same prose as its gutter, but the stream crosses it.
	if g.prose && other.prose && g.apart != other.apart && approx.Near(g.at, other.at, region.DeepestIndent*g.em) {
		return g.apart
	}
	rank := func(g *gutter) int {
		switch {
		case g.prose:
			return 2
		case g.sidebar != neither:
			return 1
		}
		return 0
	}
	return cmp.Or(rank(g)-rank(other), (g.to-g.from)-(other.to-other.from)) > 0
}

// findGutter returns the best gutter, or the zero value, and whether any stretch had lines on both sides of a probe.
func (f *Finder) findGutter(items []region.Item, p pass) (best gutter, divisible bool) {
	for _, probe := range f.findProbes(items, p) {
		for from := 0; from < len(items); {
			to, near := from, 0
			for ; to < len(items) && !probe.crosses(&items[to]); to++ {
				if probe.before(&items[to]) {
					near++
				}
			}
			next := to + 1
			if mayBeColumns(near, to-from-near) {
				if end := from + f.ruledSection(items[from:to], probe); end < to {
					to, next, near = end, end, probe.countBefore(items[from:end])
				}
			}
			if mayBeColumns(near, to-from-near) {
				divisible = true
				best = f.betterOf(best, items, gutter{probe: probe, from: from, to: to}, p)
			}
			from = next
		}
	}
	return best, divisible
}

// betterOf returns the gutter of a stretch of the items if it outranks the best so far, and otherwise that.
func (f *Finder) betterOf(best gutter, items []region.Item, stretch gutter, p pass) gutter {
	if stretch.prose, stretch.apart = true, true; !stretch.outranks(&best) { // not even at its best
		return best
	}
	g := f.gutterOf(items[stretch.from:stretch.to], stretch.probe, p)
	if !g.outranks(&best) || g.hangsFrom(items, stretch.from-1) || g.hangsFrom(items, stretch.to) {
		return best
	}
	g.from, g.to = stretch.from+g.from, stretch.from+g.to
	return g
}

// mayBeColumns reports whether there are enough lines on each side. The second column may be nearly empty, if the first is long.
func mayBeColumns(near, far int) bool {
	return min(near, far) >= leastBlockRows || near >= leastColumnRows && far > 0
}

// gutterOf returns the gutter, if any, of a stretch of items that nothing crosses at the probe.
func (f *Finder) gutterOf(stretch []region.Item, at probe, p pass) gutter {
	g := gutter{probe: at, to: len(stretch)}
	whole := f.weigh(stretch, at)
	if whole.facingRows() == 0 {
		return gutter{}
	}
	g.apart = whole.drawnInTurn()
	prose := min(whole.near.bodyProse, whole.far.bodyProse) >= leastColumnRows
	if !prose {
		if g.sidebar, g.mainSize = whole.sidebar(); g.sidebar != neither && !g.holdsText(stretch, &whole) {
			return g
		}
		g.sidebar = neither
	}
	g.from, g.to = f.sectionByStream(stretch, &whole, at, p)
	if g.from == g.to && min(whole.near.prose, whole.far.prose) >= leastProseRows {
		g.from, g.to = f.sectionByShape(stretch, &whole, at)
	}
	const sides = 2
	if g.prose = prose && g.to-g.from >= sides*leastColumnRows; !g.prose && g.to > g.from {
		if f.partsValues(stretch[g.from:g.to], at) {
			return gutter{}
		}
		g.to = g.from + f.sideHeadSection(stretch[g.from:g.to], at, &whole)
	}
	return g
}
