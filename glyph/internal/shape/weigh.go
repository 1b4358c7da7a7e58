package shape

import (
	"slices"

	"github.com/pdflow/pdflow/glyph/internal/feature"
	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// perFinding is the cost of one way in which a glyph goes against the rest of its face.
const perFinding = 8

// Read says what one of the face's glyphs may be.
func (f *Face) Read(g *Glyph) Reading {
	r := f.readAlone(g)
	// A font has one glyph for a character, so that of two that may be O, the rounder is.
	for i, c := range r.candidates {
		for _, h := range f.holders[c.text] {
			if !sameSize(h.box, g.box) { // else it is the same glyph, perhaps raised to suit capitals
				r.candidates[i].cost = max(r.candidates[i].cost, c.cost+min(h.margin, perFinding))
			}
		}
		r.candidates[i].text = f.spell(g, c)
	}
	slices.SortStableFunc(r.candidates, cheaper)
	r.foreign, r.mixed, r.sparse = f.foreign, f.isMixed(), f.sparse
	r.placeholder = f.isPlaceholder(g, r.candidates[0].text)
	return r
}

// isPlaceholder reports whether a glyph is a block that fills its advance, or one shape of several in
// its face, as in fonts that are made for tests or to black text out.
func (f *Face) isPlaceholder(g *Glyph, text string) bool {
	const minCopies = 3
	isBlock := g.solid && g.box.Height() > g.box.Width()/2
	return isBlock && sameAdvance(g.box.Width(), g.advance) || len(f.holders[text]) >= minCopies
}

// readAlone is Read without regard to what the other glyphs are read as.
func (f *Face) readAlone(g *Glyph) Reading {
	return f.rank(g, func(of *form) cost { return f.surprise(of) + perFinding*f.findings(g, of) })
}

// rank weighs a glyph's matches by its size and place, and by a further cost.
func (f *Face) rank(g *Glyph, further func(*form) cost) Reading {
	candidates := f.weigh(g, further)
	if g.body != nil {
		candidates = append(candidates, accented(f.weigh(g.body, further), g.accent.matches)...)
	}
	slices.SortStableFunc(candidates, cheaper)
	return Reading{candidates: candidates}
}

func (f *Face) weigh(g *Glyph, further func(*form) cost) []candidate {
	at := feature.PlaceOf(g.box, g.advance, f.scale, g.lean-f.lean)
	errors := place{f.slack * at[feature.Top], f.slack * at[feature.Bottom], f.slack, f.slack, 0, f.leanSlack}
	candidates := make([]candidate, len(g.matches))
	for i, m := range g.matches {
		placing := &m.proportional
		if f.monospaced {
			placing = &m.monospaced
		}
		off, vagueness := placing.misplacement(&at, &errors)
		candidates[i] = candidate{m.text, m.kind, m.cost + off/2 + cost(m.rarity*m.rarity), m.cost + off + vagueness + further(m.form)}
	}
	return candidates
}

// surprise returns the cost of finding a form in this face.
func (f *Face) surprise(of *form) cost {
	const plenty = 3 // glyphs of a kind, after which another is no surprise
	const perRarity, strange = 2, 16
	c := perRarity * cost(of.rarity)
	switch of.kind {
	case Cyrillic:
		if !f.isCyrillic() {
			return c + 2*strange
		}
	case SmallCapital, Script, OldStyleDigit:
		if f.counts[of.kind] >= plenty {
			return 0
		}
		return c + strange/2
	case Greek, Symbol, Tall:
		if f.isText() && f.counts[of.kind] < plenty {
			return c + strange
		}
	case Punctuation, Accent:
		if !f.isText() {
			return 2 * c
		}
	case Latin, Digit:
		if !f.isGreek() && f.counts[Greek] >= plenty && f.counts[Latin] < f.counts[Greek]/plenty {
			return c + strange
		}
	default:
	}
	return c
}

// findings counts the ways in which a glyph is unlike what this face would draw for a form.
func (f *Face) findings(g *Glyph, of *form) cost {
	const largestDot = 0.17 // in ems; bullets can be little larger
	const onBaseline, oblong = 0.02, 1.25
	switch {
	case of.kind == Digit && f.digitAdvance > 0 && !sameAdvance(g.advance, f.digitAdvance):
		return 1
	case of.kind == Latin && of.text == "l" && g.isBar():
		return cost(max(0, f.bars.evidence(g)))
	case of.kind == Latin && of.text == "I" && g.isBar():
		return cost(max(0, -f.bars.evidence(g)))
	case of.text == "·" && g.box.Width()*f.scale > largestDot:
		return 1
	case of.text == "|" && f.isText() && abs(g.box.Y0)*f.scale < onBaseline:
		return 1
	case of.text == "☒" && g.box.Width() > oblong*g.box.Height(): // it is an envelope
		return 1
	case of.text == "ı" && f.counts[OldStyleDigit] >= 2: // it is as an old-style 1 is often drawn
		return 1
	case f.sparse && (of.kind == Latin || oneOf(of.text, "'‘’Π@")): // a symbol that looks like it is likelier
		return 0.5
	case oneOf(of.text, dashes):
		return f.dashFindings(g, of.text)
	}
	return 0
}

func sameSize(a, b outline.Box) bool {
	const rounding = 0.0015 // in ems
	return max(abs(a.Width()-b.Width()), abs(a.Height()-b.Height())) < rounding
}
