package linebuilder

import (
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
)

// mirrorBrackets mirrors the brackets of right-to-left text. Some files give a bracket's shape and
// others its meaning, so the side on which it touches a word decides where it can.
func mirrorBrackets(glyphs []bidiGlyph) {
	exists := func(at int) bool { return at >= 0 && at < len(glyphs) }
	inWord := func(at int) bool {
		return exists(at) && glyphs[at].direction != neutral && glyphs[at].direction != numberSeparator
	}
	isOneOf := func(at int, set string) bool {
		return exists(at) && strings.ContainsRune(set, glyphs[at].Text)
	}
	for i := range glyphs {
		g := &glyphs[i]
		if !g.flipped || g.direction != neutral || g.Text < 0 {
			continue
		}
		opens, closes := unicode.In(g.Text, unicode.Ps, unicode.Pi), unicode.In(g.Text, unicode.Pe, unicode.Pf)
		before, after := inWord(i-1), inWord(i+1)
		if !before && !after {
			before, after = isOneOf(i+1, " .,:;،؛"), isOneOf(i-1, " ")
		}
		opensWord, closesWord := opens && after && !before, closes && before && !after
		if !opensWord && !closesWord {
			g.Text = glyph.Mirror(g.Text)
		}
	}
}
