package figure

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// A chart has at least so many bars of different lengths.
	leastBars = 3
	// Bars that are alike differ by no more than this, in points.
	barSlack = 0.5
	// Bars stand within barGap of one another, and each is painted in at most barFaces marks.
	barGap, barFaces = 6, 4
)

// hasBars reports whether a group has the bars of a chart, upright or level. Boxes that shade words are none,
// and empty ones are more likely the fields of a form, unless there is an axis.
func (d *detector) hasBars(s *survey) bool {
	if !d.spend(len(s.marks) * (len(s.labels) + len(s.marks))) {
		return false
	}
	d.clearBars()
	for _, m := range s.marks {
		shades := func(l *line) bool { return !l.tick.number && m.box.Contains(middle(l.box)) }
		mayBeField := m.kind != fill && !s.axis && m.box.Width() > m.box.Height()
		if m.isBox() && !mayBeField && !slices.ContainsFunc(s.labels, shades) {
			d.addBar(m.box)
		}
	}
	return areBars(d.bars[0]) || areBars(d.bars[1])
}

func (d *detector) clearBars() { d.bars = [...][]block.Box{d.bars[0][:0], d.bars[1][:0]} }

// addBar lists a box as a level bar, and as an upright one.
func (d *detector) addBar(b block.Box) {
	if len(d.bars[0]) < mostPaired {
		d.bars[0], d.bars[1] = append(d.bars[0], b), append(d.bars[1], laidDown(b))
	}
}

// laidDown turns an upright bar into a level one.
func laidDown(b block.Box) block.Box { return block.Box{X0: -b.Y1, Y0: b.X0, X1: -b.Y0, Y1: b.X1} }

// joinBars makes one group of bars that no axis connects. They are painted one soon after another.
func (d *detector) joinBars() {
	for i := range d.marks {
		m := &d.marks[i]
		for j := i - 1; j >= max(0, i-barFaces) && m.isBox() && m.group != nil; j-- {
			before := &d.marks[j]
			a, b := before.group.root(), m.group.root()
			if a == nil || a == b || before.kind != m.kind {
				continue
			}
			if next := d.isNextBar(before.box, m.box) || d.isNextBar(laidDown(before.box), laidDown(m.box)); next && d.isClear(a.drawn.Union(b.drawn)) {
				a.take(b)
			}
		}
	}
}

func (d *detector) isNextBar(a, b block.Box) bool {
	_, gap := gaps(a, b)
	return isOnBaseOf(a, b) && !approx.Near(a.Width(), b.Width(), barSlack) && gap < barGap*d.em
}

// isOnBaseOf reports whether two level bars start together, and are of one thickness.
func isOnBaseOf(a, b block.Box) bool {
	return approx.Near(a.X0, b.X0, barSlack) && approx.Near(a.Height(), b.Height(), barSlack)
}

// areBars reports whether boxes of one height reach from one base to the right, and most of them differ in length.
func areBars(boxes []block.Box) bool {
	for i, first := range boxes {
		var buffer [16]float32
		lengths, bars := buffer[:0], 0
		for _, b := range boxes[i:] {
			if !isOnBaseOf(first, b) {
				continue
			}
			if bars++; !slices.ContainsFunc(lengths, func(known float32) bool { return approx.Near(known, b.Width(), barSlack) }) {
				lengths = append(lengths, b.Width())
			}
			if len(lengths) >= leastBars && approx.Half(len(lengths), bars) {
				return true
			}
		}
	}
	return false
}
