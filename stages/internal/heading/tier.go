package heading

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// A tier is the headings of one rank and numbering. They are siblings, and have one level.
type tier struct {
	rank   float32
	number script.Numbering
	level  int
	lone   bool // it has one heading, such as a subtitle
}

// is reports whether two tiers are one. The number of a subsection says so in any type.
func (t tier) is(u tier) bool {
	return t.number == u.number && (t.number.Depth > 1 || region.SameSize(t.rank, u.rank))
}

// encloses reports whether a section of this tier would hold one of another.
func (t tier) encloses(inner tier) bool {
	outer, within := t.number.Depth, inner.number.Depth
	switch {
	case outer > 0 && outer < within:
		return true
	case outer > 1 && within > 1:
		return false
	case t.lone && outer == 0 && within == 1:
		return false
	case !region.SameSize(t.rank, inner.rank):
		return t.rank > inner.rank
	}
	// In one type, a new way of counting starts a new level.
	recounts := t.number.Counter != inner.number.Counter || t.number.Bracketed != inner.number.Bracketed
	return outer > 0 && within == 1 && recounts && inner.number.Counter != script.Chapters
}

// A hierarchy is what the headings so far say of the levels of the next.
type hierarchy struct {
	known []tier
	open  []tier // the sections, outermost first
	// top is 1 if the document has a title, so that its sections start at level 2.
	top int
}

// levelOfSiblings returns the level of the headings that were set and numbered as a new one is, or 0. A heading with no
// number belongs with the highest that are set as it is.
func (h *hierarchy) levelOfSiblings(t tier) (level int) {
	for _, k := range h.known {
		if k.is(t) {
			return k.level
		}
		if t.number.Depth == 0 && region.SameSize(k.rank, t.rank) {
			level = min(cmp.Or(level, k.level), k.level)
		}
	}
	return level
}

// levelInPlace returns the level of a heading that goes directly under the innermost section that would hold it.
func (h *hierarchy) levelInPlace(t tier) int {
	parent := tier{level: h.top}
	for _, section := range h.open {
		if section.is(t) {
			break
		}
		if section.encloses(t) {
			parent = section
		}
	}
	above := int(parent.number.Depth)
	if parent.rank > 0 {
		above = max(above, 1)
	}
	return parent.level + max(int(t.number.Depth)-above, 1)
}

// enter opens a section.
func (h *hierarchy) enter(t tier) {
	h.open = append(slices.DeleteFunc(h.open, func(section tier) bool { return section.level >= t.level }), t)
}

// add opens a section, and gives its level to its siblings.
func (h *hierarchy) add(t tier) {
	h.enter(t)
	if at := slices.IndexFunc(h.known, t.is); at >= 0 {
		h.known[at].level = t.level
	} else if len(h.known) < mostStyles {
		h.known = append(h.known, t)
	}
}

// newLevel returns the level of the first heading of a tier. That may skip one, as where a chapter opens with its
// smallest heading, so the tier takes the deepest place that it has among the headings to come.
func (h *hierarchy) newLevel(t tier, coming []tier) int {
	level := h.levelInPlace(t)
	trial := hierarchy{known: h.known, open: slices.Clone(h.open), top: h.top}
	t.level = level
	trial.enter(t)
	if len(h.open) == 0 && t.number.Depth == 0 { // the text may have started within a section
		coming = append(coming, t)
	}
	for _, next := range coming {
		if next.level = trial.levelOfSiblings(next); next.level == 0 {
			next.level = trial.levelInPlace(next)
		}
		if next.is(t) {
			level = max(level, next.level)
		}
		trial.enter(next)
	}
	return level
}
