package table

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A row outside the rules is no further than this from them, or from the row before it.
	looseRow = 1.8
	// Labels outside the rules are looked for this far before them.
	widestLabel = 25
	// A heading that starts this far into a table is not over its labels.
	labelIndent = 2
)

// outline returns the box of the table that a region's rules belong to.
func (f *Finder) outline(r region) block.Box {
	box := r.Box
	if r.walled {
		box = f.withoutTitleAndNotes(box)
	}
	box = f.withLabels(box)

	// The tier with the most lines shows where the columns are.
	f.model = f.model[:0]
	picked := f.pick(box)
	for tier := range tiersOf(picked) {
		if len(tier) > len(f.model) && len(tier) <= mostColumns {
			f.model = append(f.model[:0], tier...)
		}
	}
	if len(f.model) < 2 {
		return box
	}
	if !r.walled || isNumber(f.textOf(picked[tierEnd(picked, 0)-1].Line)) {
		box = f.withHeadings(box)
	}
	return f.withLastRows(box)
}

// withoutTitleAndNotes takes off a grid the undivided bands at its ends, in which a frame holds the
// table's title and notes. A heading of one line stays.
func (f *Finder) withoutTitleAndNotes(box block.Box) block.Box {
	em := f.page.BodySize
	top, bottom := box.Y1, box.Y0
	uprights := between(f.upright, box.X0+em, box.X1-em)
	for _, r := range uprights {
		if r.to > box.Y0 && r.from < box.Y1 {
			top, bottom = min(top, r.from), max(bottom, r.to)
		}
	}
	f.spend(len(uprights))
	title, notes := box, box
	title.Y1, notes.Y0 = top, bottom
	if s := f.survey(title); s.broken || s.prose > 0 || s.split == 0 && s.tiers > 1 {
		box.Y0 = top
	}
	if s := f.survey(notes); s.broken || 2*s.split < s.tiers {
		box.Y1 = bottom
	}
	return box
}

// withLabels adds to a region of numbers the labels that stand before its rules.
func (f *Finder) withLabels(box block.Box) block.Box {
	wide := box
	wide.X0 -= widestLabel * f.page.BodySize
	rows, labelled, runOn, start := 0, 0, 0, box.X0
	for tier := range tiersOf(f.pick(wide)) {
		var label, first *line
		for i := range tier {
			switch l := &tier[i]; {
			case l.centre() >= box.X0:
				if first == nil || l.start < first.start {
					first = l
				}
			case label == nil || l.start > label.start:
				label = l
			}
		}
		if label != nil && f.startsMidSentence(label.Line) {
			runOn++
		}
		if first != nil {
			rows++
		}
		if label != nil && first != nil && approx.Abs(label.Baseline-first.Baseline) < edgeSlack*first.Size && isNumber(f.textOf(first.Line)) {
			labelled, start = labelled+1, min(start, label.start)
		}
	}
	if labelled >= 2 && 2*labelled > rows && 4*runOn < labelled {
		box.X0 = start
	}
	return box
}

// fitsModel reports whether a tier looks like another row of the table.
func (f *Finder) fitsModel(tier []line) bool {
	return len(tier) > 1 && 2*len(tier) >= len(f.model) && !straddles(tier, f.model) && !straddles(f.model, tier) &&
		approx.Abs(tier[0].Size-f.model[0].Size) < sameSize*f.model[0].Size && !f.isCaption(tier)
}

// withHeadings adds to a region the headings that stand above its first rule.
func (f *Finder) withHeadings(box block.Box) block.Box {
	em := f.model[0].Size
	for taken := range mostHeaderTiers {
		above := f.pick(block.Box{X0: box.X0, Y0: box.Y0 - looseRow*em, X1: box.X1, Y1: box.Y0})
		if len(above) == 0 {
			break
		}
		tier := above[tierStart(above, len(above)):]
		l, indent := &tier[0], box.X0+labelIndent*em
		// A rule that spares the labels marks out the columns that a heading spans.
		spanning := slices.ContainsFunc(between(f.level, l.Baseline-looseRow*em, l.Baseline+em), func(r rule) bool {
			return r.from > indent && r.to < box.X1+em && r.from < l.start && r.to > l.end
		})
		indented := boundsOf(tier).X0 > indent && l.Size < (1+sameSize)*em && !f.isCaption(tier) && !script.EndsSentence(f.textOf(l.Line))
		near := box.Y0-l.Baseline < em
		overColumns := indented && (spanning || len(tier) > 1 || near && taken > 0 && l.width() < box.Width()/4)
		fullRow := near && len(f.model) > 2 && len(tier) >= len(f.model)-1 && f.fitsModel(tier)
		if !overColumns && !fullRow {
			break
		}
		box.Y0 = min(box.Y0, l.Baseline-l.Size*2/3)
	}
	return box
}

// withLastRows adds to a region the rows that go on below its last rule.
func (f *Finder) withLastRows(box block.Box) block.Box {
	reach := looseRow * f.model[0].Size
	for {
		below := f.pick(block.Box{X0: box.X0, Y0: box.Y1, X1: box.X1, Y1: box.Y1 + reach})
		if len(below) == 0 {
			return box
		}
		if below = below[:tierEnd(below, 0)]; !f.fitsModel(below) {
			return box
		}
		box.Y1 = max(box.Y1, below[len(below)-1].Baseline)
	}
}
