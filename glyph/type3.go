package glyph

import (
	"cmp"
	"math"
	"slices"

	"github.com/pdflow/pdflow/glyph/internal/charset"
)

// usesCodes reports whether some sample has a code from lo to hi.
func usesCodes(samples []sample, lo, hi uint32) bool {
	return slices.ContainsFunc(samples, func(g sample) bool { return lo <= g.code && g.code <= hi })
}

// texEncoding tells which of TeX's encodings a bitmap font is in, by the codes that it uses and their widths.
func (s *simpleFace) texEncoding(samples []sample) *charset.Encoding {
	uses := func(lo, hi uint32) bool { return usesCodes(samples, lo, hi) }
	eightBit := uses(0x80, 0xFF)
	const minus = 0 // where text has a capital gamma or an accent
	switch {
	case s.hanging && !eightBit && !uses('_', '_'):
		return &charset.TeXMathExtension
	case !uses(0, 0x1F) && !uses('0', 'Z') && !uses('a', 'z') && (eightBit || uses('`', '`') || uses('\'', '\'')):
		return &charset.TeXCompanion
	case !eightBit && uses(minus, minus) && !uses('a', 'e') && !uses('o', 'o'):
		return &charset.TeXMathSymbols
	case !eightBit && s.hasMathItalicWidths():
		return &charset.TeXMathItalic
	}
	return texTextEncoding(samples, eightBit)
}

// texTextEncoding is texEncoding for a font of letters rather than symbols.
func texTextEncoding(samples []sample, eightBit bool) *charset.Encoding {
	uses := func(lo, hi uint32) bool { return usesCodes(samples, lo, hi) }
	ascii := byEncoding(&charset.WinAnsi).fit(samples)
	switch {
	case uses(0x0B, 0x0F): // ligatures
		return &charset.TeXText
	case uses(0x15, 0x16), uses(0x1B, 0x1E): // dashes and ligatures
		return &charset.TeXCork
	case ascii.equalWidths(), uses(' ', ' '): // a typewriter font follows ASCII, and TeX shows no spaces
		return &charset.WinAnsi
	case eightBit:
		return &charset.TeXCork
	}
	return &charset.TeXText
}

// isEvidentlyTeX recognises two kinds of bitmap font whose widths cannot bear out an encoding: a
// typewriter font, and the few text symbols that LaTeX takes from a font of their own.
func (s *simpleFace) isEvidentlyTeX(encoding *charset.Encoding, samples []sample) bool {
	const minGraveWidth = 0.49 // the mathematical ℓ has the same code, and is narrower
	if encoding == &charset.TeXCompanion {
		return s.widths['`'] == 0 || s.widths['`'] > minGraveWidth
	}
	fit := byEncoding(encoding).fit(samples)
	return fit.fixedPitch() && !fit.square()
}

// hasMathItalicWidths looks for what sets TeX's mathematical letters apart from those of any text face.
func (s *simpleFace) hasMathItalicWidths() bool {
	wider := func(a, b byte, by float32) bool { return s.widths[b] > 0 && s.widths[a] > by*s.widths[b] }
	const slightly, clearly = 1.02, 1.15
	return wider('f', 'e', slightly) || wider('f', 't', clearly*clearly) || wider('a', 'b', clearly) || wider('x', 'y', clearly)
}

// turnWidths makes the widths positive if most are negative, and reports whether it did.
func (s *simpleFace) turnWidths() bool {
	var sum float32
	for _, width := range &s.widths {
		sum += width
	}
	if sum >= 0 {
		return false
	}
	for code := range s.widths {
		s.widths[code] = -s.widths[code]
	}
	return true
}

const typicalLetterWidth = 0.55 // in ems

// emScale estimates the em of a Type 3 font, whose glyph space has whatever unit its producer liked.
// Most make the em 1 in text space, as other fonts do; others draw in pixels and set a tiny size.
func (s *simpleFace) emScale(d *fontDict, dec *decoder, letters *fit) float32 {
	const minLetters = 5
	const letterError, otherError = 1.7, 4 // the factors by which an estimate may be out
	em, within := 0.0, float64(otherError)
	if letters.n >= minLetters {
		em, within = letters.y/letters.x, letterError
	} else if samples := s.samples(nil); len(samples) > 0 {
		for _, g := range samples {
			typical := cmp.Or(charset.TypicalWidth(dec.toUnicode.Rune(g.code)), typicalLetterWidth)
			if ClassOf(dec.toUnicode.Rune(g.code))&Wide != 0 {
				typical = 1
			}
			em += float64(g.width/typical) / float64(len(samples))
		}
	}
	x, y := math.Abs(d.matrix.Index(0).Float()), math.Abs(d.matrix.Index(3).Float())
	if em == 0 {
		box := d.box.Rect()
		em = (box.Y1 - box.Y0) * y
	} else if x > 0 && y > 0 {
		em *= y / x
	}
	if em == 0 || em > 1/within && em < within {
		return 1
	}
	return max(finiteWidth(em), 1e-9)
}
