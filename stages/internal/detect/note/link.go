package note

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// A freeMark is raised text that no note has been linked to.
type freeMark struct {
	label    script.NoteLabel
	span     *block.Span
	notation bool // it is more likely an exponent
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
		if at := nextMark(marks, from, label); at >= 0 {
			note.Mark, from, linked = new(block.Annotation), at, true
			marks[at].span.Annotation, marks[at].span = note.Mark, nil
		}
	}
	return linked
}

// nextMark returns the index of the next free mark with a label, or -1. What looks like an exponent is the last choice.
func nextMark(marks []freeMark, from int, label script.NoteLabel) int {
	found := -1
	for n := range marks {
		switch at := (from + n) % len(marks); {
		case marks[at].span == nil || marks[at].label != label:
		case !marks[at].notation:
			return at
		case found < 0:
			found = at
		}
	}
	return found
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
					marks = append(marks, freeMark{label, s, isNotation(p, *s, piece.Text)})
				}
			}
		}
	}
	return marks
}
