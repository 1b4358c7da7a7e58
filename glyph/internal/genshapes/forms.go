package main

import (
	_ "embed" // for the list of forms
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/pdflow/pdflow/glyph/internal/feature"
	"github.com/pdflow/pdflow/glyph/internal/outline"
)

//go:embed forms.txt
var formList string

const italicLean = 0.23

// A form is an entry of forms.txt, with what the fonts show of it.
type form struct {
	text, kind string
	rarity     int
	sources    []string

	vectors             []feature.Vector
	places, fixedPlaces []feature.Place // in proportional and in monospaced fonts
}

func readForms() (forms []*form) {
	for _, fields := range records(formList) {
		for _, entry := range fields[2:] {
			f := &form{kind: fields[0], rarity: must(strconv.Atoi(fields[1])), sources: strings.Split(entry[1:], "|")}
			f.sources[0] = entry[:1] + f.sources[0] // which may itself be the bar
			if f.text = f.sources[0]; slices.Index(f.sources, "!") == 1 {
				f.sources = f.sources[2:]
			} else {
				f.sources = append(f.sources, mathematicalLetters(f.text)...)
			}
			forms = append(forms, f)
		}
	}
	return forms
}

// mathematicalLetters returns a letter's italic, bold italic and sans-serif italic characters.
func mathematicalLetters(text string) (letters []string) {
	alphabets := [][2]rune{{'𝐴', '𝒛'}, {'ℎ', 'ℎ'}, {'𝘈', '𝘻'}, {'𝛢', '𝜔'}, {'𝜜', '𝝎'}}
	for _, alphabet := range alphabets {
		for r := alphabet[0]; r <= alphabet[1]; r++ {
			if norm.NFKC.String(string(r)) == text {
				letters = append(letters, string(r))
			}
		}
	}
	return letters
}

// collect describes the glyphs that a font has for the form.
func (f *form) collect(font *font, random *rand.Rand) {
	for _, source := range f.sources {
		if letter, isAccent := strings.CutPrefix(source, "^"); isAccent && letter != "" {
			if o := font.char(letter); o != nil {
				_, accent := o.SplitAccent()
				f.describe(accent, random)
			}
			continue
		}
		if char, isBorrowed := strings.CutPrefix(source, "~"); isBorrowed && char != "" {
			f.describe(font.char(char), random)
			continue
		}
		for _, o := range f.glyphs(font, source) {
			if o != nil && !o.Blank() {
				f.place(o, font, source)
				f.describe(o, random)
			}
		}
	}
}

func (f *form) place(o *outline.Outline, font *font, source string) {
	vector, lean := feature.Of(o), font.lean
	if r := []rune(source)[0]; r >= '𝐴' && f.kind != "Script" || r == 'ℎ' {
		lean = italicLean
	}
	place := feature.PlaceOf(o.Bounds(), o.Advance, font.scale, vector.Lean()-lean)
	if font.monospace {
		f.fixedPlaces = append(f.fixedPlaces, place)
	} else {
		f.places = append(f.places, place)
	}
}

func (f *form) glyphs(font *font, source string) []*outline.Outline {
	r := []rune(source)[0]
	switch {
	case font.smallCapitals != (f.kind == "SmallCapital"):
		return nil
	case font.latinModern && (r == '●' || r == '○'):
		return nil // they are as small as the bullets
	case f.kind == "OldStyleDigit":
		return []*outline.Outline{font.oldStyle(r)}
	case r < utf8.RuneSelf && len(source) > 1:
		return []*outline.Outline{font.ligature(source)}
	case f.kind == "Tall":
		return font.tall(r)
	case f.kind == "Cyrillic" && unicode.IsLower(r) && font.cursive:
		return nil // they are drawn as Latin letters are
	}
	return []*outline.Outline{font.char(source)}
}

func (f *form) describe(o *outline.Outline, random *rand.Rand) {
	if o == nil {
		return
	}
	f.vectors = append(f.vectors, feature.Of(o))
	const distortions = 7
	for range distortions {
		f.vectors = append(f.vectors, feature.Of(distort(o, random)))
	}
}
