package table

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A turned line in a cell is no longer than this, and has a rule within so much of either end.
	maxTurnedLength = 20
	maxTurnedMargin = 6
	// The lines of one turned cell are no further apart than this.
	turnedLineGap = 0.3
	// With more turned lines than this, they are text or a table of their own.
	maxTurnedLines = maxColumns
)

// addTurned adds to the lines being searched a stand-in for each turned line that may be in a cell, as
// the headings of narrow columns are. The stand-in is as wide as the turned line's box.
func (f *Finder) addTurned(turned []*lines.Line) {
	upright := len(f.lines)
	if len(turned) == 0 || len(turned) > maxTurnedLines {
		return
	}
	f.standIns = resized(f.standIns, len(turned))
	for i, l := range turned {
		box := f.inFrame(l.Box())
		cell, ok := f.bandAround(box, l.Size)
		if !ok {
			continue
		}
		if slanted := (l.Angle-f.angle)%glyph.Down != 0; slanted { // it heads the column at its foot
			box = f.footOf(l)
		}
		standIn := &f.standIns[i]
		*standIn = *l
		standIn.Start, standIn.End = f.mirrored(box.X0, box.X1)
		standIn.Baseline = f.baselineFor(box, cell, upright)
		f.lines = append(f.lines, line{standIn, box.X0, box.X1, int32(len(f.owners) - len(turned) + i)})
	}
	if len(f.lines) > upright {
		slices.SortStableFunc(f.lines, func(a, b line) int { return cmp.Or(cmp.Compare(a.Baseline, b.Baseline), cmp.Compare(a.Start, b.Start)) })
	}
}

// footOf returns the box of the lower end of a slanted line.
func (f *Finder) footOf(l *lines.Line) block.Box {
	head, tail := *l, *l
	head.End, tail.Start = l.Start, l.End
	a, b := f.inFrame(head.Box()), f.inFrame(tail.Box())
	if a.Y1 > b.Y1 {
		return a
	}
	return b
}

// bandAround returns the space between the rules above and below a turned line. It reports whether one is near.
func (f *Finder) bandAround(box block.Box, em float32) (band extent, ok bool) {
	if box.Height() > maxTurnedLength*em {
		return band, false
	}
	band = extent{box.Y0, box.Y1}
	x, reach := (box.X0+box.X1)/2, maxTurnedMargin*em
	rules := between(f.horizontals, box.Y0-reach, box.Y1+reach)
	f.spend(len(rules) / comparisonsPerStep)
	for _, r := range rules {
		switch {
		case !r.covers(x):
		case r.at <= box.Y0+ruleReach*em:
			band.start, ok = r.at, true
		default:
			band.end = r.at
			return band, r.at >= box.Y1-ruleReach*em
		}
	}
	return band, ok
}

// baselineFor returns the baseline that a turned line shares with its row: that of the nearest line in its
// band, or else the band's foot.
func (f *Finder) baselineFor(box block.Box, band extent, upright int) float32 {
	from := sort.Search(upright, func(i int) bool { return f.lines[i].Baseline > band.start })
	centre, best := (box.Y0+box.Y1)/2, band.end-ruleReach*f.page.BodySize
	for i := from; i < upright && f.lines[i].Baseline < band.end && f.spend(1); i++ {
		if y := f.lines[i].Baseline; i == from || approx.Abs(y-centre) < approx.Abs(best-centre) {
			best = y
		}
	}
	return best
}

// isTurned reports whether a line stands in for a turned one.
func (f *Finder) isTurned(l *lines.Line) bool { return l.Angle != f.angle }

func (f *Finder) isMostlyTurned(lines []line) bool {
	n := 0
	for i := range lines {
		if f.isTurned(lines[i].Line) {
			n++
		}
	}
	return atLeastHalf(n, len(lines))
}

// restoreTurned gives pieces their turned lines back.
func (f *Finder) restoreTurned(pieces []piece) {
	for i := range pieces {
		if p := &pieces[i]; f.isTurned(&p.Line) {
			p.Line = *f.turned[int(p.source)-(len(f.owners)-len(f.turned))]
		}
	}
}

// byTurnedOrder orders the lines of a turned cell as they are read.
func (f *Finder) byTurnedOrder(a, b *piece) int {
	if !f.isTurned(&a.Line) || a.Angle != b.Angle {
		return 0
	}
	return cmp.Or(cmp.Compare(a.Baseline, b.Baseline), cmp.Compare(a.Start, b.Start))
}
