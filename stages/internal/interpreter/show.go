package interpreter

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

// How far most letters' ink reaches from the baseline, in font sizes. A glyph is hidden only if the
// clip touches none of it.
const (
	inkAscent  = 0.7
	inkDescent = 0.1
)

// showString is Tj.
func (w *Worker) showString(s []byte) {
	if len(s) == 0 {
		return
	}
	w.needFont()
	w.lowerPen()
	w.place(s)
	w.liftPen()
	w.advance()
}

// showArray draws the array that the lexer has just opened. No operator but TJ takes an array with
// strings in it, so they are drawn as they are read; the text position moves only if TJ follows.
func (w *Worker) showArray() {
	l, p := &w.lex, &w.pen
	if w.state.text.font == noFont && !w.findsFont() {
		return
	}
	w.lowerPen()
	var kerns [2]float64
	for {
		token, n := l.NextAfterNumbers(kerns[:])
		for _, kern := range kerns[:n] {
			p.At += float32(kern) * p.kern
		}
		switch {
		case token == pdfobj.TokenString:
			w.place(l.Bytes())
			continue
		case token == pdfobj.TokenNumber:
			continue
		case token == pdfobj.TokenKeyword && (string(l.Raw()) == "Tc" || string(l.Raw()) == "Tw"):
			continue // misplaced, as viewers allow
		case token == pdfobj.TokenKeyword:
			l.Pos = l.Start // the array is never closed
		case token == pdfobj.TokenEOF && !w.stopped:
			w.damaged(pdfobj.Lost, "an array in the content is never closed")
		}
		w.liftPen()
		return
	}
}

// findsFont decides on an array that comes before any font. Most are dash patterns, and are skipped.
func (w *Worker) findsFont() bool {
	ahead := pdfobj.Lexer{Data: w.lex.Data, Pos: w.lex.Pos}
	if first := ahead.Next(); first == pdfobj.TokenString || first == pdfobj.TokenNumber && ahead.Next() == pdfobj.TokenString {
		w.needFont()
		return true
	}
	w.pen.start, w.pen.At = 0, 0
	return false
}

// needFont gives text that is shown before any Tf the fallback font.
func (w *Worker) needFont() {
	const fallbackSize = 10
	if t := &w.state.text; t.font == noFont {
		t.font, t.size, w.pen.ready = w.useFont(pdfobj.Value{}), fallbackSize, false
	}
}

// lowerPen starts a show operator at the text position.
func (w *Worker) lowerPen() {
	p := &w.pen
	if !p.ready {
		w.preparePen()
	}
	c := unknownColour
	if p.filled {
		c = w.state.fill.colour
	}
	if c != w.canvas.textColour {
		w.setTextColour(c)
	}
	p.run.Colour = c.coarse()
	origin := w.state.ctm.point(w.line.apply(w.x, w.y+w.state.text.rise))
	along, across := p.run.Angle.ToFrame(origin.x, origin.y)
	p.start, p.At, p.tangled = along, along, p.tight
	p.run.From, p.run.Baseline, p.Classes = int32(len(w.page.Glyphs)), across+p.drop, 0
}

// advance moves the text position by as much as the pen has moved.
func (w *Worker) advance() {
	p := &w.pen
	moved := float64(p.At-p.start) * p.perPoint
	if p.run.Flags&glyph.Upright != 0 {
		w.y += moved
	} else {
		w.x += moved
	}
	p.start = p.At
}

// place appends the glyphs of a string. It knows nothing of runs or clipping, which liftPen handles once
// for a whole operator.
func (w *Worker) place(s []byte) {
	page, p := w.page, &w.pen
	n := len(page.Glyphs)
	if n+len(s) > min(cap(page.Glyphs), w.limits.PageGlyphs) {
		s = w.makeRoom(s)
	}
	if n > int(p.run.From) && jumpsBack(&page.Glyphs[n-1], p.At, p.run.Size) {
		p.tangled = true
	}
	for {
		placed, length := p.PlacePlain(page.Glyphs[n:n+len(s)], p.font, s)
		if page.Glyphs = page.Glyphs[:n+placed]; length == len(s) {
			return
		}
		s = s[length:]
		s = s[w.placeFirst(s):]
		n = len(page.Glyphs)
	}
}

// makeRoom grows the page for the glyphs of s, and returns as much of s as the limit makes worth placing.
func (w *Worker) makeRoom(s []byte) []byte {
	const maxCodeLength = 4
	left := w.limits.PageGlyphs - len(w.page.Glyphs)
	if left < 0 {
		w.stop()
		return nil
	}
	if len(s)/maxCodeLength > left {
		s = s[:maxCodeLength*(left+1)]
	}
	w.page.Glyphs = slices.Grow(w.page.Glyphs, max(len(s), min(left, len(w.page.Glyphs))))
	return s
}

// placeFirst appends the glyph of the first code of s, which need not be plain, and returns the code's length.
func (w *Worker) placeFirst(s []byte) int {
	page, p := w.page, &w.pen
	char, length := p.font.Next(s)
	g := p.Place(char)
	if char.Class&glyph.Overhanging != 0 {
		g.End = g.Start + p.font.Extent(s[:length])*p.Scale
	}
	if g.End < g.Start {
		g.Start, g.End, p.tangled = g.End, g.Start, true
	}
	switch n := len(page.Glyphs); {
	case char.Text < 0:
		g.Text = page.AddCluster(p.font.Cluster(char.Text))
	case char.Text == 0:
		if n > int(p.run.From) && widen(&page.Glyphs[n-1], g, p.run.Size) {
			p.tangled = true
		}
		return length
	}
	if font := p.run.Font; char.Class&glyph.Doubtful != 0 {
		if w.actual.depth > 0 {
			w.actual.doubtful = append(w.actual.doubtful, font)
		}
		if page.Doubtful[font]++; page.Doubtful[font] == 1 {
			page.FirstDoubtful[font] = g.Text
		}
	}
	page.Glyphs = append(page.Glyphs, g)
	return length
}

// widen gives g the room of a neighbour that stands for no text, lest it read as a gap between words.
// It reports whether the two were near enough.
func widen(g *glyph.Glyph, next glyph.Glyph, size float32) bool {
	const maxGap = 0.1 // font sizes
	near := next.Start >= g.Start && next.Start <= g.End+maxGap*size && next.End > g.End
	if near {
		g.End = next.End
	}
	return near
}

// liftPen makes runs of the glyphs that were placed since lowerPen.
func (w *Worker) liftPen() {
	page, p := w.page, &w.pen
	r := &p.run
	if r.To = int32(len(page.Glyphs)); r.To == r.From {
		return
	}
	r.Classes = p.Classes
	lineShows := r.Baseline+inkDescent*r.Size >= p.clip.Y0 && r.Baseline-inkAscent*r.Size <= p.clip.Y1
	if lineShows && !p.tangled && r.Size <= maxCoordinate &&
		page.Glyphs[r.From].Start >= p.clip.X0 && page.Glyphs[r.To-1].End <= p.clip.X1 {
		AddRun(page, r)
		return
	}
	w.concealed = w.concealed || w.state.clip != w.pageClip
	const widestKern = 0.12 // font sizes
	one, shownTo := *r, p.clip.X0
	for _, g := range page.Glyphs[r.From:] {
		if sane := max(approx.Abs(g.Start), approx.Abs(g.End), approx.Abs(r.Baseline), r.Size) <= maxCoordinate; !sane { // NaN too
			w.damaged(pdfobj.Warning, "text at an impossible place or size is left out")
			continue
		}
		page.Glyphs[one.From], one.To, one.Flags = g, one.From+1, r.Flags
		// An overlong line runs off the page. Half of its last word would be a wrong word, so that stays whole.
		overruns := w.state.clip == w.pageClip && g.Text != ' ' && approx.Abs(g.Start-shownTo) <= widestKern*r.Size
		if !lineShows || g.End < p.clip.X0 || g.Start > p.clip.X1 && !overruns {
			one.Flags |= glyph.Hidden
		} else if g.Text != ' ' {
			shownTo = g.End
		}
		AddRun(page, &one)
		one.From++
	}
	page.Glyphs = page.Glyphs[:one.From]
}
