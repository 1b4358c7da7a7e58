package formula

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/lines"
)

// A reader collects the glyphs of some lines, and the graphics among them, for the parser.
type reader struct {
	page    *lines.Page
	known   faces
	faces   []mathtree.Face // of the page's fonts
	bars    bars
	input   mathtree.Input
	origins []origin // of the input's glyphs
}

// An origin says where in the page a glyph is.
type origin struct {
	run, glyph int32
	text       lines.Range
}

// startPage returns the faces that the page's fonts have between them.
func (r *reader) startPage(page *lines.Page) (all mathtree.Face) {
	r.page, r.faces = page, r.faces[:0]
	r.bars.startPage(page)
	for _, font := range page.Filtered.Fonts {
		face := r.known.of(font)
		r.faces, all = append(r.faces, face), all|face
	}
	return all
}

func (r *reader) reset() {
	const usualGlyphs = 512 // so that the lists seldom grow in steps
	r.input.Glyphs, r.origins = recycle.Room(r.input.Glyphs, usualGlyphs), recycle.Room(r.origins, usualGlyphs)
}

// faceOf returns the face of a run. In a line that is all bold, that says nothing of a symbol.
func (r *reader) faceOf(run *glyph.Run, line *lines.Line) mathtree.Face {
	const longestSymbol = 3 // bytes
	face := r.faces[run.Font]
	if run.Flags&glyph.Slanted != 0 {
		face |= mathtree.Italic
	}
	if run.Flags&glyph.Thickened != 0 {
		face |= mathtree.Bold
	}
	if line.Style&block.Bold != 0 && face&mathtree.Math == 0 && line.Text.Len() > longestSymbol {
		face &^= mathtree.Bold
	}
	return face
}

// addLine adds a line's glyphs, which get the given number.
func (r *reader) addLine(line *lines.Line, number int32) {
	page, at := r.page.Filtered, line.Text.From
	for i := line.Runs.From; i < line.Runs.To; i++ {
		run := &r.page.Runs[i]
		face := r.faceOf(run, line)
		for j := run.From; j < run.To; j++ {
			drawn := page.Glyphs[j]
			if drawn.Text >= 0 && isBlank(drawn.Text) {
				continue
			}
			r.input.Glyphs = append(r.input.Glyphs, mathtree.Glyph{})
			g := &r.input.Glyphs[len(r.input.Glyphs)-1]
			g.X0, g.X1, g.Baseline, g.Size, g.Face, g.Line = drawn.Start, drawn.End, run.Baseline, run.Size, face, number
			if drawn.Text < 0 {
				g.Text = page.Clusters[^drawn.Text]
			} else {
				g.Text = stringOf(drawn.Text)
			}
			if width := (g.X1 - g.X0) / g.Size; mathtree.MayStretch(drawn.Text, width, g.Face) {
				g.Above, g.Below, g.Measured = page.Fonts[run.Font].Ink(drawn.Text, width)
			}
			text := r.findText(lines.Range{From: at, To: line.Text.To}, g.Text)
			r.origins, at = append(r.origins, origin{i, j, text}), text.To
		}
	}
}

// stringOf is like a conversion, but allocates nothing for ASCII.
func stringOf(r rune) string {
	if r < utf8.RuneSelf {
		return string([]byte{byte(r)}) // the runtime has each string of one byte
	}
	return string(r)
}

func isBlank(r rune) bool {
	if '!' <= r && r <= '~' {
		return false
	}
	return unicode.IsSpace(r) || r == '\u00ad' || r == '\u200b' || '\u2061' <= r && r <= '\u2064'
}

// findText returns where a glyph's text is near the start of the rest of its line, or an empty range. The line may
// have raised digits and other case, and the slashes and brackets of fractions as well.
func (r *reader) findText(rest lines.Range, text string) lines.Range {
	const mostSkipped = 4
	for at, skipped := rest.From, 0; at < rest.To && skipped <= mostSkipped; skipped++ {
		here := r.page.Text[at:rest.To]
		if len(text) == 1 && here[0] == text[0] || bytes.HasPrefix(here, []byte(text)) {
			return lines.Range{From: at, To: at + int32(len(text))}
		}
		want, _ := utf8.DecodeRuneInString(text)
		c, size := utf8.DecodeRune(here)
		if len(text) == utf8.RuneLen(want) && (unicode.ToUpper(c) == want || c > unicode.MaxASCII && norm.NFKC.String(string(c)) == text) {
			return lines.Range{From: at, To: at + int32(size)}
		}
		at += int32(size)
	}
	return lines.Range{From: rest.From, To: rest.From}
}

// finish adds the graphics that lie among the glyphs, and returns the parser's input.
func (r *reader) finish() *mathtree.Input {
	const margin, headroom = 1.3, 2.1
	in := &r.input
	in.Bars, in.Drawings, in.Uprights = in.Bars[:0], in.Drawings[:0], in.Uprights[:0]
	if len(in.Glyphs) == 0 || len(r.bars.list())+len(r.bars.others)+len(r.page.Shapes) == 0 {
		return in
	}
	bounds := func(g *mathtree.Glyph) block.Box {
		return block.Box{X0: g.X0 - margin*g.Size, Y0: g.Baseline - headroom*g.Size, X1: g.X1 + margin*g.Size, Y1: g.Baseline + margin*g.Size}
	}
	area := bounds(&in.Glyphs[0])
	for i := range in.Glyphs {
		area = area.Union(bounds(&in.Glyphs[i]))
	}
	in.Bars = r.bars.appendWithin(in.Bars, area)
	in.Uprights = r.bars.appendUprights(in.Uprights, area)
	for _, shape := range r.page.Shapes[:min(len(r.page.Shapes), mostShapes)] {
		b := shape.Box
		isRule := b.Height() <= thickestBar*r.page.BodySize/2
		if isWithin(b, area) && !isRule && len(in.Drawings) < mostDrawings {
			in.Drawings = append(in.Drawings, b)
		}
	}
	return in
}

// Only so many of a page's shapes are looked at, and so many given to the parser at once.
const mostShapes, mostDrawings = 2048, 32
