package heading

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// Only so many styles are told apart.
const mostStyles = 32

// A style is type in which the document sets what look like headings.
type style struct {
	size float32
	face block.Style
	// How many candidates in it were seen, and how many of those are in the outline.
	uses, listed int
	// How many are worded as headings are, and how many of those are also placed as they are.
	worded, placed int
	level          int // the latest that the outline or a number gave, or 0
}

// Survey counts the styles of a page's candidates. Pages are surveyed some way ahead of being labelled.
func (f *Finder) Survey(p *region.Page, body float32) {
	for i := range p.Regions {
		r := &p.Regions[i]
		plain, runningHead := r.Size < region.HeadingSize*body && !r.Bold(), r.Tabular && r.Edge != region.NoEdge
		if plain || runningHead || r.InFigure {
			continue
		}
		if c, ok := f.examine(p, i, body); ok {
			s := f.styleOf(r)
			s.uses++
			s.listed += min(c.listed, 1)
			if surroundings(c) == noView && wording(c) == noView {
				if s.worded++; c.isPlaced() {
					s.placed++
				}
			}
		}
	}
}

func (f *Finder) styleOf(r *region.Region) *style {
	face := r.Style & (block.Bold | block.Italic)
	for i := range f.styles {
		if s := &f.styles[i]; s.face == face && region.SameSize(s.size, r.Size) {
			return s
		}
	}
	f.styles = append(f.styles[:min(len(f.styles), mostStyles-1)], style{size: r.Size, face: face})
	return &f.styles[len(f.styles)-1]
}

// levelOf takes a heading's level from the outline, from its number, or from the rank of its style.
func (f *Finder) levelOf(c *candidate) int {
	s := f.styleOf(c.Region)
	// The nearest larger style gives the least level that this one can have.
	above, larger := 0, 0
	for _, other := range f.styles {
		if other.size > (1+region.SizeSlack)*s.size && other.uses > 0 {
			above, larger = max(above, other.level), larger+1
		}
	}
	// A title with no number may recur at several levels of the outline, so it does not overrule its style.
	believed := s.level == 0 || c.depth > 0
	switch {
	case c.listed > 0 && believed:
		s.level = c.listed
	case c.depth > 1, c.depth == 1 && s.level == 0:
		s.level = max(c.depth, min(above+1, c.depth+1))
	case s.level > 0:
	case above > 0:
		s.level = above + 1
	default:
		s.level = larger + 1
	}
	s.level = min(s.level, deepestLevel)
	return s.level
}
