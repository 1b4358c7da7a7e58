// Package lines holds the result of the fifth stage: a page's lines, with their words and styles.
package lines

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/interpret"
)

// A Page holds a page's lines, in no particular order. Its memory is reused once it is
// passed on, but the annotations of its spans may be kept.
type Page struct {
	block.PageInfo
	// Filtered holds the glyphs, runs and fonts that the lines were made from, and the memory of Graphics.
	// Layout releases both when it has finished the page. It is nil if the page was lost, or made by a stage.
	Filtered *filter.Page
	interpret.Graphics
	Lines []Line
	Words []Word
	Runs  []glyph.Run  // the stretches of Filtered's runs that the lines hold; released with it
	Spans []block.Span // their offsets are in Text
	Text  []byte
	Marks []pdfobj.Mark
	// Readings says where the ruby stands. The readings themselves are in the spans of their bases.
	Readings []block.Line
	// BodySize and Angle are the size and direction of most of the text.
	BodySize float32
	Angle    glyph.Angle
	// RightToLeft is set if most of the text is in such a script.
	RightToLeft bool
}

// A Line is a stretch of words on one baseline with no wide gap in it: a row of a table, of two
// columns or of loosely justified text is several lines. Positions are in the frame of its Angle.
type Line struct {
	Start, End     float32
	Baseline, Size float32
	// Lead and Trail are how far ruby reaches before Start and past End.
	Lead, Trail float32
	// Its text, words and spans are these ranges of the page's. The text is in logical order, is
	// never empty, and has no space at either end.
	Text, Words, Spans Range
	// Runs is the range of the page's Runs that it was made from, in visual order. It may be empty.
	Runs Range
	// Order is the line's place in the content stream. Only comparisons mean anything.
	Order int32
	Mark  int32 // index of the page's Marks for its first tagged content, or -1
	// Font, an index of the filtered page's Fonts, and Colour are those of its widest stretch.
	Font    int32
	Colour  glyph.Colour
	Angle   glyph.Angle
	Flags   glyph.RunFlags // those that all its runs share
	Classes glyph.Class    // the union of its glyphs' classes
	Style   block.Style    // the styles of nearly all of its text
	// SoftHyphen is set if the hyphen that ends it was U+00AD.
	SoftHyphen bool
}

// A Range is the indexes from From up to, but without, To.
type Range struct{ From, To int32 }

// Len returns the number of indexes in the range.
func (r Range) Len() int { return int(r.To - r.From) }

// A Word is a stretch of a line between gaps.
type Word struct {
	Start, End float32
	Text       Range
}

// TextOf returns a range of the page's text.
func (p *Page) TextOf(r Range) []byte { return p.Text[r.From:r.To] }

// WordsOf returns the line's words in logical order. There is at least one.
func (p *Page) WordsOf(l *Line) []Word { return p.Words[l.Words.From:l.Words.To] }

// SpansOf returns the line's spans.
func (p *Page) SpansOf(l *Line) []block.Span { return p.Spans[l.Spans.From:l.Spans.To] }

// Box returns the bounds of the line's em boxes on the page.
func (l *Line) Box() block.Box {
	return PageBox(l.Angle, block.Box{
		X0: l.Start, Y0: l.Baseline - glyph.Ascent*l.Size, X1: l.End, Y1: l.Baseline + glyph.Descent*l.Size,
	})
}

// PageBox returns the bounds on the page of a box whose x is along and whose y is across.
func PageBox(angle glyph.Angle, b block.Box) block.Box {
	if angle == glyph.Right {
		return b
	}
	return turnedBounds(b, angle.ToPage)
}

// FrameBox returns the bounds of a box on the page in the frame of an angle.
func FrameBox(angle glyph.Angle, b block.Box) block.Box {
	if angle == glyph.Right {
		return b
	}
	return turnedBounds(b, angle.ToFrame)
}

func turnedBounds(b block.Box, turn func(x, y float32) (float32, float32)) block.Box {
	corner := func(x, y float32) block.Box {
		x, y = turn(x, y)
		return block.Box{X0: x, Y0: y, X1: x, Y1: y}
	}
	return corner(b.X0, b.Y0).Union(corner(b.X1, b.Y0)).Union(corner(b.X0, b.Y1)).Union(corner(b.X1, b.Y1))
}

// Size returns the number of bytes that the page holds.
func (p *Page) Size() int {
	size := len(p.Text) + recycle.Bytes(p.Lines) + recycle.Bytes(p.Words) + recycle.Bytes(p.Spans)
	if p.Filtered != nil {
		size += p.Filtered.Size()
	}
	return size
}
