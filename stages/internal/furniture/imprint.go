package furniture

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// Only so many regions of a page are compared, which bounds the work.
	mostImprints = 256
	// The size of a page's filter of hashes.
	filterWords, wordBits = 64, 64
)

// An imprint is where some text stands.
type imprint struct {
	hash uint64
	box  block.Box
	size float32
}

// imprints are those of a page's regions.
type imprints struct {
	all []imprint
	// filter has a bit for each hash, so that prose is soon found to repeat nothing.
	filter [filterWords]uint64
}

func (ps *imprints) bit(hash uint64) (word *uint64, mask uint64) {
	return &ps.filter[hash/wordBits%filterWords], 1 << (hash % wordBits)
}

func (ps *imprints) add(r *region.Region) {
	if len(ps.all) < mostImprints {
		word, mask := ps.bit(r.Hash)
		ps.all, *word = append(ps.all, imprint{r.Hash, r.Box, r.Size}), *word|mask
	}
}

func (p *imprint) isLevelWith(r *region.Region) bool {
	return approx.Near(p.box.Y0, r.Box.Y0, placeSlack*r.Size) && approx.Alike(p.size, r.Size, placeSizeSlack)
}

// has reports whether the page has a region's text at the same height.
func (ps *imprints) has(r *region.Region) bool {
	if word, mask := ps.bit(r.Hash); *word&mask == 0 {
		return false
	}
	for i := range ps.all {
		if p := &ps.all[i]; p.hash == r.Hash && p.isLevelWith(r) {
			return true
		}
	}
	return false
}

// fills reports whether the page has any text in a region's place and type.
func (ps *imprints) fills(r *region.Region) bool {
	for i := range ps.all {
		if p := &ps.all[i]; p.isLevelWith(r) && p.box.X0 < r.Box.X1 && r.Box.X0 < p.box.X1 {
			return true
		}
	}
	return false
}
