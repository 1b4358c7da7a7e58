package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
)

const (
	// The share of its slots that a table fills: at least minGridFill if rules part its columns, and
	// minFill otherwise. From denseFill on, alignment is evidence enough.
	minGridFill = 0.2
	minFill     = 0.4
	denseFill   = 0.75
	// The share of its cells that may look like formulas, in a table with rules and in one without.
	maxRuledFormulaShare   = 0.25
	maxAlignedFormulaShare = 0.125
	// A table without rules that is not dense needs this share of numbers, or this many rows.
	minNumberShare = 1.0 / 3
	minLooseRows   = 7
	// One of two columns needs this share of numbers in the second, or bold headings and fewer than so
	// many text rows in a row.
	minValueShare     = 0.75
	maxTextRowsPerRow = 1.5
	// A cell of more lines than this is a column of the page, unless the table has at least so many rows.
	maxCellLines     = 16
	minRowsTallCells = 4
	// A short heading has up to this many lines.
	shortHeadingLines = 2
)

// isRuledTable reports whether the grid built from the rules in a box is a table.
func (f *Finder) isRuledTable(box block.Box) bool {
	g, s := &f.grid, f.grid.stats
	switch {
	case s.fullRows < minRows || s.fullColumns < minColumns:
		return g.hasRuledColumns() && f.isShortGrid(box)
	case g.holdsPageColumn(s.mostLines) && !g.hasShortHeadings() && !g.hasShortLabels(), f.isDrawnOver(box, true):
		return false
	case f.enclosesTable(box) && !g.isPlainAround(s), g.isBoxedProse(s):
		return false
	case g.hasRuledColumns():
		marked := slices.ContainsFunc(g.verticals, rule.isDrawn) || !g.isRagged() || f.headsEachColumn()
		isGrid := marked && g.isFilledGrid(s) && !g.isDiagram(box)
		return isGrid || f.isPartlyRuledTable(s) || f.isCaptionedTable(box, s)
	case f.isTypedInListing(box, s):
		return false
	}
	return f.isStackedTable(s) || f.isCaptionedTable(box, s)
}

// isPartlyRuledTable reports whether a grid whose rules could be a diagram's is a table by its text.
func (f *Finder) isPartlyRuledTable(s cellStats) bool {
	g := &f.grid
	regular := share(s.covered, len(g.slots)) >= denseFill || g.isHeadedNumbers()
	return (f.listsItems(s) || regular && !f.isBlocksSideBySide()) && f.isAlignedTable()
}

// isTypedInListing reports whether the grid and its rules are typed in a listing, as a program prints them.
func (f *Finder) isTypedInListing(box block.Box, s cellStats) bool {
	if !s.isMonospaced() || f.isTypewrittenPage() {
		return false
	}
	for l := range f.fillersIn(box) {
		if f.isTypedRule(l.Line) {
			return true
		}
	}
	return false
}

// isCaptionedTable reports whether the grid is what a caption calls a table. Its cells may then hold anything.
func (f *Finder) isCaptionedTable(box block.Box, s cellStats) bool {
	g := &f.grid
	headed := g.isRuledUnderHeadings() && f.headsEachColumn()
	irregular := !headed && (g.isRunningText(s) || g.isRagged())
	prose := irregular || f.isListing() || f.isJustified()
	return !prose && share(s.covered, len(g.slots)) >= minFill && f.isCaptioned(box)
}

// isFilledGrid reports whether a grid has enough text for a table. A sparse one needs a row of headings or a
// column of labels, which the grid lines of a chart lack.
func (g *grid) isFilledGrid(s cellStats) bool {
	if fill := share(s.cells, len(g.slots)); fill >= minFill || fill < minGridFill {
		return fill >= minFill
	}
	for row := range min(len(g.rows), max(g.header, 1)) {
		if share(filled(g.slotsOf(row)), g.width) >= denseFill {
			return true
		}
	}
	return share(g.columns[0].pieces, len(g.rows)) >= denseFill
}

// isPlainAround reports whether a grid with a table in it has enough rows of its own to be one too, rather
// than the layout of a page.
func (g *grid) isPlainAround(s cellStats) bool {
	return s.fullRows >= minAlignedRows && s.mostLines <= maxCellLines && share(s.covered, len(g.slots)) >= denseFill
}

// isUnderlinedTable reports whether the grid is a table whose one rule is under its headings.
func (f *Finder) isUnderlinedTable(box block.Box) bool {
	g, s := &f.grid, f.grid.stats
	if f.enclosesTable(box) {
		return false
	}
	if f.listsItems(s) {
		return f.isRuledTable(box)
	}
	wide := s.fullColumns > minColumns || g.width > minColumns && s.fullRows >= minLooseRows
	headed := f.headsEachColumn() && (wide || g.textRows[0].isBold())
	return s.fullRows >= minAlignedRows && headed && f.isRuledTable(box)
}

// isUnruledTable reports whether the grid that alignment has found in a box is a table.
func (f *Finder) isUnruledTable(box block.Box) bool {
	g := &f.grid
	s := g.stats
	isChart := g.isWithinAxes(box) && !g.isFull()
	if isChart || f.isBlocksSideBySide() && !f.listsItems(s) || f.isTypedInListing(box, s) {
		return false
	}
	if f.isAlignedTable() {
		return true
	}
	regular := s.fullRows >= minAlignedRows && !f.isLookalike(s) && !f.isDrawnOver(box, false)
	return regular && f.isCaptionedTable(box, s)
}

// isStackedTable reports whether a grid that has only horizontal rules is a table.
func (f *Finder) isStackedTable(s cellStats) bool {
	g := &f.grid
	switch {
	case f.listsItems(s):
		return true
	case g.isSparse(s.covered, s), f.isLookalike(s):
		return false
	case g.mayBeTwoBlocks(s) && f.isBlocksSideBySide():
		return false
	case f.hasRuledHeadings() && share(s.cells, len(g.slots)) >= denseFill:
		return true
	case share(s.formulas, s.cells) > maxRuledFormulaShare, s.isMonospaced() && !atLeastHalf(s.numbers, s.cells):
		return false
	case !g.hasDrawnRules() && !g.textRows[0].isBold(): // listings are shaded line by line
		return f.isAlignedTable()
	}
	// Any text may stand between two rules, such as those under a page's head and over its foot.
	hasBody := s.fullRows >= minAlignedRows && !atLeastHalf(g.header, len(g.rows)+1)
	regular := s.numbers > 0 || s.fullRows == len(g.rows) || hasBody
	marked := g.header > 0 || f.sumsIn(g.width-1) >= minAlignedRows
	return g.bands() > 1 && marked && regular || f.isAlignedTable()
}

// mayBeTwoBlocks reports whether the grid is two columns that rules do not mark out as rows.
func (g *grid) mayBeTwoBlocks(s cellStats) bool {
	return g.width == minColumns && (g.bands() <= minRows || s.runOn > 0)
}

// hasDrawnRules reports whether more than shading parts any two text rows.
func (g *grid) hasDrawnRules() bool {
	return slices.ContainsFunc(g.horizontals[g.textRows[0].band():g.textRows[len(g.textRows)-1].band()], rule.isDrawn)
}

// isAlignedTable reports whether the grid is a table on the evidence of its text alone.
func (f *Finder) isAlignedTable() bool {
	g, s := &f.grid, f.grid.stats
	dense := s.fullRows > minAlignedRows && share(s.cells, len(g.slots)) >= denseFill
	switch {
	case f.listsItems(s), s.fullRows < minAlignedRows && f.isRecord(s):
		return !f.isDrawnOver(g.bounds(), true)
	case s.fullRows < minAlignedRows, g.isSparse(s.cells, s):
		return false
	case share(s.formulas, s.cells) > maxAlignedFormulaShare, f.isLookalike(s):
		return false
	case s.isMonospaced() && !f.isTypewritten(s), f.isDrawnOver(g.bounds(), dense):
		return false
	case s.fullColumns <= minColumns:
		return (dense || f.sumsIn(g.width-1) >= minAlignedRows) && !f.isDefinitions(s)
	}
	numeric := share(s.numbers, s.cells) >= minNumberShare && atLeastHalf(s.cells, len(g.slots))
	return dense || numeric || s.fullRows >= minLooseRows
}

// isDefinitions reports whether two columns are terms and their definitions: they have neither numbers
// for values, nor bold headings over short rows.
func (f *Finder) isDefinitions(s cellStats) bool {
	g := &f.grid
	if share(f.numbersIn(g.width-1), s.fullRows) >= minValueShare {
		return false
	}
	boldHeadings := g.textRows[0].isBold() && !g.textRows[1].isBold()
	return !boldHeadings || share(len(g.textRows), len(g.rows)) >= maxTextRowsPerRow
}

// isSparse reports whether few of the slots are used, or under half the rows have several cells.
func (g *grid) isSparse(used int, s cellStats) bool {
	return share(used, len(g.slots)) < minFill || !atLeastHalf(s.fullRows, len(g.rows))
}

// holdsPageColumn reports whether a cell of so many lines is a column of the page.
func (g *grid) holdsPageColumn(lines int) bool {
	return lines > maxCellLines && len(g.rows) < minRowsTallCells
}

// hasShortHeadings reports whether the first row is short, and has a heading for each column.
func (g *grid) hasShortHeadings() bool {
	return g.rows[0].to <= shortHeadingLines && len(g.textRows[0]) == g.width
}

// hasShortLabels reports whether several ruled rows each open with a few lines.
func (g *grid) hasShortLabels() bool {
	return g.hasRuledColumns() && len(g.rows) >= minAlignedRows && !slices.ContainsFunc(g.cells, func(c cell) bool {
		spans := c.last > c.first || c.lastRow > c.row
		return c.first == 0 && (c.lines > maxHeaderTextRows || spans)
	})
}
