package glyph

import (
	"cmp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph/internal/charset"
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
	font      *Font
	face      face
	toUnicode *cmap.CMap // never nil
	symbols   *symbolFont
	drawing   func() *drawing  // opens the outlines
	doubt     doubt            // of what the font dictionary says
	trust     trust            // likewise
	shown     *charset.Metrics // of the standard font that a viewer shows, if the widths are not those of its letters

	shapeCache   *shapeCache // the document's
	openShapes   sync.Once
	shapes       *recogniser
	judgeClaims  sync.Once
	honest       bool
	judgeProgram sync.Once
	programDoubt doubt
}

const unknownText = string(utf8.RuneError)

// text returns the text of a code, not yet cleaned, and whether it is Unknown or Doubtful.
func (d *decoder) text(code uint32) (string, Class) {
	text, class := d.mapped(code)
	if class == 0 && !d.suspects(code, text) {
		return text, 0
	}
	return d.byShape(code, text, class)
}

func (d *decoder) recogniser() *recogniser {
	d.openShapes.Do(func() { d.shapes = newRecogniser(d.drawing(), d.shapeCache) })
	return d.shapes
}

// mapped is text without a look at the glyph.
func (d *decoder) mapped(code uint32) (string, Class) {
	if d.symbols == &lineDrawing {
		return "", 0
	}
	declared, ok := d.declared(code)
	if ok && !d.doubt.covers(declared) {
		return declared, d.symbols.class(declared)
	}
	embedded := d.symbols.translate(d.face.embedded(code), code)
	if isText(embedded) {
		if embedded != declared && !d.doubtsProgram(embedded) {
			return embedded, d.symbols.class(embedded)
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
			return d.privateUse(code, text)
		}
	}
	text, class := d.face.guess(code)
	if class == Unknown && d.toUnicode.Rune(code) == '\r' {
		return " ", 0
	}
	return text, class
}

// thaiForms are the characters that Windows fonts have shifted forms of, from U+F700 on.
var thaiForms = []rune("\u0E10\u0E34\u0E35\u0E36\u0E37\u0E48\u0E49\u0E4A\u0E4B\u0E4C\u0E48\u0E49\u0E4A\u0E4B\u0E4C" +
	"\u0E0D\u0E31\u0E4D\u0E47\u0E48\u0E49\u0E4A\u0E4B\u0E4C\u0E38\u0E39\u0E3A")

// gbVerticalForms are the punctuation marks whose vertical forms GBK fonts have from U+E78D on.
var gbVerticalForms = [...]rune{'，', '。', '、', '：', '；', '！', '？', '〖', '〗', '…'}

// privateUse makes what it can of private-use text.
func (d *decoder) privateUse(code uint32, text string) (string, Class) {
	r := onlyRune(text)
	if i := int(r) - 0xF700; i >= 0 && i < len(thaiForms) && d.mapsAny(unicode.Thai) {
		return string(thaiForms[i]), 0
	}
	const minFullWidth = 0.9
	if i := int(r) - 0xE78D; i >= 0 && i < len(gbVerticalForms) && d.face.width(code) > minFullWidth {
		return string(gbVerticalForms[i]), 0
	}
	plain := charset.CorporateUse(r)
	if plain != "" && d.symbols == &symbol {
		return plain, 0
	}
	return cmp.Or(plain, text), Doubtful
}

// declared returns the text of a code by the font dictionary. If that is of no use, the result may
// yet be a private-use character.
func (d *decoder) declared(code uint32) (text string, ok bool) {
	mapped, ok := d.toUnicode.Text(code)
	mapped = d.symbols.translate(mapped, code)
	if mapped == "ǫ" && (d.symbols == &texMathItalic || d.face.named(code) == "ϵ") {
		return "ϵ", true // Ghostscript's glyph list has this wrong
	}
	if ok && (mapped == "" || isText(mapped)) {
		return mapped, true
	}
	if text = d.face.named(code); isText(text) {
		return text, true
	}
	// Producers give a space's glyph the first character that the font has for it. A lone carriage
	// return is Ghostscript's mistake for a letter of a bitmap font, and is left to the later routes.
	if mapped != "\r" && strings.TrimSpace(Clean(mapped)) == "" && strings.ContainsAny(mapped, "\t\n\r") {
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

func (d *decoder) doubtsProgram(text string) bool {
	if d.symbols != nil || !doubtAll.covers(text) {
		return false
	}
	d.judgeProgram.Do(func() {
		d.programDoubt = doubtOf(withLetters(d.face.samples(nil), func(code uint32) rune {
			return onlyRune(d.face.embedded(code))
		}))
	})
	return d.programDoubt.covers(text)
}

// mapsAny reports whether ToUnicode has characters of a script.
func (d *decoder) mapsAny(script *unicode.RangeTable) bool {
	for r := range d.toUnicode.RuneRanges() {
		if unicode.Is(script, rune(r.Value)) {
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
