package layout

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// Tags are used if they cover this share of the page's rows,
	leastTagged = 0.5
	// and step back up a column no more often than this share of them.
	mostBackward = 0.15
)

// blockElement returns the innermost element around marked content that stands for a block, or nil.
func (w *Worker) blockElement(mark int32) *pdfobj.Element {
	if mark < 0 {
		return nil
	}
	var inline *pdfobj.Element // one that is a block unless it is inside another
	for e := w.in.Marks[mark].Element; e != nil; e = e.Parent {
		switch e.Role {
		case "P":
			if p := e.Parent; p == nil || p.Role != "LBody" && p.Role != "Caption" && p.Role != "TOCI" && p.Role != "Note" {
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

// partedByTags reports whether two lines of a row belong to blocks that only happen to be side by side.
func (w *Worker) partedByTags(a, b *item) bool {
	if a.Mark < 0 || b.Mark < 0 || a.end-a.start < proseWidth*a.size || b.end-b.start < proseWidth*b.size {
		return false
	}
	first, second := w.blockElement(a.Mark), w.blockElement(b.Mark)
	return first != second && first != nil && second != nil
}

// orderByTags puts the rows in the order of the structure tree, and gives them their elements, if the
// tree is sound. An untagged row stays behind the row that geometry put before it.
func (w *Worker) orderByTags() {
	if len(w.in.Marks) == 0 {
		return
	}
	content, tagged, backward := 0, 0, 0
	var last *row
	for i := range w.rows {
		r := &w.rows[i]
		if r.flags&glyph.Artifact == 0 || r.edge == NoEdge {
			content++
		}
		if r.mark < 0 {
			continue
		}
		tagged++
		if last != nil && last.column == r.column && r.mark < last.mark && last.baseline < r.baseline {
			backward++
		}
		last = r
	}
	if float32(tagged) < leastTagged*float32(content) || float32(backward) > mostBackward*float32(tagged)+1 {
		return
	}
	place := int32(-1)
	for i := range w.rows {
		r := &w.rows[i]
		r.element = w.blockElement(r.mark)
		// Notes are tagged inside their paragraphs, and a paragraph's rows stay together.
		if r.mark >= 0 && !isNote(r.element) && (i == 0 || r.element == nil || r.element != w.rows[i-1].element) {
			place = r.mark
		}
		r.mark = place
	}
	slices.SortStableFunc(w.rows, func(a, b row) int { return int(a.mark - b.mark) })
}

func isNote(e *pdfobj.Element) bool { return e != nil && (e.Role == "Note" || e.Role == "FENote") }

// joinsByTags says whether two tagged rows are one block, and whether it is sure. It is not where the
// page speaks against the tags: some programs tag each line, or a whole page, as one paragraph.
func (w *Worker) joinsByTags(p *pair) (joined, sure bool) {
	a, b := p.a, p.b
	if a.element != b.element {
		return false, !p.full || a.stop || p.reach < longRow || a.element.Role != "P" || b.element.Role != "P" ||
			b.initial != lowerInitial && !w.columns[a.column].justified && !w.isProse(b)
	}
	spaced := b.baseline-a.baseline > (1+2*leadingSlack)*w.leadingOf(a.size)
	if kind, _ := kindOfElement(a.element); kind == block.Heading {
		return true, true
	}
	return true, !spaced && b.marker.kind != sureMarker && !a.entry && (p.crowded || !a.stop && p.reach >= shortRow) &&
		(!a.stop || approx.Abs(b.start-a.start) <= indentSlack*p.em)
}

// kindOfElement returns the kind of block that an element stands for, and a heading's level if it has one.
func kindOfElement(e *pdfobj.Element) (block.Kind, int) {
	if e == nil {
		return block.Paragraph, 0
	}
	switch e.Role {
	case "H":
		return block.Heading, 0
	case "Title":
		return block.Heading, 1
	case "H1", "H2", "H3", "H4", "H5", "H6":
		return block.Heading, int(e.Role[1] - '0')
	case "Caption":
		return block.Caption, 0
	}
	return block.Paragraph, 0
}
