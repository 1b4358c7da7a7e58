package assemble

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/detect/note"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// The parts of a footnote differ in size by no more than this share.
const noteSizeSlack = 0.06

// linkLateNotes links a page's notes to marks on the page before. Vertical books gather the notes of two
// facing pages on the second, and any typesetter may have to put a note off.
func (a *Assembler) linkLateNotes(page *region.Page) {
	if len(a.waiting) == 0 || a.options.PageBreaks {
		return
	}
	if before := &a.waiting[len(a.waiting)-1]; before.Number == page.Number-1 && a.wants(before.Page) && a.wants(page) {
		before.notesFollow = note.Link(page, before.Page)
	}
}

// noteToJoin returns the footnote that the last column or page broke off, if a region without a label is its rest.
func (a *Assembler) noteToJoin(next region.Ref) *builder {
	open := a.flow.note
	switch {
	case next.Marker > 0:
	case open == nil || !approx.Alike(open.last().Size, next.Size, noteSizeSlack):
		next.SetKind(block.Paragraph, "small print: it stands under a rule, but carries on no footnote")
	case sameColumn(open.last(), next):
	case decide(next, a.paragraphs.Across(open.last(), open.rows, next)):
		return open
	}
	return nil
}

// addNote opens a footnote. One without a label is a further paragraph of the note before.
func (fl *flow) addNote(b *builder) {
	switch {
	case b.last().Marker > 0:
		fl.notePage, fl.noteLength = fl.page, 0
	case fl.note.mark != nil:
		if fl.noteLength += fl.note.length; fl.noteLength < longestBlock {
			b.mark, b.Linked = fl.note.mark, true
		}
	}
	fl.note = b
}
