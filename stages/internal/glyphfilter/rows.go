package glyphfilter

import (
	"math/bits"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

const (
	rowHeight   = 0.25 // in body sizes
	maxRowReach = 8    // rows on each side of a baseline that a run can claim, however large it is
	minRowSlots = 512  // enough for a page of ordinary size to give each row a slot of its own
	// minOverlap is how far, in font sizes, two runs must overlap. It is under half the narrowest letter.
	minOverlap = 0.08
)

// A row is a thin strip along the lines, and the stretch of it that runs have claimed.
type row struct {
	start, end       float32
	used, overlapped bool
}

// rows finds the runs that may be drawn over one another. Rows share slots and a row remembers only
// one stretch, so it may suspect too many runs, but never too few.
type rows struct {
	slots    []row
	perPoint float32
	found    []int32
}

// overlapping returns the indexes of the runs that may overlap others or need a base for a mark, valid until the next call.
func (t *rows) overlapping(p *page) []int32 {
	t.slots = zeroed(t.slots, 1<<bits.Len(uint(max(len(p.Runs), minRowSlots-1))))
	t.perPoint = 1 / (rowHeight * p.BodySize)
	t.found = recycle.Room(t.found, len(p.Runs))
	mask, overlapped := int64(len(t.slots)-1), false
	for i := range p.Runs {
		r := &p.Runs[i]
		start, end := p.Glyphs[r.From].Start, p.Glyphs[r.To-1].End
		slack, looseMark := minOverlap*r.Size, p.mayHaveMark(r) && p.hasMark(r)
		for at, last := t.span(r); at <= last; at++ {
			s := &t.slots[at&mask]
			if overlaps := s.used && start+slack < s.end && end-slack > s.start; overlaps || looseMark {
				s.overlapped, overlapped = true, true
			}
			if !s.used || start < s.start {
				s.start = start
			}
			if !s.used || end > s.end {
				s.end = end
			}
			s.used = true
		}
	}
	if !overlapped {
		return nil
	}
	for i := range p.Runs {
		for at, last := t.span(&p.Runs[i]); at <= last; at++ {
			if t.slots[at&mask].overlapped {
				t.found = append(t.found, int32(i))
				break
			}
		}
	}
	return t.found
}

// span returns the first and last row that r claims. Runs that could be copies of each other, or a
// letter and its accent, have a row in common.
func (t *rows) span(r *glyph.Run) (first, last int64) {
	reach := float32(maxCopyShift / 2)
	if r.Flags&glyph.Invisible != 0 || r.Classes&glyph.Accent != 0 {
		reach = max(maxAccentRaise, maxCoverRise)
	}
	if reach *= r.Size * t.perPoint; reach > maxRowReach {
		reach = maxRowReach
	}
	middle, turn := r.Baseline*t.perPoint, int64(r.Angle)*3 // directions start at different slots
	return int64(middle-reach) + turn, int64(middle+reach) + turn
}

// zeroed returns n zero elements, in the memory of s if they fit.
func zeroed[E any](s []E, n int) []E {
	s = recycle.Room(s, n)[:n]
	clear(s)
	return s
}
