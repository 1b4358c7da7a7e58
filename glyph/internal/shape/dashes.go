package shape

// dashes have one shape, and each face has its own idea of their lengths.
const dashes = "-–—−"

// isDash reports whether a glyph is a level bar at about half the height of small letters.
func (f *Face) isDash(g *Glyph) bool {
	const lowest, highest = 0.15, 0.45 // in ems
	y := g.middle() * f.scale
	return y > lowest && y < highest && oneOf(g.matches[0].text, dashes+"_¯")
}

// shortestDash returns the width of the shortest dash, or 0.
func (f *Face) shortestDash(glyphs []*Glyph) (width float32) {
	for _, g := range glyphs {
		if f.isDash(g) && (width == 0 || g.box.Width() < width) {
			width = g.box.Width()
		}
	}
	return width
}

// dashFindings counts what speaks against a glyph's being one of the dashes.
func (f *Face) dashFindings(g *Glyph, text string) cost {
	const narrowestEmDash = 0.7 // in ems
	switch {
	case f.isText() && sameAdvance(g.box.Width(), f.hyphen) && (f.monospaced || f.isBarOfPlus(g)):
		// Typewriter faces draw the hyphen as a minus, and hardly a text has a minus but no hyphen.
		if text == "-" {
			return 0
		}
		if f.monospaced {
			return 2
		}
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
	const mathBearings, narrowestMathMinus, widestMinus = 0.13, 0.53, 0.6 // in ems
	const weak = 0.75
	switch {
	case f.isBarOfPlus(g):
		return 1
	case f.isText():
		return -1
	case (g.advance-g.box.Width())*f.scale > mathBearings && g.box.Width()*f.scale > narrowestMathMinus:
		return weak
	case g.box.Width()*f.scale > widestMinus, sameAdvance(g.box.Width(), g.advance):
		return -2 * weak
	}
	return weak / 2 // its wider variety counts against the minus, which this makes up for
}

func (g *Glyph) middle() float32 { return (g.box.Y0 + g.box.Y1) / 2 }
