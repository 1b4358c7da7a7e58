package table

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

// isQuantity reports whether a piece is a number and a word or two, such as its unit.
func (f *Finder) isQuantity(p *piece) bool {
	text := f.textOf(&p.Line)
	return p.Words.Len() < phraseWords && unicode.IsDigit(script.First(text)) && script.EndingOf(text) == script.AtWord
}

func (f *Finder) areQuantities(a, b *piece) bool { return f.isQuantity(a) && f.isQuantity(b) }

// opensRange reports whether a piece ends where the second number of a range or a ratio must follow.
func (f *Finder) opensRange(p *piece) bool {
	text := f.textOf(&p.Line)
	return unicode.IsDigit(script.First(text)) && (bytes.HasSuffix(text, []byte(" to")) || strings.ContainsRune("–~〜～/±", script.Last(text)))
}

// repeatsValues reports whether most columns have a short text with digits both in a text row and above it.
func (f *Finder) repeatsValues(t, above textRow) bool {
	isValue := func(p *piece) bool {
		text := f.textOf(&p.Line)
		whole := !script.IsOpening(script.First(text)) && !f.opensRange(p)
		return p.Words.Len() < phraseWords && bytes.ContainsFunc(text, unicode.IsDigit) && whole
	}
	values := 0
	for i, j := 0, 0; i < len(t) && j < len(above); {
		switch a, b := &t[i], &above[j]; {
		case a.first < b.first:
			i++
		case a.first > b.first:
			j++
		default:
			if i, j = i+1, j+1; isValue(a) && isValue(b) {
				values++
			}
		}
	}
	return values >= minRepeatedCells && overHalf(values, f.grid.width)
}

// repeatsAnyValues reports whether a text row repeats the values of the last one above it that has several cells.
func (f *Finder) repeatsAnyValues(above []textRow, t textRow) bool {
	for _, upper := range slices.Backward(above[max(0, len(above)-shortHeadingLines):]) {
		if len(upper) >= minRepeatedCells {
			return f.repeatsValues(t, upper)
		}
	}
	return false
}

// qualifies reports whether a piece is a range or an error, in brackets under its number.
func (f *Finder) qualifies(above, p *piece) bool {
	bracketed := script.IsOpening(script.First(f.textOf(&p.Line))) && !script.IsOpening(script.First(f.textOf(&above.Line)))
	numbers := above.number && p.number
	return numbers && bracketed && p.start > above.start
}

// startsWithBullet reports whether a piece opens an item of a list that is not numbered.
func (f *Finder) startsWithBullet(p *piece) bool {
	text := f.textOf(&p.Line)
	_, size := utf8.DecodeRune(text)
	return script.MarkerOf(text[:size]) != script.NoMarker
}
