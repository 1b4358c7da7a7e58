package furniture

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// A title block has no more lines than this.
const titleBlockLines = 32

// inTitleBlock sets the hashes of cells apart from those of heads, which a cell does not stand for.
const inTitleBlock = 1

// isTitleBlock reports whether a region may be the boxed head or foot of a specification: a small table at an edge.
func (s *sheet) isTitleBlock(r *region.Region) bool {
	return r.Kind == block.Table && r.Pieces.Len() <= titleBlockLines && s.edgeWithin(r.Box, letterheadZone) != region.NoEdge
}

// labelTitleBlock labels a table if it has nothing but the page's number and cells that other pages have there,
// and the text has had those. The first stays a table.
func (f *Finder) labelTitleBlock(s *sheet, p *region.Page, r *region.Region) {
	edge, repeat := s.edgeWithin(r.Box, letterheadZone), true
	for i := range r.Pieces.Len() {
		cell := lineOf(p, r, i)
		if folio := s.readFolio(p, &cell); p.Number <= folio && folio <= p.Number+coverPages {
			continue
		}
		having, pages := f.recurrence(s, &cell)
		fixed := having >= f.least && approx.Half(having, pages)
		repeat = fixed && f.isRepeat(cell.Hash^inTitleBlock) && repeat
	}
	if repeat && !f.isCopy(s, p) && f.isOutermost(s, p, r, edge) {
		r.SetKind(kindAt(edge), "title block: the table is fixed near the edge of many pages")
	}
}
