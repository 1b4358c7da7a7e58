package table

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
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
	// Numbers are rows of their own if this many text rows are just two numbers.
	minNumberPairs = 3

	// Text wraps only in a column at least this wide,
	minWrappedWidth = 4
	// and then may leave this much more room than the next word needs.
	wrapSlack = 2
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
	header, bands := g.headerTextRows(), g.bands()
	// Rules part all the rows, rather than only the headings and the totals.
	ruledRows := bands >= minBandsRuledRows || g.hasRuledColumns() && (len(g.textRows) <= maxTextRowsPerBand*bands+1 || header == 0 && bands > minRows)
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

// holdsSeveralRows reports whether a band has rows that no rule parts, though rules part others.
func (f *Finder) holdsSeveralRows(band []textRow, bands int) bool {
	for i := 1; i < len(band); i++ {
		if f.repeatsAnyValues(band[:i], band[i]) {
			return true
		}
	}
	return holdsRowsOfNumbers(band) || f.grid.holdsColumnOfValues(band) || f.holdsRowsOfWords(band, bands)
}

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
		if i == from || g.bridgesCells(g.textRows[i]) || g.splitsCell(g.textRows[i]) || opens(i) {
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
		if above.first == last.first && (f.areQuantities(above, last) || !f.continuesText(above, last) && !f.mayHaveWrapped(above, last)) {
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
	for _, t := range band {
		switch {
		case len(t) == 1 || !t.isData():
		case t.hasLabel() || !t[0].number || len(t) > minColumns:
			rows++
		default:
			pairs++
		}
	}
	return rows >= minRows || pairs >= minNumberPairs
}

// opensRowAfterBlank reports whether a text row starts the first cell and another anew, after a blank line.
func (g *grid) opensRowAfterBlank(i int) bool {
	t := g.textRows[i]
	afterBlank := t.baseline()-g.textRows[i-1].baseline() > blankLineSpacing*g.em
	secondLabel := t.hasLabel() && g.above[0] != nil
	return afterBlank && secondLabel && t.hasValues()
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

// votes counts the pieces of a text row by what they say about the open row.
type votes struct {
	added     int // those under an empty cell
	continued int // those whose words carry on the cell above
	fresh     int // those that would have fitted on the line above
	unsure    int // those that would not
	// apart is set if one is a number under a number, or stands too far below the cell above.
	apart bool
}

// stacked returns how many of the pieces stand under text.
func (v votes) stacked() int { return v.continued + v.fresh + v.unsure }

func (f *Finder) countVotes(t textRow, leading float32) votes {
	var v votes
	for j := range t {
		p := &t[j]
		switch above := f.grid.above[p.first]; {
		case above == nil:
			v.added++
		case !t.hasLabel() && !p.number && f.startsWithBullet(p):
			v.continued++ // the next item of a list in the cell
		case !t.hasLabel() && p.Baseline-above.Baseline <= leading && (f.qualifies(above, p) || f.opensRange(above)):
			v.continued++
		case p.number && above.number || p.Baseline-above.Baseline > leading:
			v.apart = true
		case t.hasLabel() && p.first > 0 && f.areQuantities(above, p):
			v.fresh++
		case f.continuesText(above, p):
			v.continued++
		case f.mayHaveWrapped(above, p):
			v.unsure++
		default:
			v.fresh++
		}
	}
	return v
}

// opensRow reports whether a text row starts a row where no rule says so.
func (f *Finder) opensRow(i int, leading, rowSpacing float32) bool {
	g := &f.grid
	t := g.textRows[i]
	switch v := f.countVotes(t, leading); {
	case v.apart, f.repeatsAnyValues(g.textRows[g.rows[len(g.rows)-1].from:i], t):
		return true
	case t.baseline()-g.textRows[i-1].baseline() <= overlapSpacing*g.em:
		return false
	case g.opensCentredRow(i):
		return true
	case len(t) == 1 && v.added == 0 && g.describesRow(&t[0], rowSpacing):
		return false
	case v.stacked() == 0 || v.fresh > v.continued:
		return true
	default:
		return t.hasLabel() && f.isNewLabel(&t[0], v)
	}
}

// opensCentredRow reports whether a text row is the upper line of a cell on which the next text row is centred.
func (g *grid) opensCentredRow(i int) bool {
	if i+1 == len(g.textRows) || !g.rows[len(g.rows)-1].data {
		return false
	}
	t, next := g.textRows[i], g.textRows[i+1]
	return next.band() == t.band() && next.isData() && next.baseline()-t.baseline() <= overlapSpacing*g.em
}

// describesRow reports whether a lone piece close under a cell is a further line of it, whatever its words:
// rows are spaced further, or it is no label and the open row has its numbers.
func (g *grid) describesRow(p *piece, rowSpacing float32) bool {
	above := g.above[p.first]
	if p.number || above.number || p.Style&^above.Style&block.Bold != 0 {
		return false
	}
	hasValues, spaced := g.rows[len(g.rows)-1].data, rowSpacingToLeading*(p.Baseline-above.Baseline) <= rowSpacing
	if p.first == 0 {
		return hasValues && p.start > above.start-hangingIndent*g.em && (spaced || p.Size < (1-rowSizeSlack)*above.Size)
	}
	return spaced || hasValues && g.above[0] != nil
}

// isNewLabel reports whether a piece in the first column opens a row, where the votes leave that open.
func (f *Finder) isNewLabel(label *piece, v votes) bool {
	g := &f.grid
	cells := 0
	for _, p := range g.above {
		if p != nil {
			cells++
		}
	}
	repeatsRow := cells > 1 && v.stacked() == cells && !atLeastHalf(v.continued, cells)
	switch above := g.above[0]; {
	case above == nil || v.added > 0 && cells > 1:
		return true
	case f.continuesText(above, label):
		return false
	case !f.mayHaveWrapped(above, label) || repeatsRow:
		return true
	default: // a line alone in the first column may be a subheading, unless it hangs
		return v.continued == 0 && label.start < above.start+hangingIndent*g.em
	}
}

// continuesText reports whether the words of a piece say that it carries on the one above it.
func (f *Finder) continuesText(above, p *piece) bool {
	before, after := f.textOf(&above.Line), f.textOf(&p.Line)
	ending, initial := script.EndingOf(before), script.InitialOf(after)
	switch {
	case above.number:
		return false
	case ending == script.InPhrase, strings.ContainsRune("/&", script.Last(before)), after[0] == '(':
		return true
	case !ending.RunsInto(initial) && initial != script.Lowercase: // cells are full of abbreviations
		return false
	}
	// Some columns start every entry in lower case, and some scripts have no capitals.
	return unicode.IsUpper(script.First(before)) && p.Style&block.Monospace == 0 || f.mayHaveWrapped(above, p)
}

// isQuantity reports whether a piece is a number and a word or two, such as its unit.
func (f *Finder) isQuantity(p *piece) bool {
	text := f.textOf(&p.Line)
	return p.Words.Len() < phraseWords && unicode.IsDigit(script.First(text)) && script.EndingOf(text) == script.AtWord
}

func (f *Finder) areQuantities(a, b *piece) bool { return f.isQuantity(a) && f.isQuantity(b) }

// opensRange reports whether a piece ends where the second number of a range or a ratio must follow.
func (f *Finder) opensRange(p *piece) bool {
	text := f.textOf(&p.Line)
	return unicode.IsDigit(script.First(text)) && (bytes.HasSuffix(text, []byte(" to")) || strings.ContainsRune("–~〜～/±", script.Last(text)))
}

// repeatsValues reports whether most columns have a short text with digits both in a text row and above it.
func (f *Finder) repeatsValues(t, above textRow) bool {
	isValue := func(p *piece) bool {
		text := f.textOf(&p.Line)
		return p.Words.Len() < phraseWords && bytes.ContainsFunc(text, unicode.IsDigit) && !script.IsOpening(script.First(text)) && !f.opensRange(p)
	}
	values := 0
	for i, j := 0, 0; i < len(t) && j < len(above); {
		switch a, b := &t[i], &above[j]; {
		case a.first < b.first:
			i++
		case a.first > b.first:
			j++
		default:
			if i, j = i+1, j+1; isValue(a) && isValue(b) {
				values++
			}
		}
	}
	return values >= minRepeatedCells && overHalf(values, f.grid.width)
}

// repeatsAnyValues reports whether a text row repeats the values of the last one above it that has several cells.
func (f *Finder) repeatsAnyValues(above []textRow, t textRow) bool {
	for _, upper := range slices.Backward(above[max(0, len(above)-shortHeadingLines):]) {
		if len(upper) >= minRepeatedCells {
			return f.repeatsValues(t, upper)
		}
	}
	return false
}

// qualifies reports whether a piece is a range or an error, in brackets under its number.
func (f *Finder) qualifies(above, p *piece) bool {
	return above.number && p.number && script.IsOpening(script.First(f.textOf(&p.Line))) && !script.IsOpening(script.First(f.textOf(&above.Line))) && p.start > above.start
}

// startsWithBullet reports whether a piece opens an item of a list that is not numbered.
func (f *Finder) startsWithBullet(p *piece) bool {
	text := f.textOf(&p.Line)
	_, size := utf8.DecodeRune(text)
	return script.MarkerOf(text[:size]) != script.NoMarker
}

// mayHaveWrapped reports whether a piece could be text that did not fit after the one above it.
func (f *Finder) mayHaveWrapped(above, p *piece) bool {
	if (above.Style^p.Style)&block.Bold != 0 || script.Last(f.textOf(&above.Line)) == ':' {
		return false
	}
	extents, word, width := f.grid.extents, f.page.WordsOf(&p.Line)[0], above.end-above.start
	room := extents[above.last].end - extents[above.first].start - width
	breakable := above.Words.Len() > 1 || above.Classes&glyph.Wide != 0
	return breakable && width >= minWrappedWidth*above.Size && room < word.End-word.Start+wrapSlack*p.Size
}
