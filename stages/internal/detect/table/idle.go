package table

const (
	// Blank space parts the columns between two vertical rules if it does so in this many text rows.
	minUnruledPairs = 3
	// Where rules part all the rows, it must do so in this share of them.
	minPairedShare = 1.0 / 3
	// Vertical rules with no text between them make a column if they are this far apart.
	minEmptyColumnWidth = 3
	// A column of words has up to this share of numbers.
	strayShare = 0.2
	// A heading is wider than this, and so more than one of some spread ideographs.
	minHeadingWidth = 1.2
	// A unit has up to so many bytes, and is no further than this from its quantity.
	longestUnit, unitGap = 5, 2
)

// dropIdleBoundaries removes boundaries that part no text, and reports whether there were any. Of two
// neighbours only one goes at a time: the other may then be needed.
func (g *grid) dropIdleBoundaries() bool {
	ruledColumns, ruledRows := g.isMostlyDivided(), g.bands() >= minBandsRuledRows
	kept, dropped := g.boundaries[:0], -2
	var previous boundary
	for i, b := range g.boundaries {
		var idle bool
		switch {
		case b.ruled:
			idle = g.isIdleRule(i, b.from-previous.to)
		case g.partsUnits(i):
			idle = true
		case ruledColumns:
			idle = !g.partsGridColumn(i, ruledRows)
		default:
			idle = g.columns[i].pairs == 0 && !g.yieldsToNext(i) || g.isWithinHeading(i)
		}
		if previous = b; idle && dropped < i-1 {
			dropped = i
		} else {
			kept = append(kept, b)
		}
	}
	g.boundaries = kept
	return dropped >= 0
}

// yieldsToNext reports whether the blank after a boundary's next column parts no text either, and is narrower. That
// column is a heading that stands a little off its numbers.
func (g *grid) yieldsToNext(i int) bool {
	if i+1 == len(g.boundaries) {
		return false
	}
	b, next := g.boundaries[i], g.boundaries[i+1]
	return !next.ruled && g.columns[i+1].pairs == 0 && next.to-next.from < b.to-b.from
}

// isMostlyDivided reports whether vertical rules run through most text rows of several cells, and not only
// through the headings or a shaded row.
func (g *grid) isMostlyDivided() bool {
	divided, all := 0, 0
	for _, t := range g.textRows {
		if len(t) > 1 {
			if all++; anyCovers(g.verticals, t[0].middle()) {
				divided++
			}
		}
	}
	return g.hasRuledColumns() && overHalf(divided, all)
}

// isIdleRule reports whether the rule after a column of the given width only closes an empty margin or
// a narrow empty strip.
func (g *grid) isIdleRule(column int, width float32) bool {
	before, after := g.columns[column], g.columns[column+1]
	switch {
	case before.pairs > 0:
		return false
	case column+2 == g.width && after.pieces == 0:
		return true
	case before.pieces > 0:
		return false
	}
	return column == 0 || g.columns[column-1].pairs == 0 && width < minEmptyColumnWidth*g.em
}

// partsGridColumn reports whether blank space after a column parts it from the next, in a table where rules part
// others. It does between columns of numbers, and between texts that stand side by side in many rows. If rules
// also part all the rows, those need numbers or headings.
func (g *grid) partsGridColumn(column int, ruledRows bool) bool {
	before, after, rows := g.columns[column], g.columns[column+1], len(g.textRows)
	allValues := before.numbers >= minRows && min(before.numbers, before.values) == rows-1
	distinct := before.isHeadedValues() || after.headed && before.values == 0
	headedValues := before.numbers > 0 && after.isHeadedValues() && distinct
	if allValues || headedValues {
		return true
	}
	headed, fewest := before.headed && after.headed, minUnruledPairs
	if headed && g.textRows[rows-1].numbers() > 0 {
		fewest = minRows
	}
	if before.pairs < fewest || !atLeastHalf(before.pairs, min(before.pieces, after.pieces)) {
		return false
	}
	numeric := atLeastHalf(before.numbers, before.pairs) && share(before.pairs, rows) >= minPairedShare
	return !ruledRows || headed || numeric
}

// isHeadedValues reports whether a column has numbers, and a few words of its own to head them.
func (c columnStats) isHeadedValues() bool {
	words := c.pieces - c.values
	return c.values > 0 && words > 0 && words <= shortHeadingLines
}

// isWithinHeading reports whether a column's words only go on in the next, which has no heading though all others have.
// A first column that many rows keep to stays: it often holds dates, under one heading with what happened on them.
func (g *grid) isWithinHeading(column int) bool {
	before, after := g.columns[column], g.columns[column+1]
	headings := g.textRows[:g.likelyHeadings()]
	if column == 0 && before.pairs >= minAlignedRows {
		return false
	}
	if len(headings) == 0 || share(before.values, before.pieces) > strayShare || atLeastHalf(after.values, after.pieces) || column+2 == g.width {
		return false
	}
	left, right, wide := false, false, false
	for _, t := range headings {
		for i := range t {
			if t[i].first <= column+1 && t[i].last > column {
				return false
			}
			left, right = left || t[i].last <= column, right || t[i].first > column
		}
		wide = wide || len(t) > minColumns
	}
	return left && right && wide
}

// partsUnits reports whether a column is quantities and the next their units, with one heading for the two.
func (g *grid) partsUnits(column int) bool {
	if before := g.columns[column]; before.values == 0 || before.pairs == 0 || before.numbers > 0 {
		return false
	}
	headings, units, top := 0, 0, g.likelyHeadings()
	for _, t := range g.textRows {
		for i := range t {
			switch p := &t[i]; {
			case p.first > column+1 || p.last < column:
			case p.textRow < top:
				headings++
			case i > 0 && t[i-1].number && t[i-1].last == column:
				if units++; p.Text.Len() > longestUnit || p.start-t[i-1].end > unitGap*p.Size {
					return false
				}
			}
		}
	}
	return headings == 1 && overHalf(units, g.columns[column+1].pieces-1)
}
