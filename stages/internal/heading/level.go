package heading

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const deepestLevel = 6

// A tier is the headings of one rank and numbering. They are siblings, and have one level.
type tier struct {
	rank   float32
	number script.Numbering
	level  int
	lone   bool // it has one heading, such as a subtitle
}

// encloses reports whether a section of this tier would hold one of another.
func (t tier) encloses(inner tier) bool {
	if t.number.Depth > 0 && t.number.Depth < inner.number.Depth {
		return true
	}
	if t.lone && t.number.Depth == 0 && inner.number.Depth == 1 {
		return false
	}
	if !region.SameSize(t.rank, inner.rank) {
		return t.rank > inner.rank
	}
	// In one type, a new way of counting starts a new level.
	return t.number.Depth > 0 && inner.number.Depth == 1 && t.number != inner.number && inner.number.Counter != script.Chapters
}

// levels is what the headings so far say of the levels of the next.
type levels struct {
	known []tier
	open  []tier // the sections, outermost first
	// underTitle is 1 if the document has a title, so that its sections start at level 2. shift is the same for the
	// levels that the outline gives.
	underTitle, shift int
}

// levelOf takes a heading's level from its tag, the outline, its siblings or the sections around it.
func (f *Finder) levelOf(c *candidate) int {
	stated := 0
	if c.Kind == block.Heading {
		stated = c.Level
	}
	l, t := &f.levels, tier{rank: c.rank(), number: c.Number, lone: c.usage.uses <= 1 && c.listed == 0}
	if c.index == c.page.title && f.isDocumentTitle(c) && stated <= 1 {
		if len(f.outline.items) == 0 || !c.page.isCover() || c.page.slide {
			l.underTitle = 1
			if f.outline.hasSectionsBeside(c.Key) {
				l.shift = 1
			}
		}
		l.open = l.open[:0]
		return 1
	}
	if c.page.slide {
		if c.index == c.page.title {
			return 1 + l.underTitle
		}
		if c.page.Number == 1 {
			return 2
		}
		return 2 + l.underTitle
	}
	sibling := l.levelOfSiblings(t)
	switch {
	case stated > 0:
		t.level = stated
	case c.listed > 0 && (sibling == 0 || c.isNumbered()): // a title with no number may recur at several levels
		t.level = c.listed + l.shift
	case sibling > 0:
		t.level = sibling
	case c.Is(script.Conventional) && len(l.open) == 0:
		return 1 + l.underTitle
	default:
		t.level = l.newLevel(t, &f.styles, &c.page.body)
	}
	t.level = min(t.level, deepestLevel)
	if subtitle := c.index < c.page.frontMatter && c.usage.uses <= 1 && !c.isNumbered() && c.leads != prose; !subtitle {
		l.add(t)
	}
	return t.level
}

// isDocumentTitle reports whether the foremost heading of the first page is more than the first of its sections.
func (f *Finder) isDocumentTitle(c *candidate) bool {
	chapter := c.index > 0 && titleOf(c.page.Page, &c.page.Regions[c.index-1]).Number.Counter == script.Chapters
	first := c.page.Number == 1 && !c.isNumbered() && !c.Is(script.Conventional) && !chapter
	return first && !slices.ContainsFunc(f.styles.all, func(s style) bool {
		if s.matches(&c.setting) {
			return s.uses > 1 && s.placed > 1
		}
		return s.placed > 0 && !outranks(c.rank(), s.rank())
	})
}

// levelOfSiblings returns the level of the headings that were set and numbered as a new one is, or 0. A heading with no
// number belongs with the highest that are set as it is.
func (l *levels) levelOfSiblings(t tier) (level int) {
	for _, k := range l.known {
		switch sameRank := region.SameSize(k.rank, t.rank); {
		case k.number == t.number && (sameRank || t.number.Depth > 1):
			return k.level
		case sameRank && t.number.Depth == 0:
			level = min(cmp.Or(level, k.level), k.level)
		}
	}
	return level
}

// newLevel returns the level of the first heading of a tier: under the section that holds it, and under any styles
// of headings that rank between the two.
func (l *levels) newLevel(t tier, all *styles, body *setting) int {
	parent := tier{level: l.underTitle}
	for _, section := range l.open {
		if section.encloses(t) {
			parent = section
		}
	}
	if t.number.Depth > 1 {
		above := parent.number.Depth
		if parent.rank > 0 {
			above = max(above, 1)
		}
		return parent.level + max(int(t.number.Depth)-int(above), 1)
	}
	if t.number.Depth == 1 && parent.rank == 0 {
		return parent.level + 1
	}
	level, counted := parent.level+1, parent.rank
	for { // from the highest down, so that styles of one rank count once
		var next float32
		for i := range all.all {
			s := &all.all[i]
			if rank := s.rank(); (s.isForHeadings() || len(l.open)+l.underTitle == 0 && s.placed > 0) && outranks(rank, max(t.rank, body.rank())) && (counted == 0 || outranks(counted, rank)) {
				next = max(next, rank)
			}
		}
		if next == 0 {
			return level
		}
		level, counted = level+1, next
	}
}

// add opens a section.
func (l *levels) add(t tier) {
	l.open = append(slices.DeleteFunc(l.open, func(section tier) bool { return section.level >= t.level }), t)
	at := slices.IndexFunc(l.known, func(k tier) bool { return k.number == t.number && region.SameSize(k.rank, t.rank) })
	if at >= 0 {
		l.known[at].level = t.level
	} else if len(l.known) < mostStyles {
		l.known = append(l.known, t)
	}
}
