// Package furniture finds what belongs to the page rather than to the text: page numbers, running heads,
// letterheads, stamps and the fixed lines of forms. It labels them, and decides which the default text keeps.
//
// Page numbers, line numbers and plain running heads are left out. All else is written once, so text that no
// earlier page has is never lost.
package furniture

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/detect/margin"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// Reach is how many pages on each side of a page are evidence for it.
	Reach = 12
	// So many pages show that text repeats by design. Two do if they are plainly one document.
	leastPages = 3
	// Text is running text if a paragraph runs over the end of one page in so many.
	pagesPerBreak = 12
	// It is prose if one page in so many has a long paragraph.
	pagesPerProse = 3
)

// A Finder holds the evidence of one run over a document.
type Finder struct {
	sheets []*sheet // the latest pages
	// written holds the hashes of the furniture that the text has had, and headings the keys of all large type.
	written, headings map[uint64]bool
	opening           opening

	// About the page being labelled and those around it.
	body      float32 // the size of the body text
	running   bool    // their text runs on from page to page
	prose     bool    // they have long paragraphs
	captioned bool    // they have figures or tables, as a report does
	hasBody   bool    // they have more than what stands at their edges
	least     int     // so many of them show that text repeats by design
}

// Label gives the furniture of a surveyed page its kinds, and moves it out of the text's way.
// Pages are labelled in order, and only those that are written.
func (f *Finder) Label(p *region.Page, body float32) {
	s := f.sheets[slices.IndexFunc(f.sheets, func(s *sheet) bool { return s.number == p.Number })]
	f.sumUp(body)
	if f.hasBody {
		f.labelCandidates(s, p)
	}
	for i := 0; i < len(p.Regions); i++ { // a region may be divided on the way
		switch r := &p.Regions[i]; {
		case r.Why == margin.LineNumbers:
		case r.Kind == block.Margin:
			i += f.labelStamps(p, i)
		case s.isTitleBlock(r):
			f.labelTitleBlock(s, p, r)
		case !r.Kind.Furniture():
			if f.labelFixed(s, p, i); !p.Regions[i].Kind.Furniture() {
				f.labelFinePrint(s, p, i)
			}
		}
	}
	if p.Number == 1 {
		f.rememberTitlePage(s, p)
	}
	if p.Number <= coverPages {
		f.opening.add(p)
	}
	sortFurniture(p)
}

// labelStamps decides what is kept of region i, which holds a page's stamps, and returns how many regions that adds.
// On a turned page, they include the running head.
func (f *Finder) labelStamps(p *region.Page, i int) int {
	r, before := &p.Regions[i], len(p.Regions)
	pieces := p.PiecesOf(r)
	if repeat := f.isRepeat(r.Hash); repeat || len(pieces) <= 1 {
		r.Kept = !repeat
		return 0
	}
	kept := make([]bool, len(pieces))
	for j, piece := range pieces {
		kept[j] = piece.Text.Len() <= longestLabel || !f.isRepeat(hashOfPiece(p, piece))
	}
	keepPieces(p, i, kept)
	return len(p.Regions) - before
}

func hashOfPiece(p *region.Page, piece region.Piece) uint64 {
	return region.HashOf(string(p.Source.TextOf(piece.Text)))
}

// rememberTitlePage records the lines at the edges of the first page as written. It may set the head of the others
// in its own way.
func (f *Finder) rememberTitlePage(s *sheet, p *region.Page) {
	for i := range p.Regions {
		if r := &p.Regions[i]; !r.Kind.Furniture() && (r.Edge != region.NoEdge || s.isFinePrint(r)) {
			for _, piece := range p.PiecesOf(r) {
				f.written[hashOfPiece(p, piece)] = true
			}
		}
	}
}

func (f *Finder) sumUp(body float32) {
	breaks, prose := 0, 0
	f.body, f.hasBody, f.captioned = body, false, false
	for _, s := range f.sheets {
		f.hasBody, f.captioned = f.hasBody || s.hasBody, f.captioned || s.captioned
		if s.runsOn {
			breaks++
		}
		if s.prose {
			prose++
		}
	}
	f.running, f.prose = pagesPerBreak*breaks >= len(f.sheets), pagesPerProse*prose >= len(f.sheets)
	if f.least = leastPages; len(f.sheets) == leastPages-1 && (f.running || f.follows(f.sheets[0], f.sheets[1])) {
		f.least--
	}
}

// isPaginated reports whether a page has a number that keeps step with those around it.
func (f *Finder) isPaginated(s *sheet) bool {
	for i := range s.candidates {
		if f.steps(s, &s.candidates[i]) > 0 {
			return true
		}
	}
	return false
}

// isRepeat reports whether the text has had some furniture before, and may do without it. If not, it has it now.
func (f *Finder) isRepeat(hash uint64) bool {
	if f.written[hash] {
		return len(f.sheets) >= f.least
	}
	f.written[hash] = true
	return false
}

// repeatsLines is like isRepeat, for a region whose lines the text may have had one by one.
func (f *Finder) repeatsLines(p *region.Page, r *region.Region) bool {
	repeat, pieces := true, p.PiecesOf(r)
	for _, piece := range pieces {
		repeat = f.isRepeat(hashOfPiece(p, piece)) && repeat
	}
	return len(pieces) > 1 && f.isRepeat(r.Hash) || repeat
}

func kindAt(edge region.Edge) block.Kind {
	switch edge {
	case region.NoEdge:
		return block.Margin
	case region.Bottom:
		return block.Footer
	}
	return block.Header
}
