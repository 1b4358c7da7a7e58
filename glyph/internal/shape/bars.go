package shape

import (
	"slices"

	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// bars holds what tells I from l in a face without serifs, where both are a plain stroke. No face
// draws the two alike: I is as tall as the capitals, and has their thicker stem and wider bearings.
type bars struct {
	glyphs            []*Glyph // those that may be either
	capital, ascender float32  // heights; 0 if no such letter is known
	small             *Glyph   // an i, which has the stem and advance of l; or nil
	hasSmall          bool
}

// isBar reports whether I and l are both among a glyph's nearest forms.
func (g *Glyph) isBar() bool {
	const near, minHeight, maxDepth = 8, 0.5, 0.1
	found := 0
	for _, m := range g.matches {
		if m.kind == Latin && m.cost < g.matches[0].cost+near && (m.text == "I" || m.text == "l") {
			found++
		}
	}
	return found == 2 && g.box.Y1 > 0 && -g.box.Y0 < maxDepth*g.box.Y1
}

func surveyBars(all []*Glyph, letters []known) (b bars) {
	var capitals, ascenders []float32
	for _, g := range letters {
		switch {
		case g.kind != Latin || len(g.text) > 1:
			continue
		case oneOf(g.text, "BDEFHKLMNPRTUVWXYZ"):
			capitals = append(capitals, g.box.Y1)
		case oneOf(g.text, "bdhk"):
			ascenders = append(ascenders, g.box.Y1)
		case g.text == "i":
			b.small = g.Glyph
		}
		b.hasSmall = b.hasSmall || g.text >= "a"
	}
	b.capital, b.ascender = outline.Median(capitals), outline.Median(ascenders)
	b.glyphs = slices.DeleteFunc(slices.Clone(all), func(g *Glyph) bool {
		const minHeight = 0.85 // of the other tall letters; what is shorter is a dotless i or a small capital
		return !g.isBar() || g.box.Y1 < minHeight*max(b.capital, b.ascender)
	})
	return b
}

// evidence returns how many findings say that a bar is I, less how many say that it is l.
func (b *bars) evidence(g *Glyph) (votes int) {
	const sameHeight, sameStem = 0.008, 0.02
	differs := func(a, b, by float32) int {
		switch {
		case a > b*(1+by):
			return 1
		case b > a*(1+by):
			return -1
		}
		return 0
	}
	if !b.hasSmall && b.capital > 0 {
		votes++
	}
	if b.capital > 0 && b.ascender > 0 && differs(b.capital, b.ascender, 2*sameHeight) != 0 {
		votes += 2 * differs(abs(g.box.Y1-b.ascender), abs(g.box.Y1-b.capital), 1)
	}
	if i := b.small; i != nil {
		if differs(g.stem, i.stem, sameStem) > 0 && differs(g.advance, i.advance, sameStem) > 0 {
			votes++
		} else if differs(g.stem, i.stem, sameStem) == 0 && differs(g.advance, i.advance, sameStem) == 0 {
			votes--
		}
	}
	if i := slices.Index(b.glyphs, g); i >= 0 && len(b.glyphs) == 2 {
		other := b.glyphs[1-i]
		votes += differs(other.box.Y1, g.box.Y1, sameHeight) + differs(g.stem, other.stem, sameStem)
	}
	return votes
}

func abs(v float32) float32 { return max(v, -v) }
