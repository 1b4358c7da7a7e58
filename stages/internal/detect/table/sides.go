package table

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// Labels outside the rules are looked for this far before them.
	maxLabelWidth = 30
	// Fewer than this share of such labels start in mid-sentence.
	maxLabelRunOnShare = 0.25
	// Text beside a shaded area is further columns if this share of the area's rows have some.
	minNeighbourShare = 0.9
)

// withNeighbours widens a candidate that only shading marks out to the short texts on the baselines of its rows:
// the shading may pick out only some of a table's columns.
func (f *Finder) withNeighbours(box block.Box) block.Box {
	if slices.ContainsFunc(between(f.horizontals, box.Y0, box.Y1+exactJunction), func(h rule) bool { return h.isDrawn() && h.covers((box.X0+box.X1)/2) }) {
		return box
	}
	rows, before, after, wide := 0, 0, 0, box
	for row := range textRowsOf(f.linesIn(block.Box{X0: -math.MaxFloat32, Y0: box.Y0, X1: math.MaxFloat32, Y1: box.Y1})) {
		inside := slices.IndexFunc(row, func(l line) bool { return box.Contains(l.centre(), l.middle()) })
		if inside < 0 {
			continue
		}
		reach := noExtent()
		for i := range row {
			if l := &row[i]; l.Words.Len() <= maxHeadingWords && approx.Abs(l.Baseline-row[inside].Baseline) < sameBaseline*l.Size {
				reach.add(l.start, l.end)
			}
		}
		if rows++; reach.start < box.X0-row[0].Size {
			before, wide.X0 = before+1, min(wide.X0, reach.start)
		}
		if reach.end > box.X1+row[0].Size {
			after, wide.X1 = after+1, max(wide.X1, reach.end)
		}
	}
	if rows >= minRows && share(before, rows) >= minNeighbourShare {
		box.X0 = wide.X0
	}
	if rows >= minRows && share(after, rows) >= minNeighbourShare {
		box.X1 = wide.X1
	}
	return box
}

// withOtherNumbers widens a stack of numbers to the further numbers on its rows. Accounts have a rule for each column.
func (f *Finder) withOtherNumbers(box block.Box) block.Box {
	rows, numeric := 0, 0
	for row := range textRowsOf(f.linesIn(box)) {
		if rows++; f.isValue(&row[0]) {
			numeric++
		}
	}
	if !overHalf(numeric, rows) {
		return box
	}
	before, after, wide := 0, 0, extent{box.X0, box.X1}
	for row := range textRowsOf(f.linesIn(block.Box{X0: -math.MaxFloat32, Y0: box.Y0, X1: math.MaxFloat32, Y1: box.Y1})) {
		reach := f.valuesAround(row, box)
		if reach.start < box.X0-row[0].Size {
			before++
		}
		if reach.end > box.X1+row[0].Size {
			after++
		}
		wide.add(reach.start, reach.end)
	}
	if before >= minRows && overHalf(before, rows) {
		box.X0 = wide.start
	}
	if after >= minRows && overHalf(after, rows) {
		box.X1 = wide.end
	}
	return box
}

// valuesAround returns how far the numbers of a text row reach from a box, up to the nearest words on each side.
func (f *Finder) valuesAround(row []line, box block.Box) extent {
	open := extent{-math.MaxFloat32, math.MaxFloat32}
	for i := range row {
		switch l := &row[i]; {
		case f.isValue(l):
		case l.centre() < box.X0:
			open.start = max(open.start, l.centre())
		case l.centre() > box.X1:
			open.end = min(open.end, l.centre())
		}
	}
	reach := extent{box.X0, box.X1}
	for i := range row {
		if l := &row[i]; l.centre() > open.start && l.centre() < open.end {
			reach.add(l.start, l.end)
		}
	}
	return reach
}

// isValue reports whether a line is a number or a currency sign.
func (f *Finder) isValue(l *line) bool {
	text := f.textOf(l.Line)
	return isNumber(text) || isCurrency(text)
}

// withLabels adds to a candidate of numbers the labels that stand before its rules.
func (f *Finder) withLabels(box block.Box) block.Box {
	wide := box
	wide.X0 -= maxLabelWidth * f.page.BodySize
	rows, labelled, runOn, start := 0, 0, 0, box.X0
	for row := range textRowsOf(f.linesIn(wide)) {
		label, first := linesAround(row, box.X0)
		if label != nil && f.startsMidSentence(label.Line) {
			runOn++
		}
		if first == nil {
			continue
		}
		rows++
		if label != nil && f.labelsNumber(label, first) {
			labelled, start = labelled+1, min(start, label.start)
		}
	}
	if labelled >= minRows && overHalf(labelled, rows) && share(runOn, labelled) < maxLabelRunOnShare {
		box.X0 = start
	}
	return box
}

// linesAround returns the last line of a text row before x, and the first after it. Either may be nil.
func linesAround(row []line, x float32) (before, after *line) {
	for i := range row {
		switch l := &row[i]; {
		case l.centre() >= x:
			if after == nil {
				after = l
			}
		case before == nil || l.start > before.start:
			before = l
		}
	}
	return before, after
}

// labelsNumber reports whether a line is a number on the baseline of a label.
func (f *Finder) labelsNumber(label, l *line) bool {
	return approx.Abs(label.Baseline-l.Baseline) < sameBaseline*l.Size && f.isValue(l)
}
