// Package code finds listings, and keeps their indents, runs of spaces and blank lines.
package code

import (
	"bytes"
	"math"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/paragraph"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Rows of code further apart than this are separate listings. It leaves room for mostBlankLines.
	listingGap, mostBlankLines = 3.9, 2
	// The usual width of a monospaced character, and the share by which a font's may differ.
	usualPitch, pitchSlack = 0.6, 1.0 / 3
	// Words of this multiple of the body's size are display type.
	displaySize = 1.5
	// No gap is given more spaces than this.
	mostSpaces = 200
)

type detector struct{ paragraphs paragraph.Model }

// New returns a detector that claims the rows of code that open a block.
func New() region.Detector { return region.Detector{Lines: unmarkEntries, Block: new(detector).claim} }

func isCode(p *region.Page, r *region.Row) bool {
	item := r.SurelyMarked() || r.Marked() && p.FirstRune(r) == '–'
	return !item && (r.Monospace() || r.HasCJK() && (isCodeAroundCJK(p, r) || isMarkup(p, r)))
}

func (d *detector) claim(p *region.Page, first int) (end int) {
	head := &p.Rows[first]
	if !isCode(p, head) {
		return claimRows(p, first, bracedEnd(p, first), "code: its rows end as statements do, within braces")
	}
	if isDisplayType(p, head) {
		return first
	}
	left := head.Start
	for end = first + 1; end < len(p.Rows) && continues(p, first, end, left); end++ {
		left = min(left, p.Rows[end].Start)
	}
	// A paragraph may open with a row of code, such as a long path.
	if end == first+1 && end < len(p.Rows) {
		hangs := p.Rows[end].Start-head.Start > region.IndentSlack*head.Size
		if !hangs && d.paragraphs.Within(p, first, end).Join {
			return first
		}
	}
	return claimRows(p, first, max(end, bracedEnd(p, first)), "code: its rows are monospaced")
}

// isDisplayType reports whether a row is words in large type, or tagged as a heading. No listing opens so.
func isDisplayType(p *region.Page, r *region.Row) bool {
	kind, _ := region.KindOfElement(r.Element)
	if kind != block.Heading && r.Size < displaySize*p.Stats.BodySize {
		return false
	}
	text := p.TextOf(p.First(r))
	return unicode.IsUpper(script.First(text)) && !looksLikeProgram(text) && !bytes.ContainsAny(text, "(/")
}

func claimRows(p *region.Page, first, end int, why region.Rule) int {
	if end > first {
		claim := p.AddClaim(region.Claim{Kind: block.Code, Why: why, Compose: addListing})
		for i := first; i < end; i++ {
			p.Rows[i].Claim = claim
		}
	}
	return end
}

// isAdjacent reports whether row i may be of one listing with the row before it.
func isAdjacent(p *region.Page, i int) bool {
	a, b := &p.Rows[i-1], &p.Rows[i]
	apart := paragraph.Barrier(a, b) != "" || b.Term
	return !apart && b.Baseline-a.Baseline <= listingGap*a.Size && region.Mixable(a.Size, b.Size)
}

// continues reports whether row i belongs to the listing that starts at row first, and reaches so far left.
func continues(p *region.Page, first, i int, left float32) bool {
	a, b := &p.Rows[i-1], &p.Rows[i]
	if !isAdjacent(p, i) {
		return false
	}
	if b.HasCJK() && i-first > 1 && resumes(p, i, left) {
		return true
	}
	if b.Baseline-a.Baseline > region.UsualLeading*a.Size {
		head := a.Edge == region.Top && i-first == 1
		foot := b.Edge == region.Bottom && p.StartsWithDigit(b)
		furniture := a.Edge != b.Edge && (head || foot)
		return isCode(p, b) && !furniture
	}
	// A comment may be set in another font.
	slack := region.AlignSlack * a.Size
	opensAsCode := p.OpeningSpan(p.First(b)).Style&block.Monospace != 0 && b.Start >= left-slack
	established := i-first > 1 || b.HasCJK() && b.Start <= left+slack
	return isCode(p, b) || opensAsCode && established || isResult(p, b) && b.Start >= left-slack
}

// isResult reports whether a row gives what the code before it prints, after an arrow.
func isResult(p *region.Page, r *region.Row) bool {
	c := p.FirstRune(r)
	return c == '⇒' || c == '→' || c == '⊣'
}

// addListing adds the pieces of a listing.
func addListing(p *region.Page, r *region.Region) {
	rows := p.RowsOf(r)
	left, leading := rows[0].Start, region.UsualLeading*rows[0].Size
	for i := 1; i < len(rows); i++ {
		left, leading = min(left, rows[i].Start), min(leading, rows[i].Baseline-rows[i-1].Baseline)
	}
	r.Pitch, r.CodeIndent = pitchOf(p, &rows[0]), left-p.ColumnOf(&rows[0]).Left
	for i := range rows {
		var next region.Piece
		if i > 0 {
			next.Newlines = max(1, min(1+mostBlankLines, count(rows[i].Baseline-rows[i-1].Baseline, leading)))
		}
		pen := left
		for j, it := range p.ItemsOf(&rows[i]) {
			start, _ := p.Mirrored(it.Line.Start, it.Line.End)
			next.Spaces = max(count(start-pen, r.Pitch), uint8(min(j, 1)))
			addLine(p, &it, next, r.Pitch)
			pen, next = it.End, region.Piece{}
		}
	}
}

// addLine adds a line in pieces, cut at each run of spaces. The first piece has what comes before it.
func addLine(p *region.Page, it *region.Item, piece region.Piece, pitch float32) {
	words := p.WordsOf(it)
	piece.Text.From, piece.Spans = words[0].Text.From, it.Line.Spans
	for k := 1; k < len(words); k++ {
		if spaces := count(words[k].Start-words[k-1].End, pitch); spaces > 1 {
			piece.Text.To = words[k-1].Text.To
			p.Pieces = append(p.Pieces, piece)
			piece.Text.From, piece.Newlines, piece.Spaces = words[k].Text.From, 0, spaces
		}
	}
	piece.Text.To, piece.SoftHyphen = it.Line.Text.To, it.Line.SoftHyphen
	p.Pieces = append(p.Pieces, piece)
}

// count returns how many units make a distance.
func count(distance, unit float32) uint8 {
	return uint8(max(0, min(mostSpaces, math.Round(float64(distance/unit)))))
}

func pitchOf(p *region.Page, r *region.Row) float32 {
	word := p.WordsOf(p.First(r))[0]
	pitch := (word.End - word.Start) / float32(max(1, utf8.RuneCount(p.Source.TextOf(word.Text))))
	if approx.Alike(pitch, usualPitch*r.Size, pitchSlack) {
		return pitch
	}
	return usualPitch * r.Size
}
