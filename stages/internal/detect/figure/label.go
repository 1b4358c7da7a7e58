package figure

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/detect/margin"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// A label beside a figure is within labelGap of it or of another label, and the words of a key within keyGap.
	labelGap, keyGap = 1.6, 3.5
	// The title of an axis is within this distance.
	titleGap = 2.4
	// Labels stand so many deep: ticks, the axis's title, a key and the name of the panel.
	labelDepth = 4
	// Running heads and page numbers stand within this share of the page's height from its edge, and no
	// figure of an upright page within marginZone.
	headZone, marginZone = 0.1, 0.07
	// On a page with wide margins, a running head stands within this share.
	deepHeadZone = 0.14
)

// isStamp reports whether a line was taken for a stamp in the margin, as the title of an axis may be.
func (d *detector) isStamp(l *line) bool { return d.page.Claims[l.Claim].Why == margin.SideStamp }

// gatherLabels gives the groups the lines that stand in them, and then those around them.
func (d *detector) gatherLabels() {
	for depth, grown := 0, true; depth <= labelDepth && grown; depth++ {
		grown = depth == 0
		for i := range d.lines {
			if l := &d.lines[i]; l.owner == nil && l.role <= note && d.spend(len(d.groups)) {
				l.owner = d.ownerOf(l, depth > 0)
			}
		}
		for i := range d.lines {
			if g := d.lines[i].owner.root(); g != nil && !holds(g.box, d.lines[i].box, 0) {
				g.box, grown = g.box.Union(d.lines[i].box), true
			}
		}
	}
}

// ownerOf returns the group that holds a line, or else the nearest that it may stand beside.
func (d *detector) ownerOf(l *line, beside bool) (owner *group) {
	for _, g := range d.groups {
		switch {
		case !isNear(g.box, l.box, keyGap*d.em):
		case holds(g.inner, l.box, l.Size/2), l.role == label && !d.isHeadingLike(l) && g.drawn.Contains(middle(l.box)):
			return g
		case beside && d.mayStandBeside(l, g) && (owner == nil || distance(g.box, l.box) < distance(owner.box, l.box)):
			owner = g
		}
	}
	return owner
}

// isHeadingLike reports whether a line is words in type that stands out from the body's.
func (d *detector) isHeadingLike(l *line) bool {
	standsOut := l.Size >= region.HeadingSize*d.em || l.Bold() && l.Size > region.SmallPrint*d.em
	return standsOut && l.Angle == d.page.Stats.Angle && !l.tick.number && l.Width() > 2*l.Size
}

// isAtEdge reports whether a line stands where running heads and feet do.
func (d *detector) isAtEdge(l *line) bool {
	return l.Edge != region.NoEdge && (l.box.Y1 < headZone*d.page.Height || l.box.Y0 > (1-headZone)*d.page.Height)
}

// mayStandBeside reports whether a line outside a group's marks may be one of its labels.
func (d *detector) mayStandBeside(l *line, g *group) bool {
	if l.role != label || shortSide(g.drawn) < leastSide*d.em || d.isAtEdge(l) && !isNear(g.drawn, l.box, l.Size) {
		return false
	}
	if inText := l.Size > region.SmallPrint*d.em && l.Angle == d.page.Stats.Angle; inText && l.box.Y1 < g.drawn.Y0-labelGap*d.em {
		return false // it is more likely a formula or a heading
	}
	x, _ := middle(l.box)
	centred := approx.Near(2*x, g.drawn.X0+g.drawn.X1, 2*labelGap*d.em)
	if head := l.Edge == region.Top && l.phrase && l.box.Y1 < g.drawn.Y0; head && !centred && l.box.Y1 < deepHeadZone*d.page.Height {
		return false
	}
	titlesAxis := l.box.Y0 > g.drawn.Y1-l.Size && centred
	reach := labelGap * max(d.em, l.Size)
	if titlesAxis && !l.phrase || l.Angle != d.page.Stats.Angle {
		reach = titleGap * d.em
	}
	mayBeKey := !l.phrase || l.Size < smallLabel*d.em
	inReach := (titlesAxis || d.isSetAsLabel(l, g)) && (isNear(g.box, l.box, reach) || mayBeKey && d.hasKey(l))
	return inReach && d.isClear(g.drawn.Union(l.box)) && !d.isRuledOff(l, g)
}

// isSetAsLabel reports whether a line is small or turned, or a few words that are no heading over a group.
func (d *detector) isSetAsLabel(l *line, g *group) bool {
	if l.Size <= region.SmallPrint*d.em || l.Angle != d.page.Stats.Angle {
		return true
	}
	beside := isLevelWith(l, g.drawn) && l.box.Y0 > g.drawn.Y0
	return !l.phrase && (!d.isHeadingLike(l) || beside && l.Size < noteSize*d.em)
}

// isRuledOff reports whether a rule runs between a group and a line above or below it, and on past the group,
// as the last rule of a table does.
func (d *detector) isRuledOff(l *line, g *group) bool {
	top, bottom := min(l.box.Y1-l.Size/2, g.drawn.Y1), max(l.box.Y0+l.Size/2, g.drawn.Y0)
	return top < bottom && d.spend(len(d.page.Source.Rules)) && slices.ContainsFunc(d.page.Source.Rules, func(b block.Box) bool {
		between := top < b.Y0 && b.Y1 < bottom && b.X0 < l.box.X1 && l.box.X0 < b.X1
		return between && !holds(g.drawn, b, edgeSlack) && b.Width() > g.drawn.Width()
	})
}

// hasKey reports whether a sample of a chart's colour or line stands just before a line.
func (d *detector) hasKey(l *line) bool {
	_, y := middle(l.box)
	return d.spend(len(d.marks)) && slices.ContainsFunc(d.marks, func(m mark) bool {
		level := m.box.Y0-l.Size/2 < y && y < m.box.Y1+l.Size/2 && approx.Near(m.box.X1, l.box.X0-l.Size/2, l.Size)
		return level && m.box.Height() < 2*l.Size && m.box.Width() < keyGap*l.Size
	})
}

// compose writes a figure's labels, one to a line. The ticks of an axis share one.
func (d *detector) compose(p *region.Page, r *region.Region) {
	number := p.ClaimOf(p.FirstRow(r)).Number
	picture, labels := &p.Pictures[number], d.labels[number]
	r.Box, r.Picture = picture.Box, picture.Picture
	for len(labels) > 0 {
		from, prose := len(p.Pieces), p.StartProse()
		n := 1
		for n < len(labels) && labels[n].joined {
			n++
		}
		for _, l := range labels[:n] {
			it := p.ItemOf(l.line)
			prose.Add(&it, true)
		}
		prose.End(true)
		if first := &p.Pieces[from]; from > int(r.Pieces.From) && labels[0].tick {
			first.Spaces = 1
		} else if from > int(r.Pieces.From) {
			first.Newlines = 1
		}
		labels = labels[n:]
	}
}

// inReadingOrder returns a figure's labels as they are written. A chart's are in the order of drawing, which goes
// axis by axis and panel by panel. A diagram's go down the page.
func (d *detector) inReadingOrder(lines []*line) []written {
	for _, l := range lines {
		if l.head = cmp.Or(l.tick.first, l); l.follows() {
			l.head = l.above.head
		}
	}
	chart := slices.ContainsFunc(lines, (*line).endsAxis)
	place := func(l *line) block.Box { return d.page.InFrame(0, l.head.box) }
	slices.SortStableFunc(lines, func(a, b *line) int {
		if chart {
			return cmp.Compare(a.head.Order, b.head.Order)
		}
		first, second := place(a), place(b)
		return cmp.Or(cmp.Compare(int(first.Y0/d.em), int(second.Y0/d.em)), cmp.Compare(first.X0, second.X0))
	})
	labels := make([]written, len(lines))
	for i, l := range lines {
		labels[i].line = l.Line
		if i > 0 {
			labels[i].joined = d.wraps(l) && l.above == lines[i-1]
			labels[i].tick = l.tick.number && lines[i-1].tick.number && l.tick.first == lines[i-1].tick.first
		}
	}
	return labels
}

// follows reports whether a line stands close under another of its figure, and is read after it.
func (l *line) follows() bool {
	above := l.above
	if above == nil || above.owner.root() != l.owner.root() || l.tick.number || above.tick.number {
		return false
	}
	return l.Baseline-above.Baseline <= region.UsualLeading*l.Size && (l.rows > 1 || linesUp(l, above))
}

// wraps reports whether a line is the rest of the label above it: centred under it, or running on.
func (d *detector) wraps(l *line) bool {
	if !l.follows() {
		return false
	}
	centred := approx.Near(l.Start+l.End, l.above.Start+l.above.End, l.Size/2) && !approx.Near(l.Start, l.above.Start, region.FlushSlack*l.Size)
	return centred && l.stacked <= 2*proseRows || l.above.phrase && d.runsOn(l)
}
