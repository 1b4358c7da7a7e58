package table

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

const (
	// Text may run this far past a boundary without crossing it.
	boundarySlack = 0.15
	// There are no more boundaries than this to choose from: each column may have a double rule.
	maxBoundaries = 2 * maxColumns
)

// A boundary parts two columns: a rule, or a stretch of blank space.
type boundary struct {
	from, to float32
	ruled    bool
}

// A textEnd is where a piece starts (change is 1) or ends (change is -1).
type textEnd struct {
	at     float32
	change int
}

// columnStats counts the pieces that stand in one column.
type columnStats struct {
	pieces int
	values int // those that are numbers
	// headed is set if it has a heading to itself.
	headed bool
	// pairs is how many have a neighbour in the next column, and numbers how many of those neighbours are numbers.
	pairs, numbers int
}

// findColumns finds the boundaries and each piece's columns, and reports whether a table could have so many.
func (f *Finder) findColumns() bool {
	g := &f.grid
	g.boundaries = g.boundaries[:0]
	g.addBlankBoundaries()
	g.addRuledBoundaries()
	if len(g.boundaries) > maxBoundaries {
		return false
	}
	g.placePieces()
	for g.dropIdleBoundaries() {
		g.placePieces()
	}
	if g.width > maxColumns {
		return false
	}
	g.measureColumns()
	f.cutAtBoundaries()
	g.measureColumns()
	return true
}

// listTextEnds lists in order where the pieces start and end. A bullet or a currency sign counts as one
// with the next piece.
func (g *grid) listTextEnds() {
	starts, stops := g.starts[:0], g.stops[:0]
	for _, t := range g.textRows {
		if len(t) == 1 {
			continue // it may be a heading across the table
		}
		for i := range t {
			if i == 0 || !t[i-1].attached {
				starts = append(starts, t[i].start)
			}
			if !t[i].attached {
				stops = append(stops, t[i].end)
			}
		}
	}
	slices.Sort(starts)
	slices.Sort(stops)
	g.starts, g.stops, g.ends = starts, stops, g.ends[:0]
	for len(starts)+len(stops) > 0 {
		if len(stops) == 0 || len(starts) > 0 && starts[0] <= stops[0] {
			g.ends, starts = append(g.ends, textEnd{starts[0], 1}), starts[1:]
		} else {
			g.ends, stops = append(g.ends, textEnd{stops[0], -1}), stops[1:]
		}
	}
}

// addBlankBoundaries adds a boundary at each valley of the projection profile: wherever fewer than half
// as many text rows have text as on either side.
func (g *grid) addBlankBoundaries() {
	g.listTextEnds()
	var gap boundary
	height, peak, valley := 0, 0, 0
	for i := 0; i+1 < len(g.ends); i++ {
		height += g.ends[i].change
		here := boundary{from: g.ends[i].at, to: g.ends[i+1].at}
		switch {
		case !atLeastHalf(valley, min(peak, height)):
			g.boundaries = append(g.boundaries, gap)
			peak, valley = height, height
		case height >= peak:
			peak, valley = height, height
		case height < valley || height == valley && here.to-here.from > gap.to-gap.from:
			valley, gap = height, here
		}
	}
}

// addRuledBoundaries adds a boundary for each vertical rule, in place of any blank one that it runs through.
func (g *grid) addRuledBoundaries() {
	g.boundaries = slices.DeleteFunc(g.boundaries, func(b boundary) bool {
		return len(between(g.verticals, b.from-boundarySlack*g.em, b.to+boundarySlack*g.em)) > 0
	})
	for i, r := range g.verticals {
		if i == 0 || r.at != g.verticals[i-1].at {
			g.boundaries = append(g.boundaries, boundary{r.at, r.at, true})
		}
	}
	slices.SortFunc(g.boundaries, func(a, b boundary) int { return cmp.Compare(a.from, b.from) })
}

// placePieces gives each piece its columns, and counts them.
func (g *grid) placePieces() {
	g.width = len(g.boundaries) + 1
	g.columns = resized(g.columns, g.width)
	headings := g.likelyHeadings()
	for _, t := range g.textRows {
		for i := range slices.Backward(t) {
			p := &t[i]
			if p.first, p.last = g.columnsOf(p); i+1 < len(t) {
				g.giveWay(p, &t[i+1])
			}
			if p.first == p.last {
				g.columns[p.first].count(p, p.textRow < headings)
			}
			if sign := p.attached && p.number; !sign && i+1 < len(t) && t[i+1].first == p.last+1 {
				g.columns[p.last].pairs++
				if t[i+1].number {
					g.columns[p.last].numbers++
				}
			}
		}
	}
}

// giveWay takes a piece out of the column that it only overflows into, beside that column's own text.
func (g *grid) giveWay(p, next *piece) {
	overflows := p.first < next.first && p.last >= next.first
	if overflows && p.source != next.source && !p.attached {
		p.last = next.first - 1
	}
}

func (c *columnStats) count(p *piece, amongHeadings bool) {
	if c.pieces++; p.number {
		c.values++
	}
	words := !p.number && !p.announces && p.end-p.start > minHeadingWidth*p.Size
	c.headed = c.headed || amongHeadings && words
}

// likelyHeadings returns how many text rows stand above a rule near the top, or else 1 for words above numbers.
// The columns are not known yet.
func (g *grid) likelyHeadings() int {
	several := false
	for i := 1; i < min(len(g.textRows), maxHeaderTextRows); i++ {
		if several = several || len(g.textRows[i-1]) > minColumns; several && g.textRows[i].band() != g.textRows[i-1].band() {
			return i
		}
	}
	if g.opensWithWordsOverNumbers() {
		return 1
	}
	return 0
}

func (g *grid) columnsOf(p *piece) (first, last int) {
	slack := min(boundarySlack*g.em, (p.end-p.start)/2)
	first = sort.Search(len(g.boundaries), func(i int) bool { return g.boundaries[i].from > p.start+slack })
	last = sort.Search(len(g.boundaries), func(i int) bool { return g.boundaries[i].to >= p.end-slack })
	if last < first { // it stands in the blank between two columns
		if b := g.boundaries[last]; p.centre() < (b.from+b.to)/2 {
			return last, last
		}
		return first, first
	}
	// Text that runs over a rule still belongs on one side of it.
	for first < last && g.ruledAt(first, p.middle()) && g.boundaries[first].to < p.centre() {
		first++
	}
	for i := first; i < last; i++ {
		if g.ruledAt(i, p.middle()) {
			return first, i
		}
	}
	return first, last
}

// ruledAt reports whether a rule is drawn on the boundary after a column at the given height.
func (g *grid) ruledAt(column int, y float32) bool {
	at := g.boundaries[column].from
	return anyCovers(between(g.verticals, at, math.Nextafter32(at, math.MaxFloat32)), y)
}

// measureColumns finds the extent of the text that each column has to itself.
func (g *grid) measureColumns() {
	g.resetExtents()
	for i := range g.pieces {
		if p := &g.pieces[i]; p.first == p.last {
			g.extents[p.first].add(p.start, p.end)
		}
	}
}

func (g *grid) resetExtents() {
	g.extents = g.extents[:0]
	for range g.width {
		g.extents = append(g.extents, noExtent())
	}
}

func noExtent() extent                   { return extent{math.MaxFloat32, -math.MaxFloat32} }
func (e extent) isEmpty() bool           { return e.start > e.end }
func (e *extent) add(start, end float32) { e.start, e.end = min(e.start, start), max(e.end, end) }
