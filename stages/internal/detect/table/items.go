package table

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/lines"
)

// The text of items reaches no further than this before and after their headings.
const itemOverhang = 3

// findItems finds the tables of invoices and statements by their headings, and the amounts under those. It comes before
// the page's columns are known, since programs often draw such a table column by column, as they would a page.
func (f *Finder) findItems() {
	var to int
	for from := 0; from < len(f.lines) && f.spend(1); from = to {
		to = textRowEnd(f.lines, from)
		row := f.lines[from:to]
		if len(row) < minRepeatedCells || !f.mayHeadItems(row) {
			continue
		}
		box, reach := boundsOf(row), itemOverhang*row[0].Size
		r := f.runIn(block.Box{X0: box.X0 - reach, Y0: row[0].middle(), X1: box.X1 + reach, Y1: box.Y1})
		r.rules = block.Box{}
		if r.rows > 0 && f.followItems(&r) && !f.goesOnBeside(&r) {
			f.addUpperHeadings(&r, 0, false)
			f.addTables(&r, boundsOf(r.lines[r.from:r.to]), (*Finder).isItemTable)
		}
	}
}

// goesOnBeside reports whether the last item of a run has further cells outside it, so that its headings were only some of a table's.
func (f *Finder) goesOnBeside(r *run) bool {
	item := r.lines[textRowStart(r.lines, r.to):r.to]
	box, reach := boundsOf(item), sameBaseline*item[0].Size
	level := f.linesIn(block.Box{X0: -math.MaxFloat32, Y0: item[0].middle() - reach, X1: math.MaxFloat32, Y1: item[0].middle() + reach})
	return slices.ContainsFunc(level, func(l line) bool { return (l.end < box.X0 || l.start > box.X1) && l.Words.Len() < phraseWords })
}

// mayHoldItems is a prefilter: it reports whether any text row has several lines, and a later one has a number.
func (f *Finder) mayHoldItems(all []*lines.Line) bool {
	for i := minRepeatedCells - 1; i < len(all); i++ {
		if sameTextRow(all[i+1-minRepeatedCells], all[i]) {
			return slices.ContainsFunc(all[i+1:], func(l *lines.Line) bool { return l.Words.Len() < phraseWords && isAmount(f.textOf(l)) })
		}
	}
	return false
}

// mayHeadItems reports whether a text row is free, and is a few words in one type for each of several columns.
func (f *Finder) mayHeadItems(row []line) bool {
	return len(row) <= maxColumns && !slices.ContainsFunc(row, func(l line) bool {
		unlike := max(l.Size, row[0].Size) >= titleSize*min(l.Size, row[0].Size) || (l.Style^row[0].Style)&block.Bold != 0
		return l.Words.Len() > maxHeadingWords || f.owners[l.index] != 0 || unlike || f.isLabelled(l)
	}) && f.countNumbers(row) == 0
}

// followItems extends a run of headings to the last item under them and its totals, and reports whether there is an item.
func (f *Finder) followItems(r *run) bool {
	headings, first := r.fullest, r.to
	amounts, passed := float32(math.MaxFloat32), 0 // where the last item's amount starts, and the text rows since then
	var to int
	for from := first; from < len(r.lines) && passed <= maxDescriptionLines && f.spend(1); from = to {
		to = textRowEnd(r.lines, from)
		row, spacing, open := r.lines[from:to], spacingAbove(r.lines, from), r.to > first
		if spacing > maxBlank || !open && passed > maxLoneLines || f.endsItems(r, from, amounts) {
			break
		}
		switch amount := f.amountUnder(row, headings); {
		case amount != nil && overHalf(len(row)+1, len(headings)):
			r.addRow(row, spacing)
			r.to, amounts, passed = to, amount.start, 0
		case open && r.to == from && f.goesWithItems(r, row, spacing):
			r.to = to
		default:
			passed++
		}
	}
	return r.to > first
}

// goesWithItems reports whether a text row just under an item is a further line of it, a total, or an item with no amount.
func (f *Finder) goesWithItems(r *run, row []line, spacing float32) bool {
	if len(row) == 1 {
		return f.wrapsRow(r, row, spacing)
	}
	near := spacing <= maxRowSpacing
	return r.takesWrapped(row, spacing) || near && (f.isTotal(row, r.fullest) || f.repeatsColumns(row, r.fullest))
}

// endsItems reports whether the text row at lines[from] is a caption, a title or other headings, or runs across the amounts.
func (f *Finder) endsItems(r *run, from int, amounts float32) bool {
	row := r.lines[from:textRowEnd(r.lines, from)]
	crosses := slices.ContainsFunc(row, func(l line) bool { return l.Words.Len() >= proseWords && l.start < amounts && l.end > amounts })
	headings := len(row) >= minRepeatedCells && spacingAbove(r.lines, from) > maxLeading && f.mayHeadItems(row)
	title := row[0].Size >= titleSize*r.em() && !f.isTotal(row, r.fullest)
	return crosses || headings || title || f.isCaption(row)
}

// amountUnder returns the last sum of money in a text row that stands under one of some headings, after other text.
func (f *Finder) amountUnder(row, headings []line) (amount *line) {
	for i := 1; i < min(len(row), maxColumns); i++ {
		l := &row[i]
		if isMoney(f.textOf(l.Line)) && overlaps(l, headings[1:]) == 1 && (amount == nil || l.start > amount.start) {
			amount = l
		}
	}
	return amount
}

// isItemTable reports whether the grid lists items. Tables with captions are left to the search within columns, where
// two that stand side by side stay apart.
func (f *Finder) isItemTable(box block.Box) bool {
	g, s := &f.grid, f.grid.stats
	code := s.isMonospaced() && !f.isTypewrittenPage()
	return !code && f.listsItems(s) && !f.isProse(s) && !f.isCaptioned(box) && !f.enclosesTable(box) && g.width > minColumns
}
