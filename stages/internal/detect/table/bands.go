package table

import "slices"

const (
	// Numbers are rows of their own if this many text rows are just two numbers.
	minNumberPairs = 3
)

// holdsSeveralRows reports whether a band has rows that no rule parts, though rules part others.
func (f *Finder) holdsSeveralRows(band []textRow, bands int) bool {
	for i := 1; i < len(band); i++ {
		if f.repeatsAnyValues(band[:i], band[i]) || band[i-1].isField() && band[i].isField() {
			return true
		}
	}
	return holdsRowsOfNumbers(band) || f.grid.holdsColumnOfValues(band) || f.holdsRowsOfWords(band, bands)
}

// holdsRowsOfWords reports whether most text rows of a band have a label and start the last cell anew.
// The more bands the table has, the more such text rows it takes.
func (f *Finder) holdsRowsOfWords(band []textRow, bands int) bool {
	rows := 0
	for i := 1; i < len(band); i++ {
		t := band[i]
		if !t.hasLabel() || !t.hasValues() {
			continue
		}
		above, last := &band[i-1][len(band[i-1])-1], &t[len(t)-1]
		fresh := !f.continuesText(above, last) && !f.mayHaveWrapped(above, last)
		if above.first == last.first && (fresh || f.areQuantities(above, last)) {
			rows++
		}
	}
	if !anyCovers(f.grid.verticals, band[0][0].middle()) {
		bands = min(bands, minBandsRuledRows-1)
	}
	return rows >= min(bands, minBandsRuledRows)-1 && atLeastHalf(rows, len(band))
}

// holdsColumnOfValues reports whether several text rows of a band have a number in one column,
// as those of a datasheet have beside their conditions and units.
func (g *grid) holdsColumnOfValues(band []textRow) bool {
	if len(band) < minNumberPairs {
		return false
	}
	g.columns = resized(g.columns, g.width)
	for _, t := range band {
		for i := range t {
			if p := &t[i]; p.number && p.first > 0 && len(t) > minColumns {
				if g.columns[p.first].numbers++; g.columns[p.first].numbers == minNumberPairs {
					return true
				}
			}
		}
	}
	return false
}

// holdsRowsOfNumbers reports whether several text rows have numbers, with a label or in many columns.
// Two numbers alone may be a further line of a row, such as its standard errors.
func holdsRowsOfNumbers(band []textRow) bool {
	rows, pairs := 0, 0
	for i, t := range band {
		switch {
		case len(t) == 1 || !t.isData(), i > 0 && band[i-1].isData() && t.endsTextsOf(band[i-1]):
		case t.hasLabel() || !t[0].number || len(t) > minColumns:
			rows++
		default:
			pairs++
		}
	}
	return rows >= minRows || pairs >= minNumberPairs
}

// endsTextsOf reports whether each number of a text row stands under words, as the year of a date that wraps does.
func (t textRow) endsTextsOf(above textRow) bool {
	for i := range t {
		j, found := slices.BinarySearchFunc(above, t[i].first, func(p piece, column int) int { return p.first - column })
		if t[i].number && (!found || above[j].number) {
			return false
		}
	}
	return true
}
