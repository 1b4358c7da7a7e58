package linebuilder

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A cell of a column holds one character, or a few narrow ones (tate-chu-yoko) up to this wide.
	cellWidth  = 1.75
	cellGlyphs = 4
	// Cells of one column are centred within this distance, and their baselines this far apart.
	columnSlack = 0.3
	minCellStep = 0.4
	maxCellStep = 1.7
	// The smaller of two cells of a column is more than this share of the larger.
	minCellSizeShare = 0.88
	// A column has at least this many CJK cells.
	minWideCells = 2
	// Two runs are on one horizontal line within this shift, and above this share of each other's size.
	maxNeighbourShift     = 0.3
	minNeighbourSizeShare = 0.72
	// They are at most this far apart in the stream, since ruby may be drawn between them.
	neighbourReach = 2
	// A stop that was moved to the upper right of its square is this far right of the character before it, and this
	// far below.
	minStopShift, maxStopShift = 0.3, 0.8
	minStopStep, maxStopStep   = 0.15, 0.8
	// How far outside the vertical text a lone cell may stand and still be part of it.
	loneCellReach = 4
)

// turnUprightRuns finds the horizontal runs that are cells of a vertical line, and rewrites them as
// if they had been set in vertical writing mode.
func (w *Worker) turnUprightRuns() {
	runs := w.in.Runs
	for i := 0; i < len(runs); {
		end := i + 1
		for end < len(runs) && (w.recentreStop(&runs[end-1], &runs[end]) || w.stacked(&runs[end-1], &runs[end])) {
			end++
		}
		if column := runs[i:end]; len(column) > 1 && w.isColumn(column) {
			for j := range column {
				w.turn(&column[j])
			}
		}
		i = end
	}
	if first := slices.IndexFunc(runs, func(r glyph.Run) bool { return r.Flags&glyph.Upright != 0 }); first >= 0 {
		w.turnLoneCells(runs[first].Angle)
	}
}

func (w *Worker) extent(r *glyph.Run) (start, end float32) {
	return w.in.Glyphs[r.From].Start, w.in.Glyphs[r.To-1].End
}

func (w *Worker) centre(r *glyph.Run) float32 {
	start, end := w.extent(r)
	return (start + end) / 2
}

func (w *Worker) isCell(r *glyph.Run) bool {
	if r.To-r.From > cellGlyphs || r.Flags&glyph.Upright != 0 {
		return false
	}
	if r.Classes&glyph.Wide != 0 && script.IsASCIIDigit(w.in.Glyphs[r.From].Text) { // a number and its unit, such as "4月"
		return false
	}
	start, end := w.extent(r)
	return end-start <= cellWidth*r.Size
}

func (w *Worker) areLikeCells(a, b *glyph.Run) bool {
	oneSize := min(a.Size, b.Size) > minCellSizeShare*max(a.Size, b.Size)
	return oneSize && a.Angle == b.Angle && w.isCell(a) && w.isCell(b)
}

func (w *Worker) stacked(a, b *glyph.Run) bool {
	step := b.Baseline - a.Baseline
	below := step >= minCellStep*a.Size && step <= maxCellStep*a.Size
	return below && w.areLikeCells(a, b) && approx.Abs(w.centre(a)-w.centre(b)) <= columnSlack*a.Size
}

func isWideStop(r rune) bool { return r == '、' || r == '。' || r == '，' || r == '．' }

// recentreStop moves a comma or full stop back into its square under the cell before, and reports whether it did.
// A font without vertical forms has those at the lower left, so the typesetter shifts them.
func (w *Worker) recentreStop(before, stop *glyph.Run) bool {
	g := &w.in.Glyphs[stop.From]
	if stop.To-stop.From > 1 || !isWideStop(g.Text) || !w.areLikeCells(before, stop) {
		return false
	}
	shift, step := w.centre(stop)-w.centre(before), stop.Baseline-before.Baseline
	shifted := shift >= minStopShift*stop.Size && shift <= maxStopShift*stop.Size
	if !shifted || step < minStopStep*stop.Size || step > maxStopStep*stop.Size {
		return false
	}
	g.Start, g.End, stop.Baseline = g.Start-shift, g.End-shift, before.Baseline+stop.Size
	return true
}

// isColumn tells vertical writing from a stack of digits or bullets.
func (w *Worker) isColumn(cells []glyph.Run) bool {
	wide := 0
	for i := range cells {
		if cells[i].Classes&glyph.Wide != 0 {
			wide++
		}
	}
	return wide >= minWideCells && approx.Half(wide, len(cells))
}

// turn rewrites a cell in the frame of its column.
func (w *Worker) turn(r *glyph.Run) {
	centre, top := w.centre(r), r.Baseline-glyph.Ascent*r.Size
	spread(w.in.Glyphs[r.From:r.To], top, top+r.Size)
	r.Angle = (r.Angle + glyph.Down) % 360
	r.Baseline = emCentre*r.Size - centre
	r.Flags |= glyph.Upright
}

// turnLoneCells turns the cells that stand amid vertical text of the given angle with no cell before
// or after them: tate-chu-yoko, a one-character reading, or a base between two readings.
func (w *Worker) turnLoneCells(vertical glyph.Angle) {
	runs, horizontal := w.in.Runs, (vertical+glyph.Up)%360
	area := block.Box{X0: math.MaxFloat32, Y0: math.MaxFloat32, X1: -math.MaxFloat32, Y1: -math.MaxFloat32}
	for i := range runs {
		if r := &runs[i]; r.Angle == vertical {
			start, end := w.extent(r)
			area = area.Union(block.Box{X0: start, Y0: r.Baseline, X1: end, Y1: r.Baseline})
		}
	}
	var balance int32 // of vertical over horizontal glyphs
	for i := range runs {
		r := &runs[i]
		if r.Angle == horizontal && w.isCell(r) && !w.besideNeighbour(i) {
			along, across, reach := r.Baseline-r.Size/2, -w.centre(r), loneCellReach*r.Size
			amid := block.Box{X0: area.X0, Y0: area.Y0 - reach, X1: area.X1, Y1: area.Y1 + reach}.Contains(along, across)
			likelyVertical := w.out.Angle == vertical || r.Classes&glyph.Wide != 0
			if amid && likelyVertical || w.touchesColumn(i, vertical) {
				w.turn(r)
			}
		}
		switch r.Angle {
		case vertical:
			balance += r.To - r.From
		case horizontal:
			balance -= r.To - r.From
		}
	}
	if balance > 0 && w.out.Angle == horizontal {
		w.out.Angle = vertical
	}
}

// besideNeighbour reports whether a run forms a horizontal line with one that is drawn just before or after it.
func (w *Worker) besideNeighbour(i int) bool {
	beside := func(a, b *glyph.Run) bool {
		_, end := w.extent(a)
		start, _ := w.extent(b)
		level := a.Angle == b.Angle && approx.Abs(a.Baseline-b.Baseline) <= maxNeighbourShift*a.Size
		return level && min(a.Size, b.Size) > minNeighbourSizeShare*max(a.Size, b.Size) && approx.Abs(start-end) <= lineGap*a.Size
	}
	runs := w.in.Runs
	for step := 1; step <= neighbourReach; step++ {
		if i >= step && beside(&runs[i-step], &runs[i]) || i+step < len(runs) && beside(&runs[i], &runs[i+step]) {
			return true
		}
	}
	return false
}

// touchesColumn reports whether a cell carries on the vertical run drawn before it, or leads to the
// one drawn after it.
func (w *Worker) touchesColumn(i int, vertical glyph.Angle) bool {
	runs := w.in.Runs
	cell := &runs[i]
	top, baseline := cell.Baseline-glyph.Ascent*cell.Size, emCentre*cell.Size-w.centre(cell)
	for _, j := range [...]int{i - 1, i + 1} {
		if j < 0 || j == len(runs) {
			continue
		}
		if runs[j].Angle != vertical || approx.Abs(runs[j].Baseline-baseline) > columnSlack*cell.Size {
			continue
		}
		if start, end := w.extent(&runs[j]); max(top-end, start-top-cell.Size) <= lineGap*cell.Size {
			return true
		}
	}
	return false
}
