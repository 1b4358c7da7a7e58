package column

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// A row near the page's edge belongs to the columns if it is this near them.
	edgeReach = 3.2
	// A row with nothing beside it belongs to a column if it is this near the column's next row.
	openLeading = 1.9
	// A row does not lead on to one that is smaller by this factor.
	sizeDrop = 2
	// The second column under a heading starts among so many items after it, and this near.
	headingItems, headingReach = 3, 2
	// Columns have at least so many items between them.
	leastItems = 3
	// What stands under a blank of this height is no longer beside the block across from it.
	blockBlank = 2.5
	// A rule ends a section if it lies in a blank of this height. None is looked for among more than mostRules.
	ruledBlank, mostRules = 0.9, 512
)

// A longest keeps the longest of the ranges that it is shown.
type longest struct{ from, to int }

func (l *longest) consider(from, to int) {
	if to-from > l.to-l.from {
		*l = longest{from, to}
	}
}

// weighPart returns the evidence of a part of a stretch, whose own is known.
func (f *Finder) weighPart(stretch []region.Item, from, to int, whole *evidence, at probe) evidence {
	if to-from == len(stretch) {
		return *whole
	}
	return f.weigh(stretch[from:to], at)
}

// sectionByStream returns the longest part of a stretch that the order of drawing shows to be set in columns.
// Where all above a point was drawn before all below it, no column runs past that point.
func (f *Finder) sectionByStream(stretch []region.Item, whole *evidence, at probe, p pass) (from, to int) {
	earliestBelow := slices.Grow(f.orders[:0], len(stretch)+1)[:len(stretch)+1]
	earliestBelow[len(stretch)] = math.MaxInt32
	for i := range slices.Backward(stretch) {
		earliestBelow[i] = earliestBelow[i+1]
		if drawnInOrder(&stretch[i]) {
			earliestBelow[i] = min(earliestBelow[i], stretch[i].Order)
		}
	}
	f.orders = earliestBelow
	var best longest
	start, latestAbove := 0, int32(-1)
	for i := range stretch {
		if drawnInOrder(&stretch[i]) {
			latestAbove = max(latestAbove, stretch[i].Order)
		}
		if latestAbove >= earliestBelow[i+1] {
			continue
		}
		if from, to := wholeRows(stretch, start, i+1, at); to-from >= leastItems {
			if e := f.weighPart(stretch, from, to, whole, at); e.drawnAsColumns(p) {
				if from, to = widen(stretch, from, to, at); p != majorColumns {
					to = from + blockEnd(stretch[from:to], at)
				}
				best.consider(from, to)
			}
		}
		start = i + 1
	}
	return best.from, best.to
}

// wholeRows completes the first and last rows of a section of prose. Where columns are level, the first one's
// first line and the second one's last are drawn just when a reader of rows would meet them, and so fall outside it.
func wholeRows(stretch []region.Item, from, to int, at probe) (int, int) {
	isLongText := func(it *region.Item) bool { return it.Width() >= region.ProseWidth*at.em && !it.Monospace() }
	sharesRow := func(i int) bool {
		near, far := &stretch[i-1], &stretch[i]
		facing := at.before(near) && !at.before(far) && far.Baseline-near.Baseline <= levelSlack*at.em
		return facing && isLongText(near) && isLongText(far)
	}
	if from > 0 && sharesRow(from) {
		from--
	}
	if to < len(stretch) && sharesRow(to) {
		to++
	}
	return from, to
}

// sectionByShape returns the longest part of a stretch that looks like columns of prose. It serves where the
// order of drawing tells nothing, as when it runs row by row across the page.
func (f *Finder) sectionByShape(stretch []region.Item, whole *evidence, at probe) (from, to int) {
	var best longest
	start := 0
	for i := 1; i <= len(stretch); i++ {
		if i == len(stretch) || f.opensSection(stretch, i) {
			if e := f.weighPart(stretch, start, i, whole, at); e.shapedAsColumns() {
				best.consider(start, i)
			}
			start = i
		}
	}
	return best.from, best.to
}

// drawnInOrder reports whether an item's place in the stream says anything about the reading order.
func drawnInOrder(it *region.Item) bool {
	return it.Edge == region.NoEdge && it.Flags&glyph.Annotated == 0
}

// widen adds to a section the top of its first column and the bottom of its second, which have
// nothing beside them, and the rows near the page's edges, whose order in the stream was ignored.
func widen(stretch []region.Item, from, to int, at probe) (int, int) {
	// The second column's first line may stand a little higher than the first's.
	if from > 0 && at.before(&stretch[from]) && !at.before(&stretch[from-1]) && rowEnd(stretch, from-1) > from {
		from--
	}
	first := &stretch[from+slices.IndexFunc(stretch[from:to], func(it region.Item) bool { return at.before(&it) })]
	for ; from > 0; from-- {
		it := &stretch[from-1]
		if at.before(it) && leadsTo(it, first, openLeading) {
			first = it
		} else if it.Edge == region.NoEdge || !leadsTo(it, &stretch[from], edgeReach) {
			break
		}
	}
	return from, widenDown(stretch, from, to, at)
}

func widenDown(stretch []region.Item, from, to int, at probe) int {
	var last, lastFar *region.Item
	for i := from; i < to; i++ {
		if at.before(&stretch[i]) {
			last = &stretch[i]
		} else {
			lastFar = &stretch[i]
		}
	}
	for ; to < len(stretch); to++ {
		it := &stretch[to]
		if !at.before(it) {
			lastFar = it
		}
		// A footnote under the first column may be drawn last, while the second runs on beside it.
		belongs := it == lastFar || to+1 < len(stretch) && !at.before(&stretch[to+1]) && goesOnIn(lastFar, &stretch[to+1])
		if it.Edge != region.NoEdge {
			belongs = leadsTo(&stretch[to-1], it, edgeReach)
		}
		if !belongs && !(at.before(it) && leadsTo(last, it, openLeading)) {
			break
		}
		if at.before(it) && (it.Edge == region.NoEdge || leadsTo(last, it, openLeading)) {
			last = it
		}
	}
	return to
}

// goesOnIn reports whether b is the next line of the prose in a.
func goesOnIn(a, b *region.Item) bool {
	return a != nil && a.Width() >= region.ProseWidth*a.Size && leadsTo(a, b, region.UsualLeading)
}

// blockEnd returns the end of two blocks side by side: the first wide blank under the end of the second.
func blockEnd(section []region.Item, at probe) int {
	end := len(section)
	for i := end - 1; i > 0 && at.before(&section[i]); i-- {
		if section[i].Top-section[i-1].Bottom > blockBlank*at.em {
			end = i
		}
	}
	return end
}

// leadsTo reports whether b is no more than so many ems below a, and not much smaller.
func leadsTo(a, b *region.Item, reach float32) bool {
	return b.Baseline-a.Baseline <= reach*a.Size && a.Size < sizeDrop*b.Size
}

// opensSection reports whether an item is a heading with blank space above it, nothing beside it, and a
// second column under it.
func (f *Finder) opensSection(stretch []region.Item, i int) bool {
	it, above, below := &stretch[i], &stretch[i-1], stretch[i+1:min(i+1+headingItems, len(stretch))]
	large := it.Size >= region.LargeType*f.page.Stats.BodySize
	spaced := it.Top-above.Bottom >= it.Size
	alone := len(below) > 0 && below[0].Top >= it.Bottom
	return large && spaced && alone && slices.ContainsFunc(below, func(next region.Item) bool {
		return next.Start > it.End && next.Top-it.Bottom < headingReach*it.Size
	})
}

// ruledSection returns the end of the first section of a stretch: where a rule or the top of a tint crosses the
// gutter, in a blank that has several rows above it and under it.
func (f *Finder) ruledSection(stretch []region.Item, at probe) int {
	rules, tints := f.page.Source.Rules, f.page.Source.Fills
	if len(tints) > mostRules {
		tints = nil
	}
	if len(rules)+len(tints) == 0 || len(rules) > mostRules {
		return len(stretch)
	}
	bottom, reach := stretch[0].Bottom, leastColumnWidth*at.em
	for i := 1; i+leastProseRows <= len(stretch); i++ {
		it := &stretch[i]
		crosses := func(rule block.Box) bool {
			r := f.page.InFrame(it.Angle, rule)
			return r.Y0 > bottom && r.Y1 < it.Top && r.X0 < at.at-reach && r.X1 > at.at+reach
		}
		opens := func(tint block.Box) bool {
			r := f.page.InFrame(it.Angle, tint)
			return r.Y0 > bottom && r.Y0 < it.Top && r.X0 < at.at-reach && r.X1 > at.at+reach
		}
		blank := i >= leastColumnRows && it.Top-bottom >= ruledBlank*at.em
		if blank && (slices.ContainsFunc(rules, crosses) || slices.ContainsFunc(tints, opens)) {
			return i
		}
		bottom = max(bottom, it.Bottom)
	}
	return len(stretch)
}
