package region

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/lines"
)

// An Item is a line, or the box around the lines of an opaque claim, in the mirrored frame.
type Item struct {
	Line           *lines.Line // nil for a box
	Start, End     float32     // along
	Top, Bottom    float32     // across: where most of its ink is
	Baseline, Size float32
	Order, Mark    int32 // its places in the content stream and among the page's tags, as in [lines.Line]
	Claim          int32 // index of the page's Claims
	Features
}

// Features are what items, rows and regions have in common. Those of several lines are summed up by Add.
type Features struct {
	Angle   glyph.Angle
	Flags   glyph.RunFlags // those that all of it has
	Classes glyph.Class    // those that any of it has
	Style   block.Style    // of nearly all of it
	// Edge is set if it stands apart near an edge of the page, as running heads do.
	Edge Edge
}

// Add sums up the features of more text.
func (f *Features) Add(more Features) {
	f.Flags, f.Classes, f.Style = f.Flags&more.Flags, f.Classes|more.Classes, f.Style&more.Style
	if more.Edge != f.Edge {
		f.Edge = NoEdge
	}
}

// Bold reports whether nearly all of the text is bold.
func (f *Features) Bold() bool { return f.Style&block.Bold != 0 }

// Monospace reports whether nearly all of the text is monospaced.
func (f *Features) Monospace() bool { return f.Style&block.Monospace != 0 }

// HasCJK reports whether any of the text is Chinese, Japanese or Korean.
func (f *Features) HasCJK() bool { return f.Classes&glyph.Wide != 0 }

// Edge names an edge of the displayed page.
type Edge uint8

// The edges.
const (
	NoEdge Edge = iota
	Top
	Bottom
	Side
)

// ItemOf returns the item of one of the page's lines.
func (p *Page) ItemOf(line *lines.Line) Item {
	it := Item{
		Line: line, Baseline: line.Baseline, Size: line.Size, Order: line.Order, Mark: line.Mark,
		Top: line.Baseline - InkAbove*line.Size, Bottom: line.Baseline + InkBelow*line.Size,
		Features: Features{Angle: line.Angle, Flags: line.Flags, Classes: line.Classes, Style: line.Style},
	}
	it.Start, it.End = p.Mirrored(line.Start, line.End)
	return it
}

// IsBox reports whether the item stands for the lines of an opaque claim.
func (it *Item) IsBox() bool { return it.Line == nil }

// Width returns the item's extent along the line.
func (it *Item) Width() float32 { return it.End - it.Start }

// Overhang returns how far ruby reaches before the item's start and past its end.
func (it *Item) Overhang() (lead, trail float32) {
	if it.IsBox() {
		return 0, 0
	}
	return it.Line.Lead, it.Line.Trail
}

// BoxOf returns an item's bounds on the page.
func (p *Page) BoxOf(it *Item) block.Box {
	if it.IsBox() {
		return p.Claims[it.Claim].Box
	}
	return it.Line.Box()
}

// TextOf returns an item's text. A box has none.
func (p *Page) TextOf(it *Item) []byte {
	if it.IsBox() {
		return nil
	}
	return p.Source.TextOf(it.Line.Text)
}

// WordsOf returns an item's words. A line has at least one, and a box none. They are gone once layout has
// finished the page.
func (p *Page) WordsOf(it *Item) []lines.Word {
	if it.IsBox() {
		return nil
	}
	return p.Source.WordsOf(it.Line)
}

// SpansOf returns an item's spans, whose offsets are in the source's text.
func (p *Page) SpansOf(it *Item) []block.Span {
	if it.IsBox() {
		return nil
	}
	return p.Source.SpansOf(it.Line)
}

// OpeningSpan returns the span that an item starts with, or the zero value.
func (p *Page) OpeningSpan(it *Item) block.Span {
	if spans := p.SpansOf(it); len(spans) > 0 && spans[0].Start == int(it.Line.Text.From) {
		return spans[0]
	}
	return block.Span{}
}

// ClosingSpan returns the span that an item ends with, or the zero value.
func (p *Page) ClosingSpan(it *Item) block.Span {
	if spans := p.SpansOf(it); len(spans) > 0 && spans[len(spans)-1].End == int(it.Line.Text.To) {
		return spans[len(spans)-1]
	}
	return block.Span{}
}
