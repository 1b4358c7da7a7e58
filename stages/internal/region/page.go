// Package region is the model that layout builds of a page, and that the assembler reads: items, the rows
// and columns that they form, and the regions that become blocks.
//
// Everything is measured along and across the lines, and right-to-left pages are mirrored, so each rule is
// written once, as if for horizontal text that reads from the left. Thresholds are in ems unless they say
// otherwise.
package region

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	"github.com/pdflow/pdflow/stages/internal/place"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/lines"
)

// A Page is a page's lines and what layout has found among them. The receiver owns it until it calls Release.
type Page struct {
	block.PageInfo
	// Lines is passed on to [block.Page.Lines].
	Lines []block.Line
	// Source holds the lines with their words and text, and the page's graphics and tags.
	Source *lines.Page
	// Places says where the source's text is printed. It is nil unless words or comments need it.
	Places   *place.Map
	Comments []interpret.Comment
	Stats    Stats
	// TextOnly is set if only the text of its blocks will be read, so that detectors may leave the rest out.
	TextOnly bool

	Figures  []block.Box // the bounds of pictures
	Pictures []Picture   // the figures that become blocks
	Claims   []Claim     // the first stands for what no detector has claimed
	Items    []Item      // those of the rows
	Boxed    []Item      // the lines that boxes stand for
	Rows     []Row       // in reading order
	Columns  []Column
	Regions  []Region // in reading order

	Pieces []Piece       // the regions' text
	Cells  []block.Cell  // the tables' cells, whose Start and End count Pieces
	Words  []lexicon.Key // the words that no line break touches

	scratch []byte
}

// A Range is a stretch of one of a page's slices.
type Range = lines.Range

// Stats describe how most of a page is set.
type Stats struct {
	BodySize float32
	Angle    glyph.Angle
	Leading  []Leading
	// Indented is set if most paragraphs start with an indent.
	Indented bool
	// FlushSpeech is set if Japanese quotations open paragraphs, without an indent.
	FlushSpeech bool
}

var (
	pages recycle.Pool[Page]
	keys  recycle.Slices[lexicon.Key]
)

// NewPage returns a page with nothing found yet. It takes over source.
func NewPage(source *lines.Page) *Page {
	p := pages.Get()
	p.PageInfo, p.Source, p.Stats.BodySize, p.Stats.Angle = source.PageInfo, source, source.BodySize, source.Angle
	p.Comments = source.Comments
	n := len(source.Lines)
	p.Items, p.Rows, p.Pieces = recycle.Room(p.Items, n), recycle.Room(p.Rows, n), recycle.Room(p.Pieces, n)
	p.Regions, p.Words = recycle.Room(p.Regions, n/2), keys.Get(len(source.Words)+n)
	p.Claims = append(p.Claims, Claim{Kind: block.Paragraph, Why: "default: nothing shows it to be another kind"})
	return p
}

// Size returns the number of bytes that the page holds.
func (p *Page) Size() int {
	return p.Source.Size() + recycle.Bytes(p.Items) + recycle.Bytes(p.Boxed) + recycle.Bytes(p.Rows) + recycle.Bytes(p.Regions) +
		recycle.Bytes(p.Pieces) + recycle.Bytes(p.Cells) + recycle.Bytes(p.Words) + p.Places.Size()
}

// Release gives up the page and its source.
func (p *Page) Release() {
	linebuilder.Release(p.Source)
	p.Places.Release()
	*p = Page{
		Stats:   Stats{Leading: p.Stats.Leading[:0]},
		Figures: p.Figures[:0], Claims: recycle.Emptied(p.Claims), Items: recycle.Emptied(p.Items), Rows: recycle.Emptied(p.Rows),
		Columns: p.Columns[:0], Regions: recycle.Emptied(p.Regions), Pieces: p.Pieces[:0], Cells: p.Cells[:0],
		Boxed: recycle.Emptied(p.Boxed), Pictures: recycle.Emptied(p.Pictures), scratch: p.scratch,
	}
	pages.Put(p)
}

// ReleaseWords gives up Words, once the document's lexicon has them.
func (p *Page) ReleaseWords() { keys.Put(&p.Words) }

// Mirrored converts a stretch along a line to the frame in which reading runs forward, or back.
func (p *Page) Mirrored(start, end float32) (float32, float32) {
	if p.Source.RightToLeft {
		return -end, -start
	}
	return start, end
}

// InFrame converts a box on the page to the mirrored frame of a direction.
func (p *Page) InFrame(angle glyph.Angle, b block.Box) block.Box {
	b = lines.FrameBox(angle, b)
	b.X0, b.X1 = p.Mirrored(b.X0, b.X1)
	return b
}

// InFigure reports whether the middle of a box lies in a picture.
func (p *Page) InFigure(b block.Box) bool {
	for _, figure := range p.Figures {
		if figure.Contains((b.X0+b.X1)/2, (b.Y0+b.Y1)/2) {
			return true
		}
	}
	return false
}

// IsSlide reports whether the page is wider than it is high, with type that is meant to be seen across a room.
func (p *Page) IsSlide() bool {
	const mostEms = 45 // of a slide's height
	return p.Width > p.Height && p.Stats.Angle == glyph.Right && p.Height <= mostEms*p.Stats.BodySize
}
