package heading

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	deepestLevel = 6
	// So many headings of the pages ahead are kept, to place a new tier among them.
	mostSightings = 256
)

// A sighting is a likely heading on a page that has been surveyed.
type sighting struct {
	setting
	number      script.Numbering
	page, index int
}

// levels holds what decides the levels of headings.
type levels struct {
	hierarchy
	sightings []sighting
	// The title takes the first level from the headings to which the outline or tags give it.
	outlineShift, tagShift int
	firstLevelTags         int // counts the headings with such a tag
}

// sight notes a candidate that is placed and worded as a heading, if it also stands out.
func (l *levels) sight(c *candidate) {
	points := c.page.contrast(c.Region, &c.setting, &c.page.body)
	if points < slight || points < distinct && !c.isNumbered() {
		return
	}
	if len(l.sightings) == mostSightings {
		l.sightings = slices.Delete(l.sightings, 0, mostSightings/4)
	}
	l.sightings = append(l.sightings, sighting{c.setting, c.Number, c.page.Number, c.index})
}

// comingTiers returns those of the likely headings after a candidate.
func (f *Finder) comingTiers(c *candidate) (tiers []tier) {
	for i := range f.levels.sightings {
		s := &f.levels.sightings[i]
		if s.page < c.page.Number || s.page == c.page.Number && s.index <= max(c.index, c.page.frontMatter) {
			continue
		}
		style := f.styles.of(&s.setting)
		if sole := style.placed == style.uses && len(f.levels.open)+f.levels.top == 0; sole || style.isForHeadings() || s.number.Depth > 0 {
			tiers = append(tiers, tier{rank: style.standing(s.number), number: s.number})
		}
	}
	return tiers
}

// levelOf takes a heading's level from its tag, the outline, its siblings or the sections around it.
func (f *Finder) levelOf(c *candidate) int {
	l := &f.levels
	switch isTitle := c.index == c.page.title; {
	case isTitle && f.isDocumentTitle(c):
		f.startUnderTitle(c)
		return 1
	case c.page.slide && isTitle:
		return 1 + l.top
	case c.page.slide && c.page.Number == 1:
		return 2
	case c.page.slide:
		return 2 + l.top
	}
	return f.levelOfSection(c)
}

func (f *Finder) levelOfSection(c *candidate) int {
	l := &f.levels
	t := tier{rank: c.usage.standing(c.Number), number: c.Number, lone: c.usage.uses <= 1 && c.listed == 0}
	if t.lone {
		t.rank = c.rank()
	}
	if t.level = l.givenLevel(c, t); t.level == 0 {
		t.level = l.newLevel(t, f.comingTiers(c))
		if len(l.open) == 0 && c.isPreamble() && t.level > 1+l.top {
			return 1 + l.top
		}
	}
	t.level = min(t.level, deepestLevel)
	subtitle := t.lone && !c.isNumbered() && c.leads != prose
	if holdsNothing := subtitle && c.isInFrontMatter() || c.Is(script.Abstract); !holdsNothing {
		l.add(t)
	}
	return t.level
}

// isPreamble reports whether the candidate may head an abstract or a preface. That is no part of any section, however
// small its heading.
func (c *candidate) isPreamble() bool {
	return !c.isNumbered() && (c.Is(script.Conventional) || c.page.abstract >= 0)
}

// givenLevel returns the level that a heading has from its tag, the outline or its siblings, or 0.
func (l *levels) givenLevel(c *candidate, t tier) int {
	if c.Kind == block.Heading && c.Level > 0 {
		return c.Level + l.tagShift
	}
	sibling := l.levelOfSiblings(t)
	if c.listed > 0 && (sibling == 0 || c.isNumbered()) { // a title with no number may recur at several levels
		return c.listed + l.outlineShift
	}
	return sibling
}

// startUnderTitle puts all sections under the document's title, unless that is on the cover of a book with an outline.
func (f *Finder) startUnderTitle(c *candidate) {
	l := &f.levels
	l.open = l.open[:0]
	if len(f.outline.items) > 0 && c.page.isCover && !c.page.slide {
		return
	}
	l.top = 1
	if !f.outline.hasRoot() {
		l.outlineShift = 1
	}
	if c.Kind != block.Heading || c.Level != 1 {
		l.tagShift = min(l.firstLevelTags, 1)
	}
}

// isDocumentTitle reports whether the foremost heading of the first page is more than the first of its sections.
func (f *Finder) isDocumentTitle(c *candidate) bool {
	chapter := c.index > 0 && titleOf(c.page.Page, &c.page.Regions[c.index-1]).Number.Counter == script.Chapters
	taggedLower := c.Kind == block.Heading && c.Level > 1
	section := c.isNumbered() || c.Is(script.Conventional) || taggedLower
	if c.page.Number > 1 || section || chapter {
		return false
	}
	if c.page.hasByline || c.Is(script.Genre) || c.index < c.page.abstract {
		return true
	}
	return !slices.ContainsFunc(f.styles.all, func(s style) bool {
		if s.matches(&c.setting) {
			return s.uses > 1 && s.placed > 1
		}
		return s.placed > 0 && !outranks(c.rank(), s.rank())
	})
}
