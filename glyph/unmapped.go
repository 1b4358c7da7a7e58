package glyph

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pdflow/pdflow/glyph/internal/charset"
)

// A simpleGuess is how to read the codes of a simple font that nothing maps.
type simpleGuess struct {
	read  reading // nil if there is no telling
	class Class   // Doubtful, unless the widths bear out the encoding that was to be expected
}

func (s *simpleFace) makeGuess() simpleGuess {
	if s.missing || s.metrics != nil {
		return simpleGuess{s.unnamedOnly(byEncoding(&charset.WinAnsi)), Doubtful}
	}
	samples, names := s.samples(nil), s.differences()
	if s.isType3 && len(names.names) > 1 { // its Widths may have filler for the codes without a glyph
		samples = slices.DeleteFunc(samples, func(g sample) bool { return names.of(g.code) == "" })
	}
	expected, alternative := byEncoding(&charset.WinAnsi), byEncoding(&charset.MacRoman)
	if s.isType3 {
		expected, alternative = byEncoding(s.texEncoding(samples)), nil
	}
	c := contest{samples: samples, strength: expectedStrength}
	if c.try(expected); alternative != nil {
		c.try(alternative)
	}
	plausible := !s.renumbered && s.namesAllowCodes(samples)
	if c.best != nil && plausible && (s.isType3 || s.base == nil) {
		return simpleGuess{c.best, 0}
	}
	if c.best != nil {
		return simpleGuess{c.best, Doubtful}
	}

	c.strength = searchedStrength
	c.tryOrders(func(code uint32) int { return int(code) })
	for _, base := range [...]int{10, 16} {
		var numbers [256]int
		for code := range numbers {
			numbers[code] = nameNumber(names.of(uint32(code)), base)
		}
		c.tryOrders(func(code uint32) int { return numbers[byte(code)] })
	}
	if c.best != nil {
		return simpleGuess{c.best, Doubtful}
	}
	if fit := expected.fit(samples); fit.refuted() || !plausible {
		return simpleGuess{}
	}
	return simpleGuess{expected, Doubtful}
}

// unnamedOnly keeps a reading from the codes that Differences took out of the encoding.
func (s *simpleFace) unnamedOnly(read reading) reading {
	names := s.differences()
	return func(code uint32) rune {
		if name := names.of(code); name != "" && !spellsCode(name, code) {
			return 0
		}
		return read(code)
	}
}

// namesAllowCodes reports whether, codes may be taken for characters:
// they are not numbered off from the first, and any names spell them.
func (s *simpleFace) namesAllowCodes(samples []sample) bool {
	if n := uint32(len(samples)); n > 1 {
		const maxFirstSerial = '!' // where macOS starts
		if first, last := samples[0].code, samples[n-1].code; first <= maxFirstSerial && last == first+n-1 && last < 'z' {
			return false
		}
	}
	names := s.differences()
	return !slices.ContainsFunc(samples, func(g sample) bool {
		name := names.of(g.code)
		return name != "" && !spellsCode(name, g.code) && s.named(g.code) == ""
	})
}

// spellsCode reports whether a name is only its code written out: the byte itself, pdfTeX's a65,
// Distiller's G41, or the two digits in base 36 that dvips writes, BT.
func spellsCode(name string, code uint32) bool {
	const dvipsOffset = 10 * 36
	return len(name) == 1 && uint32(name[0]) == code ||
		nameNumber(name, 10) == int(code) || nameNumber(name, 16) == int(code) ||
		len(name) == 2 && strings.EqualFold(name, strconv.FormatUint(uint64(code+dvipsOffset), 36))
}

// nameNumber returns the number that ends a name such as g36, C0065 or G4A, or -1.
func nameNumber(name string, base int) int {
	digits := strings.TrimLeft(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ#")
	if base == 16 {
		digits = name[max(0, len(name)-2):]
	}
	n, err := strconv.ParseUint(digits, base, 16)
	if err != nil {
		return -1
	}
	return int(n)
}

// texEncoding tells which of TeX's encodings a bitmap font is in, by the codes that it uses and their widths.
func (s *simpleFace) texEncoding(samples []sample) *charset.Encoding {
	uses := func(lo, hi uint32) bool {
		return slices.ContainsFunc(samples, func(g sample) bool { return lo <= g.code && g.code <= hi })
	}
	wider := func(a, b byte, by float32) bool { return s.widths[b] > 0 && s.widths[a] > by*s.widths[b] }
	switch hasLetters := uses('a', 'z') || uses('A', 'Z'); {
	case !hasLetters && !uses(0, 0x1F) && !uses('0', ';') && (uses(0x80, 0xFF) || uses('`', '`') || uses('\'', '\'')):
		return &charset.TeXCompanion
	case uses(0, 0) && !uses('a', 'e') && !uses('o', 'o') && !uses(0x80, 0xFF):
		return &charset.TeXMathSymbols // the minus sign, where text has a capital gamma or an accent
	case !uses(0x80, 0xFF) && (wider('f', 'e', 1.02) || wider('f', 'a', 0.85) && wider('a', 'f', 1.02) || wider('a', 'b', 1.15) || !uses(',', '.') && uses(':', ';') && uses(0x0B, 0x21)):
		return &charset.TeXMathItalic // which has a wide f, a narrow b, and its stop and comma elsewhere
	case uses(0x0B, 0x0F):
		return &charset.TeXText // the ligatures
	case uses(0x15, 0x16), uses(0x1B, 0x1E):
		return &charset.TeXCork // the dashes and ligatures
	}
	if fit := byEncoding(&charset.WinAnsi).fit(samples); fit.equalWidths() || uses(' ', ' ') {
		return &charset.WinAnsi // a typewriter font follows ASCII, and TeX shows no spaces
	}
	if uses(0x80, 0xFF) {
		return &charset.TeXCork
	}
	return &charset.TeXText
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
