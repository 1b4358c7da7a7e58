package assemble

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/layout"
)

// linkLateNotes links a page's notes to marks on the page before. Vertical books gather the notes of two
// facing pages on the second, and any typesetter may have to put a note off.
func (a *Assembler) linkLateNotes(page *layout.Page) {
	if len(a.waiting) == 0 || a.options.PageBreaks {
		return
	}
	if before := a.waiting[len(a.waiting)-1]; before.Number == page.Number-1 && a.wants(before) && a.wants(page) {
		before.NotesFollow = page.LinkNotes(before)
	}
}

// joinNote adds a footnote without a label to the one that the last column or page broke off.
func (a *Assembler) joinNote(b *block.Block, f *layout.Facts) bool {
	fl := &a.flow
	note := &fl.note
	switch {
	case b.Marker > 0:
		return false
	case note.Block == nil || !approx.Alike(note.facts.Size, f.Size, asideSize):
		b.Kind = block.Paragraph // only small print under a rule
		return false
	case note.page == b.Page && note.facts.Column == f.Column || !note.facts.BreaksOff() && !note.facts.RunsInto(f):
		return false
	}
	// The mark's note ends as the block does, whatever paragraphs came before.
	kept := 0
	if mark := note.facts.Mark; mark != nil {
		kept = len(mark.Note) - len(note.Text[note.Marker:])
	}
	if !a.joinProse(note, b, f) {
		return false
	}
	if mark := note.facts.Mark; mark != nil {
		mark.Note = mark.Note[:kept] + note.Text[note.Marker:]
	}
	return true
}

// addNote opens a footnote, and gives its text to its mark.
func (fl *flow) addNote(b *block.Block, f *layout.Facts) {
	mark := f.Mark
	switch {
	case b.Marker > 0:
		fl.markedFrom = fl.joinedFrom
		if mark != nil {
			mark.Note = b.Text[b.Marker:]
		}
	case fl.note.facts.Mark != nil && len(fl.note.facts.Mark.Note) < longestBlock:
		// A further paragraph of the note before.
		mark, b.Linked = fl.note.facts.Mark, true
		mark.Note += " " + b.Text
	}
	fl.note = open{b, *f, fl.page}
	fl.note.facts.Mark = mark
}
