package figure

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/interpret"
)

const (
	// Marks this near belong together. A rule must come nearer, since pages have rules of their own.
	markGap, ruleGap = 1.2, 0.4
	// A mark that spans this share of its group may be its frame, background or axis.
	spanShare = 0.9
	// A page has no more groups than this, which bounds the work.
	mostGroups = 96
)

// A markKind is an [interpret.ShapeKind], or one of the other things that a page paints.
type markKind uint8

const (
	frame = markKind(interpret.Frame)
	solid = markKind(interpret.Solid)
	curve = markKind(interpret.Curve)
	image = curve + iota
	fill
	rule
)

// A mark is anything painted but text.
type mark struct {
	box   block.Box
	group *group
	kind  markKind
	// It is the head of an arrow, or a box around text that a line leads to.
	isHead, isNode bool
}

// isInk reports whether a mark is more than the boxes and rules that also surround text.
func (m *mark) isInk() bool { return m.kind == solid || m.kind == curve || m.kind == image }

// A group is marks that stand together, clear of the page's text. It may be a figure.
type group struct {
	// drawn is the bounds of its marks, inner of those that do not frame it, and box those with its labels.
	drawn, inner, box block.Box
	mergedInto        *group
	hasInk            bool
	caption           *line
	alt               string
	why               region.Rule // empty unless it is a figure
}

// root returns the group that g has become a part of.
func (g *group) root() *group {
	for g != nil && g.mergedInto != nil {
		g = g.mergedInto
	}
	return g
}

func (g *group) isFigure() bool { return g != nil && g.why != "" }

func (g *group) take(other *group) {
	g.drawn, g.box, g.hasInk = g.drawn.Union(other.drawn), g.box.Union(other.box), g.hasInk || other.hasInk
	other.mergedInto = g
}

func (d *detector) listMarks() {
	source := d.page.Source
	d.marks = slices.Grow(d.marks[:0], min(len(source.Images)+len(source.Fills)+len(source.Rules)+len(source.Shapes), mostMarks))
	add := func(b block.Box, kind markKind) {
		if len(d.marks) < mostMarks && !d.isBackdrop(b, kind) {
			d.marks = append(d.marks, mark{box: b, kind: kind})
		}
	}
	for _, list := range [...]struct {
		boxes []block.Box
		kind  markKind
	}{{source.Images, image}, {source.Fills, fill}, {source.Rules, rule}} {
		for _, b := range list.boxes {
			add(b, list.kind)
		}
	}
	for _, s := range source.Shapes {
		add(s.Box, markKind(s.Kind))
	}
}

// isBackdrop reports whether a mark fills the page, or is a band from edge to edge.
func (d *detector) isBackdrop(b block.Box, kind markKind) bool {
	const pageShare = 0.8
	band := b.Width() >= d.page.Width-d.em || b.Height() >= d.page.Height-d.em
	return area(b) >= pageShare*d.page.Width*d.page.Height || band && kind != image
}

// groupMarks gathers the marks into groups. Large ones go first, so that the points of a plot find its axes.
func (d *detector) groupMarks() {
	d.groups, d.made = d.groups[:0], 0
	for _, large := range [...]bool{true, false} {
		var last *group
		for i := range d.marks {
			if m := &d.marks[i]; longSide(m.box) >= leastSide*d.em == large {
				if last == nil || !holds(last.drawn, m.box, 0) {
					last = d.groupFor(m)
				}
				m.group = last
			}
		}
		d.mergeGroups(func(a, b *group) bool { return isNear(a.drawn, b.drawn, ruleGap*d.em) || d.areNeighbours(a, b) })
	}
	d.joinBars()
	d.groups = slices.DeleteFunc(d.groups, func(g *group) bool { return g.mergedInto != nil || d.isOrnament(g) })
	for i := range d.marks {
		m := &d.marks[i]
		if m.group = m.group.root(); m.group == nil {
			continue
		}
		g := m.group
		if g.hasInk = g.hasInk || m.isInk(); m.isInk() || m.box.Width() < spanShare*g.drawn.Width() && m.box.Height() < spanShare*g.drawn.Height() {
			g.inner = extended(g.inner, m.box)
		}
	}
}

// isOrnament reports whether a group is only a rule or a bullet, or the logo and band of a running head.
func (d *detector) isOrnament(g *group) bool {
	return shortSide(g.drawn) < markGap*d.em || g.drawn.Y1 < headZone*d.page.Height || g.drawn.Y0 > (1-headZone)*d.page.Height
}

func (d *detector) areNeighbours(a, b *group) bool {
	isRule := func(g *group) bool { return shortSide(g.drawn) < ruleGap*d.em && longSide(g.drawn) > proseWidth*d.em }
	return isNear(a.drawn, b.drawn, markGap*d.em) && !isRule(a) && !isRule(b)
}

// groupFor returns the group that a mark joins or starts, or nil if it lies behind text.
func (d *detector) groupFor(m *mark) *group {
	if !d.spend(len(d.groups)) || !d.isClear(m.box) {
		return nil
	}
	for _, g := range d.groups {
		if isNear(g.drawn, m.box, ruleGap*d.em) && (holds(g.drawn, m.box, 0) || d.isClear(g.drawn.Union(m.box))) {
			g.drawn = g.drawn.Union(m.box)
			g.box = g.drawn
			return g
		}
	}
	if len(d.groups) == mostGroups || d.made == len(d.store) {
		return nil
	}
	g := &d.store[d.made]
	*g = group{drawn: m.box, box: m.box}
	d.groups, d.made = append(d.groups, g), d.made+1
	return g
}

// mergeGroups merges the groups that belong together, as long as they then cover no text.
func (d *detector) mergeGroups(together func(a, b *group) bool) {
	for merged := true; merged && d.spend(len(d.groups)*len(d.groups)); {
		merged = false
		for _, a := range d.groups {
			for _, b := range d.groups {
				free := a != b && a.mergedInto == nil && b.mergedInto == nil
				if free && together(a, b) && d.isClear(a.drawn.Union(b.drawn)) {
					a.take(b)
					merged = true
				}
			}
		}
		d.groups = slices.DeleteFunc(d.groups, func(g *group) bool { return g.mergedInto != nil })
	}
}
