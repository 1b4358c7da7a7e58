package region

import (
	"bytes"
	"hash/maphash"
	"math"
	"math/bits"
	"sort"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/lexicon"
)

// A Piece is a stretch of the source's text, with what comes before it in its region. A region's text stays in
// pieces until the assembler has decided its line breaks.
type Piece struct {
	// Text is not empty. Spans are those of its line, and may reach beyond it.
	Text, Spans Range
	// Before it come either newlines and spaces, or a line break in prose.
	Newlines, Spaces uint8
	Wrapped          bool
	Break            lexicon.LineBreak
	// SoftHyphen is set if it ends with a hyphen that the file says is not the word's.
	SoftHyphen bool
}

// SpacesBefore returns the number of spaces before the piece, as long as no word is healed.
func (c *Piece) SpacesBefore() int {
	if c.Wrapped && c.Break.Spaced() {
		return 1
	}
	return int(c.Spaces)
}

// PiecesOf returns a region's pieces.
func (p *Page) PiecesOf(r *Region) []Piece { return p.Pieces[r.Pieces.From:r.Pieces.To] }

// AppendText appends some pieces as they are printed, with no word healed.
func (p *Page) AppendText(dst []byte, pieces []Piece) []byte {
	return p.AppendOpening(dst, pieces, math.MaxInt)
}

// AppendOpening is like AppendText, but stops after the piece with which dst reaches a length.
func (p *Page) AppendOpening(dst []byte, pieces []Piece, length int) []byte {
	for i := 0; i < len(pieces) && len(dst) < length; i++ {
		if i > 0 && int(pieces[i].Newlines)+pieces[i].SpacesBefore() > 0 {
			dst = append(dst, ' ')
		}
		dst = append(dst, p.Source.TextOf(pieces[i].Text)...)
	}
	return dst
}

// Text returns a region's text as it is printed, on one line.
func (p *Page) Text(r *Region) string {
	return string(p.Opening(r, math.MaxInt))
}

// Opening returns at least so many bytes of a region's text, if it has them. They are valid until the page's
// text is next asked for.
func (p *Page) Opening(r *Region, length int) []byte {
	pieces := p.PiecesOf(r)
	if len(pieces) == 1 || len(pieces) > 1 && pieces[0].Text.Len() >= length {
		return p.Source.TextOf(pieces[0].Text)
	}
	p.scratch = p.AppendOpening(p.scratch[:0], pieces, length)
	return p.scratch
}

// Closing returns the end of some pieces' text, with all of its last word, which may fill several lines if it is
// a URL. The result is valid until the page's text is next asked for.
func (p *Page) Closing(pieces []Piece) []byte {
	const mostPieces = 4
	from := len(pieces) - 1
	if from < 0 {
		return nil
	}
	for from > max(0, len(pieces)-mostPieces) && bytes.IndexByte(p.Source.TextOf(pieces[from].Text), ' ') < 0 {
		from--
	}
	if from == len(pieces)-1 {
		return p.Source.TextOf(pieces[from].Text)
	}
	p.scratch = p.AppendText(p.scratch[:0], pieces[from:])
	return p.scratch
}

// SpansIn returns the spans that overlap a piece. It searches, since thousands of pieces may share their spans.
func (p *Page) SpansIn(c *Piece) []block.Span {
	spans := p.Source.Spans[c.Spans.From:c.Spans.To]
	if len(spans) == 0 || spans[0].End > int(c.Text.From) && spans[len(spans)-1].Start < int(c.Text.To) { // as for a whole line
		return spans
	}
	spans = spans[sort.Search(len(spans), func(i int) bool { return spans[i].End > int(c.Text.From) }):]
	return spans[:sort.Search(len(spans), func(i int) bool { return spans[i].Start >= int(c.Text.To) })]
}

// StyleAt returns the style of the byte of a piece that has the given offset in the source's text.
func (p *Page) StyleAt(c *Piece, offset int32) block.Style {
	for _, s := range p.SpansIn(c) {
		if s.End > int(offset) && s.Start <= int(offset) {
			return s.Style
		}
	}
	return 0
}

// BreakBetween says what the line break between some pieces of a page and a piece of the same or a later one stands for.
func BreakBetween(p *Page, before []Piece, next *Page, after *Piece) lexicon.LineBreak {
	last := &before[len(before)-1]
	code := next.StyleAt(after, after.Text.From)&block.Monospace != 0 && p.StyleAt(last, last.Text.To-1)&block.Monospace != 0
	lineBreak := lexicon.BreakBetween(p.Closing(before), next.Source.TextOf(after.Text), code)
	if lineBreak == lexicon.Hyphen && last.SoftHyphen {
		return lexicon.SoftHyphen
	}
	return lineBreak
}

// EndPieces gives a region the pieces that were added since its Pieces.From.
func (p *Page) EndPieces(r *Region) {
	r.Pieces.To = int32(len(p.Pieces))
	p.measure(r)
}

func (p *Page) measure(r *Region) {
	r.Length, r.Hash = 0, 0
	for i := r.Pieces.From; i < r.Pieces.To; i++ {
		piece := &p.Pieces[i]
		r.Length += int(piece.Newlines) + piece.SpacesBefore() + piece.Text.Len()
		r.Hash = bits.RotateLeft64(r.Hash, 1)*3 + maphash.Bytes(seed, p.Source.TextOf(piece.Text))
	}
}

// seed differs between runs, which changes nothing: hashes are only compared, and have too many bits to collide.
var seed = maphash.MakeSeed()

// HashOf returns the Hash of a region whose one piece is text.
func HashOf(text string) uint64 { return maphash.String(seed, text) }

// Slice returns a region that has only some of r's pieces. If those are its lines, it has only their bounds.
func (p *Page) Slice(r *Region, from, to int) Region {
	part := *r
	part.Pieces = Range{From: r.Pieces.From + int32(from), To: r.Pieces.From + int32(to)}
	p.measure(&part)
	if items := p.Items[p.FirstRow(r).Items.From:max(p.FirstRow(r).Items.From, p.LastRow(r).Items.To)]; len(items) == r.Pieces.Len() {
		part.Box = p.BoxOf(&items[from])
		for i := from; i < to; i++ {
			part.Box = part.Box.Union(p.BoxOf(&items[i]))
		}
	}
	return part
}
