package table

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// The headings take no more text rows than this,
	maxHeaderTextRows = 7
	// and no more than this of them have text in the first column.
	maxHeaderLabels = 2
	// A line of a heading has up to this many words.
	maxHeadingWords = 6
)

// headerTextRows returns how many text rows hold the headings.
func (f *Finder) headerTextRows() int {
	header := f.markedHeaderTextRows()
	for i := range header {
		if f.isOfBody(i) {
			return i
		}
	}
	return header
}

// isOfBody reports whether a text row is no heading, whatever the rules say: it is a subheading, a label with a sum, or
// puts amounts under headings. Numbers that a heading spans may be headings themselves.
func (f *Finder) isOfBody(i int) bool {
	t := f.grid.textRows[i]
	holds := func(is func([]byte) bool) bool {
		return slices.ContainsFunc(t, func(p piece) bool { return p.first > 0 && p.number && is(f.textOf(&p.Line)) })
	}
	switch {
	case i == 0:
		return len(t) == minColumns && holds(isMoney)
	case len(t) == 1:
		return t.hasLabel() && t[0].announces || holds(isMeasure)
	}
	return t.valueColumns() <= f.grid.textRows[i-1].valueColumns() && holds(isMeasure)
}

// valueColumns counts the cells of a text row after the first column.
func (t textRow) valueColumns() (n int) {
	for i := range t {
		n += approx.Count(t[i].first > 0 && !t[i].attached)
	}
	return n
}

// markedHeaderTextRows returns how many text rows stand above the first rule across the table, if that is near the top.
func (f *Finder) markedHeaderTextRows() int {
	g := &f.grid
	first, last := g.extents[0].centre(), g.extents[g.width-1].centre()
	headed := false // several columns so far have had a heading
	for i := 1; i < min(len(g.textRows), maxHeaderTextRows+1); i++ {
		rules := g.horizontals[g.textRows[i-1].band():g.textRows[i].band()]
		staggered := g.hasRuledColumns() && g.textRows[i-1][0].first != g.textRows[0][0].first
		headed = headed || len(g.textRows[i-1]) > 1 || staggered
		if holdsRowsOfNumbers(g.textRows[:i]) || i > 1 && f.isFirstItem(g.textRows[i-1]) {
			break
		}
		if headed && anyCovers(rules, first) && anyCovers(rules, last) {
			return i
		}
	}
	return g.unruledHeaderTextRows()
}

// isFirstItem reports whether a text row among the first is a label and a number or two, rather than the last line of
// headings such as years.
func (f *Finder) isFirstItem(t textRow) bool {
	last := &t[len(t)-1]
	heading := t.isBold() || f.mayBeHeading(last) || script.IsOpening(script.First(f.textOf(&last.Line)))
	return t.hasAmounts() && len(t) <= minRepeatedCells && !heading
}

// unruledHeaderTextRows returns how many text rows stand above the label that starts the table's body.
// Failing that, the headings are what stands above every label, or words above the first number.
func (g *grid) unruledHeaderTextRows() int {
	labels, firstLabel := 0, 0
	for i, t := range g.textRows[:min(len(g.textRows), maxHeaderTextRows+1)] {
		if !t.hasLabel() {
			continue
		}
		if g.startsBody(i) {
			return i
		}
		if labels++; labels == 1 {
			firstLabel = i
		} else if labels > maxHeaderLabels {
			break
		}
	}
	if firstLabel == 0 && g.opensWithWordsOverNumbers() {
		return 1
	}
	return firstLabel
}

func (g *grid) opensWithWordsOverNumbers() bool {
	return len(g.textRows) > 1 && g.textRows[0].numbers() == 0 && g.textRows[1].numbers() > 0
}

// startsBody reports whether a text row with a label is the first below the headings: the label has
// numbers beside it, is a subheading or a number, or follows years or bold type.
func (g *grid) startsBody(i int) bool {
	t := g.textRows[i]
	switch {
	case t.isData():
		return true
	case i == 0:
		return false
	case len(t) == 1: // a subheading
		return i+1 < len(g.textRows) && g.textRows[i+1].hasLabel()
	}
	above := g.textRows[i-1]
	endsBold := above.isBold() && !t.isBold()
	return t[0].number || above.isData() || endsBold
}

// opensHeaderRow reports whether a text row has further headings, after a blank line.
func (g *grid) opensHeaderRow(i int) bool {
	t := g.textRows[i]
	return len(t) > minColumns && t.baseline()-g.textRows[i-1].baseline() > blankLineSpacing*g.em && g.above[t[0].first] != nil
}

// headsEachColumn reports whether the grid has rows under headings: a few words over each column, but perhaps
// the first.
func (f *Finder) headsEachColumn() bool {
	g := &f.grid
	if g.header == 0 || g.header == len(g.rows) {
		return false
	}
	for column := 1; column < g.width; column++ {
		headed := false
		for row := range g.header {
			if slot := g.slotsOf(row)[column]; slot != noCell {
				headed = headed || f.mayBeHeading(g.cells[slot].head)
			}
		}
		if !headed && !g.extents[column].isEmpty() {
			return false
		}
	}
	return true
}

// headsValueColumn reports whether the grid has headings, and a column of numbers under them.
func (f *Finder) headsValueColumn() bool {
	g := &f.grid
	headed := f.headsEachColumn() || g.header > 0 && g.width > maxBlocks
	return headed && slices.ContainsFunc(g.cells, func(c cell) bool { return c.row >= g.header && c.first > 0 && c.tail.number })
}

// hasRuledHeadings reports whether several columns have headings that are set as such, over a rule.
func (f *Finder) hasRuledHeadings() bool {
	g := &f.grid
	first := g.textRows[0]
	setOff := first.isBold() || script.InitialOf(f.textOf(&first[len(first)-1].Line)) != script.Lowercase
	marked := first.isBold() || g.hasDrawnRules() || g.bands() < minBandsRuledRows // listings are shaded line by line
	if !setOff || !marked || !g.isRuledUnderHeadings() {
		return false
	}
	return slices.ContainsFunc(g.textRows[:g.rows[g.header].from], func(t textRow) bool { return len(t) > minColumns }) && f.headsEachColumn()
}

// isRuledUnderHeadings reports whether a rule or the edge of a shade parts the headings from the rows.
func (g *grid) isRuledUnderHeadings() bool {
	return g.header > 0 && g.header < len(g.rows) && len(g.rulesAbove(g.header)) > 0
}

func (f *Finder) mayBeHeading(p *piece) bool {
	text := f.textOf(&p.Line)
	value := p.number && (p.attached || !isYear(text) && bytes.ContainsFunc(text, unicode.IsDigit))
	return p.Words.Len() <= maxHeadingWords && !script.Announces(text) && !value
}
