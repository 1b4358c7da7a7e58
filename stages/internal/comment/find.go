package comment

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// mostSteps bounds how many pieces and characters are tried against the comments of a page.
	mostSteps = 16 << 20
	// A note in the margin concerns the line beside it, so a distance across the lines counts this many times.
	acrossWeight = 4
	// An insertion quotes at most this many characters before it.
	longestContext = 16
)

// A finder finds the characters of a page's regions by their places.
type finder struct {
	page   *region.Page
	pieces []piece // in reading order
	steps  int     // how many are left
}

type piece struct {
	*region.Piece
	region int
	bounds block.Box
}

// A position is a character: the index of its piece, and its offset in the page's text.
type position struct{ piece, offset int32 }

func (a position) compare(b position) int { return int(cmp.Or(a.piece-b.piece, a.offset-b.offset)) }

func newFinder(p *region.Page) *finder {
	f := &finder{page: p, steps: mostSteps}
	for i := range p.Regions {
		pieces := p.PiecesOf(&p.Regions[i])
		for j := range pieces {
			bounds := block.Box{X0: math.MaxFloat32, Y0: math.MaxFloat32, X1: -math.MaxFloat32, Y1: -math.MaxFloat32}
			for _, box := range p.Places.Chars(pieces[j].Text) {
				bounds = bounds.Union(box)
			}
			f.pieces = append(f.pieces, piece{&pieces[j], i, bounds})
		}
	}
	return f
}

func (f *finder) spend(steps int) bool {
	f.steps -= steps
	return f.steps > 0
}

func middle(b block.Box) (x, y float32) { return (b.X0 + b.X1) / 2, (b.Y0 + b.Y1) / 2 }

// covered returns the characters whose middles lie in some areas, in reading order.
func (f *finder) covered(areas []block.Box) (found []position) {
	var near []block.Box
	for i := 0; i < len(f.pieces) && len(areas) > 0 && f.spend(len(areas)); i++ {
		p := &f.pieces[i]
		near = near[:0]
		for _, area := range areas {
			if overlap(area, p.bounds) {
				near = append(near, area)
			}
		}
		if len(near) == 0 || !f.spend(len(near)*p.Text.Len()) {
			continue
		}
		for offset, box := range f.page.Places.Chars(p.Text) {
			if slices.ContainsFunc(near, func(area block.Box) bool { return area.Contains(middle(box)) }) {
				found = append(found, position{int32(i), offset})
			}
		}
	}
	return found
}

func overlap(a, b block.Box) bool {
	return a.X0 <= b.X1 && b.X0 <= a.X1 && a.Y0 <= b.Y1 && b.Y0 <= a.Y1
}

// nearest returns the character that is nearest to the middle of a box. Text that is left out by default is passed over.
func (f *finder) nearest(b block.Box) (at position, found bool) {
	x, y := middle(b)
	distance := func(to block.Box, r *region.Region) float32 {
		to = lines.FrameBox(r.Angle, to)
		_, level := middle(to)
		along, across := r.Angle.ToFrame(x, y)
		return max(to.X0-along, along-to.X1, 0) + acrossWeight*max(level-across, across-level)
	}
	least := float32(math.Inf(1))
	for i := 0; i < len(f.pieces) && f.spend(1); i++ {
		r := &f.page.Regions[f.pieces[i].region]
		if d := distance(f.pieces[i].bounds, r); d < least && (r.Kept || !r.Kind.Furniture()) {
			at.piece, least, found = int32(i), d, true
		}
	}
	if !found || !f.spend(f.pieces[at.piece].Text.Len()) {
		return at, false
	}
	p, least := &f.pieces[at.piece], float32(math.Inf(1))
	at.offset = p.Text.From
	for offset, box := range f.page.Places.Chars(p.Text) {
		if d := distance(box, &f.page.Regions[p.region]); d < least {
			at.offset, least = offset, d
		}
	}
	return at, true
}

// wordBefore returns the characters of a word up to a caret, given the character that is nearest to that.
func (f *finder) wordBefore(at position, caret block.Box) (word []position) {
	p, source := &f.pieces[at.piece], f.page.Source
	r, size := utf8.DecodeRune(source.Text[at.offset:])
	end, angle := at.offset+int32(size), f.page.Regions[p.region].Angle
	for _, box := range f.page.Places.Chars(lines.Range{From: at.offset, To: end}) {
		char, _ := angle.ToFrame(middle(box))
		if point, _ := angle.ToFrame(middle(caret)); point < char != (glyph.ClassOf(r)&glyph.RightToLeft != 0) {
			end = at.offset
		}
	}
	if end == p.Text.From && at.piece > 0 && f.pieces[at.piece-1].region == p.region {
		at.piece--
		p = &f.pieces[at.piece]
		end = p.Text.To
	}
	text := bytes.TrimRightFunc(source.Text[p.Text.From:end], unicode.IsSpace)
	for len(text) > 0 && len(word) < longestContext && !unicode.IsSpace(script.Last(text)) {
		_, size := utf8.DecodeLastRune(text)
		text = text[:len(text)-size]
		word = append(word, position{at.piece, p.Text.From + int32(len(text))})
	}
	slices.Reverse(word)
	return word
}

// excerpt returns the pieces that hold just some characters, and the spaces between them.
func (f *finder) excerpt(chars []position) (pieces []region.Piece) {
	text, last := f.page.Source.Text, int32(-1)
	for _, c := range chars {
		_, size := utf8.DecodeRune(text[c.offset:])
		end, n := c.offset+int32(size), len(pieces)-1
		if c.piece == last && len(bytes.TrimSpace(text[pieces[n].Text.To:c.offset])) == 0 {
			pieces[n].Text.To = end
			continue
		}
		whole := &f.pieces[c.piece]
		next := region.Piece{Text: lines.Range{From: c.offset, To: end}, Spans: whole.Spans, Spaces: 1, SoftHyphen: whole.SoftHyphen}
		if n >= 0 && c.piece == last+1 && c.offset == whole.Text.From {
			// Some editors mark a divided word without its hyphen.
			if before := &f.pieces[last]; pieces[n].Text.To == before.Text.To || string(text[pieces[n].Text.To:before.Text.To]) == "-" {
				pieces[n].Text.To = before.Text.To
				f.join(pieces, &next, before, whole)
			}
		}
		pieces, last = append(pieces, next), c.piece
	}
	return pieces
}

// join sets what stands between an excerpt and its next piece, which are cut from neighbours with no text left out.
func (f *finder) join(excerpt []region.Piece, next *region.Piece, a, b *piece) {
	first, second := &f.page.Regions[a.region], &f.page.Regions[b.region]
	switch {
	case first != second:
		if first.IsRunningText() && second.IsRunningText() && first.Column != second.Column {
			next.Wrapped, next.Break = true, region.BreakBetween(f.page, excerpt, f.page, next)
		}
	case b.Wrapped:
		next.Wrapped, next.Break = true, b.Break
	case first.Grid.Rows == 0 && b.Newlines == 0:
		next.Spaces = min(b.Spaces, 1)
	}
}
