package linebuilder

import (
	"strings"
	"unicode"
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
