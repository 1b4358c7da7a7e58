package table

import (
	"cmp"
	"math"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
)

const (
	// Text rows closer than this overlap: the cells of one row are centred on one another.
	overlapSpacing = 0.8
	// The lines of a cell are no further apart than maxLeading, and any may be usualLeading apart.
	maxLeading   = 1.55
	usualLeading = 1.25
	// Where rows are further apart still, they may be widestLeading apart.
	widestLeading = 1.8
	// Text rows that are this many times the leading of a table's wrapped lines apart are in two rows.
	rowSpacingToLeading = 1.2
	// Text rows this far apart have a blank line between them.
	blankLineSpacing = 1.9

	// Rules part all the rows of a table with this many bands of text, or of a grid whose bands have on
	// average up to so many text rows.
	minBandsRuledRows  = 4
	maxTextRowsPerBand = 2
	// The further lines of a label hang by at least this much.
	hangingIndent = 0.25
)

// A row is the text rows from one up to, but without, another.
type row struct {
	from, to int
	// data is set if one of them is mostly numbers.
	data bool
}

func (t textRow) baseline() float32 { return t[len(t)-1].Baseline }
func (t textRow) band() int         { return t[0].band }
func (t textRow) isBold() bool      { return t[0].Style&t[len(t)-1].Style&block.Bold != 0 }

// hasLabel reports whether there is text in the first column, and hasValues whether there is any after it.
func (t textRow) hasLabel() bool  { return t[0].first == 0 }
func (t textRow) hasValues() bool { return t[len(t)-1].first > 0 }

// isField reports whether a text row is a label that ends in a colon, and its value.
func (t textRow) isField() bool { return t.hasLabel() && t[0].announces && t.hasValues() }

// isData reports whether at least half the pieces after the first column are numbers.
func (t textRow) isData() bool {
	numbers, others := 0, 0
	for i := range t {
		switch p := &t[i]; {
		case p.first == 0:
		case p.number:
			numbers++
		default:
			others++
		}
	}
	return numbers > 0 && numbers >= others
}

func (t textRow) numbers() (n int) {
	for i := range t {
		if t[i].number {
			n++
		}
	}
	return n
}

// bands returns how many bands hold text.
func (g *grid) bands() int {
	n := 1
	for i := 1; i < len(g.textRows); i++ {
		if g.textRows[i].band() != g.textRows[i-1].band() {
			n++
		}
	}
	return n
}

// findRows groups the text rows into rows.
func (f *Finder) findRows() {
	g := &f.grid
	g.rows, g.header, g.above = g.rows[:0], 0, resized(g.above, g.width)
	header, bands := f.headerTextRows(), g.bands()
	// Rules part all the rows, rather than only the headings and the totals.
	ruledRows := bands >= minBandsRuledRows || g.hasRuledColumns() && !g.isHeadingsOverBody(header, bands)
	if ruledRows && g.hasRuledColumns() && g.isWithinRuledRow(header) {
		header = 0
	}
	var to int
	for from := 0; from < len(g.textRows); from = to {
		for to = from + 1; to < len(g.textRows) && to != header && g.textRows[to].band() == g.textRows[from].band(); {
			to++
		}
		switch band := g.textRows[from:to]; {
		case from < header:
			g.addRows(from, to, g.opensHeaderRow)
			g.header = len(g.rows)
		case ruledRows && !f.holdsSeveralRows(band, bands):
			g.addRows(from, to, g.opensRowAfterBlank)
		default:
			leading := g.wrapLeading(band)
			spacing := rowSpacing(band, leading)
			g.addRows(from, to, func(i int) bool { return f.opensRow(i, leading, spacing) })
		}
	}
}

// isWithinRuledRow reports whether the text rows before one are only the top of a tall cell in its band.
func (g *grid) isWithinRuledRow(i int) bool {
	return g.textRows[0].band() == g.textRows[i].band() && !slices.ContainsFunc(g.textRows[:i], func(t textRow) bool { return len(t) > 1 })
}

// isHeadingsOverBody reports whether the one rule across a long grid is under its headings, or there is none.
func (g *grid) isHeadingsOverBody(header, bands int) bool {
	if bands > minRows || len(g.textRows) <= maxTextRowsPerBand*bands+1 {
		return false
	}
	return bands == 1 || header > 0 && g.textRows[header-1].band() != g.textRows[header].band()
}

// hasOtherCells reports whether a text row is parted otherwise than the open row.
func (g *grid) hasOtherCells(t textRow) bool { return g.bridgesCells(t) || g.splitsCell(t) }

// rowSpacing returns the least space above a row, if the rows of a band stand further apart than its leading:
// a label follows each such space, and no numbers follow others without one. Otherwise it returns 0.
func rowSpacing(band []textRow, leading float32) float32 {
	spaces, least := 0, float32(math.MaxFloat32)
	for i := 1; i < len(band); i++ {
		t, above := band[i], band[i-1]
		switch spacing := t.baseline() - above.baseline(); {
		case spacing <= leading:
			if t.hasLabel() && t.isData() && above.isData() {
				return 0
			}
		case t.hasLabel():
			spaces, least = spaces+1, min(least, spacing)
		case !t.isData():
			return 0
		}
	}
	if spaces < minRows {
		return 0
	}
	return least
}

// addRows makes rows of some text rows. While opens judges one, g.above holds the last piece that the
// open row has in each column.
func (g *grid) addRows(from, to int, opens func(i int) bool) {
	for i := from; i < to; i++ {
		if i == from || g.hasOtherCells(g.textRows[i]) || opens(i) {
			g.rows = append(g.rows, row{from: i})
			clear(g.above)
		}
		r, t := &g.rows[len(g.rows)-1], g.textRows[i]
		r.to, r.data = i+1, r.data || t.isData()
		for j := range t {
			for column := t[j].first; column <= t[j].last; column++ {
				g.above[column] = &t[j]
			}
		}
	}
}

// bridgesCells reports whether a piece runs under several cells of the open row, as the description of an item may.
func (g *grid) bridgesCells(t textRow) bool {
	return slices.ContainsFunc(t, func(p piece) bool {
		var first *piece
		for _, above := range g.above[p.first : p.last+1] {
			if first != nil && above != nil && above.first > first.last {
				return true
			}
			first = cmp.Or(first, above)
		}
		return false
	})
}

// splitsCell reports whether a text row has several cells under one of the open row, as headings have under one
// that spans them.
func (g *grid) splitsCell(t textRow) bool {
	for i := 1; i < len(t); i++ {
		if above := g.above[t[i].first]; above != nil && t[i].first != t[i-1].first && g.above[t[i-1].first] == above {
			return true
		}
	}
	return false
}

// opensRowAfterBlank reports whether a text row starts the first cell and another anew, after a blank line.
func (g *grid) opensRowAfterBlank(i int) bool {
	t := g.textRows[i]
	afterBlank := t.baseline()-g.textRows[i-1].baseline() > blankLineSpacing*g.em
	secondLabel := t.hasLabel() && g.above[0] != nil
	titlesNext := g.rows[len(g.rows)-1].data && t.isBold() && !g.hasRuledColumns()
	return afterBlank && secondLabel && (t.hasValues() || titlesNext)
}

// wrapLeading returns the widest spacing at which a text row of a band may carry on a cell: where wrapped
// lines are set closer than rows are, the spacing tells them apart.
func (g *grid) wrapLeading(band []textRow) float32 {
	leading := maxLeading * g.em
	for i := 1; i < len(band); i++ {
		if spacing := band[i].baseline() - band[i-1].baseline(); spacing > g.em {
			leading = min(leading, max(rowSpacingToLeading*spacing, usualLeading*g.em))
		}
	}
	return leading
}
