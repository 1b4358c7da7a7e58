package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
)

// isShortGrid reports whether a grid with hardly any rows is a table all the same: headings over a row that is
// blank or nearly so, or a row of numbers that a page break has stranded.
func (f *Finder) isShortGrid(box block.Box) bool {
	g := &f.grid
	first := g.slotsOf(0)
	full := g.width >= minRepeatedCells && filled(first) >= g.width-1
	if !full || f.isDrawnOver(box, true) || g.isDiagram(box) {
		return false
	}
	if len(g.rows) == 1 && g.rows[0].data {
		labelled := slices.ContainsFunc(g.pieces, func(p piece) bool { return !p.number && p.Words.Len() > 1 })
		return labelled && g.width > minRepeatedCells && g.textRows[0].numbers() >= minItemNumbers
	}
	under := g.horizontals[g.textRows[g.rows[0].to-1].band():]
	if g.rows[0].to > shortHeadingLines+1 || len(g.rows) > 1 && g.textRows[g.rows[1].from].hasLabel() {
		return false
	}
	if len(under) == 0 || box.Y1-under[0].at < g.em || !g.ruledAt(0, under[0].at+g.em/2) {
		return false
	}
	return !slices.ContainsFunc(first, func(slot int32) bool {
		return slot != noCell && (!f.mayBeHeading(g.cells[slot].head) || g.cells[slot].first < g.cells[slot].last)
	})
}

// isRecord reports whether the grid is several headings, and a row or two with an entry in line under each.
func (f *Finder) isRecord(s cellStats) bool {
	g := &f.grid
	wide := g.width > minRepeatedCells && s.numbers > 0
	if !wide || !f.headsEachColumn() || filled(g.slotsOf(g.header)) < g.width-1 {
		return false
	}
	if s.formulas > 0 || s.monospace > 0 && !f.isTypewrittenPage() {
		return false
	}
	if g.textRows[0].isBold() && !g.textRows[g.rows[g.header].from].isBold() {
		return true
	}
	headings := g.slotsOf(g.header - 1)
	for column, slot := range g.slotsOf(g.header) {
		if slot != noCell && headings[column] != noCell && !g.cells[slot].linesUp(g.cells[headings[column]].extent, alignSlack*g.em) {
			return false
		}
	}
	return true
}

// opensInBold reports whether the first row is bold headings, rather than a bold label and its value.
func (g *grid) opensInBold() bool {
	return g.textRows[0].isBold() && (g.width > minColumns || !g.textRows[0].hasLabel())
}

// listsItems reports whether the grid is headings over rows that end in amounts, as on an invoice. One such
// row is enough, however many lines describe it.
func (f *Finder) listsItems(s cellStats) bool {
	g := &f.grid
	if !f.headsEachColumn() || share(s.formulas, s.cells) > maxAlignedFormulaShare || s.leaders > 0 {
		return false
	}
	fewest := minItemNumbers
	switch {
	case g.opensInBold() || g.isRuledUnderHeadings():
		fewest = 1
	case s.isMonospaced() && !f.isTypewrittenPage():
		return false
	case g.width > minColumns && f.sumsIn(g.width-1) >= minAlignedRows:
		fewest = 1
	}
	for _, t := range g.textRows[g.rows[g.header].from:] {
		amounts, numbers := 0, 0
		for i := range t {
			if p := &t[i]; p.first > 0 && (p.number || f.isQuantity(p)) {
				if numbers++; isAmount(f.textOf(&p.Line)) || isAmount(f.page.TextOf(f.page.WordsOf(&p.Line)[0].Text)) && fewest == 1 {
					amounts++
				}
			}
		}
		if amounts > 0 && numbers >= fewest && overHalf(len(t), g.width) {
			lastAmounts := func(c *cell) bool { return c.tail.number && c.last == g.width-1 }
			return !g.isRagged() || !g.hasRuledColumns() && !g.isRaggedIn(lastAmounts)
		}
	}
	return false
}
