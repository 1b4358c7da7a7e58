package row

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// The next item of a list is looked for in so many rows, and its text starts within widestMarkerGap of its marker.
const siblingReach, widestMarkerGap = 12, 3.5

// markSiblings finds the markers that only a list shows to be such: a bare letter that counts on in a later row, or
// any symbol that opens one again.
func markSiblings(p *region.Page) {
	for i := range p.Rows {
		r := &p.Rows[i]
		c, marker := bareMarker(p, r)
		if c == 0 {
			continue
		}
		if unicode.IsLetter(c) {
			c++
		}
		for j := i + 1; j < min(len(p.Rows), i+siblingReach); j++ {
			next, slack := &p.Rows[j], region.FlushSlack*r.Size
			if d, m := bareMarker(p, next); d == c && approx.Near(r.Start, next.Start, slack) && approx.Near(marker.Body, m.Body, slack) {
				r.Marker, next.Marker, r.Tabbed, next.Tabbed = marker, m, false, false
				break
			}
		}
	}
}

// bareMarker returns the small letter or the symbol that opens a row, if it is set off from words; otherwise 0.
func bareMarker(p *region.Page, r *region.Row) (rune, region.Marker) {
	if r.Claim != 0 || r.FirstWord > r.Size || r.Monospace() {
		return 0, region.Marker{}
	}
	items := p.ItemsOf(r)
	words := p.WordsOf(&items[0])
	text := p.Source.TextOf(words[0].Text)
	c, size := utf8.DecodeRune(text)
	if size != len(text) || !mayMark(c) || r.Marked() && !unicode.IsLetter(c) {
		return 0, region.Marker{}
	}
	body, apart, ok := bodyOf(p, items)
	if plain := len(items) == 1 || len(items) == 2 && len(words) == 1; !ok || !apart || !plain || body-r.Start > widestMarkerGap*r.Size {
		return 0, region.Marker{}
	}
	return c, region.Marker{Kind: script.SureMarker, Length: int32(size), Body: body}
}

// mayMark reports whether a character may be a list's marker. Signs of arithmetic, money and notes open rows of their own kind.
func mayMark(c rune) bool {
	if unicode.IsLetter(c) {
		return 'a' <= c && c < 'x' // the last three are axes
	}
	symbol := unicode.IsSymbol(c) && !unicode.Is(unicode.Sc, c) || strings.ContainsRune("»›", c)
	return symbol && !strings.ContainsRune("=<≤≥≈±×|+", c)
}
