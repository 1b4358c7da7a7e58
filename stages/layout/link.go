package layout

import "github.com/pdflow/pdflow/stages/block"

// LinkNotes gives each of the page's footnotes that has none yet the annotation of its mark on the given
// page: the first one free, after the last note's. It reports whether it linked any.
func (p *Page) LinkNotes(marked *Page) (linked bool) {
	type place struct {
		label label
		span  *block.Span
	}
	var places []place
	from, listed := 0, false
	for i := range p.Blocks {
		note := &p.Blocks[i]
		if note.Kind != block.Footnote || note.Marker == 0 || note.Linked {
			continue
		}
		if !listed {
			for span, text := range marked.freeMarks {
				if len(places) < mostMarks {
					places = append(places, place{labelOf([]byte(text)), span})
				}
			}
			listed = true
		}
		l := labelOf([]byte(note.Text[:note.Marker]))
		for n := range places {
			at := (from + n) % len(places)
			if mark := &places[at]; mark.label == l && l.size > 0 {
				mark.span.Annotation, mark.label = &block.Annotation{}, label{}
				p.Facts[i].Mark, note.Linked, from, linked = mark.span.Annotation, true, at, true
				break
			}
		}
	}
	return linked
}

// freeMarks yields the raised spans outside footnotes that no note has claimed, with their texts.
func (p *Page) freeMarks(yield func(*block.Span, string) bool) {
	for i := range p.Blocks {
		b := &p.Blocks[i]
		for j := range b.Spans {
			s := &b.Spans[j]
			// A claimed mark's annotation is blank until the assembler gives it the note.
			claimed := s.Annotation != nil && *s.Annotation == block.Annotation{}
			if s.Style&block.Raised != 0 && b.Kind != block.Footnote && !claimed && !yield(s, b.Text[s.Start:s.End]) {
				return
			}
		}
	}
}
