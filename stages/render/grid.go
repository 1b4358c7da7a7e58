package render

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
)

// A gridEncoder sets each page's lines on a grid of characters. Each writing direction is turned to
// run from left to right and gets a grid of its own, so a vertical line becomes a row.
type gridEncoder struct {
	Options
	separator
	pieces []piece // scratch
	rows   []int   // scratch: for each row, the first column that is free
}

// A piece is a line in the frame of its direction, and its place on the grid.
type piece struct {
	text        string
	box         block.Box
	width       int // in cells
	row, column int
}

const (
	// sameRow is how far apart the middles of a row's pieces may be, in heights of the smaller piece.
	sameRow = 0.5
	// sameColumn is how far apart pieces may start and still be aligned, in cells.
	sameColumn = 0.5
	// rowPitch is the height of a blank row, in heights of the text below it.
	rowPitch     = 1.2
	maxBlankRows = 4
	// columnGap is the least number of spaces between pieces: one would read as a word space.
	columnGap = 2
	// maxColumns bounds the padding of a page with tiny or scattered text.
	maxColumns = 1000
)

func (e *gridEncoder) page(dst []byte, p *block.Page) []byte {
	for turns := range 4 {
		e.pieces = e.pieces[:0]
		for _, line := range p.Lines {
			text := strings.TrimSpace(line.Text)
			if quarterTurns(line.Angle) == turns && text != "" && (e.Ruby || !line.Ruby) {
				e.pieces = append(e.pieces, piece{text: text, box: turnedBack(line.Box, turns), width: displayWidth(text)})
			}
		}
		if len(e.pieces) > 0 {
			e.placeColumns(placeRows(e.pieces))
			dst = appendPieces(e.separate(dst), e.pieces)
		}
	}
	for i := range p.Blocks {
		if b := &p.Blocks[i]; b.Kind == block.Comment {
			dst = append(append(e.separate(dst), b.Text...), '\n')
		}
	}
	if e.PageBreaks {
		dst = e.formFeed(dst)
	}
	return dst
}

func (*gridEncoder) end(dst []byte, _ []pdfobj.Diagnostic) []byte { return dst }

func quarterTurns(angle int) int { return (angle%360 + 360 + 45) / 90 % 4 }

// turnedBack turns a box anticlockwise about the origin.
func turnedBack(b block.Box, turns int) block.Box {
	for range turns {
		b = block.Box{X0: b.Y0, Y0: -b.X1, X1: b.Y1, Y1: -b.X0}
	}
	return b
}

// displayWidth returns the number of cells that a terminal gives the text.
func displayWidth(s string) int {
	if utf8.RuneCountInString(s) == len(s) {
		return len(s)
	}
	return uniseg.StringWidth(s)
}

func (p *piece) middle() float32 { return (p.box.Y0 + p.box.Y1) / 2 }

// placeRows gives each piece its row, and returns the number of rows.
func placeRows(pieces []piece) int {
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.middle(), b.middle()) })
	first := &pieces[0] // of the current row
	for i := range pieces {
		p := &pieces[i]
		p.row = first.row
		if drop := p.middle() - first.middle(); drop > sameRow*min(p.box.Height(), first.box.Height()) {
			pitch := rowPitch * max(p.box.Height(), first.box.Height())
			p.row += max(cells(drop, pitch, 1+maxBlankRows), 1)
			first = p
		}
	}
	return first.row + 1
}

// cells returns how many units make a length, but no more than limit.
func cells(length, unit float32, limit int) int {
	if n := math.Round(float64(length / unit)); n < float64(limit) {
		return max(int(n), 0)
	}
	return limit
}

// placeColumns gives each piece its column. Pieces that start together on the page do so on the grid:
// where one must move right to clear the piece before it, all do.
func (e *gridEncoder) placeColumns(rows int) {
	pieces := e.pieces
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.box.X0, b.box.X0) })
	e.rows = append(e.rows[:0], make([]int, rows)...)
	left, cell := pieces[0].box.X0, cellWidth(pieces)
	for len(pieces) > 0 {
		start, n := pieces[0].box.X0, 1
		for n < len(pieces) && pieces[n].box.X0-start <= sameColumn*cell {
			n++
		}
		column := cells(start-left, cell, maxColumns)
		for _, p := range pieces[:n] {
			column = max(column, min(e.rows[p.row], maxColumns))
		}
		for i := range pieces[:n] {
			p := &pieces[i]
			p.column = max(column, e.rows[p.row])
			e.rows[p.row] = p.column + p.width + columnGap
		}
		pieces = pieces[n:]
	}
}

// cellWidth returns the mean width on the page of a cell's worth of text.
func cellWidth(pieces []piece) float32 {
	var length float32
	width := 0
	for i := range pieces {
		length += pieces[i].box.Width()
		width += pieces[i].width
	}
	if length <= 0 || width == 0 {
		return 1
	}
	return length / float32(width)
}

func appendPieces(dst []byte, pieces []piece) []byte {
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Or(a.row-b.row, a.column-b.column) })
	row, column := 0, 0
	for _, p := range pieces {
		if p.row > row {
			dst, row, column = appendRepeated(dst, '\n', p.row-row), p.row, 0
		}
		dst = append(appendRepeated(dst, ' ', p.column-column), p.text...)
		column = p.column + p.width
	}
	return append(dst, '\n')
}
