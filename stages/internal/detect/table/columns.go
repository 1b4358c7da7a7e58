package table

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"sort"
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Text may run this far past an edge without crossing it.
	edgeSlack = 0.15
	// Blank space parts the columns between two upright rules if it does so on this many tiers.
	leastUnruledPairs = 3
	// Upright rules with no text between them make a column if they are this far apart.
	leastEmptyColumn = 3
	// A table with this many bands of text has a rule between all its rows.
	leastRuledRows = 4
)

// An edge parts two columns: a rule, or a stretch of blank space.
type edge struct {
	from, to float32
	ruled    bool
}

// A step is a place where the number of tiers with text changes.
type step struct {
	at     float32
	change int
}

// A tally counts the pieces that stand in one column.
type tally struct {
	pieces int
	// pairs is how many have a neighbour in the next column, and numbers how many of those are numbers.
	pairs, numbers int
}

// findColumns finds the edges and each piece's columns, and reports whether there are several.
func (f *Finder) findColumns() bool {
	g := &f.grid
	g.edges = g.edges[:0]
	g.addBlankEdges()
	g.addRuledEdges()
	if len(g.edges) > 2*mostColumns {
		return false
	}
	g.placePieces()
	for g.dropIdleEdges() {
		g.placePieces()
	}
	f.cutAtEdges()
	g.measureColumns()
	return g.width >= 2 && g.width <= mostColumns
}

// addBlankEdges adds an edge wherever fewer than half as many tiers have text as on either side.
func (g *grid) addBlankEdges() {
	steps := g.steps[:0]
	for _, t := range g.tiers {
		if len(t) == 1 || len(t) == 2 && t[0].attached {
			continue // it may be a heading across the table
		}
		for i := range t {
			if i == 0 || !t[i-1].attached {
				steps = append(steps, step{t[i].start, 1})
			}
			if !t[i].attached {
				steps = append(steps, step{t[i].end, -1})
			}
		}
	}
	slices.SortFunc(steps, func(a, b step) int { return cmp.Or(cmp.Compare(a.at, b.at), b.change-a.change) })
	g.steps = steps
	var gap edge
	height, peak, valley := 0, 0, 0
	for i := 0; i+1 < len(steps); i++ {
		height += steps[i].change
		here := edge{from: steps[i].at, to: steps[i+1].at}
		switch {
		case here.from == here.to:
		case 2*valley < min(peak, height):
			g.edges = append(g.edges, gap)
			peak, valley = height, height
		case height >= peak:
			peak, valley = height, height
		case height < valley || height == valley && here.to-here.from > gap.to-gap.from:
			valley, gap = height, here
		}
	}
}

// addRuledEdges adds an edge for each upright rule, in place of any blank edge that it runs through.
func (g *grid) addRuledEdges() {
	g.edges = slices.DeleteFunc(g.edges, func(e edge) bool {
		return len(between(g.upright, e.from-edgeSlack*g.em, e.to+edgeSlack*g.em)) > 0
	})
	for i, r := range g.upright {
		if i == 0 || r.at != g.upright[i-1].at {
			g.edges = append(g.edges, edge{r.at, r.at, true})
		}
	}
	slices.SortFunc(g.edges, func(a, b edge) int { return cmp.Compare(a.from, b.from) })
}

// placePieces gives each piece its columns, and tallies them.
func (g *grid) placePieces() {
	g.width = len(g.edges) + 1
	g.tallies = resized(g.tallies, g.width)
	for _, t := range g.tiers {
		for i := range slices.Backward(t) {
			p := &t[i]
			if p.attached {
				p.first, p.last = t[i+1].first, t[i+1].first
				continue
			}
			if p.first, p.last = g.columnsOf(p); p.first == p.last {
				g.tallies[p.first].pieces++
			}
			if i+1 < len(t) && t[i+1].first == p.last+1 {
				g.tallies[p.last].pairs++
				if t[i+1].number {
					g.tallies[p.last].numbers++
				}
			}
		}
	}
}

func (g *grid) columnsOf(p *piece) (first, last int) {
	slack := min(edgeSlack*g.em, (p.end-p.start)/2)
	first = sort.Search(len(g.edges), func(i int) bool { return g.edges[i].from > p.start+slack })
	last = sort.Search(len(g.edges), func(i int) bool { return g.edges[i].to >= p.end-slack })
	if last < first { // it stands in the blank between two columns
		if e := g.edges[last]; p.centre() < (e.from+e.to)/2 {
			return last, last
		}
		return first, first
	}
	// Text that runs over a rule still belongs on one side of it.
	for first < last && g.wallAt(first, p.middle()) && g.edges[first].to < p.centre() {
		first++
	}
	for i := first; i < last; i++ {
		if g.wallAt(i, p.middle()) {
			return first, i
		}
	}
	return first, last
}

// wallAt reports whether a rule is drawn on an edge at the given height.
func (g *grid) wallAt(edge int, y float32) bool {
	e := g.edges[edge]
	return e.ruled && anyCovers(between(g.upright, e.from, math.Nextafter32(e.from, math.MaxFloat32)), y)
}

// dropIdleEdges removes edges that part no text, and reports whether there were any. Of two
// neighbours only one goes at a time: the other may then be needed.
func (g *grid) dropIdleEdges() bool {
	walled, everyRow := g.walled(), g.bands() >= leastRuledRows
	kept, dropped := g.edges[:0], -2
	var previous edge
	for i, e := range g.edges {
		before, after := g.tallies[i], g.tallies[i+1]
		var idle bool
		switch {
		case e.ruled:
			idle = before.pieces == 0 && before.pairs == 0 && (i == 0 || g.tallies[i-1].pairs == 0) && (i == 0 || e.from-previous.to < leastEmptyColumn*g.em) ||
				i+1 == len(g.edges) && after.pieces == 0 && before.pairs == 0
		case walled:
			idle = before.pairs < leastUnruledPairs || 2*before.pairs < min(before.pieces, after.pieces) ||
				everyRow && 2*before.numbers < before.pairs
		default:
			idle = before.pairs == 0
		}
		if previous = e; idle && dropped < i-1 {
			dropped = i
		} else {
			kept = append(kept, e)
		}
	}
	g.edges = kept
	return dropped >= 0
}

// bands returns how many of the spaces between level rules hold text.
func (g *grid) bands() int {
	n := 1
	for i := 1; i < len(g.tiers); i++ {
		if g.tiers[i][0].band != g.tiers[i-1][0].band {
			n++
		}
	}
	return n
}

// cutAtEdges cuts the pieces that hold the text of several cells, which narrow gaps did not part.
func (f *Finder) cutAtEdges() {
	g := &f.grid
	if !slices.ContainsFunc(g.pieces, func(p piece) bool { return p.first < p.last }) {
		return
	}
	g.pieces, g.spare = g.spare[:0], g.pieces
	for i := range g.spare {
		p := &g.spare[i]
		narrowest := f.narrowestGap(p)
		f.cutLine(&p.Line, p.source, func(a, b lines.Word, from, to float32) bool {
			slack := edgeSlack * g.em
			if !slices.ContainsFunc(g.edges[p.first:p.last], func(e edge) bool { return e.from < to+slack && e.to > from-slack }) {
				return false
			}
			before, after := f.page.TextOf(a.Text), f.page.TextOf(b.Text)
			return hasDigitsOnly(after) && !bytes.ContainsFunc(before, unicode.IsLetter) ||
				to-from > numberGap*p.Size && (to-from > 1.5*narrowest || p.Words.Len() == p.last-p.first+1 && p.Style&block.Monospace == 0)
		})
	}
	f.sortIntoTiers()
	g.placePieces()
}

func (f *Finder) narrowestGap(p *piece) float32 {
	gap, words := p.Size, f.page.WordsOf(&p.Line)
	for i := 1; i < len(words); i++ {
		gap = min(gap, max(words[i].Start-words[i-1].End, words[i-1].Start-words[i].End))
	}
	return gap
}

// measureColumns finds the extent of the text that each column has to itself.
func (g *grid) measureColumns() {
	g.resetExtents()
	for i := range g.pieces {
		if p := &g.pieces[i]; p.first == p.last {
			g.extents[p.first].add(p.start, p.end)
		}
	}
	for i := range g.extents {
		if g.extents[i].isEmpty() && len(g.edges) > 0 {
			g.extents[i] = extent{g.edges[max(i-1, 0)].to, g.edges[min(i, len(g.edges)-1)].from}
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
