package figure

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// A figure fills at least this share of its own frame.
const frameShare = 0.3

// widen gives a figure the text that only looked like prose: the names of its bars, and what else is in its frame.
func (d *detector) widen(g *group) {
	if !d.spend(len(d.marks) + 3*len(d.lines)) {
		return
	}
	frame, framed := d.frameOf(g)
	s := d.surveyOf(g)
	barred := d.hasBars(s) && areBars(d.bars[0])
	bounds := g.box
	for i := range d.lines {
		l := &d.lines[i]
		if l.owner.root().isFigure() || !l.isBrief() || d.wrapsAsProse(l) {
			continue
		}
		// Without a caption, a chart's title is all that announces it.
		titles := g.caption == nil && d.isHeadingLike(l) && l.box.Y1 < g.drawn.Y0+l.Size
		inFrame := framed && holds(frame, l.box, l.Size/2) && !titles
		namesBar := barred && isLevelWith(l, g.drawn) && d.standsBeforeBar(l)
		if within := inFrame || l.role <= note && holds(bounds, l.box, 0); namesBar || within && !l.closes {
			l.owner, g.box = g, g.box.Union(l.box)
		}
	}
}

// wrapsAsProse reports whether a line is of a paragraph in the body's type that is as wide as a column.
func (d *detector) wrapsAsProse(l *line) bool {
	wide := l.Width() >= proseWidth*l.Size || l.rows > 1 && l.above.Width() >= proseWidth*l.Size
	return wide && l.passage > 1 && l.Size > region.SmallPrint*d.em && !l.Bold()
}

// standsBeforeBar reports whether one of the level bars starts just after a line.
func (d *detector) standsBeforeBar(l *line) bool {
	return d.spend(len(d.bars[0])) && slices.ContainsFunc(d.bars[0], func(b block.Box) bool {
		x, y := gaps(b, l.box)
		return l.box.X0 < b.X0 && x < labelGap*l.Size && y < l.Size
	})
}

func isLevelWith(l *line, b block.Box) bool { return b.Y0-l.Size < l.box.Y0 && l.box.Y1 < b.Y1+l.Size }

// frameOf returns the smallest box that is drawn around a figure, if that holds no other text to speak of.
func (d *detector) frameOf(g *group) (box block.Box, ok bool) {
	least := area(g.box) / frameShare
	for i := range d.marks {
		m := &d.marks[i]
		if m.kind != rule && m.kind != curve && area(m.box) < least && holds(m.box, g.box, d.em/2) && !holds(g.box, m.box, edgeSlack) {
			box, least, ok = m.box, area(m.box), true
		}
	}
	return box, ok && !slices.ContainsFunc(d.lines, func(l line) bool {
		return l.role == body && !l.inCaption && !l.isBrief() && l.Size >= smallLabel*d.em && holds(box, l.box, 0)
	})
}
