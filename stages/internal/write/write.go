// Package write turns the pieces of regions into the text of blocks. Each block is written once, with its
// spans, parts and cells, and the lexicon decides each line break as it is reached.
package write

import (
	"slices"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/internal/place"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// A Part is a region, and how it is joined to the part before it.
type Part struct {
	region.Ref
	Separator Separator
	// Indent is how many spaces go before each line of a listing.
	Indent int
	// SkippedRows is how many rows of a table only repeat its header.
	SkippedRows int
	// ResumesRow is set if the next row of a table is the rest of the last row of the part before.
	ResumesRow bool
}

// A Separator is what stands between two parts of prose or code. The parts of a table need none.
type Separator uint8

// The separators.
const (
	LineBreak Separator = iota // whatever the words on both sides call for
	Space
	Newline
)

// A Writer collects blocks, so that their text and spans take one allocation each.
type Writer struct {
	// Words decides the line breaks.
	Words *lexicon.Lexicon
	// Places gives blocks their words, from the pages that have places.
	Places bool
	// NoSpans leaves out the blocks' spans.
	NoSpans bool

	blocks []pending
	text   []byte
	spans  []block.Span
	words  place.Splitter
	open   extent // where the block being written starts
	after  []byte
}

type extent struct{ text, spans, words int }

type pending struct {
	*block.Block
	end extent
}

// Add writes a block's parts. The block has its Text and Spans after Flush.
func (w *Writer) Add(b *block.Block, parts []Part) {
	if len(parts) > 1 {
		b.Parts = make([]block.Part, len(parts))
	}
	for i := range parts {
		part := &parts[i]
		if i > 0 {
			w.separate(&parts[i-1], part)
			b.Parts[i].Offset = w.offset()
		}
		if b.Parts != nil {
			b.Parts[i].Page, b.Parts[i].Box = part.Page.Number, part.Box
		}
		b.Fields = append(b.Fields, part.Fields...)
		if part.Grid.Rows > 0 {
			w.addCells(b, parts[i:])
		} else {
			w.addPart(part)
		}
	}
	b.Picture, b.Math = parts[0].Picture, parts[0].Math
	text := w.text[w.open.text:]
	if b.Marker = min(parts[0].Marker, len(text)); b.Marker > 0 && b.Marker < len(text) && text[b.Marker] == ' ' {
		b.Marker++
	}
	w.open = extent{len(w.text), len(w.spans), len(w.words.Words)}
	w.words.EndBlock()
	w.blocks = append(w.blocks, pending{b, w.open})
}

// Flush gives the blocks that were added their text, spans and words, in memory of their own.
func (w *Writer) Flush() {
	text, spans, words := string(w.text), slices.Clone(w.spans), w.words.Take()
	var start extent
	for _, b := range w.blocks {
		b.Text = text[start.text:b.end.text]
		if b.end.spans > start.spans {
			b.Spans = spans[start.spans:b.end.spans:b.end.spans]
		}
		if b.end.words > start.words {
			b.Words = words[start.words:b.end.words:b.end.words]
		}
		start = b.end
	}
	w.blocks, w.text, w.spans, w.open = recycle.Emptied(w.blocks), w.text[:0], recycle.Emptied(w.spans), extent{}
}

// Text returns the text of some parts. No block may be waiting for Flush.
func (w *Writer) Text(parts []Part) string {
	var b block.Block
	w.Add(&b, parts)
	w.Flush()
	return b.Text
}

// Excerpt returns the text of some pieces of a page. No block may be waiting for Flush.
func (w *Writer) Excerpt(p *region.Page, pieces []region.Piece) string {
	w.addPieces(p, pieces, 0)
	text := string(w.text)
	w.Flush()
	return text
}

// offset returns the length of the block being written.
func (w *Writer) offset() int { return len(w.text) - w.open.text }

func (w *Writer) repeat(c byte, n int) {
	for range n {
		w.text = append(w.text, c)
	}
}

func (w *Writer) separate(before, part *Part) {
	w.words.Break()
	switch {
	case part.Grid.Rows > 0 && part.ownRows() == 0:
	case part.Separator == Newline || part.Grid.Rows > 0:
		w.repeat('\n', 1)
	case part.Separator == Space:
		w.repeat(' ', 1)
	default:
		pieces := part.Page.PiecesOf(part.Region)
		w.breakLine(region.BreakBetween(before.Page, before.Page.PiecesOf(before.Region), part.Page, &pieces[0]), part.Page, pieces)
	}
}

func (w *Writer) addPart(part *Part) {
	pieces := part.Page.PiecesOf(part.Region)
	if part.Kind == block.Code {
		w.repeat(' ', part.Indent+int(pieces[0].Spaces))
	}
	w.addPieces(part.Page, pieces, part.Indent)
}

// addPieces writes pieces with what stands between them.
func (w *Writer) addPieces(p *region.Page, pieces []region.Piece, indent int) {
	for i := range pieces {
		switch piece := &pieces[i]; {
		case i == 0:
		case piece.Wrapped:
			w.breakLine(piece.Break, p, pieces[i:])
		case piece.Newlines > 0:
			w.repeat('\n', int(piece.Newlines))
			w.repeat(' ', indent+int(piece.Spaces))
		default:
			w.repeat(' ', int(piece.Spaces))
		}
		w.addPiece(p, &pieces[i])
	}
}

// breakLine writes what a line break before some pieces stands for, and removes a hyphen that only divided a word.
func (w *Writer) breakLine(lineBreak lexicon.LineBreak, p *region.Page, next []region.Piece) {
	w.words.Break()
	spaced := lineBreak.Spaced()
	if lineBreak.Undecided() {
		before := withoutHyphen(lineBreak, w.text[w.open.text:])
		w.after = p.AppendOpening(w.after[:0], next, lookAhead)
		switch w.Words.Resolve(lineBreak, before, w.after) {
		case lexicon.Remove:
			w.truncate(len(before))
			spaced = false
		case lexicon.AddSpace:
			spaced = true
		}
	}
	if spaced {
		w.text = append(w.text, ' ')
	}
}

// lookAhead is how many bytes after a line break are enough to decide it.
const lookAhead = 32

// withoutHyphen returns the text before an undecided line break, short of its hyphen if it has one.
func withoutHyphen(lineBreak lexicon.LineBreak, text []byte) []byte {
	if lineBreak.Spaced() {
		return text
	}
	_, size := utf8.DecodeLastRune(text)
	return text[:len(text)-size]
}

// truncate shortens the block being written by its last character.
func (w *Writer) truncate(length int) {
	w.text = w.text[:w.open.text+length]
	w.words.Truncate(length)
	if n := len(w.spans) - 1; n >= w.open.spans && w.spans[n].End > length {
		if w.spans[n].End = length; w.spans[n].Start >= length {
			w.spans = w.spans[:n]
		}
	}
}

func (w *Writer) addPiece(p *region.Page, piece *region.Piece) {
	if !w.NoSpans {
		w.addSpans(p, piece)
	}
	if w.Places && p.Places != nil {
		w.words.Add(p.Places, piece.Text, w.offset())
	}
	w.text = append(w.text, p.Source.TextOf(piece.Text)...)
}

// addSpans adds the spans of the piece that is about to be written.
func (w *Writer) addSpans(p *region.Page, piece *region.Piece) {
	at, from, to := w.offset(), int(piece.Text.From), int(piece.Text.To)
	for _, s := range p.SpansIn(piece) {
		if s.Style == 0 && s.Annotation == nil {
			continue
		}
		s.Start, s.End = max(s.Start, from)-from+at, min(s.End, to)-from+at
		if n := len(w.spans) - 1; n >= w.open.spans && s.Start == at && w.prolongs(w.spans[n], s) {
			w.spans[n].End = s.End
		} else {
			w.spans = append(w.spans, s)
		}
	}
}

// prolongs reports whether span b, which opens a piece, carries on span a. Marks and readings stay apart.
func (w *Writer) prolongs(a, b block.Span) bool {
	between := w.text[w.open.text+a.End:]
	if adjacent := len(between) == 0 || string(between) == " "; !adjacent || a.Style != b.Style || a.Style&block.Raised != 0 {
		return false
	}
	if a.Annotation == nil || b.Annotation == nil || a.Annotation == b.Annotation {
		return a.Annotation == b.Annotation
	}
	return *a.Annotation == *b.Annotation && a.Annotation.Ruby == "" && a.Annotation.LaTeX == ""
}
