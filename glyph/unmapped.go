package glyph

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph/internal/charset"
)

// A simpleGuess is how to read the codes of a simple font that nothing maps.
type simpleGuess struct {
	read  mapping // nil if there is no telling
	class Class   // Doubtful, unless the widths bear out the encoding that was to be expected
}

func (s *simpleFace) makeGuess() simpleGuess {
	if s.first == s.end {
		return simpleGuess{s.unnamedOnly(byEncoding(&charset.WinAnsi)), Doubtful}
	}
	samples, names := s.samples(nil), s.differences()
	if s.isType3 && len(names.names) > 1 { // its Widths may have filler for the codes without a glyph
		samples = slices.DeleteFunc(samples, func(g sample) bool { return names.of(g.code) == "" })
	}
	expected, alternative := byEncoding(&charset.WinAnsi), byEncoding(&charset.MacRoman)
	plausible := !s.renumbered && s.namesAllowCodes(samples)
	if s.isType3 {
		encoding := s.texEncoding(samples)
		expected, alternative = byEncoding(encoding), nil
		if plausible && s.isEvidentlyTeX(encoding, samples) {
			return simpleGuess{expected, 0}
		}
	}
	c := bestFit{samples: samples, strength: expectedStrength}
	if c.try(expected); alternative != nil {
		c.try(alternative)
	}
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

// unnamedOnly keeps a mapping from the codes that Differences took out of the encoding.
func (s *simpleFace) unnamedOnly(read mapping) mapping {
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

// isWord reports whether a name describes its glyph. If it is in no list, the glyph is then surely
// not the character that its code would be.
func isWord(name string) bool {
	const minLetters = 4
	return len(name) >= minLetters && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
}

// nameNumber returns the number that ends a name such as g36, C0065 or G4A, or -1.
func nameNumber(name string, base int) int {
	digits := strings.TrimLeft(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ#")
	if base == 16 {
		digits = name[max(0, len(name)-2):]
	}
	if digits == "" || strings.Trim(digits, "0123456789abcdefABCDEF") != "" { // an error would be allocated
		return -1
	}
	n, err := strconv.ParseUint(digits, base, 16)
	if err != nil {
		return -1
	}
	return int(n)
}
