package table

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A line of this many words may be prose.
	proseWords = 5
	// A cell of this many lines is a column of the page, unless the table has many rows.
	longestCell = 16
	// Drawings that cover this share of a region make it a figure.
	drawnShare = 0.1
)

// A census sums up the grid's cells.
type census struct {
	cells, numbers, monospace int
	covered                   int // slots
	fullRows                  int // those with several cells
	fullColumns               int // those with cells in at least half of these
	tallest                   int // the most lines in a cell
	prose                     int // pieces of many words
	runOn                     int // cells of many words that start in mid-sentence
	formulas                  int // cells that start or end with an operator, or are comments or fragments
	entries                   int // cells that are a term and a page number
	leaders                   int
}

func (f *Finder) takeCensus() census {
	g := &f.grid
	var s census
	g.tallies = resized(g.tallies, g.width)
	for row := range g.rows {
		started := 0
		for column, index := range g.slotsOf(row) {
			if index == empty {
				continue
			}
			s.covered++
			if c := &g.cells[index]; c.first == column {
				started++
				g.tallies[column].pieces++
				if c.row == row {
					f.count(&s, c)
				}
			}
		}
		if started > 1 {
			s.fullRows++
		}
	}
	for _, t := range g.tallies {
		if 2*t.pieces >= s.fullRows && t.pieces > 1 {
			s.fullColumns++
		}
	}
	for i := range g.pieces {
		if p := &g.pieces[i]; p.Words.Len() >= proseWords && !p.number || p.Classes&glyph.Wide != 0 && p.end-p.start > 2*proseWords*p.Size {
			s.prose++
		}
	}
	return s
}

func (f *Finder) count(s *census, c *cell) {
	head, tail := f.textOf(&c.head.Line), f.textOf(&c.tail.Line)
	s.cells++
	s.tallest = max(s.tallest, c.lines)
	if c.tail.number {
		s.numbers++
	}
	if c.head.Style&block.Monospace != 0 {
		s.monospace++
	}
	if f.startsMidSentence(&c.head.Line) {
		s.runOn++
	}
	if isOperator(script.First(head)) && !c.head.number || isOperator(script.Last(tail)) || c.head == c.tail && isFragment(head) || head[0] == '#' && !c.head.number {
		s.formulas++
	}
	if term := bytes.TrimRight(tail, "0123456789"); len(term) < len(tail) && script.Last(term) == ' ' && unicode.IsLower(script.First(head)) {
		s.entries++
	}
	if bytes.Contains(tail, []byte(". . .")) || bytes.Contains(tail, []byte("....")) || bytes.Contains(tail, []byte("……")) {
		s.leaders++
	}
}

// startsMidSentence reports whether a line has many words, and starts in lower case.
func (f *Finder) startsMidSentence(l *lines.Line) bool {
	return l.Words.Len() >= proseWords-1 && unicode.IsLower(script.First(f.textOf(l)))
}

// isFragment reports whether text is markup, breaks off, or leaves a bracket unmatched.
func isFragment(text []byte) bool {
	last := text[len(text)-1]
	return last == ',' || last == '\\' || text[0] == '<' && bytes.ContainsAny(text, "/=") && !hasDigitsOnly(text) || bytes.Count(text, []byte("(")) != bytes.Count(text, []byte(")"))
}

func isOperator(r rune) bool {
	return r == '=' || r == '{' || r == '}' || r == ';' || r == '|' || r >= '←' && r <= '⏿' && r != '−' && r != '√' && r != '∗'
}

// isRuledTable reports whether the grid built from the rules in a box is a table.
func (f *Finder) isRuledTable(box block.Box) bool {
	g, s := &f.grid, f.takeCensus()
	headed := g.bands() > 1 && g.header > 0
	if s.fullRows < 2 || s.fullColumns < 2 || g.holdsPageColumn(s.tallest) && !f.hasHeadings() || f.isDrawnOver(box, true) {
		return false
	}
	if g.walled() {
		return 5*s.cells >= len(g.slots) && !g.isDiagram(box) || f.isAlignedTable()
	}
	if g.isSparse(s.covered, s) || 4*s.formulas > s.cells || f.isOtherText(s) ||
		s.isMonospaced() && (!headed || 2*s.numbers < s.cells) {
		return false
	}
	// Listings are shaded line by line.
	if !slices.ContainsFunc(g.level[g.tiers[0][0].band:g.tiers[len(g.tiers)-1][0].band], func(r rule) bool { return !r.shade }) && !g.tiers[0].isBold() {
		return f.isAlignedTable()
	}
	// Any text may stand between two rules, such as those under a page's head and over its foot.
	return headed || g.bands() >= leastRuledRows || f.isAlignedTable()
}

// isSparse reports whether under two fifths of the slots are used, or under half the rows have several cells.
func (g *grid) isSparse(used int, s census) bool {
	return 5*used < 2*len(g.slots) || 2*s.fullRows < len(g.rows)
}

// isOtherText reports whether the grid is a kind of text that only looks like a table.
func (f *Finder) isOtherText(s census) bool {
	return f.isList() || f.isProse(s) || f.grid.isRagged() || f.isContents(s)
}

// holdsPageColumn reports whether a cell of so many lines is a column of the page.
func (g *grid) holdsPageColumn(lines int) bool {
	return lines > longestCell && len(g.rows) < leastRuledRows
}

// hasHeadings reports whether the first row is short, and has text in each column.
func (f *Finder) hasHeadings() bool {
	g := &f.grid
	return g.header > 0 && g.rows[0].to <= 2 && len(g.tiers[0]) == g.width
}

// isAlignedTable reports whether the grid is a table on the evidence of its text alone.
func (f *Finder) isAlignedTable() bool {
	g, s := &f.grid, f.takeCensus()
	solid := s.fullRows > leastAlignedRows && 4*s.cells >= 3*len(g.slots)
	if s.fullRows < leastAlignedRows || g.isSparse(s.cells, s) || 8*s.formulas > s.cells || f.isOtherText(s) ||
		s.isMonospaced() && !f.isTypewritten(s) || f.isDrawnOver(g.bounds(), solid) {
		return false
	}
	if s.fullColumns == 2 {
		return solid && (4*f.numbersIn(g.width-1) >= 3*s.fullRows || g.tiers[0].isBold() && !g.tiers[1].isBold() && 2*len(g.tiers) < 3*len(g.rows))
	}
	return s.fullColumns > 2 && (solid || 3*s.numbers >= s.cells && 2*s.cells >= len(g.slots) || g.header > 0 && s.fullRows > 2*leastAlignedRows)
}

// numbersIn counts the numbers that stand in a column.
func (f *Finder) numbersIn(column int) int {
	g, n := &f.grid, 0
	for i := range g.cells {
		if c := &g.cells[i]; c.first == column && c.tail.number && bytes.ContainsFunc(f.textOf(&c.tail.Line), unicode.IsDigit) {
			n++
		}
	}
	return n
}

// isRagged reports whether the columns are an accident, as in loosely justified text: many cells
// neither start, end nor are centred like the one above them.
func (g *grid) isRagged() bool {
	slack := 2 * edgeSlack * g.em
	aligned, all := 0, 0
	for column := 1; column < g.width; column++ {
		var above *cell
		for row := g.header; row < len(g.rows); row++ {
			index := g.slotsOf(row)[column]
			if index == empty {
				continue
			}
			c := &g.cells[index]
			if len(g.tiers[c.head.tier]) == 1 && c.first < c.last {
				continue // a subheading
			}
			if above != nil {
				all++
				if c.first == c.last && min(approx.Abs(c.start-above.start), approx.Abs(c.end-above.end), approx.Abs(c.centre()-above.centre())) <= slack ||
					c.tail.number && above.tail.number && approx.Abs(c.end-above.end) <= 2*g.em {
					aligned++
				}
			}
			above = c
		}
	}
	return 4*aligned < 3*all
}

// isProse reports whether the columns are running text.
func (f *Finder) isProse(s census) bool {
	return 3*s.prose > 2*len(f.grid.pieces) && f.grid.bands() < leastRuledRows || 3*s.runOn > s.cells
}

// isContents reports whether the rows are titles with page numbers, as in a table of contents or an index.
func (f *Finder) isContents(s census) bool {
	g := &f.grid
	headed := g.header > 0 && s.leaders < s.fullRows // a first row with leaders is only a chapter in bold
	if 2*s.leaders >= s.fullRows && 3*s.numbers <= 2*s.cells && !headed || 2*s.entries > s.cells {
		return true
	}
	var pages, rising, numbered, last int
	for _, t := range g.tiers {
		words := f.page.WordsOf(&t[len(t)-1].Line)
		page := pageNumber(f.page.TextOf(words[len(words)-1].Text))
		if page == 0 || len(t) < 2 || len(t) > 2 && t[len(t)-2].number {
			continue
		}
		if pages++; page >= last {
			rising++
		}
		if last = page; unicode.IsDigit(script.First(f.textOf(&t[0].Line))) && !t[1].number {
			numbered++
		}
	}
	paged := 3*pages >= 2*s.fullRows && 10*rising >= 9*pages && s.numbers <= 2*pages+2
	// Data may rise too, but has headings, and neither leaders nor section numbers.
	return paged && (s.leaders > 0 || g.bands() == 1 && 2*numbered > pages || g.header == 0 && g.width <= 4)
}

// pageNumber returns the whole number that follows any leaders in a word, or 0.
func pageNumber(word []byte) (page int) {
	const mostDigits = 4
	digits := bytes.TrimLeft(word, ".")
	for i, c := range digits {
		if c < '0' || c > '9' || i == mostDigits {
			return 0
		}
		page = 10*page + int(c-'0')
	}
	return page
}

func (s census) isMonospaced() bool { return 3*s.monospace >= 2*s.cells }

// isTypewritten reports whether the grid is numbers with headings or labels, on a page that is all monospaced
// but perhaps for its number. Elsewhere, monospaced columns are a listing.
func (f *Finder) isTypewritten(s census) bool {
	if f.grid.header == 0 && s.numbers == s.cells || 2*s.numbers < s.cells || !f.spend(len(f.page.Lines)/cheapSteps) {
		return false
	}
	others := 0
	for i := range f.page.Lines {
		if f.page.Lines[i].Style&block.Monospace == 0 {
			others++
		}
	}
	return others <= 1
}

// isList reports whether the first column only holds the markers of a list, and the other its items.
func (f *Finder) isList() bool {
	g := &f.grid
	const widestMarker = 2
	return g.width == 2 && g.extents[0].end-g.extents[0].start <= widestMarker*g.em && g.header == 0 && 2*f.numbersIn(1) < len(g.rows)
}

// isDrawnOver reports whether curves and slopes cover much of a box, as in a chart. If framed is set,
// a drawing around the box is taken for a frame with round corners, and one across it for a band.
func (f *Finder) isDrawnOver(box block.Box, framed bool) bool {
	if !f.spend(len(f.page.Drawings) / cheapSteps) {
		return true
	}
	var area float32
	em := f.grid.em
	for _, d := range f.page.Drawings {
		d = f.inFrame(d)
		width, height := min(d.X1, box.X1)-max(d.X0, box.X0), min(d.Y1, box.Y1)-max(d.Y0, box.Y0)
		frame := width >= box.Width()-em/2 && (height >= box.Height()-em/2 || height <= headingBand*em)
		if width > 0 && height > 0 && (!framed || !frame) {
			area += width * height
		}
	}
	return area > drawnShare*box.Width()*box.Height()
}

// isWithinAxes reports whether an upright rule between the columns runs far past them, as the axis of
// a chart does between its labels.
func (g *grid) isWithinAxes(box block.Box) bool {
	reach := widestBlank * g.em
	return slices.ContainsFunc(g.upright, func(r rule) bool { return !r.shade && (r.from < box.Y0-reach || r.to > box.Y1+reach) })
}

// isDiagram reports whether the rules are those of boxes, bars and wires. In a grid, most rules end
// at its side or against a rule that runs on both ways, and most rows have most of the upright ones.
func (g *grid) isDiagram(box block.Box) bool {
	reach := g.em / 2
	loose := func(rules, across []rule, from, to float32) (n int) {
		for _, r := range rules {
			ends := func(at float32) bool {
				c, found := ruleOver(between(across, at-reach, at+reach), r.at-reach)
				return at <= from+2*reach || at >= to-2*reach || found && c.covers(r.at+reach)
			}
			if !ends(r.from) || !ends(r.to) {
				n++
			}
		}
		return n
	}
	walls, places := 0, 0
	for i, e := range g.edges {
		for _, r := range g.rows {
			if t := g.tiers[r.from]; e.ruled && len(t) > 1 {
				if places++; g.wallAt(i, t[0].middle()) {
					walls++
				}
			}
		}
	}
	return 2*loose(g.upright, g.level, box.Y0, box.Y1) > len(g.upright) || 2*walls < places ||
		2*loose(g.level, g.upright, box.X0, box.X1) > len(g.level)
}
