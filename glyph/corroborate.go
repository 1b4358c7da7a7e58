package glyph

import (
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph/internal/charset"
)

// A trust says which of a font's claims to Latin characters are taken without a look at the glyph.
// Symbol fonts make such claims, as they put ± where 6 would be. Their widths give them away.
type trust uint8

const (
	trustAll       trust = iota // the widths bear out the letters, the font is known, or it has no outlines
	trustLetters                // letters and digits: a font for mathematics may have signs in place of its punctuation
	trustPlausible              // those whose width is about usual for the character
	trustNone                   // neither name nor widths say that the font is one for text
)

// trustOf judges an embedded font by its name and the widths of its supposed letters.
func trustOf(f *Font, name fontName, letters *fit) trust {
	const maxPitch = 0.65 // in ems; operators are wider
	const minLetters = 5
	switch {
	case letters.strength() >= expectedStrength && name.has("math") && !f.decoder.toUnicode.HasText():
		return trustLetters
	case letters.strength() >= expectedStrength, name.texShape() != "":
		return trustAll
	case name.has("dingbat", "ornament", "icon", "bullet", "greek"), abbreviates(f.Name, "Pi"):
		return trustNone
	case name.isOfTextFace():
		return trustAll
	case f.Monospace && letters.y <= maxPitch*float64(f.EmScale)*letters.n:
		return trustAll
	case letters.n < minLetters && isAnonymous(name):
		return trustNone
	}
	return trustPlausible
}

// isOfTextFace reports whether a name has a style, as those of symbol fonts seldom do.
func (n fontName) isOfTextFace() bool {
	return n.has("bold", "italic", "oblique", "roman", "medium", "light", "black", "cond", "sans", "serif") && !n.has("math", "sym", "euro")
}

// suspects reports whether nothing corroborates the text that the font gives a code.
func (d *decoder) suspects(code uint32, text string) bool {
	// The quotation marks and dashes of a text face are often split off into a font of their own.
	if d.trust == trustAll || !doubtAll.covers(text) || strings.ContainsAny(text, "‘’“”–—•") {
		return false
	}
	if d.trust == trustLetters && unicode.In(onlyRune(text), unicode.L, unicode.Nd) {
		return false
	}
	if d.trust == trustPlausible && isPlausibleWidth(onlyRune(text), d.face.width(code)/d.font.EmScale, d.font.Bold) {
		return false
	}
	return !d.mapsOtherScript()
}

// isPlausibleWidth reports whether a width is within or near those of Times and Helvetica.
func isPlausibleWidth(r rune, width float32, bold bool) bool {
	const tolerance = 0.12
	faces := [...]*charset.Metrics{&charset.TimesRomanMetrics, &charset.TimesItalicMetrics, &charset.HelveticaMetrics}
	if bold {
		faces = [...]*charset.Metrics{&charset.TimesBoldMetrics, &charset.TimesBoldItalicMetrics, &charset.HelveticaBoldMetrics}
	}
	a, b, c := faces[0].Width(r), faces[1].Width(r), faces[2].Width(r)
	if strings.ContainsRune("+=<>±×÷", r) {
		const mathOperator = 0.78
		c = mathOperator
	}
	return a == 0 || width >= (1-tolerance)*min(a, b, c) && width <= (1+tolerance)*max(a, b, c)
}

// mapsOtherScript reports whether ToUnicode has letters beyond Latin and Greek. Its maker then knew
// the font, whose digits and punctuation may have any width.
func (d *decoder) mapsOtherScript() bool {
	const cyrillic = 0x400
	for r := range d.toUnicode.RuneRanges() {
		if r.Value >= cyrillic && unicode.Is(unicode.Lo, rune(r.Value)) || unicode.Is(unicode.Cyrillic, rune(r.Value)) {
			return true
		}
	}
	return false
}
