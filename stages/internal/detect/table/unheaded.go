package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// Headings of several lines that are set off their baselines take up to so many text rows.
const maxStaggeredRows = 12

// addHeaded makes a table of the grid that was built from a part, with any headings that it lacks.
func (f *Finder) addHeaded(r *run, p part) {
	if headed, found := f.withHeadings(r, p); found {
		if f.build(headed.lines, headed.box) && f.hasOnlyHeadingsOnTop() {
			p = headed
		} else if !f.build(p.lines, p.box) {
			return
		}
	}
	f.addTable(p.lines, p.box)
}

// hasOnlyHeadingsOnTop reports whether the grid has headings, and none of its values has run into them.
func (f *Finder) hasOnlyHeadingsOnTop() bool {
	g := &f.grid
	return g.header > 0 && !slices.ContainsFunc(g.pieces, func(p piece) bool { return p.number && g.cells[p.cell].row < g.header && !f.mayBeHeading(&p) })
}

// withHeadings returns a part with the headings that stand above it, if the grid that was built from it has none. They
// are known by the grid's columns, and so may be staggered in ways that no single text row shows.
func (f *Finder) withHeadings(r *run, p part) (headed part, found bool) {
	g := &f.grid
	if g.width <= minColumns || g.stats.numbers == 0 || f.headsEachColumn() || !f.spend(len(r.lines)/comparisonsPerStep) {
		return p, false
	}
	first := slices.IndexFunc(r.lines, func(l line) bool { return l.index == p.lines[0].index })
	g.columns = resized(g.columns, g.width)
	top, reach := first, float32(maxHeadingSpacing)
	for to, n := first, 0; to > 0 && n < maxStaggeredRows && f.spend(g.width); n++ {
		from := textRowStart(r.lines, to)
		row := r.lines[from:to]
		if (r.lines[to].Baseline-row[0].Baseline) > reach*g.em || !f.standsOverColumns(row) {
			break
		}
		if to = from; g.markHeaded(row) {
			top, reach = from, maxLeading
		}
	}
	headings := 0
	for _, c := range g.columns[1:] {
		headings += approx.Count(c.headed)
	}
	if headings < minColumns || share(headings, g.width-1) < repeatedShare {
		return p, false
	}
	p.lines = r.lines[top : first+len(p.lines)]
	p.box.Y0 = min(p.box.Y0, p.lines[0].Baseline-capitalHeight*p.lines[0].Size)
	return p, true
}

// standsOverColumns reports whether a text row may be a line of the grid's headings, or a subheading under them.
func (f *Finder) standsOverColumns(row []line) bool {
	g := &f.grid
	return !f.isCaption(row) && !slices.ContainsFunc(row, func(l line) bool {
		text := f.textOf(l.Line)
		words := (!isNumber(text) || isYear(text)) && !f.isField(l) && l.Size < (1+headingSizeSlack)*g.em
		inFirst := l.end < g.extents[1].start
		title := l.start < g.extents[0].end && !inFirst && len(row) < minRepeatedCells
		prose := !inFirst && (l.Words.Len() > maxHeadingWords || l.Words.Len() >= phraseWords && script.EndsSentence(text))
		return f.owners[l.index] != 0 || !words || title || prose
	})
}

// markHeaded marks the columns after the first that the lines of a text row stand over, and reports whether there are any.
func (g *grid) markHeaded(row []line) (marked bool) {
	for i := range row {
		first, last := g.columnsOf(&piece{Line: *row[i].Line, start: row[i].start, end: row[i].end})
		if len(row) == 1 && first < last {
			marked = true // it may span headings, but is none
			continue
		}
		for column := max(first, 1); column <= last; column++ {
			g.columns[column].headed, marked = true, true
		}
	}
	return marked
}
