package layout

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

// A Page holds a page's blocks in reading order, and the evidence that the assembler needs to finish
// them. The receiver owns it. What the embedded page holds stays valid after Release; the rest does not.
type Page struct {
	block.Page
	Facts  []Facts // one for each block
	Joints []Joint
	// NotesFollow is set by the assembler if the page has marks whose notes are on the next.
	NotesFollow bool
	Words       []lexicon.Key // of the words that no line end touches
}

// Facts is what the assembler needs to know of how a block was set. Lengths are in points, in the
// frame of the text: "left" is where lines start, in any direction of writing.
type Facts struct {
	Size    float32
	Style   block.Style // of nearly all of its text
	Angle   glyph.Angle
	Classes glyph.Class
	Rows    int
	// Column tells apart the page's columns and other stretches of text.
	Column int
	// Edge is set if the block stands apart near an edge of the page, as running heads do.
	Edge Edge
	// Pagination is set if the file marks it as a running head or foot, and Artifact if it marks it as
	// any kind of text that is not content.
	Pagination, Artifact bool
	// Element is the block's element in the structure tree, or nil.
	Element *pdfobj.Element
	// Tabular is set if a row has a wide gap or leaders in it, and Entry if a page number follows those.
	Tabular, Entry bool
	// SoftHyphen is set if it ends with a hyphen that the file says is not the word's.
	SoftHyphen bool
	// Crosswise is set if it is not written in the direction of the page's body.
	Crosswise bool
	// InFigure is set if it stands within a picture.
	InFigure bool
	// SpaceAbove is the blank space before it in its column; +Inf for the first.
	SpaceAbove float32
	// Indent is how far its first row starts from the column's left.
	Indent float32
	// Pitch is the width of a character of code, and CodeIndent how far its leftmost row starts from
	// the column's left.
	Pitch, CodeIndent float32
	// Joints are its line ends that are still to be settled: Page.Joints[JointsFrom:JointsTo].
	JointsFrom, JointsTo int
	// Mark is the annotation of a footnote's mark, if that was found. Its Note is still to be set.
	Mark *block.Annotation

	opening opening
	closing closing
}

// Edge names an edge of the displayed page.
type Edge uint8

// The edges.
const (
	NoEdge Edge = iota
	Top
	Bottom
	Side
)

// A Joint is a line end that only the document's words can settle.
type Joint struct {
	Offset int // in the block's text, of the hyphen or space
	Seam   lexicon.LineBreak
}

var pages recycle.Pool[Page]

// Size returns the number of bytes that the page holds.
func (p *Page) Size() int {
	size := recycle.Bytes(p.Blocks) + recycle.Bytes(p.Facts) + recycle.Bytes(p.Words)
	for i := range p.Blocks {
		size += len(p.Blocks[i].Text)
	}
	return size
}

// Release gives up the page.
func (p *Page) Release() {
	*p = Page{Facts: recycle.Emptied(p.Facts), Joints: p.Joints[:0], Words: p.Words[:0]}
	pages.Put(p)
}
