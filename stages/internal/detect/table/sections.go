package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

// Text that runs across a grid between two of its divided rows is no taller than this.
const maxUndividedHeight = 7.5

// sections is the scratch for parting one group of rules.
type sections struct {
	horizontals, dividers []rule
	// above and here are the places of the dividers in the last divided band, and in this one.
	above, here []float32
}

// addSections makes a candidate of each grid in a group of rules. Grids touch where they share a page's
// frame or a form's, or stand close together; one ends where other dividers take over from its own.
func (f *Finder) addSections(group *ruleGroup) {
	s := &f.sections
	f.collectGroup(group)
	first, section := len(f.candidates), block.Box{X0: group.X0, X1: group.X1}
	s.above = s.above[:0]
	for top, i := group.Y0, 0; i <= len(s.horizontals) && f.spend(len(s.dividers)/comparisonsPerStep+1); i++ {
		bottom := group.Y1
		if i < len(s.horizontals) {
			bottom = s.horizontals[i].at
		}
		if bottom-top < minVerticalLength*f.page.BodySize {
			continue
		}
		if s.findDividers((top + bottom) / 2); len(s.here) > 0 {
			if len(s.above) == 0 {
				section.Y0 = top
			} else if f.startsSection(section, top) {
				f.addSideBySide(section)
				section.Y0 = top
			}
			section.Y1, s.above, s.here = bottom, s.here, s.above
		}
		top = bottom
	}
	if len(f.candidates) == first {
		f.candidates = append(f.candidates, group.candidate)
	} else {
		f.addSideBySide(section)
	}
}

// collectGroup lists a group's horizontal rules, and the vertical ones inside it.
func (f *Finder) collectGroup(group *ruleGroup) {
	s, inset := &f.sections, dividerInset*f.page.BodySize
	s.horizontals, s.dividers = s.horizontals[:0], s.dividers[:0]
	for i := firstFrom(f.horizontals, group.Y0); i < len(f.horizontals) && f.horizontals[i].at <= group.Y1 && f.spend(1); i++ {
		if f.groupOf(i) == group {
			s.horizontals = append(s.horizontals, f.horizontals[i])
		}
	}
	for i := firstFrom(f.verticals, group.X0+inset); i < len(f.verticals) && f.verticals[i].at < group.X1-inset && f.spend(1); i++ {
		if f.groupOf(len(f.horizontals)+i) == group {
			s.dividers = append(s.dividers, f.verticals[i])
		}
	}
}

func (s *sections) findDividers(y float32) {
	s.here = s.here[:0]
	for _, d := range s.dividers {
		if d.covers(y) {
			s.here = append(s.here, d.at)
		}
	}
}

// startsSection reports whether the divided band that starts at top belongs to another grid than the section.
func (f *Finder) startsSection(section block.Box, top float32) bool {
	s, em := &f.sections, f.page.BodySize
	if top > section.Y1 {
		between := f.textStatsIn(block.Box{X0: section.X0, Y0: section.Y1, X1: section.X1, Y1: top})
		tall := top-section.Y1 > maxUndividedHeight*em && between.split == 0
		if between.interrupted || between.widestBlank > maxBlank || tall {
			return true
		}
	}
	shared := 0
	for above, here := s.above, s.here; len(above) > 0 && len(here) > 0; {
		switch {
		case approx.Abs(above[0]-here[0]) <= doubleRule*em:
			shared, above, here = shared+1, above[1:], here[1:]
		case above[0] < here[0]:
			above = above[1:]
		default:
			here = here[1:]
		}
	}
	fewest := min(len(s.above), len(s.here))
	return !atLeastHalf(shared, fewest) && (top > section.Y1 || max(len(s.above), len(s.here)) > 1)
}

// addSideBySide makes a candidate of each stretch of a section that its inner horizontal rules run along.
func (f *Finder) addSideBySide(section block.Box) {
	s, em := &f.sections, f.page.BodySize
	first := len(f.candidates)
	for _, h := range between(s.horizontals, section.Y0+minVerticalLength*em, section.Y1-minVerticalLength*em) {
		box := block.Box{X0: h.from, Y0: section.Y0, X1: h.to, Y1: section.Y1}
		f.spend(1 + (len(f.candidates)-first)/comparisonsPerStep)
		rest := slices.DeleteFunc(f.candidates[first:], func(c candidate) bool {
			touches := c.X0 <= box.X1 && box.X0 <= c.X1
			if touches {
				box = box.Union(c.Box)
			}
			return touches
		})
		f.candidates = append(f.candidates[:first+len(rest)], candidate{Box: box, isGrid: true, isSection: true})
	}
	if parts := f.candidates[first:]; len(parts) == 0 || len(parts) == 1 && 2*parts[0].Width() < section.Width() {
		f.candidates = append(f.candidates[:first], candidate{Box: section, isGrid: true, isSection: true})
	}
}
