package row

import (
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// Tags are used if they cover this share of the page's rows,
	leastTagged = 0.5
	// and step back up the page no more often than this share of them, and strayBackward times besides.
	mostBackward, strayBackward = 0.15, 1
)

// blockElement returns the innermost element around marked content that stands for a block, or nil.
func blockElement(p *region.Page, mark int32) *pdfobj.Element {
	if mark < 0 {
		return nil
	}
	var inline *pdfobj.Element // one that is a block unless it is inside another
	for e := p.Source.Marks[mark].Element; e != nil; e = e.Parent {
		switch e.Role {
		case "P":
			if !wrapsParagraphs(e.Parent) {
				return e
			}
		case "H", "H1", "H2", "H3", "H4", "H5", "H6", "Title", "LI", "TD", "TH", "Caption", "TOCI", "Note", "FENote", "BibEntry":
			return e
		case "Code", "BlockQuote":
			inline = e
		}
	}
	return inline
}

// wrapsParagraphs reports whether an element says more of what its paragraphs are than they do.
func wrapsParagraphs(e *pdfobj.Element) bool {
	return e != nil && slices.Contains([]string{"LBody", "Caption", "TOCI", "Note"}, e.Role)
}

func isNote(e *pdfobj.Element) bool { return e != nil && (e.Role == "Note" || e.Role == "FENote") }

// partedByTags reports whether two lines of a row belong to blocks that only happen to be side by side.
func partedByTags(p *region.Page, a, b *region.Item) bool {
	if a.Width() < region.ProseWidth*a.Size || b.Width() < region.ProseWidth*b.Size {
		return false
	}
	if looseSpace := b.Start-a.End < region.TabGap*b.Size; looseSpace {
		return false
	}
	first, second := blockElement(p, a.Mark), blockElement(p, b.Mark)
	return first != second && first != nil && second != nil
}

// orderByTags puts the rows in the order of the structure tree, and gives them their elements, if the
// tree is sound. An untagged row stays behind the row that geometry put before it.
func orderByTags(p *region.Page) {
	if len(p.Source.Marks) == 0 || !areTagsSound(p.Rows) {
		return
	}
	place, last := int32(-1), (*pdfobj.Element)(nil)
	for i := range p.Rows {
		r := &p.Rows[i]
		r.Element = blockElement(p, r.Mark)
		// Notes are tagged inside their paragraphs, and a paragraph's rows stay together.
		if opens := r.Element == nil || r.Element != last; opens && r.Mark >= 0 && !isNote(r.Element) {
			place = r.Mark
		}
		r.Mark, last = place, r.Element
	}
	slices.SortStableFunc(p.Rows, func(a, b region.Row) int { return int(a.Mark - b.Mark) })
}

func areTagsSound(rows []region.Row) bool {
	var content, tagged, backward float32
	var last *region.Row
	for i := range rows {
		r := &rows[i]
		if r.Edge == region.NoEdge {
			content++
		}
		if r.Mark < 0 {
			continue
		}
		tagged++
		below := last != nil && last.Baseline < r.Baseline
		if below && r.Mark < last.Mark {
			backward++
		}
		last = r
	}
	return tagged >= leastTagged*content && backward <= mostBackward*tagged+strayBackward
}
