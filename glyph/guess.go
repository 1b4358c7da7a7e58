package glyph

import (
	"unicode"

	"github.com/pdflow/pdflow/glyph/internal/charset"
)

// A mapping is a guess at the characters of a font that does not give them. It returns 0 for none.
type mapping func(code uint32) rune

// The strength of fit at which a mapping is accepted. The more mappings are tried, the higher it must be.
const (
	expectedStrength = 4 // for the encoding that such a font usually has
	searchedStrength = 8 // for one of hundreds
)

func (read mapping) fit(samples []sample) (f fit) {
	for _, s := range samples {
		f.add(read(s.code), s.width)
	}
	return f
}

// A bestFit keeps the mapping that fits some samples best; of equals, the first.
type bestFit struct {
	samples  []sample
	best     mapping
	strength float64 // of the best; at first, the threshold to beat
}

func (c *bestFit) try(read mapping) {
	if f := read.fit(c.samples); f.strength() > c.strength {
		c.best, c.strength = read, f.strength()
	}
}

// tryOrders tries the orders in which fonts keep their glyphs. number gives a code's place, or -1.
func (c *bestFit) tryOrders(number func(code uint32) int) {
	c.try(func(code uint32) rune { return windowsGlyph(number(code)) })
	c.try(func(code uint32) rune { return charset.MacGlyph(number(code)) })
	c.try(func(code uint32) rune { return codePoint(number(code)) })
	for space := range 'A' { // ASCII, wherever it starts
		c.try(func(code uint32) rune {
			if offset := number(code) - int(space); offset >= 0 && offset <= '~'-' ' {
				return ' ' + rune(offset)
			}
			return 0
		})
	}
}

// windowsGlyph reads the order of the Windows core fonts: the Macintosh's without its no-break space.
func windowsGlyph(index int) rune {
	const noBreakSpace = 172
	if index >= noBreakSpace {
		index++
	}
	return charset.MacGlyph(index)
}

// codePoint reads a number as Unicode, or as Windows does where Unicode has controls.
func codePoint(n int) rune {
	switch {
	case n >= 0 && n < len(charset.WinAnsi):
		return charset.WinAnsi[n]
	case n > 0 && n <= unicode.MaxRune && unicode.IsGraphic(rune(n)):
		return rune(n)
	}
	return 0
}

func byEncoding(e *charset.Encoding) mapping {
	return func(code uint32) rune { return e[byte(code)] }
}

// guessed returns the text of a code by a mapping, which may be nil.
func guessed(read mapping, code uint32, class Class) (string, Class) {
	if read == nil || read(code) == 0 {
		return unknownText, Unknown
	}
	return string(read(code)), class
}
