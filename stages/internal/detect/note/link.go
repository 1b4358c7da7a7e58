package note

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// A freeMark is raised text that no note has been linked to.
type freeMark struct {
	label script.NoteLabel
	span  *block.Span
}

// Link gives each of a page's footnotes that has none yet its mark on the same or an earlier page: the first
// one free, after the last note's. It reports whether it linked any.
func Link(p, marked *region.Page) (linked bool) {
	var marks []freeMark
	from := 0
	for i := range p.Regions {
		note := &p.Regions[i]
		if note.Kind != block.Footnote || note.Marker == 0 || note.Mark != nil {
			continue
		}
		if marks == nil {
			if marks = freeMarks(marked); marks == nil {
				return false
			}
		}
		opening := p.Opening(note, note.Marker)
		label := script.NoteLabelOf(opening[:min(note.Marker, len(opening))])
		for n := range marks {
			at := (from + n) % len(marks)
			if mark := &marks[at]; mark.span != nil && mark.label == label {
				note.Mark, from, linked = new(block.Annotation), at, true
				mark.span.Annotation, mark.span = note.Mark, nil
				break
			}
		}
	}
	return linked
}

// freeMarks returns the marks outside footnotes that no note has, in reading order.
func freeMarks(p *region.Page) (marks []freeMark) {
	for i := range p.Regions {
		if p.Regions[i].Kind == block.Footnote {
			continue
		}
		for _, piece := range p.PiecesOf(&p.Regions[i]) {
			spans := p.SpansIn(&piece)
			for j := range spans {
				s := &spans[j]
				// A linked mark's annotation is blank until the assembler gives it the note.
				taken := s.Annotation != nil && *s.Annotation == block.Annotation{}
				if !isRaised(*s) || taken {
					continue
				}
				if label := script.NoteLabelOf(p.Source.Text[s.Start:s.End]); !label.IsZero() && len(marks) < mostMarks {
					marks = append(marks, freeMark{label, s})
				}
			}
		}
	}
	return marks
}
