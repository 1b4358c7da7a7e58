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
		if (m.kind == fill || m.kind == frame && s.axis) && !slices.ContainsFunc(s.labels, shades) {
			d.addBar(m.box)
		}
	}
	return areBars(d.bars[0]) || areBars(d.bars[1])
}

func (d *detector) clearBars() { d.bars = [...][]block.Box{d.bars[0][:0], d.bars[1][:0]} }

// addBar lists a box as a level bar, and as an upright one.
func (d *detector) addBar(b block.Box) {
	if len(d.bars[0]) < mostPaired {
		d.bars[0], d.bars[1] = append(d.bars[0], b), append(d.bars[1], block.Box{X0: -b.Y1, Y0: b.X0, X1: -b.Y0, Y1: b.X1})
	}
}

// areBars reports whether boxes of one height reach from one base to the right, and most of them differ in length.
func areBars(boxes []block.Box) bool {
	for i, first := range boxes {
		var buffer [16]float32
		lengths, bars := buffer[:0], 0
		for _, b := range boxes[i:] {
			if !approx.Near(first.X0, b.X0, barSlack) || !approx.Near(first.Height(), b.Height(), barSlack) {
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
