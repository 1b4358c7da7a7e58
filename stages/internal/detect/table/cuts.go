package table

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A gap between two cells is wider than minCellGap, and mostly so many times a space between words.
	minCellGap     = 0.45
	cellGapToSpace = 1.5
	// Words are set in a column if they start or end this near its edge, or are centred this near its middle.
	edgeSlack   = 0.15
	middleSlack = 0.3
)

// cutAtBoundaries cuts the pieces that hold the text of several cells, which narrow gaps did not part.
func (f *Finder) cutAtBoundaries() {
	g := &f.grid
	if !slices.ContainsFunc(g.pieces, func(p piece) bool { return p.first < p.last }) {
		return
	}
	g.pieces, g.spare = g.spare[:0], g.pieces // the text rows still hold the old pieces
	for i := range g.spare {
		if p := &g.spare[i]; p.first == p.last {
			g.pieces = append(g.pieces, *p)
		} else {
			f.cutPiece(p)
		}
	}
	f.sortIntoTextRows()
	g.placePieces()
}

// cutPiece cuts a piece at the gaps that fall between its columns, if they are wide, stand between numbers, or
// leave the words on both sides set in their columns.
func (f *Finder) cutPiece(p *piece) {
	g := &f.grid
	slack, space := boundarySlack*g.em, f.narrowestGap(p)
	wordPerColumn := p.Words.Len() == p.last-p.first+1 && p.Style&block.Monospace == 0
	beside, heading := len(g.textRows[p.textRow]) > 1, g.isLastHeading(p)
	f.cutLine(&p.Line, p.source, func(a, b lines.Word, from, to float32) bool {
		i := slices.IndexFunc(g.boundaries[p.first:p.last], func(b boundary) bool { return b.from < to+slack && b.to > from-slack })
		switch {
		case i < 0:
			return false
		case hasDigitsOnly(f.page.TextOf(b.Text)) && !bytes.ContainsFunc(f.page.TextOf(a.Text), unicode.IsLetter):
			return true
		case to-from > minCellGap*p.Size && (to-from > cellGapToSpace*space || wordPerColumn):
			return true
		}
		unlikeSpace := to-from > space+edgeSlack*p.Size && len(g.textRows[p.textRow]) > minColumns
		opensValue := p.textRow > 1 && f.partsNumberFromWords(p, a, b)
		expected := beside && (heading || opensValue)
		likely := expected || unlikeSpace
		return likely && g.isSetIn(p, p.first+i, extent{p.start, from}) && g.isSetIn(p, p.first+i+1, extent{to, p.end})
	})
}

// partsNumberFromWords reports whether a gap in a piece follows the code that it opens with, or parts its words from a number.
func (f *Finder) partsNumberFromWords(p *piece, a, b lines.Word) bool {
	if unicode.IsDigit(script.First(f.textOf(&p.Line))) {
		return a.Text.From == p.Text.From && hasDigitsOnly(f.page.TextOf(a.Text))
	}
	return unicode.IsDigit(script.First(f.page.TextOf(b.Text)))
}

// isLastHeading reports whether a piece is among the last headings of its columns: numbers follow its text row,
// and no words under it.
func (g *grid) isLastHeading(p *piece) bool {
	if p.textRow >= min(maxHeaderTextRows, len(g.textRows)-1) || g.textRows[p.textRow].hasAmounts() {
		return false
	}
	for _, t := range g.textRows[p.textRow+1 : min(len(g.textRows), maxHeaderTextRows+2)] {
		if t.numbers() > 0 {
			return p.textRow == 0 || !g.textRows[p.textRow-1].hasAmounts()
		}
		if slices.ContainsFunc(t, func(q piece) bool { return q.first > p.first && q.first <= p.last }) {
			break
		}
	}
	return false
}

// hasAmounts reports whether a text row has a label and numbers.
func (t textRow) hasAmounts() bool { return t.hasLabel() && t.isData() }

// isSetIn reports whether the part of a piece on one side of a gap is aligned with a column. If it reaches
// over further columns, one of its ends tells.
func (g *grid) isSetIn(p *piece, column int, part extent) bool {
	e, slack := g.extents[column], edgeSlack*g.em
	starts, ends := approx.Abs(part.start-e.start) <= slack, approx.Abs(part.end-e.end) <= slack
	switch {
	case e.isEmpty():
		return false
	case column != p.first && column != p.last:
		return starts || ends || approx.Abs(p.end-g.extents[p.last].end) <= slack
	}
	return starts || ends || approx.Abs(part.centre()-e.centre()) <= middleSlack*g.em
}

func (f *Finder) narrowestGap(p *piece) float32 {
	gap, words := p.Size, f.page.WordsOf(&p.Line)
	for i := 1; i < len(words); i++ {
		gap = min(gap, max(words[i].Start-words[i-1].End, words[i-1].Start-words[i].End))
	}
	return gap
}
