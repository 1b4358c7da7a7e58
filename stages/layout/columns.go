package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
)

const (
	// A column starts at least this far from the start of the one before it.
	leastColumnWidth = 3
	// A gutter is looked for between these distances before the place where lines start.
	probeFar, probeNear = 0.42, 0.3
	// Lines that start within this distance are aligned.
	alignSlack = 0.25
	// A row near the page's edge belongs to the columns if it is this near them.
	edgeReach = 3.2
	// A row with nothing beside it belongs to a column if it is this near the column's next row.
	openLeading = 1.9
	// These bound the work on a page of scattered text.
	mostProbes     = 24
	deepestSplit   = 48
	scatteredShare = 32 // one in so many of the lines
	// Text this much larger than the body is a heading that may open a new set of columns.
	sectionHeadSize = 1.15
)

// A pass says how much evidence a gutter needs. Tables are looked for between the two passes.
type pass uint8

const (
	majorColumns pass = iota // columns of the page
	sideBySide               // any two blocks that stand next to each other
)

// A probe is a place along the lines where a column may start.
type probe struct {
	at, em float32
	lines  int
}

func (p probe) crosses(it *item) bool {
	return it.start < p.at-probeNear*p.em && it.end > p.at-probeFar*p.em
}

// before reports whether an item that does not cross the gutter is on its near side.
func (p probe) before(it *item) bool { return it.start < p.at-probeNear*p.em }

// A gutter divides items[from:to] in two.
type gutter struct {
	probe
	from, to int
	// prose is set if there is a good deal of prose in the same type on both sides.
	prose bool
	// aside says which side, if either, is only a sidebar to the other, whose type has the size mainSize.
	aside    sideName
	mainSize float32
}

// arrange puts items, which are in the order of their baselines, into reading order as rows of columns.
func (w *Worker) arrange(items []item, p pass, depth int) {
	if len(items) == 0 {
		return
	}
	var g gutter
	divisible := false
	if depth < deepestSplit {
		g, divisible = w.findGutter(items, p)
	}
	var parts [4][]item
	switch {
	case g.aside != neither:
		// The text runs on past a sidebar, which is read after it. Headings and short last lines
		// that end before the gutter are still the text's.
		top, bottom := items[g.from].baseline, items[g.to-1].baseline
		parts[0], parts[1] = w.divide(items, func(it *item) bool {
			outside := it.baseline < top || it.baseline > bottom || g.crosses(it) || g.before(it) != (g.aside == nearSide)
			mainType := it.size > (1+sameSize)*g.mainSize || it.size > (1-sameSize)*g.mainSize && it.Style&block.Bold == 0
			return outside || it.edge == Top || g.aside == nearSide && mainType
		})
	case g.to > g.from:
		parts[0], parts[3] = items[:g.from], items[g.to:]
		parts[1], parts[2] = w.divide(items[g.from:g.to], g.before)
	case p == majorColumns && divisible:
		parts[0], p = w.takeAlignedTables(items), sideBySide
	case p == majorColumns: // the second pass would have no place to look
		w.addColumn(w.takeAlignedTables(items))
	default:
		w.addColumn(items)
	}
	for _, part := range parts {
		w.arrange(part, p, depth+1)
	}
}

// divide reorders items so that those that pass the test come first, and returns both groups.
func (w *Worker) divide(items []item, first func(*item) bool) (_, _ []item) {
	n, rest := 0, w.spareItems[:0]
	for i := range items {
		if first(&items[i]) {
			items[n] = items[i]
			n++
		} else {
			rest = append(rest, items[i])
		}
	}
	w.spareItems = rest
	copy(items[n:], rest)
	return items[:n:n], items[n:]
}

// outranks reports whether g is to be taken before the other. Columns of prose go first; then sidebars,
// since taking them out cuts no column short.
func (g gutter) outranks(other gutter) bool {
	rank := func(g gutter) int {
		switch {
		case g.prose:
			return 2
		case g.aside != neither:
			return 1
		}
		return 0
	}
	return cmp.Or(rank(g)-rank(other), (g.to-g.from)-(other.to-other.from)) > 0
}

// findGutter returns the best gutter, or the zero value, and whether any stretch had lines on both sides of a probe.
func (w *Worker) findGutter(items []item, p pass) (best gutter, divisible bool) {
	for _, probe := range w.findProbes(items, p) {
		for from := 0; from < len(items); {
			to, near := from, 0
			for ; to < len(items) && !probe.crosses(&items[to]); to++ {
				if probe.before(&items[to]) {
					near++
				}
			}
			// One column may be nearly empty, if the other is long.
			if far := to - from - near; near >= 2 && far >= 2 || near >= leastColumnRows && far == 1 {
				divisible = true
				if g := w.gutterOf(items[from:to], probe, p); g.outranks(best) {
					best = g
					best.from, best.to = from+g.from, from+g.to
				}
			}
			from = to + 1
		}
	}
	return best, divisible
}

// gutterOf returns the gutter, if any, of a stretch of items that nothing crosses at the probe.
func (w *Worker) gutterOf(stretch []item, at probe, p pass) gutter {
	g := gutter{probe: at, to: len(stretch)}
	whole := w.weigh(stretch, at)
	if min(whole.near.rows, whole.far.rows) == 0 {
		return gutter{}
	}
	prose := min(whole.near.bodyProse, whole.far.bodyProse) >= leastColumnRows
	if !prose && p == majorColumns {
		if g.aside, g.mainSize = whole.sidebar(); g.aside != neither {
			return g
		}
	}
	g.from, g.to = w.bestSection(stretch, &whole, at, p)
	g.prose = prose && g.to-g.from >= 2*leastColumnRows
	return g
}

// findProbes returns the places where the most lines start, away from the left edge.
func (w *Worker) findProbes(items []item, p pass) []probe {
	left := float32(math.MaxFloat32)
	for i := range items {
		left = min(left, items[i].start)
	}
	em := w.in.BodySize
	starts := w.numbers[:0]
	for i := range items {
		if it := &items[i]; it.start > left+leastColumnWidth*em && it.edge == NoEdge {
			starts = append(starts, it.start)
		}
	}
	slices.Sort(starts)
	probes := w.probes[:0]
	for _, start := range starts {
		if n := len(probes) - 1; n >= 0 && start-probes[n].at <= alignSlack*em {
			probes[n].lines++
		} else {
			probes = append(probes, probe{start, em, 1})
		}
	}
	w.numbers, w.probes = starts, probes
	if len(probes) > mostProbes {
		if p == sideBySide && len(probes) > 2*mostProbes {
			return nil
		}
		slices.SortStableFunc(probes, func(a, b probe) int { return cmp.Compare(b.lines, a.lines) })
		// Amid so much scattered text, only places where many lines start are worth a look.
		if few := slices.IndexFunc(probes, func(p probe) bool { return p.lines < leastProseRows || scatteredShare*p.lines < len(items) }); few >= 0 {
			probes = probes[:few]
		}
		return probes[:min(len(probes), mostProbes)]
	}
	return probes
}

// bestSection returns the longest part of a stretch, which nothing crosses at the probe, that is set
// in columns.
func (w *Worker) bestSection(stretch []item, whole *evidence, g probe, p pass) (from, to int) {
	weigh := func(part []item) evidence {
		if len(part) == len(stretch) {
			return *whole
		}
		return w.weigh(part, g)
	}
	consider := func(start, end int) {
		if end-start > to-from {
			from, to = start, end
		}
	}
	// Where all above a point was drawn before all below it, no column runs past that point.
	earliestBelow := slices.Grow(w.orders[:0], len(stretch)+1)[:len(stretch)+1]
	earliestBelow[len(stretch)] = math.MaxInt32
	for i := range slices.Backward(stretch) {
		earliestBelow[i] = earliestBelow[i+1]
		if drawnInOrder(&stretch[i]) {
			earliestBelow[i] = min(earliestBelow[i], stretch[i].Order)
		}
	}
	w.orders = earliestBelow
	start, latestAbove := 0, int32(-1)
	for i := range stretch {
		if drawnInOrder(&stretch[i]) {
			latestAbove = max(latestAbove, stretch[i].Order)
		}
		if latestAbove >= earliestBelow[i+1] {
			continue
		}
		if part := stretch[start : i+1]; len(part) > 2 && weigh(part).isColumns(p) {
			consider(widen(stretch, start, i+1, g))
		}
		start = i + 1
	}
	if to > from || p != majorColumns || min(whole.near.prose, whole.far.prose) < leastProseRows {
		return from, to
	}
	// The stream tells nothing, as when it runs row by row across the page.
	start = 0
	for i := 1; i <= len(stretch); i++ {
		if i == len(stretch) || w.opensSection(stretch, i) {
			if i-start >= 2*leastProseRows && weigh(stretch[start:i]).isProse() {
				consider(start, i)
			}
			start = i
		}
	}
	return from, to
}

// drawnInOrder reports whether an item's place in the stream says anything about the reading order.
func drawnInOrder(it *item) bool { return it.edge == NoEdge && it.Flags&glyph.Annotated == 0 }

// widen adds to a section the top of its first column and the bottom of its second, which have
// nothing beside them, and the rows near the page's edges, whose order in the stream was ignored.
func widen(stretch []item, from, to int, g probe) (int, int) {
	first := &stretch[from+slices.IndexFunc(stretch[from:to], func(it item) bool { return g.before(&it) })]
	for ; from > 0; from-- {
		it := &stretch[from-1]
		if g.before(it) && follows(it, first, openLeading) {
			first = it
		} else if it.edge == NoEdge || !follows(it, &stretch[from], edgeReach) {
			break
		}
	}
	last := first
	for i := from; i < to; i++ {
		if g.before(&stretch[i]) {
			last = &stretch[i]
		}
	}
	for ; to < len(stretch); to++ {
		it := &stretch[to]
		if g.before(it) && follows(last, it, openLeading) {
			last = it
		} else if it.edge == NoEdge && g.before(it) || it.edge != NoEdge && !follows(&stretch[to-1], it, edgeReach) {
			break
		}
	}
	return from, to
}

// follows reports whether b is no more than so many ems below a, and not much smaller.
func follows(a, b *item, reach float32) bool {
	return b.baseline-a.baseline <= reach*a.size && a.size < 2*b.size
}

// opensSection reports whether an item is a heading with blank space above it and nothing beside it.
func (w *Worker) opensSection(stretch []item, i int) bool {
	it := &stretch[i]
	return it.size >= sectionHeadSize*w.in.BodySize && it.top-stretch[i-1].bottom >= it.size &&
		i+1 < len(stretch) && stretch[i+1].top >= it.bottom && stretch[i-1].size < it.size &&
		slices.ContainsFunc(stretch[i+1:min(i+4, len(stretch))], func(next item) bool {
			return next.start > it.end && next.top-it.bottom < 2*it.size
		})
}
