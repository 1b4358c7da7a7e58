package furniture

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// follows reports whether a page carries on the first, rather than being another sheet of the same form. Its number
// says so, or else that the two have text between their heads and feet, and share none of it.
func (f *Finder) follows(first, s *sheet) bool {
	for i := range s.candidates {
		if n := f.pageNumber(s, &s.candidates[i]); n != nil && n.Value > 1 {
			return true
		}
	}
	if s.namesItself {
		return true
	}
	own := 0
	for _, p := range s.imprints.all {
		if s.edgeWithin(p.box, letterheadZone) != region.NoEdge {
			continue
		}
		if own++; first.imprints.has(&region.Region{Hash: p.hash, Box: p.box, Size: p.size}) {
			return false
		}
	}
	return own > 1
}

// namesPage reports whether a short text anywhere on a page gives its number, as "Page 2" amid an invoice's fields does.
func namesPage(p *region.Page) bool {
	var buffer [8]script.Numeral
	isOwn := func(n script.Numeral) bool { return n.Setting == script.Named && n.Value == p.Number }
	for i := range p.Regions {
		if r := &p.Regions[i]; r.Length <= plainLength && slices.ContainsFunc(script.Numerals(buffer[:0], p.Text(r)), isOwn) {
			return true
		}
	}
	return false
}

// mayAgreeByChance reports whether a region is a title or a total in a document of two pages, where no third shows
// that it changes.
func (f *Finder) mayAgreeByChance(p *region.Page, r *region.Region) bool {
	return f.least < leastPages && (f.isLarge(r.Size) || script.HasAmount(p.Text(r)))
}
