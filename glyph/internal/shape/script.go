package shape

import "strings"

// Letters that look the same in two scripts, in pairs.
const (
	cyrillicTwins = "AА BВ CС EЕ HН KК MМ OО PР TТ XХ aа cс eе oо pр xх yу ËЁ ëё ΓГ ΠП ΦФ "
	italicTwins   = "uи ŭй nп mт wш ðд ∂д "
	greekTwins    = "AΑ BΒ EΕ HΗ IΙ KΚ MΜ NΝ OΟ PΡ TΤ XΧ YΥ ZΖ oο óό ϵε ϕφ "
)

// spell returns the character that a candidate's shape has in this face.
func (f *Face) spell(g *Glyph, c candidate) string {
	const italicMu = 0.27     // its tail makes even an upright one lean
	const aboveLetters = 0.45 // in ems
	twins := ""
	switch {
	case f.isCyrillic():
		twins = cyrillicTwins + italicTwins
	case f.isGreek():
		twins = greekTwins
	case c.text == "/" && g.advance == 0:
		return "\u0338" // TeX strikes relations through with it
	case c.text == "→" && g.box.Y0*f.scale > aboveLetters:
		return "\u20D7" // the accent of a vector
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

// latinTwin returns the Latin letter that a Greek or Cyrillic one looks like, or else the text itself.
func latinTwin(text string) string {
	for pair := range strings.FieldsSeq(cyrillicTwins + greekTwins) {
		if latin, ok := strings.CutSuffix(pair, text); ok && len(latin) == 1 {
			return latin
		}
	}
	return text
}

// isCyrillic reports whether the face has more Cyrillic letters than chance likenesses would give.
func (f *Face) isCyrillic() bool {
	const minLetters, minShare = 4, 0.25
	return f.counts[Cyrillic] >= minLetters && float32(f.counts[Cyrillic]) >= minShare*float32(f.counts[Latin]+f.counts[Greek])
}

// isGreek reports whether the face is one for Greek prose, whose vowels have accents, and not for formulas.
func (f *Face) isGreek() bool { return f.tonos >= 2 }

// isMixed reports whether the face has two scripts, so that a letter which both have may be of either.
func (f *Face) isMixed() bool { return f.onlyLatin >= 2 && (f.isCyrillic() || f.isGreek()) }
