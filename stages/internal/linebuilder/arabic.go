package linebuilder

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

// dropKashidas removes the strokes that justify Arabic (kashida) where the file gives them no Unicode:
// narrow unknown glyphs between two letters of a word.
func (w *Worker) dropKashidas(glyphs []bidiGlyph, em float32) []bidiGlyph {
	const minStrokeWidth, maxStrokeWidth = 0.07, 0.25
	isStroke := func(g bidiGlyph) bool {
		width := g.End - g.Start
		return g.Text == unicode.ReplacementChar && width > minStrokeWidth*em && width <= maxStrokeWidth*em
	}
	isArabic := func(g bidiGlyph) bool { return unicode.Is(unicode.Arabic, w.firstRune(g.Glyph)) }
	kept := glyphs[:0]
	for i := 0; i < len(glyphs); {
		end := i
		for end < len(glyphs) && isStroke(glyphs[end]) {
			end++
		}
		n := len(kept) - 1
		enclosed := end > i && n >= 0 && end < len(glyphs)
		if enclosed && isArabic(kept[n]) && isArabic(glyphs[end]) {
			kept[n].End, i = glyphs[end-1].End, end
			continue
		}
		end = max(end, i+1)
		kept, i = append(kept, glyphs[i:end]...), end
	}
	return kept
}

// closeFinalYeh removes the space before a last yeh, from glyphs in logical order. Some fonts join it to the letter
// before with a glyph of their own, which word processors give the text of a space. Alone it is no word.
func closeFinalYeh(glyphs []bidiGlyph) []bidiGlyph {
	kept := glyphs[:0]
	for i, g := range glyphs {
		if n := len(kept) - 1; g.Text == ' ' && n >= 0 && isLoneYeh(glyphs[i+1:]) && strings.ContainsRune("سشصض", kept[n].Text) {
			kept[n].End = g.End
			continue
		}
		kept = append(kept, g)
	}
	return kept
}

func isLoneYeh(glyphs []bidiGlyph) bool {
	isYeh := len(glyphs) > 0 && (glyphs[0].Text == 'ي' || glyphs[0].Text == 'ى')
	return isYeh && (len(glyphs) == 1 || glyphs[1].direction != rightToLeft)
}

// drawnAtJoint is like [drawnBetween], but goes by a space's place if the neighbours touch. Right-to-left words are drawn in
// either order, so a space that follows one in the stream may be on either side of it.
func (w *Worker) drawnAtJoint(a, b *segment) rune {
	slack := maxCancelledSpace * b.Size
	if !approx.Near(a.end, b.start, slack) {
		return drawnBetween(a, b)
	}
	for _, at := range [...]int32{a.To, b.To} {
		if int(at) < len(w.in.Glyphs) && isSpace(w.in.Glyphs[at].Text) && approx.Near(w.in.Glyphs[at].Start, b.start, slack) {
			return ' '
		}
	}
	return 0
}

// markHalfSpaces writes the spaces that take no room within Persian words as zero-width non-joiners, in glyphs in logical
// order. Many fonts draw that character with the glyph of a space.
func markHalfSpaces(glyphs []bidiGlyph, em float32) {
	isPersian := func(g bidiGlyph) bool { return strings.ContainsRune("پچژکگی", g.Text) }
	if !slices.ContainsFunc(glyphs, isPersian) {
		return
	}
	for i := 1; i+1 < len(glyphs); i++ {
		g := &glyphs[i]
		if g.Text == ' ' && g.End-g.Start <= maxCancelledSpace*em && joinsNext(glyphs[i-1].Text) && glyphs[i+1].direction == rightToLeft {
			g.Text = nonJoiner
		}
	}
}

// joinsNext reports whether r is an Arabic letter that would join the one after it.
func joinsNext(r rune) bool {
	return unicode.Is(unicode.Arabic, r) && unicode.IsLetter(r) && !strings.ContainsRune("ءآأؤإاةدذرزژو", r)
}
