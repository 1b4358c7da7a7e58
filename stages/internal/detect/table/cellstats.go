package table

import (
	"bytes"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// A piece of this many words, or of Chinese, Japanese or Korean text longer than this, may be prose.
const (
	proseWords      = 5
	proseWideLength = 10
)

// cellStats counts the cells of a grid.
type cellStats struct {
	cells, numbers, monospace int
	covered                   int // slots that are not empty
	fullRows                  int // rows with several cells
	fullColumns               int // columns with cells in at least half of those rows
	mostLines                 int // in one cell
	prosePieces               int // pieces that may be prose
	runOn                     int // cells that start in mid-sentence
	formulas                  int // cells that look like a part of a formula or a program
	indexEntries              int // cells that are a term and a page number
	leaders                   int // rows of dots
}

func (f *Finder) countCells() cellStats {
	g := &f.grid
	s := cellStats{leaders: g.leaders}
	g.columns = resized(g.columns, g.width)
	for row := range g.rows {
		started := 0
		for column, index := range g.slotsOf(row) {
			if index == noCell {
				continue
			}
			s.covered++
			if c := &g.cells[index]; c.first == column {
				started++
				g.columns[column].pieces++
				if c.row == row {
					f.countCell(&s, c)
				}
			}
		}
		if started > 1 {
			s.fullRows++
		}
	}
	for _, column := range g.columns {
		if atLeastHalf(column.pieces, s.fullRows) && column.pieces >= minRows {
			s.fullColumns++
		}
	}
	for i := range g.pieces {
		if g.pieces[i].mayBeProse() {
			s.prosePieces++
		}
	}
	return s
}

func (p *piece) mayBeProse() bool {
	return p.Words.Len() >= proseWords || p.Classes&glyph.Wide != 0 && p.end-p.start > proseWideLength*p.Size
}

func (f *Finder) countCell(s *cellStats, c *cell) {
	head, tail := f.textOf(&c.head.Line), f.textOf(&c.tail.Line)
	s.cells++
	s.mostLines = max(s.mostLines, c.lines)
	if c.tail.number {
		s.numbers++
	}
	if c.head.Style&block.Monospace != 0 {
		s.monospace++
	}
	if f.startsMidSentence(&c.head.Line) {
		s.runOn++
	}
	if f.isFormula(c) {
		s.formulas++
	}
	if script.Last(bytes.TrimRightFunc(tail, script.IsASCIIDigit)) == ' ' && script.InitialOf(head) == script.Lowercase {
		s.indexEntries++
	}
	if script.HasLeaders(tail) {
		s.leaders++
	}
}

// isFormula reports whether a cell starts or ends with an operator, or is a comment or a fragment of code.
func (f *Finder) isFormula(c *cell) bool {
	head := f.textOf(&c.head.Line)
	if !c.head.number && (isOperator(script.First(head)) || head[0] == '#') {
		return true
	}
	return isOperator(script.Last(f.textOf(&c.tail.Line))) || c.head == c.tail && isFragment(head)
}

// isFragment reports whether text breaks off, is markup, or leaves a bracket unmatched.
func isFragment(text []byte) bool {
	breaksOff := text[len(text)-1] == ',' || text[len(text)-1] == '\\'
	markup := text[0] == '<' && bytes.ContainsAny(text, "/=") && !hasDigitsOnly(text)
	return breaksOff || markup || bytes.Count(text, []byte("(")) != bytes.Count(text, []byte(")"))
}

// isOperator reports whether r is punctuation of code, an arrow or a mathematical sign. The minus, the
// root and the asterisk are left out: tables use them for signs, ticks and note marks.
func isOperator(r rune) bool {
	switch r {
	case '=', '{', '}', ';', '|':
		return true
	case '−', '√', '∗':
		return false
	}
	return r >= '←' && r <= '⏿'
}

// numbersIn counts the cells of a column that are numbers, and not only dashes.
func (f *Finder) numbersIn(column int) int {
	g, n := &f.grid, 0
	for i := range g.cells {
		if c := &g.cells[i]; c.first == column && c.tail.number && bytes.ContainsFunc(f.textOf(&c.tail.Line), unicode.IsDigit) {
			n++
		}
	}
	return n
}

// sumsIn counts the cells of a column that are sums of money.
func (f *Finder) sumsIn(column int) int {
	g, n := &f.grid, 0
	for i := range g.cells {
		if c := &g.cells[i]; c.last == column && isMoney(f.textOf(&c.tail.Line)) {
			n++
		}
	}
	return n
}
