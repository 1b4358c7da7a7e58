package glyph

import (
	"unicode"

	"github.com/pdflow/pdflow/glyph/internal/shape"
)

// byShape corrects, by the look of its glyph, a text that is Unknown, Doubtful or not corroborated.
func (d *decoder) byShape(code uint32, text string, class Class) (string, Class) {
	reading, inked := d.recogniser().read(code)
	switch {
	case !inked && d.isSpace(code, text, class):
		return " ", 0
	case !inked:
		return text, class
	case class == Unknown, text == " ", isPrivateUse(onlyRune(text)) && reading.Legible():
		if best, sure := reading.Best(); best != "" {
			return best, doubtfulUnless(sure)
		}
		return text, class
	case reading.Confirms(Clean(text)):
		return text, 0
	case class == 0 && unicode.In(onlyRune(text), unicode.L, unicode.Nd) && d.isHonest():
		return text, 0 // a letter of a fanciful face
	}
	return overrule(reading, text, class)
}

// overrule settles between a glyph and a text that it does not look like.
func overrule(reading shape.Reading, text string, class Class) (string, Class) {
	best, sure := reading.Best()
	switch refuted := reading.Refutes(Clean(text)); {
	case class == Doubtful && sure && doubtAll.covers(text):
		return best, 0
	case !refuted:
		return text, class
	case reading.Overrules():
		return best, doubtfulUnless(sure)
	}
	return text, Doubtful
}

func doubtfulUnless(sure bool) Class {
	if sure {
		return 0
	}
	return Doubtful
}

// isSpace reports whether a code is a space. One that is guessed to be need only lack ink. An unknown one
// must have a blank glyph and a width, in a font that is not blank throughout as that of an OCR layer is.
func (d *decoder) isSpace(code uint32, text string, class Class) bool {
	o, inked := d.drawing().draw(code), len(d.drawing().codes())
	switch {
	case o == nil:
		return text == " " && inked > 0
	case !o.Blank():
		return false
	case class != Unknown:
		return text == " "
	}
	return d.face.width(code) > 0 && (inked > 1 || len(d.face.samples(nil)) == 1)
}

// isHonest reports whether the font's letters are, on the whole, the ones that it claims.
func (d *decoder) isHonest() bool {
	d.judgeClaims.Do(func() { d.honest = d.lettersResembleClaims() })
	return d.honest
}

func (d *decoder) lettersResembleClaims() bool {
	const maxCodes, minLetters = 64, 4
	like, unlike := 0, 0
	for _, code := range spread(d.drawing().codes(), maxCodes) {
		text, class := d.mapped(code)
		if class != 0 || !unicode.Is(unicode.Latin, onlyRune(text)) {
			continue
		}
		if reading, inked := d.recogniser().read(code); inked && reading.Resembles(text) {
			like++
		} else if inked {
			unlike++
		}
	}
	return like >= minLetters && like > unlike
}
