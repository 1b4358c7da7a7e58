package table

import (
	"bytes"
	"slices"
	"strconv"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A line of this many words may be prose.
	proseWords = 5
	// A cell of this many lines is a column of the page, if it holds most of the tiers.
	longestCell = 16
	// Drawings that cover this share of a region make it a figure.
	drawnShare = 0.1
	// A page is typewritten if this share of its lines is monospaced.
	typewrittenShare = 0.9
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
	formulas                  int // cells that start or end with an operator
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
	if c.head.Words.Len() >= proseWords-1 && unicode.IsLower(script.First(head)) {
		s.runOn++
	}
	if isOperator(script.First(head)) && !c.head.number || isOperator(script.Last(tail)) {
		s.formulas++
	}
	if bytes.Contains(tail, []byte(". . .")) || bytes.Contains(tail, []byte("....")) || bytes.Contains(tail, []byte("……")) {
		s.leaders++
	}
}

func isOperator(r rune) bool {
	return r == '=' || r == '{' || r == '}' || r == ';' || r == '|' || r >= '←' && r <= '⏿' && r != '−' && r != '√' && r != '∗'
}

// isRuledTable reports whether the grid built from the rules in a box is a table.
func (f *Finder) isRuledTable(box block.Box) bool {
	g, s := &f.grid, f.takeCensus()
	slots := len(g.slots)
	if s.fullRows < 2 || s.tallest > longestCell && 2*s.tallest > len(g.tiers) && len(g.rows) < 4 && !f.hasHeadings() || f.isDrawnOver(box) {
		return false
	}
	if g.walled() {
		return 4*s.covered >= slots && !f.isDiagram(box, s)
	}
	if 5*s.covered < 2*slots || s.fullColumns < 2 || f.isContents(s) || f.isCode(s) || f.isList() || f.isProse(s) {
		return false
	}
	// Any text may stand between two rules, such as those under a page's head and over its foot.
	return g.bands() > 1 && g.header > 0 || g.bands() >= leastRuledRows || f.isAlignedTable()
}

// hasHeadings reports whether the first row has only short cells, and several.
func (f *Finder) hasHeadings() bool {
	g := &f.grid
	return g.header > 0 && g.rows[0].to <= 2 && len(g.tiers[0]) == g.width
}

// isAlignedTable reports whether the grid is a table on the evidence of its text alone.
func (f *Finder) isAlignedTable() bool {
	g, s := &f.grid, f.takeCensus()
	if s.fullRows < leastAlignedRows || 2*s.fullRows < len(g.rows) || 2*s.covered < len(g.slots) || 8*s.formulas > s.cells ||
		f.isContents(s) || f.isCode(s) || f.isList() || f.isProse(s) || g.isRagged() || f.isDrawnOver(g.bounds()) {
		return false
	}
	if s.fullColumns == 2 {
		return s.fullRows > leastAlignedRows && 4*g.numbersIn(g.width-1) >= 3*s.fullRows
	}
	return s.fullColumns > 2 && (3*s.numbers >= s.cells || s.fullRows > leastAlignedRows && 4*s.covered >= 3*len(g.slots))
}

// numbersIn counts the numbers that stand in a column.
func (g *grid) numbersIn(column int) int {
	n := 0
	for i := range g.cells {
		if c := &g.cells[i]; c.first == column && c.tail.number {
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
			if above != nil {
				all++
				if c.first == c.last && min(abs(c.start-above.start), abs(c.end-above.end), abs(c.centre()-above.centre())) <= slack ||
					c.tail.number && above.tail.number && abs(c.end-above.end) <= 2*g.em {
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
	if 2*s.leaders >= s.fullRows && 3*s.numbers <= 2*s.cells {
		return true
	}
	pages, rising, last := 0, 0, 0
	for _, t := range g.tiers {
		page, err := strconv.Atoi(string(f.textOf(&t[len(t)-1].Line)))
		if err != nil || len(t) < 2 || t[len(t)-2].number {
			continue
		}
		if pages++; page >= last {
			rising++
		}
		last = page
	}
	return g.width <= 4 && 3*pages >= 2*s.fullRows && 10*rising >= 9*pages && (g.header == 0 || g.bands() == 1)
}

// isCode reports whether the grid is a listing. On a typewritten page, columns of numbers are not.
func (f *Finder) isCode(s census) bool {
	if 4*s.monospace < 3*s.cells {
		return false
	}
	monospace := 0
	for i := range f.page.Lines {
		if f.page.Lines[i].Style&block.Monospace != 0 {
			monospace++
		}
	}
	return !f.spend(len(f.page.Lines)) || float32(monospace) < typewrittenShare*float32(len(f.page.Lines)) || 3*s.numbers < 2*s.cells
}

// isList reports whether the first column only holds the markers of a list, and the other its items.
func (f *Finder) isList() bool {
	g := &f.grid
	const widestMarker = 2
	return g.width == 2 && g.extents[0].end-g.extents[0].start <= widestMarker*g.em && g.header == 0 && 2*g.numbersIn(1) < len(g.rows)
}

// isDrawnOver reports whether curves and slopes cover much of a box, as in a chart. A frame with
// round corners does not count.
func (f *Finder) isDrawnOver(box block.Box) bool {
	var area float32
	if !f.spend(len(f.page.Drawings) / 16) {
		return true
	}
	for _, d := range f.page.Drawings {
		d = f.inFrame(d)
		width, height := min(d.X1, box.X1)-max(d.X0, box.X0), min(d.Y1, box.Y1)-max(d.Y0, box.Y0)
		if width > 0 && height > 0 && (width < box.Width()-f.grid.em/2 || height < box.Height()-f.grid.em/2 && height > headingBand*f.grid.em) {
			area += width * height
		}
	}
	return area > drawnShare*box.Width()*box.Height()
}

// isDiagram reports whether the rules are those of boxes and bars rather than of a grid: few run
// across it, or they stop in the open.
func (f *Finder) isDiagram(box block.Box, s census) bool {
	g := &f.grid
	reach := g.em
	loose := 0
	for _, r := range g.upright {
		ends := func(y float32) bool {
			return y <= box.Y0+reach || y >= box.Y1-reach || slices.ContainsFunc(between(g.level, y-reach, y+reach), func(l rule) bool {
				return l.from < r.at-reach/2 && l.to > r.at+reach/2
			})
		}
		if !ends(r.from) || !ends(r.to) {
			loose++
		}
	}
	return 2*loose > len(g.upright) && 4*s.covered < 3*len(g.slots) || s.fullColumns < 2
}
