package row

import (
	"bytes"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// A title is at least titleSize times the size of the body, and what only shares its baseline is titleGap away.
const titleSize, titleGap = 1.18, 3

// It stands in the upper half of the page, or within this share of its height if the other is as large.
const titleTop = 0.2

// partedFromTitle reports whether one of two level items is a title and the other no part of it, as a letterhead or a
// date is. A number or an amount belongs to its words.
func partedFromTitle(p *region.Page, a, b *region.Item) bool {
	size := max(a.Size, b.Size)
	if b.Start-a.End >= titleGap*size && script.NamesAbstract(p.TextOf(b)) { // journals set the keywords beside it
		return true
	}
	if size < titleSize*p.Stats.BodySize || b.Start-a.End < titleGap*size || a.Top > p.Height/2 {
		return false
	}
	if a.Claim != 0 || b.Claim != 0 || a.Angle != glyph.Right {
		return false
	}
	left, right := p.TextOf(a), p.TextOf(b)
	if !isWords(left) || bytes.ContainsAny(left[len(left)-1:], ":,") {
		return false
	}
	if b.Size*titleSize < a.Size {
		return isWords(right) || len(right) > len("$10,000.00") // such as a date with its time
	}
	return isWords(right) && a.Top <= titleTop*p.Height && !script.HasDigit(right[:len("xiv.")])
}

// isWords reports whether a text is longer than a counter, and starts with a letter.
func isWords(text []byte) bool {
	return len(text) > len("xiv.") && unicode.IsLetter(script.First(text))
}
