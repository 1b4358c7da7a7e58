package shape

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph/internal/feature"
)

// perFinding is the cost of one way in which a glyph goes against the rest of its face.
const perFinding = 8

// Read says what one of the face's glyphs may be.
func (f *Face) Read(g *Glyph) Reading {
	r := f.readAlone(g)
	// A font has one glyph for a character, so that of two that may be O, the rounder is.
	for i, c := range r.candidates {
		for _, h := range f.holders[c.text] {
			if h.box != g.box {
				r.candidates[i].cost = max(r.candidates[i].cost, c.cost+min(h.margin, perFinding))
			}
		}
		r.candidates[i].text = f.spell(g, c)
	}
	slices.SortStableFunc(r.candidates, cheaper)
	r.foreign, r.mixed = f.foreign, f.isMixed()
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
	c, usual := perRarity*cost(of.rarity), f.counts[of.kind] >= plenty
	switch of.kind {
	case Cyrillic:
		if !f.isCyrillic() {
			return c + 2*strange
		}
	case SmallCapital, Script, OldStyleDigit:
		if usual {
			return 0
		}
		return c + strange/2
	case Greek, Symbol, Tall:
		if f.isText() && !usual {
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
	const narrowestEmDash = 0.7
	switch {
	case of.kind == Digit && f.digitAdvance > 0 && !sameAdvance(g.advance, f.digitAdvance):
		return 1
	case of.kind == Latin && of.text == "l" && g.isBar():
		return cost(max(0, f.bars.evidence(g)))
	case of.kind == Latin && of.text == "I" && g.isBar():
		return cost(max(0, -f.bars.evidence(g)))
	case of.text == "−":
		return max(0, -f.minusEvidence(g))
	case of.text == "—" && !f.monospaced && g.box.Width()*f.scale < narrowestEmDash:
		return 1
	case of.text == "–", of.text == "-", of.text == "—":
		return max(0, f.minusEvidence(g))
	}
	return 0
}

// minusEvidence is positive for a minus sign, and negative for a dash. A minus is the bar of the plus
// sign. Without that to go by, prose has dashes, and mathematics sets a minus with room on both sides.
func (f *Face) minusEvidence(g *Glyph) cost {
	const sameAxis, mathBearings, widestMinus = 0.012, 0.13, 0.6 // in ems
	const weak = 0.75
	switch {
	case f.plus != nil && sameAdvance(g.advance, f.plus.advance) && abs(g.middle()-f.plus.middle())*f.scale < sameAxis:
		return 1
	case f.isText():
		return -1
	case (g.advance-g.box.Width())*f.scale > mathBearings:
		return weak
	case g.box.Width()*f.scale > widestMinus, sameAdvance(g.box.Width(), g.advance):
		return -1
	}
	return weak / 2 // its wider variety counts against the minus, which this makes up for
}

func (g *Glyph) middle() float32 { return (g.box.Y0 + g.box.Y1) / 2 }

// Letters that look the same in two scripts, in pairs.
const (
	cyrillicTwins = "AА BВ CС EЕ HН KК MМ OО PР TТ XХ aа cс eе oо pр xх yу ËЁ ëё ΓГ ΠП ΦФ uи ŭй nп mт wш ðд ∂д " // the last of them in italics
	greekTwins    = "AΑ BΒ EΕ HΗ IΙ KΚ MΜ NΝ OΟ PΡ TΤ XΧ YΥ ZΖ oο óό ϵε ϕφ "
)

// spell returns the character that a candidate's shape has in this face.
func (f *Face) spell(g *Glyph, c candidate) string {
	const italicMu = 0.27 // its tail makes even an upright one lean
	twins := ""
	switch {
	case f.isCyrillic():
		twins = cyrillicTwins
	case f.isGreek():
		twins = greekTwins
	case c.text == "/" && g.advance == 0:
		return "\u0338" // TeX strikes relations through with it
	case c.text == "μ" && g.lean < italicMu:
		return "µ" // the micro sign is upright, and a variable is not
	}
	for pair := range strings.FieldsSeq(twins) {
		if twin, ok := strings.CutPrefix(pair, c.text); ok {
			return twin
		}
	}
	return c.text
}
