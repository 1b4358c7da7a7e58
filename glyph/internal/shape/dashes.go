package shape

import "slices"

// dashes have one shape, and each face has its own idea of their lengths.
const dashes = "-–—−"

// isDash reports whether a glyph is a level bar at about half the height of small letters.
func (f *Face) isDash(g *Glyph) bool {
	const lowest, highest = 0.15, 0.45 // in ems
	y := g.middle() * f.scale
	return y > lowest && y < highest && oneOf(g.matches[0].text, dashes+"_¯")
}

// dashWidths returns the different widths of the dashes, ascending.
func (f *Face) dashWidths(glyphs []*Glyph) (widths []float32) {
	for _, g := range glyphs {
		if f.isDash(g) {
			widths = append(widths, g.box.Width())
		}
	}
	slices.Sort(widths)
	return slices.CompactFunc(widths, sameAdvance)
}

// dashByRank returns the dash that a glyph is by its place among those of a text face, or "".
func (f *Face) dashByRank(g *Glyph) string {
	const lengths = 3 // hyphen, en and em
	rank := slices.IndexFunc(f.dashes, func(width float32) bool { return sameAdvance(width, g.box.Width()) })
	switch {
	case !f.isText() || rank < 0:
		return ""
	case rank == 0 && (f.monospaced || f.isBarOfPlus(g)):
		return "-" // typewriter faces draw it as a minus, and hardly a text has a minus but no hyphen
	case len(f.dashes) >= lengths && rank == len(f.dashes)-1 && !f.isBarOfPlus(g):
		return "—"
	}
	return ""
}

// dashFindings counts what speaks against a glyph's being one of the dashes.
func (f *Face) dashFindings(g *Glyph, text string) cost {
	const narrowestEmDash = 0.7 // in ems
	switch ranked := f.dashByRank(g); {
	case ranked == text:
		return 0
	case ranked != "" && f.monospaced, ranked == "—":
		return 2
	case ranked != "":
		return 1
	case text == "−":
		return max(0, -f.minusEvidence(g))
	case text == "—" && !f.isText() && g.box.Width()*f.scale < narrowestEmDash:
		return 1
	}
	return max(0, f.minusEvidence(g))
}

func (f *Face) isBarOfPlus(g *Glyph) bool {
	const sameAxis = 0.012 // in ems
	return f.plus != nil && sameAdvance(g.advance, f.plus.advance) && abs(g.middle()-f.plus.middle())*f.scale < sameAxis
}

// minusEvidence is positive for a minus sign, and negative for a dash. A minus is the bar of the plus
// sign. Without that to go by, prose has dashes, and mathematics sets a minus with room on both sides.
func (f *Face) minusEvidence(g *Glyph) cost {
	const mathBearings, narrowestMathMinus, widestMinus = 0.13, 0.55, 0.6 // in ems
	const weak = 0.75
	spaced := (g.advance-g.box.Width())*f.scale > mathBearings
	switch {
	case f.isBarOfPlus(g) && f.isText():
		return weak / 2 // so is the en dash of some faces
	case f.isBarOfPlus(g):
		return 1
	case f.isText():
		return -2 * weak
	case spaced && g.box.Width()*f.scale > narrowestMathMinus:
		return weak
	case spaced:
		return -weak / 2 // the en dash of a face with wide bearings fits as well
	case g.box.Width()*f.scale > widestMinus, sameAdvance(g.box.Width(), g.advance):
		return -2 * weak
	}
	return weak / 2 // its wider variety counts against the minus, which this makes up for
}

func (g *Glyph) middle() float32 { return (g.box.Y0 + g.box.Y1) / 2 }
