package render

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
)

// A heldNote is a footnote, or a further paragraph of one, that may yet move to the chunk of its mark.
type heldNote struct {
	*block.Block
	moved bool
}

func (e *chunkEncoder) holdNotes(p *block.Page) {
	for i := range p.Blocks {
		if b := &p.Blocks[i]; b.Linked {
			e.notes = append(e.notes, heldNote{Block: b})
		}
	}
}

// passNote comes to the place of the first held note. It returns that as a paragraph, or nil if it has moved.
func (e *chunkEncoder) passNote() *block.Block {
	note := e.notes[0]
	if e.notes = e.notes[1:]; note.moved {
		return nil
	}
	unlinked := *note.Block
	unlinked.Linked = false
	return &unlinked
}

// findNote returns the paragraphs of the note with a text, by preference one that has not moved.
func (e *chunkEncoder) findNote(text string) (found []heldNote) {
	const lookAhead = 2 * maxOpenNotes
	for i, note := range e.notes[:min(len(e.notes), lookAhead)] {
		rest, ok := strings.CutPrefix(text, note.Text[note.Marker:])
		end := i + 1
		for ; ok && rest != "" && end < len(e.notes); end++ {
			rest, ok = strings.CutPrefix(strings.TrimPrefix(rest, " "), e.notes[end].Text)
		}
		if ok && rest == "" {
			if found = e.notes[i:end]; !note.moved {
				break
			}
		}
	}
	return found
}

// withHeldNotes leaves a mark as it is printed if its note is not at hand, or would crowd out the text.
func (e *chunkEncoder) withHeldNotes(b *block.Block) *block.Block {
	return withAnnotations(b, func(a block.Annotation) block.Annotation {
		if a.Note != "" && (e.isLong(a.Note) || e.findNote(a.Note) == nil) {
			a.Note = ""
		}
		return a
	})
}

// withoutLongAnnotations drops the links and the LaTeX that would leave no room for text.
func (e *chunkEncoder) withoutLongAnnotations(b *block.Block) *block.Block {
	return withAnnotations(b, func(a block.Annotation) block.Annotation {
		if e.isLong(a.Link) {
			a.Link = ""
		}
		if e.isLong(a.LaTeX) {
			a.LaTeX = ""
		}
		return a
	})
}

func (e *chunkEncoder) isLong(text string) bool { return utf8.RuneCountInString(text) > e.size/2 }

// withAnnotations returns b, or a copy if edit changes any annotation.
func withAnnotations(b *block.Block, edit func(block.Annotation) block.Annotation) *block.Block {
	edited := b
	for i, s := range b.Spans {
		if s.Annotation == nil {
			continue
		}
		a := edit(*s.Annotation)
		if a == *s.Annotation {
			continue
		}
		if edited == b {
			edited = new(*b)
			edited.Spans = slices.Clone(b.Spans)
		}
		if edited.Spans[i].Annotation = new(a); i > 0 && b.Spans[i-1].Annotation == s.Annotation {
			edited.Spans[i].Annotation = edited.Spans[i-1].Annotation // one reading over several styles
		}
	}
	return edited
}

// moveNotes gives a draft the notes that it refers to.
func (e *chunkEncoder) moveNotes(d *passage) {
	m := &e.markdown
	for _, mark := range m.marks {
		paragraphs := e.findNote(mark.text)
		for i := range paragraphs {
			note := &paragraphs[i]
			if !note.moved {
				note.moved, e.undo.moved = true, append(e.undo.moved, note)
			}
			if d.origins = e.appendOrigins(d.origins, note.Block); m.Footnotes {
				continue
			}
			b := withAnnotations(note.Block, func(a block.Annotation) block.Annotation { a.Note = ""; return a })
			if d.notes = append(d.notes, blankLine...); i == 0 {
				d.notes = m.definition(d.notes, mark.id, b)
			} else {
				d.notes = m.furtherParagraph(d.notes, b)
			}
		}
	}
	m.notes = m.notes[:0]
}
