package furniture

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Letterheads and bank details lie within this share of the page's height from its edge.
	letterheadZone = 0.22
	// They stand on at least one page in so many, and in running text other text may stand in their place on fewer than that.
	fixedShare = 3
	// A fixed line amid a form has at most so many rows. One of fewer bytes may be the label of a value.
	fixedRows, leastFixedBytes = 2, 40
	// A letterhead may share its row with one other line, which is this share of the page's width away.
	sharingLines, sharingGap = 2, 0.2
)

func (s *sheet) isNear(other *sheet) bool {
	return max(s.number-other.number, other.number-s.number) <= repeatReach
}

// recurrence counts a page and those near it, and how many of them have one of its regions. If no other page
// has it, as with nearly all text, the page's own is not searched.
func (f *Finder) recurrence(own *sheet, r *region.Region) (having, pages int) {
	for _, s := range f.sheets {
		if s != own && own.isNear(s) {
			if pages++; s.imprints.has(r) {
				having++
			}
		}
	}
	if (having > 0 || pages == 0) && own.imprints.has(r) {
		having++
	}
	return having, pages + 1
}

// isFixed reports whether a region is the same on many pages, in a place that holds no value or title that changes.
func (f *Finder) isFixed(own *sheet, r *region.Region) bool {
	having, pages := f.recurrence(own, r)
	if having < f.least || fixedShare*having < pages {
		return false
	}
	others := 0
	for _, s := range f.sheets {
		titlePage := s.number == 1 && f.isPaginated(own)
		if own.isNear(s) && !titlePage && !s.imprints.has(r) && s.imprints.fills(r) {
			others++
		}
	}
	if !f.running || f.isLarge(r.Size) {
		return others == 0
	}
	return fixedShare*others < having
}

// labelFixed labels region i, which is no running head, if it is a letterhead, an artifact that repeats, or a fixed
// line of a form.
func (f *Finder) labelFixed(s *sheet, p *region.Page, i int) {
	r := &p.Regions[i]
	edge := s.edgeWithin(r.Box, letterheadZone)
	if f.isStrayRepeat(r) {
		r.SetKind(kindAt(edge), "stray repeat: it stands apart at an edge, and was written as furniture before")
		return
	}
	if r.Mark != nil || edge == region.NoEdge && r.Flags&glyph.Artifact == 0 && !isLongLine(r) {
		return
	}
	having, pages := f.recurrence(s, r)
	if having < f.least && s.mayShareRow(p, r) {
		f.divideLetterhead(s, p, i)
		r = &p.Regions[i]
		having, pages = f.recurrence(s, r)
	}
	if having <= 1 || f.isCopy(s, p) || f.mayAgreeByChance(p, r) {
		return
	}
	label := script.Announces(p.Closing(p.PiecesOf(r)))
	var why region.Rule
	switch {
	case r.Flags&glyph.Artifact != 0:
		why = "artifact: the file marks it as no content, and other pages have it"
	case label:
		return
	case edge != region.NoEdge && f.isFixed(s, r) && f.isOutermost(s, p, r, edge):
		why = "letterhead: it is fixed near the edge of many pages"
	case having == pages && isLongLine(r):
		why = "fixed line: every page has it in this place"
	default:
		return
	}
	// Amid the text, and as a table, the first stays what it is.
	if repeat := f.repeatsLines(p, r); repeat || edge != region.NoEdge && r.Kind != block.Table {
		r.SetKind(kindAt(edge), why)
		r.Kept = !repeat
	}
}

// isStrayRepeat reports whether a region is the head or stamp of earlier pages of running text, which this page has in
// another place, as a turned or last page may.
func (f *Finder) isStrayRepeat(r *region.Region) bool {
	apart := r.Edge != region.NoEdge || r.Crosswise
	return apart && f.running && len(f.sheets) >= leastPages && isLongLine(r) && !f.isLarge(r.Size) && f.written[r.Hash]
}

// mayShareRow reports whether a region is a row near the edge with a line at each end of it, of which one may be a
// letterhead and the other the sheet's own.
func (s *sheet) mayShareRow(p *region.Page, r *region.Region) bool {
	if r.Pieces.Len() != sharingLines || p.FirstRow(r).Items.Len() != sharingLines || r.Entry {
		return false
	}
	items := p.ItemsOf(p.FirstRow(r))
	return items[1].Start-items[0].End >= sharingGap*s.width && s.edgeWithin(r.Box, letterheadZone) != region.NoEdge
}

// divideLetterhead makes two regions of a row if one of its lines is fixed, and is not the label of the other.
func (f *Finder) divideLetterhead(s *sheet, p *region.Page, i int) {
	first, second := p.Slice(&p.Regions[i], 0, 1), p.Slice(&p.Regions[i], 1, sharingLines)
	if !script.Labels(p.Text(&first), p.Text(&second)) && f.isFixed(s, &first) != f.isFixed(s, &second) {
		first.Fields, second.Fields = nil, nil
		if s.readFolio(p, &second) == p.Number {
			second.SetKind(kindAt(s.edgeWithin(second.Box, letterheadZone)), "page number: it shares its row with a letterhead")
		}
		p.Regions = slices.Replace(p.Regions, i, i+1, first, second)
	}
}

func isLongLine(r *region.Region) bool {
	return r.Kind == block.Paragraph && r.Rows.Len() <= fixedRows && r.Length >= leastFixedBytes
}

// isOutermost reports whether only furniture and fixed text stand between a region and an edge.
func (f *Finder) isOutermost(s *sheet, p *region.Page, r *region.Region, edge region.Edge) bool {
	near, _ := s.distances(edge, r.Box)
	return !slices.ContainsFunc(p.Regions[:min(len(p.Regions), mostImprints)], func(other region.Region) bool {
		_, far := s.distances(edge, other.Box)
		between := far <= near && other.Box.X0 < r.Box.X1 && r.Box.X0 < other.Box.X1
		return between && !other.Kind.Furniture() && !f.isFixed(s, &other)
	})
}

// isCopy reports whether all of a page's text is on every page around it. Copies are written whole.
func (f *Finder) isCopy(s *sheet, p *region.Page) bool {
	for i := range p.Regions[:min(len(p.Regions), mostImprints)] {
		if having, pages := f.recurrence(s, &p.Regions[i]); having < pages && !p.Regions[i].Kind.Furniture() {
			return false
		}
	}
	return true
}
