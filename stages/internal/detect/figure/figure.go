// Package figure finds charts, diagrams and pictures, and claims their labels.
//
// Text that no figure can hold, such as prose and captions, is found first. What the page paints is then grouped
// in the space that this leaves, so a backdrop or a sidebar's box belongs to no group. A group takes the short lines
// in and around it, and is a figure if there is evidence for that.
package figure

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A picture is at least this many ems each way, and one that covers more than backdropShare of the
	// page's area is only its background.
	leastSide     = 3
	backdropShare = 0.6
	// These bound the work on a page: its pictures, its marks, and the comparisons of two boxes.
	mostFigures, mostMarks, mostWork = 64, 1 << 16, 1 << 23
	// Links are looked for among no more marks than this.
	mostLinked = 1 << 10
)

type detector struct {
	page        *region.Page
	em, largest float32 // the sizes of the body and of the largest line
	work        int

	lines    []line
	barriers []block.Box
	marks    []mark
	groups   []*group
	store    []group // of which so many are made
	made     int
	survey   survey
	bars     [2][]block.Box // the level ones, and the upright ones turned level
	labels   [][]written    // of each of the page's Pictures
}

// A written label is a line of a figure's text.
type written struct {
	line *lines.Line
	// It carries on the line before, or is the next number after it.
	joined, tick bool
}

// New returns the detector. It also lists the bounds of all the page's pictures, with labels or without.
func New() region.Detector { return region.Detector{Lines: listPictures, Page: new(detector).find} }

func (d *detector) find(p *region.Page, items []region.Item) {
	d.page, d.em, d.work, d.labels = p, p.Stats.BodySize, mostWork, d.labels[:0]
	if d.listMarks(); len(d.marks) == 0 {
		return
	}
	nodes, heads := d.findLinks(items)
	if nodes < leastNodes && heads < leastArrows && !d.mayHaveCharts() && !d.mayHaveDescribed(items) {
		return
	}
	if d.store == nil {
		d.store = make([]group, 2*mostGroups)
	}
	d.readLines(items)
	if nodes >= leastNodes {
		d.freeNodes()
	}
	d.listBarriers()
	d.groupMarks()
	d.gatherLabels()
	d.findCaptions()
	d.boxLevelCaptions()
	for _, g := range d.groups {
		g.why = d.whyFigure(g)
	}
	d.mergeGroups(d.isPanelOf)
	d.gatherLabels()
	for _, g := range d.groups {
		if !g.isFigure() && g.caption != nil { // its panels may have been too small alone
			g.why = d.whyFigure(g)
		}
		if g.isFigure() {
			d.widen(g)
		}
	}
	for _, g := range d.groups {
		if g.alt = d.altOf(g); len(p.Pictures) < mostFigures {
			d.add(g)
		}
	}
	if len(p.Pictures) > 0 { // their labels have new baselines
		slices.SortStableFunc(items, func(a, b region.Item) int { return cmp.Compare(a.Baseline, b.Baseline) })
	}
}

// spend charges the page for so many comparisons, and reports whether it may make them.
func (d *detector) spend(work int) bool {
	d.work -= work
	return d.work > 0
}

func listPictures(p *region.Page) {
	for _, boxes := range [...][]block.Box{p.Source.Images, p.Source.Drawings} {
		for _, b := range boxes {
			large := shortSide(b) >= leastSide*p.Stats.BodySize
			if large && area(b) < backdropShare*p.Width*p.Height && len(p.Figures) < mostFigures {
				p.Figures = append(p.Figures, b)
			}
		}
	}
}

// mayHaveCharts spares the pages that paint only rules, bullets, a logo and the shading of text.
func (d *detector) mayHaveCharts() bool {
	const leastPoints = 12
	source := d.page.Source
	drawn := slices.ContainsFunc(source.Shapes, func(s interpret.Shape) bool { return s.Kind != interpret.Frame && longSide(s.Box) > sliceSize*d.em })
	if drawn || len(source.Shapes) >= leastPoints || len(source.Images) > 1 && len(source.Rules) > 1 {
		return true
	}
	d.clearBars()
	for i := range d.marks {
		if m := &d.marks[i]; m.isBox() {
			d.addBar(m.box)
		}
	}
	return areBars(d.bars[0]) || areBars(d.bars[1])
}

// mayHaveDescribed reports whether the page has a tagged figure, or a caption and more than a few rules.
func (d *detector) mayHaveDescribed(items []region.Item) bool {
	const leastRules = 4
	source := d.page.Source
	if len(d.marks) == len(source.Rules) && len(source.Rules) < leastRules {
		return false
	}
	for i := range items {
		if float := script.CaptionOf(d.page.TextOf(&items[i])); float != script.NoFloat && (float != script.TableFloat || len(source.Images) > 0) {
			return true
		}
	}
	return len(source.Tagged) > 0
}

// add makes a figure of a group that is one, or that the file describes.
func (d *detector) add(g *group) {
	p := d.page
	picture := region.Picture{Picture: &block.Picture{Alt: g.alt}, Box: g.drawn}
	var labels []*line
	switch {
	case g.isFigure():
		labels, picture.Box = d.labelsOf(g, nil), g.box
		p.Figures = append(p.Figures, g.box)
	case g.alt == "" || !g.hasInk || shortSide(g.drawn) < leastSide*d.em:
		return
	}
	if g.caption != nil {
		picture.CaptionLine = g.caption.box
	}
	d.labels = append(d.labels, d.inReadingOrder(labels))
	if picture.Labelled = len(labels) > 0; picture.Labelled {
		d.claim(labels, g.why)
	}
	p.Pictures = append(p.Pictures, picture)
}

// claim claims the labels of the next figure. Layout makes a box for each direction of writing, so all are given
// the place of one.
func (d *detector) claim(labels []*line, why region.Rule) {
	p := d.page
	claim := p.AddClaim(region.Claim{Kind: block.Figure, Why: why, Treatment: region.Opaque, Compose: d.compose, Number: int32(len(p.Pictures))})
	first := labels[0]
	if i := slices.IndexFunc(labels, func(l *line) bool { return l.Angle == p.Stats.Angle && l.Angle != glyph.Down }); i >= 0 {
		first = labels[i]
	}
	for _, l := range labels {
		l.Claim, l.Angle, l.Baseline, l.Start, l.End = claim, first.Angle, first.Baseline, first.Start, first.End
	}
}
