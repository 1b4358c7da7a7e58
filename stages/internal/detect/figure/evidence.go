package figure

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Labels cover at most this share of a chart, diagramCover of a diagram, and mapCover of a drawing
	// that has no other sign of being a figure.
	chartCover, diagramCover, mapCover = 0.3, 0.4, 0.12
	// Such a drawing has at least so many shapes and labels.
	leastShapes, leastLabels = 20, 5
	// A diagram has at least so many linked boxes, or so many arrows.
	leastNodes, leastArrows = 3, 2
	// Each box has at most so many rules in its links. A table has more.
	rulesPerNode = 6
	// A technical drawing has at least so many labels, of which one in termsPerPhrase may be a phrase.
	leastTerms, termsPerPhrase = 20, 10
	// The slice of a pie is longer than this.
	sliceSize = 2
	// Only so many marks are compared in pairs, which bounds the work.
	mostPaired = 256
)

// A survey sums up a group's marks and labels.
type survey struct {
	marks                                       []*mark
	labels                                      []*line
	shapes, slices                              int     // the drawn marks, and those that are solid and large
	rules, nodes, heads                         int     // other marks
	numbers, percents, tagged, aligned, phrases int     // labels
	cover, inked                                float32 // the shares of the group under labels, and under drawn marks
	cut                                         bool    // its rules or boxes go on into text, as those of a table's head do
	axis                                        bool
}

func (d *detector) surveyOf(g *group) *survey {
	s := &d.survey
	*s = survey{marks: s.marks[:0], labels: d.labelsOf(g, s.labels[:0])}
	d.spend(len(d.marks))
	for i := range d.marks {
		m := &d.marks[i]
		if m.group.root() != g {
			s.cut = s.cut || !m.isInk() && isNear(m.box, g.drawn, edgeSlack) && !holds(m.box, g.drawn, 0)
			continue
		}
		if len(s.marks) < mostPaired {
			s.marks = append(s.marks, m)
		}
		if m.kind == solid || m.kind == curve {
			s.shapes, s.inked = s.shapes+1, s.inked+area(m.box)/area(g.drawn)
		}
		s.slices += approx.Count(m.kind == solid && longSide(m.box) > sliceSize*d.em)
		s.rules, s.nodes, s.heads = s.rules+approx.Count(m.kind == rule && longSide(m.box) > d.em), s.nodes+approx.Count(m.isNode), s.heads+approx.Count(m.isHead)
	}
	for _, l := range s.labels {
		s.cover, s.axis = s.cover+area(l.box)/area(g.box), s.axis || l.endsAxis()
		s.numbers, s.percents, s.aligned = s.numbers+approx.Count(l.tick.number), s.percents+approx.Count(d.isShare(l)), s.aligned+approx.Count(l.stacked > 1)
		s.phrases += approx.Count(l.phrase)
		s.tagged += approx.Count(l.Mark >= 0 && d.page.Source.Marks[l.Mark].Element.Figure() != nil)
	}
	return s
}

func (d *detector) isShare(l *line) bool {
	return !l.phrase && slices.Contains(d.page.TextOf(l.Item), '%')
}

// labelsOf appends a group's labels.
func (d *detector) labelsOf(g *group, labels []*line) []*line {
	d.spend(len(d.lines))
	for i := range d.lines {
		if l := &d.lines[i]; l.owner.root() == g {
			labels = append(labels, l)
		}
	}
	return labels
}

// whyFigure says why a group is a figure, if it is one. Boxes, icons and pictures also surround and back plain
// text, so it takes a caption, a tag, or what only charts and diagrams have.
func (d *detector) whyFigure(g *group) region.Rule {
	if shortSide(g.box) < leastSide*d.em || g.caption != nil && g.caption.float == script.TableFloat {
		return ""
	}
	s := d.surveyOf(g)
	switch {
	case g.caption != nil && (g.hasInk || !d.isText(s)):
		return "figure: a caption stands beside its marks"
	case g.hasInk && s.isTagged():
		return "figure: its text is tagged as part of one"
	case s.cover <= chartCover && s.percents > 1 && s.slices > 1 && s.inked > chartCover:
		return "figure: it has slices, with their shares"
	case len(s.labels) < leastNodes:
		return ""
	}
	return d.whyChart(g, s)
}

func (d *detector) whyChart(g *group, s *survey) region.Rule {
	sparse := s.cover <= chartCover
	switch {
	case sparse && s.axis && (g.hasInk && !approx.TwoThirds(s.aligned, len(s.labels)) || s.inked > chartCover):
		return "figure: it is drawn along an axis of even ticks"
	case sparse && (s.axis || s.numbers >= leastBars && !s.hasRuledRows()) && d.hasBars(s):
		return "figure: it has bars of different lengths, with numbers"
	case s.nodes >= leastNodes && (g.hasInk || !s.cut && s.rules <= rulesPerNode*s.nodes):
		return "figure: lines link the boxes around its labels"
	case s.heads >= leastArrows && s.cover <= diagramCover && !s.hasColumns():
		return "figure: arrows run between its labels"
	case s.isMap():
		return "figure: a few labels are scattered over a large drawing"
	case s.isSchematic():
		return "figure: many short labels are scattered among lines and symbols"
	}
	return ""
}

// isTagged reports whether most labels are tagged as a figure's. Drawing programs tag all text so, and phrases and
// the numbers of steps are then still text.
func (s *survey) isTagged() bool {
	const labelsPerPhrase = 5
	terse := labelsPerPhrase*s.phrases <= len(s.labels) && s.numbers < len(s.labels)
	return terse && approx.Half(s.tagged, len(s.labels))
}

// hasColumns reports whether the labels are more like a corner of a table of numbers.
func (s *survey) hasColumns() bool {
	return s.numbers >= columnRows && approx.Half(s.aligned, len(s.labels))
}

// hasRuledRows reports whether the labels are the many numbers of a ruled table. Its bars only black out text.
func (s *survey) hasRuledRows() bool {
	const labelsPerRule = 4
	return s.numbers >= leastTerms && labelsPerRule*s.rules >= len(s.labels)
}

func (s *survey) isMap() bool {
	scattered := len(s.labels) >= leastLabels && s.cover <= mapCover && !approx.Half(s.aligned, len(s.labels))
	return scattered && s.shapes >= leastShapes && s.inked > chartCover
}

func (s *survey) isSchematic() bool {
	terse := len(s.labels) >= leastTerms && termsPerPhrase*s.phrases <= len(s.labels)
	scattered := s.cover <= mapCover && !approx.TwoThirds(s.aligned, len(s.labels))
	return terse && scattered && s.shapes >= leastShapes && s.rules >= len(s.labels)
}

// isText reports whether a group of rules and boxes is a table or a listing, whatever its caption calls it.
func (d *detector) isText(s *survey) bool {
	dense := s.cut || s.cover > mapCover || len(s.labels) > 0 && approx.Half(s.aligned, len(s.labels))
	return dense && !s.axis && s.nodes == 0 && !d.hasBars(s)
}
