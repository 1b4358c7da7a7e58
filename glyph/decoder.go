package glyph

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph/internal/cmap"
)

// A face is what differs between simple and composite fonts. A text of "" is unknown.
type face interface {
	width(code uint32) float32
	// named returns the text of the glyph name that the font dictionary gives a code.
	named(code uint32) string
	// encoded returns the text of a code by the font's encoding or character collection.
	encoded(code uint32) string
	// embedded returns the text of a code by the font program, which it opens.
	embedded(code uint32) string
	// guess is the last resort. It may return "" with no class, for a code that draws nothing.
	guess(code uint32) (string, Class)
	// samples appends some of the font's codes, by which to judge a mapping.
	samples(dst []sample) []sample
}

// A decoder finds the text of a code by trying each route in turn (ISO 32000-2 §9.10.2).
type decoder struct {
	face      face
	toUnicode *cmap.CMap // never nil
	symbols   *symbolFont
	// suspect says that the widths belie what the font dictionary says of the text.
	suspect bool

	judgeProgram   sync.Once
	programSuspect bool
}

const unknownText = string(utf8.RuneError)

// text returns the text of a code, not yet cleaned, and whether it is Unknown or Doubtful.
func (d *decoder) text(code uint32) (string, Class) {
	declared, ok := d.declared(code)
	if ok && (!d.suspect || !mayBeMisread(declared)) {
		return declared, d.symbols.doubt(declared)
	}
	embedded := d.symbols.translate(d.face.embedded(code), code)
	if isText(embedded) {
		if !mayBeMisread(embedded) || !d.isProgramSuspect() && embedded != declared {
			return embedded, d.symbols.doubt(embedded)
		}
		if !ok {
			return embedded, Doubtful
		}
	}
	if ok {
		return declared, Doubtful
	}
	for _, text := range [...]string{declared, embedded} {
		if strings.ContainsFunc(text, isPrivateUse) {
			return text, Doubtful
		}
	}
	return d.face.guess(code)
}

// declared returns the text of a code by the font dictionary. If that is of no use, the result may
// yet be a private-use character.
func (d *decoder) declared(code uint32) (text string, ok bool) {
	mapped, ok := d.toUnicode.Text(code)
	mapped = d.symbols.translate(mapped, code)
	if ok && (mapped == "" || isText(mapped)) {
		return mapped, true
	}
	if text = d.face.named(code); isText(text) {
		return text, true
	}
	// Producers give a space's glyph the first character that the font has for it. A lone carriage
	// return is Ghostscript's mistake for a letter of a bitmap font, and is left to the later routes.
	if mapped != "\r" && mapped != "" && strings.TrimSpace(Clean(mapped)) == "" && strings.ContainsAny(mapped, "\t\n\r") {
		return " ", true
	}
	if text == "" {
		if text = d.face.encoded(code); isText(text) {
			return text, true
		}
	}
	if strings.ContainsFunc(mapped, isPrivateUse) {
		return mapped, false
	}
	return text, false
}

func (d *decoder) isProgramSuspect() bool {
	d.judgeProgram.Do(func() {
		d.programSuspect = refutes(lettered(d.face.samples(nil), func(code uint32) rune {
			return onlyRune(d.face.embedded(code))
		}))
	})
	return d.programSuspect
}

// mapsWide reports whether ToUnicode has any CJK character.
func (d *decoder) mapsWide() bool {
	for r := range d.toUnicode.RuneRanges() {
		if unicode.Is(wide, rune(r.Value)) {
			return true
		}
	}
	return false
}

// isText reports whether a mapping's target says what a glyph is. Controls beside text are harmless.
func isText(s string) bool {
	said := false
	for _, r := range s {
		if r == utf8.RuneError || isPrivateUse(r) || isNonCharacter(r) {
			return false
		}
		said = said || !unicode.IsControl(r)
	}
	return said
}

// mayBeMisread reports whether text is what a font gives that only pretends to a Latin encoding.
func mayBeMisread(text string) bool {
	const endOfPunctuation = 0x2130
	r := onlyRune(text)
	return r > ' ' && r < 0x0300 && r != '\u00A0' || r >= 0x2013 && r < endOfPunctuation
}

// onlyRune returns the character of a string that has exactly one, or else 0.
func onlyRune(s string) rune {
	if r, size := utf8.DecodeRuneInString(s); size == len(s) && size > 0 {
		return r
	}
	return 0
}

// runeText is the inverse of onlyRune.
func runeText(r rune) string {
	if r == 0 {
		return ""
	}
	return string(r)
}
