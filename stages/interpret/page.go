// Package interpret holds the result of the third stage: the glyphs, rules and images that a page draws.
package interpret

import (
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

// A Page is what a page's content draws, in stream order and in the coordinates of [block.Box].
// Every number is finite. Its memory is reused once it is passed on; the fonts and the
// marks' elements are shared by the document and immutable.
type Page struct {
	block.PageInfo
	Glyphs        []glyph.Glyph
	Runs          []glyph.Run
	Fonts         []*glyph.Font
	Doubtful      []int    // for each font, how many of the glyphs drawn in it are [glyph.Doubtful]
	FirstDoubtful []rune   // for each font, the Text of the first of them
	Clusters      []string // the texts of glyphs that stand for several characters, in logical order
	// Marks is the page's tagged content in the structure tree's order; nil if tags are not used.
	Marks []pdfobj.Mark
	Graphics
	// Boxless is set if the file gives the page no believable size, so that text may lie anywhere.
	Boxless bool
	// Work is what the page's content and glyphs count toward [pdfobj.Limits.DocumentWork].
	Work int
}

// Graphics is what a page shows beside text.
type Graphics struct {
	Rules    []block.Box // visible level or upright strokes, and filled rectangles as thin as strokes
	Fills    []block.Box // other filled rectangles that are not white
	Drawings []block.Box // bounds of paths with curves or slopes; neighbours are merged, unless one is as small as a bullet
	Shapes   []Shape     // those paths one by one, and stroked rectangles
	Images   []block.Box
	Tagged   []Tagged    // what is tagged as a figure
	Strikes  []block.Box // areas whose text an annotation strikes out
	Widgets  []Widget    // the visible check boxes, and form fields that show a value
	Links    []Link      // only if asked for
	Comments []Comment   // only if asked for; never reused
	Outlines int         // how many filled shapes have curves, as letters turned into paths do
	Scanned  float32     // the area of the images that are grey or bilevel, and as fine as scans are
}

// A Shape is a painted path that is more than a rule or a filled rectangle.
type Shape struct {
	Box  block.Box
	Kind ShapeKind
}

// ShapeKind says what a shape looks like.
type ShapeKind uint8

// The kinds of shape.
const (
	Frame ShapeKind = iota // a stroked rectangle, or any with rounded corners
	Solid                  // any other that is filled or closed
	Curve                  // an open stroke with curves or slopes
)

// Tagged is the bounds of graphics that belong to one Figure element.
type Tagged struct {
	Box     block.Box
	Element *pdfobj.Element
}

// A Widget is the area of a form field.
type Widget struct {
	Box   block.Box
	Name  string // the field's full name
	Check bool   // it is a check box or a radio button
}

// A Comment is a reviewer's annotation.
type Comment struct {
	block.Remark
	Box   block.Box
	Areas []block.Box // those whose text it marks
	Depth int         // 0 if it answers none. The replies to a comment follow it, one deeper.
}

// A Link is an area that leads to a URI.
type Link struct {
	Box block.Box
	URI string
}

// Size returns the number of bytes that the page holds.
func (p *Page) Size() int {
	return recycle.Bytes(p.Glyphs) + recycle.Bytes(p.Runs) + recycle.Bytes(p.Marks) +
		recycle.Bytes(p.Rules) + recycle.Bytes(p.Fills) + recycle.Bytes(p.Drawings) + recycle.Bytes(p.Shapes) + recycle.Bytes(p.Images)
}

// AppendText appends the characters of one of the page's glyphs.
func (p *Page) AppendText(dst []byte, g glyph.Glyph) []byte {
	if g.Text < 0 {
		return append(dst, p.Clusters[^g.Text]...)
	}
	return utf8.AppendRune(dst, g.Text)
}

// AddCluster returns the [glyph.Glyph.Text] that stands for the characters of s.
func (p *Page) AddCluster(s string) rune {
	if r, n := utf8.DecodeRuneInString(s); n == len(s) {
		return r
	}
	p.Clusters = append(p.Clusters, s)
	return ^rune(len(p.Clusters) - 1)
}
