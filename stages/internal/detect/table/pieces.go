package table

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Numbers further apart than this are not the groups of one number's digits.
	numberGap = 0.45
	// A bullet is no further than this from its text.
	bulletGap = 2.5
	// A currency sign is no further than this after its amount.
	signGap = 1.5
)

// A piece is a stretch of a line's words that stand in one cell.
type piece struct {
	lines.Line
	start, end    float32
	source        int32 // the line that it was cut from
	band, textRow int   // counted from the top
	first, last   int   // its columns
	cell          int32
	number        bool
	announces     bool // it ends as the label of a field does
	// attached is set on a bullet or a currency sign, which no blank parts from the next piece.
	attached bool
}

func (p *piece) middle() float32 { return p.Baseline - middleHeight*p.Size }
func (p *piece) centre() float32 { return (p.start + p.end) / 2 }

// cutLine adds a line's pieces to the grid: it is cut at each gap between words for which cut is true.
func (f *Finder) cutLine(l *lines.Line, source int32, cut func(a, b lines.Word, from, to float32) bool) {
	words, from := f.page.WordsOf(l), 0
	for i := 1; i <= len(words); i++ {
		if i < len(words) {
			if f.isTurned(l) {
				continue
			}
			a, b := words[i-1], words[i]
			if start, end := f.mirrored(min(a.End, b.End), max(a.Start, b.Start)); !cut(a, b, start, end) {
				continue
			}
		}
		p := piece{Line: *l, source: source}
		if first, last := words[from], words[i-1]; i-from < len(words) {
			p.Start, p.End = min(first.Start, last.Start), max(first.End, last.End)
			p.Text = lines.Range{From: first.Text.From, To: min(last.Text.To, l.Text.To)}
			p.Words = lines.Range{From: l.Words.From + int32(from), To: l.Words.From + int32(i)}
		}
		if from = i; p.Text.Len() > 0 {
			f.addPiece(p)
		}
	}
}

// addPiece adds a piece to the grid, without its leaders.
func (f *Finder) addPiece(p piece) {
	g := &f.grid
	if !f.isTurned(&p.Line) {
		if f.isLeaders(&p.Line) {
			g.leaders++
			return
		}
		if f.trimLeaders(&p) {
			g.leaders++
		}
	}
	p.start, p.end = f.mirrored(p.Start, p.End)
	p.number, p.announces = isNumber(f.textOf(&p.Line)), script.Announces(f.textOf(&p.Line))
	g.pieces = append(g.pieces, p)
}

// cutPieces cuts lines at vertical rules, after leaders, between numbers, and before currency signs.
func (f *Finder) cutPieces(picked []line) {
	g := &f.grid
	g.pieces, g.leaders = recycle.Room(g.pieces, len(picked)+len(picked)/4), 0
	for i := range picked {
		l := &picked[i]
		dotted := script.HasLeaders(f.textOf(l.Line))
		f.cutLine(l.Line, l.index, func(a, b lines.Word, from, to float32) bool {
			before, after, apart := f.page.TextOf(a.Text), f.page.TextOf(b.Text), to-from > numberGap*l.Size
			switch {
			case len(g.verticals) > 0 && anyCovers(between(g.verticals, from-ruleReach*l.Size, to+ruleReach*l.Size), l.middle()):
				return true
			case dotted && string(after) == ".": // most words of a page of contents
				return false
			case dotted && endsLeaders(before, after):
				return true
			case isCurrency(after): // it may open the next column
				return apart
			}
			numbers := hasDigitsOnly(before) && hasDigitsOnly(after)
			return numbers && (apart || areTwoValues(before, after))
		})
	}
}

// sortIntoTextRows orders the pieces by text row, and along it.
func (f *Finder) sortIntoTextRows() {
	g := &f.grid
	for i := range g.pieces {
		g.pieces[i].band = firstFrom(g.horizontals, g.pieces[i].middle())
	}
	slices.SortStableFunc(g.pieces, func(a, b piece) int {
		if a.band != b.band {
			return a.band - b.band
		}
		return cmp.Compare(a.Baseline, b.Baseline)
	})
	g.textRows = g.textRows[:0]
	for rest := g.pieces; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].band == rest[0].band && sameTextRow(&rest[0].Line, &rest[n].Line) {
			n++
		}
		t := textRow(rest[:n])
		slices.SortFunc(t, func(a, b piece) int { return cmp.Compare(a.start, b.start) })
		signsFollow := isCurrency(f.textOf(&t[n-1].Line))
		for i := range t {
			p := &t[i]
			p.textRow, p.attached = len(g.textRows), i+1 < n && f.attaches(p, &t[i+1], signsFollow)
			p.number = p.number || isCurrency(f.textOf(&p.Line))
		}
		g.textRows, rest = append(g.textRows, t), rest[n:]
	}
}

// attaches reports whether a piece is only the bullet or the currency sign of the next, or the next its colon, per
// cent or currency sign, or both are lines of one turned cell. signsFollow says that the text row sets currency signs after their amounts.
func (f *Finder) attaches(p, next *piece, signsFollow bool) bool {
	if f.isTurned(&p.Line) {
		return f.isTurned(&next.Line) && next.start-p.end <= turnedLineGap*p.Size
	}
	after, takesSign := f.textOf(&next.Line), signsFollow && p.number && next.start-p.end <= signGap*p.Size
	closes := p.number && next.start-p.end <= signGap*p.Size && closesNumber(after)
	if string(after) == ":" || closes || takesSign && isCurrency(after) {
		return true
	}
	sign, size := utf8.DecodeRune(f.textOf(&p.Line))
	if size < p.Text.Len() {
		return false
	}
	if next.number {
		return unicode.Is(unicode.Sc, sign) && !signsFollow
	}
	return script.MarkerOf(f.textOf(&p.Line)) != script.NoMarker && next.start-p.end <= bulletGap*p.Size
}

// bounds returns the box around the grid's text.
func (g *grid) bounds() block.Box {
	var box block.Box
	for i := range g.pieces {
		p := &g.pieces[i]
		b := block.Box{X0: p.start, Y0: p.Baseline - glyph.Ascent*p.Size, X1: p.end, Y1: p.Baseline + glyph.Descent*p.Size}
		if i == 0 {
			box = b
		}
		box = box.Union(b)
	}
	return box
}
