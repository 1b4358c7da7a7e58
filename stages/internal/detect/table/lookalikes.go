package table

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Up to this many addresses or cards stand side by side.
	maxBlocks = 4

	// A cell lines up with the one above it within alignSlack; a number, which may be set on its
	// decimal point, within decimalSlack. In a table at least minAlignedShare of the cells do.
	alignSlack      = 0.3
	decimalSlack    = 2
	minAlignedShare = 0.75

	// Text is monospaced if this share of its cells are.
	monospaceShare = 2.0 / 3

	// In a table of contents at most this share of the cells are numbers,
	maxContentsNumberShare = 2.0 / 3
	// at least this share of the rows end in a page number, and this share of those do not fall.
	minPagedShare  = 2.0 / 3
	minRisingShare = 0.9
	// An entry has up to this many numbers, its section's and its page's, and this many columns.
	numbersPerEntry    = 2
	maxContentsColumns = 4
	maxPageNumber      = 9999
)

// isLookalike reports whether the grid is a kind of text that only looks like a table.
func (f *Finder) isLookalike(s cellStats) bool {
	if f.isProse(s) || f.grid.isRagged() || f.isFieldsBesideText() {
		return true
	}
	return f.isContents(s) || f.isListing()
}

// isFieldsBesideText reports whether a column other than the first is mostly labels with their colons, as beside the
// addresses of an invoice.
func (f *Finder) isFieldsBesideText() bool {
	g := &f.grid
	for column := 1; column < g.width && g.width <= maxBlocks+1; column++ {
		pieces, labels := 0, 0
		for i := range g.pieces {
			if p := &g.pieces[i]; p.first == column {
				pieces, labels = pieces+1, labels+approx.Count(f.isLabelled(line{Line: &p.Line}))
			}
		}
		if labels >= minAlignedRows && overHalf(labels, pieces) {
			return !g.isRuledUnderHeadings() || !f.headsEachColumn()
		}
	}
	return false
}

// isListing reports whether most text rows open with a line number and a colon, as those of an algorithm do.
func (f *Finder) isListing() bool {
	numbered := 0
	for _, t := range f.grid.textRows {
		word := f.page.TextOf(f.page.WordsOf(&t[0].Line)[0].Text)
		if _, ok := script.SmallNumber(word[:len(word)-1]); ok && word[len(word)-1] == ':' {
			numbered++
		}
	}
	return overHalf(numbered, len(f.grid.textRows))
}

// isBlocksSideBySide reports whether columns of words are blocks such as addresses, which the file draws one
// after the other. It draws a table row by row.
func (f *Finder) isBlocksSideBySide() bool {
	g := &f.grid
	numbers, steps, back := 0, 0, 0
	for i, t := range g.textRows {
		if t.isData() {
			numbers++
		}
		if i > 0 && len(g.textRows[i-1]) > 1 && t.hasLabel() {
			above := g.textRows[i-1]
			if steps++; t[0].Order < above[len(above)-1].Order {
				back++
			}
		}
	}
	headingsFirst := back >= minRows && back == steps-1
	byColumn := steps > 0 && back == steps || headingsFirst
	return byColumn && !atLeastHalf(numbers, len(g.textRows)) && g.width <= maxBlocks
}

// isRagged reports whether the columns are an accident, as in loosely justified text: many cells line up with
// neither the one above them nor the first. In a table of numbers, only those count.
func (g *grid) isRagged() bool {
	return g.isRaggedIn(func(*cell) bool { return true }) && (!g.isHeadedNumbers() || g.isRaggedIn(func(c *cell) bool { return c.tail.number }))
}

// isHeadedNumbers reports whether the grid is wide, has headings, and is largely numbers.
func (g *grid) isHeadedNumbers() bool {
	numbers := 0
	for _, t := range g.textRows {
		numbers += t.numbers()
	}
	headed := g.header > 0 && share(len(g.textRows[g.rows[g.header-1].from]), g.width) >= denseFill
	return headed && g.width > maxBlocks && share(numbers, len(g.pieces)) >= minNumberShare
}

// isRaggedIn is isRagged for some of the cells.
func (g *grid) isRaggedIn(counts func(*cell) bool) bool {
	aligned, all := 0, 0
	for column := 1; column < g.width; column++ {
		var first, above *cell
		for row := g.header; row < len(g.rows); row++ {
			index := g.slotsOf(row)[column]
			if index == noCell || !counts(&g.cells[index]) || g.isOutOfColumns(&g.cells[index]) {
				continue
			}
			c := &g.cells[index]
			if above != nil {
				if all++; g.linesUp(c, above) || g.linesUp(c, first) {
					aligned++
				}
			}
			first, above = cmp.Or(first, c), c
		}
	}
	return share(aligned, all) < minAlignedShare
}

// isOutOfColumns reports whether a cell is a subheading, a description or the label of a total, which need
// not keep to the columns.
func (g *grid) isOutOfColumns(c *cell) bool {
	t := g.textRows[c.head.textRow]
	short := len(t) == minColumns && g.width > minColumns
	labelsTotal := short && t[1].number && !c.head.number
	return len(t) == 1 && c.first < c.last || labelsTotal
}

// linesUp reports whether a cell starts, ends or is centred like the one above it.
func (g *grid) linesUp(c, above *cell) bool {
	if c.first == c.last && c.linesUp(above.extent, alignSlack*g.em) {
		return true
	}
	return c.tail.number && above.tail.number && approx.Abs(c.end-above.end) <= decimalSlack*g.em
}

// isContents reports whether the rows are titles with page numbers, as in a table of contents or an index.
func (f *Finder) isContents(s cellStats) bool {
	g := &f.grid
	headed := g.header > 0 && s.leaders < s.fullRows // a first row with leaders is only a chapter in bold
	dotted := atLeastHalf(s.leaders, s.fullRows) && share(s.numbers, s.cells) <= maxContentsNumberShare
	if dotted && !headed || overHalf(s.indexEntries, s.cells) {
		return true
	}
	pages, rising, sections := f.countPageNumbers()
	paged := share(pages, s.fullRows) >= minPagedShare && share(rising, pages) >= minRisingShare
	if !paged || s.numbers > numbersPerEntry*(pages+1) {
		return false
	}
	// Data may rise too, but has headings, and neither leaders nor section numbers.
	numbered := g.bands() == 1 && overHalf(sections, pages)
	if g.width <= maxContentsColumns && (g.header == 0 || f.headsPages()) {
		return true
	}
	return s.leaders > 0 || numbered
}

// headsPages reports whether the last heading is the word for a page.
func (f *Finder) headsPages() bool {
	t := f.grid.textRows[0]
	word := f.page.TextOf(f.page.WordsOf(&t[len(t)-1].Line)[0].Text)
	return slices.ContainsFunc([]string{"page", "pages", "seite", "página", "pagina", "стр.", "頁", "ページ", "页码"}, func(name string) bool {
		return len(word) == len(name) && strings.EqualFold(string(word), name)
	})
}

// countPageNumbers counts the text rows that end in a page number, those of them whose number is no
// lower than the last, and those that start with a section's number.
func (f *Finder) countPageNumbers() (pages, rising, sections int) {
	last := 0
	for _, t := range f.grid.textRows {
		words := f.page.WordsOf(&t[len(t)-1].Line)
		page := pageNumber(f.page.TextOf(words[len(words)-1].Text))
		followsNumber := len(t) > minColumns && t[len(t)-2].number
		if page == 0 || len(t) == 1 || followsNumber {
			continue
		}
		if pages++; page >= last {
			rising++
		}
		if last = page; unicode.IsDigit(script.First(f.textOf(&t[0].Line))) && !t[1].number {
			sections++
		}
	}
	return pages, rising, sections
}

// pageNumber returns the whole number that follows any leaders in a word, or 0.
func pageNumber(word []byte) (page int) {
	for word = bytes.TrimLeft(word, "."); len(word) > 0; {
		c, size := utf8.DecodeRune(word)
		digit := script.DigitValue(c)
		if page, word = 10*page+digit, word[size:]; digit < 0 || page > maxPageNumber {
			return 0
		}
	}
	return page
}

func (s cellStats) isMonospaced() bool { return share(s.monospace, s.cells) >= monospaceShare }

// isTypewritten reports whether the grid is numbers with headings or labels, on a page that is all monospaced
// but perhaps for its number. Elsewhere, monospaced columns are a listing.
func (f *Finder) isTypewritten(s cellStats) bool {
	onlyNumbers := f.grid.header == 0 && s.numbers == s.cells
	return !onlyNumbers && atLeastHalf(s.numbers, s.cells) && f.isTypewrittenPage()
}

func (f *Finder) isTypewrittenPage() bool {
	f.spend(len(f.page.Lines) / comparisonsPerStep)
	others := 0
	for i := range f.page.Lines {
		if f.page.Lines[i].Style&block.Monospace == 0 {
			others++
		}
	}
	return others <= 1
}
