package linebuilder

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/lines"
)

// ReadingOrder returns the indexes of some glyphs of a page's line, given from left to right, in the order in which
// its text has them. The page must still have its glyphs.
func ReadingOrder(p *lines.Page, glyphs []glyph.Glyph, em float32) []int32 {
	w := Worker{in: p.Filtered, out: p}
	all := make([]bidiGlyph, 0, 2*len(glyphs))
	for i, g := range glyphs {
		if i > 0 && g.Start-glyphs[i-1].End > wordGap*em {
			all = append(all, bidiGlyph{Glyph: glyph.Glyph{Text: ' '}, segment: none})
		}
		all = append(all, bidiGlyph{Glyph: g, segment: int32(i), direction: directionOf(w.firstRune(g))})
	}
	if w.readsFromRight(all) {
		flipLeftToRight(all)
		flip(all)
	} else {
		flipRightToLeft(all)
	}
	order := make([]int32, 0, len(glyphs))
	for _, g := range all {
		if g.segment != none {
			order = append(order, g.segment)
		}
	}
	return order
}
