package table

import (
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A table without rules has at least this many rows of several cells,
	leastAlignedRows = 3
	// no further apart than this, and with no more lone lines than this between them.
	widestRowStep = 3.2
	mostLoneLines = 4
)

// findAligned finds runs of tiers whose gaps line up.
func (f *Finder) findAligned() {
	for from, free := 0, 0; from < len(f.lines); {
		to := tierEnd(f.lines, from)
		if to-from > 1 && f.weighSeed(to-from, f.lines[from].Line, f.lines[from+1].Line) > 0 {
			var rows int
			if to, rows = f.followRows(from, to); rows >= leastAlignedRows {
				run := f.lines[f.headingsStart(free, from, to):to]
				if box := boundsOf(run); f.build(run, box) && !f.grid.isWithinAxes(box) && f.isAlignedTable() {
					f.keep()
				}
				free = to
			}
		}
		from = to
	}
}

// weighSeed weighs a tier of several lines, given its first two, as a sign of a table. Two lines of words
// count for nothing: they are more often a term and its definition, or a bullet and its text.
func (f *Finder) weighSeed(count int, first, second *lines.Line) int {
	switch {
	case count > mostColumns:
		return 0
	case count == 2 && first.Style&second.Style&block.Bold != 0:
		return leastAlignedRows // headings
	case count > 2 || isNumber(f.textOf(second)):
		return 1
	}
	return 0
}

// hasSeeds reports whether a column has enough signs of a table close together. Most have not, and
// cost no more than this.
func (f *Finder) hasSeeds(column []*lines.Line) bool {
	weight, last := 0, 0
	var to int
	for from := 0; from < len(column); from = to {
		for to = from + 1; to < len(column) && sameTier(column[from], column[to]); {
			to++
		}
		if to-from == 1 {
			continue
		}
		if seed := f.weighSeed(to-from, column[from], column[from+1]); seed > 0 {
			if from-last > 2*mostLoneLines {
				weight = 0
			}
			if weight, last = weight+seed, to; weight >= leastAlignedRows {
				return true
			}
		}
	}
	return false
}

// followRows returns the end of the run that a tier starts, and how many tiers of several lines it has.
func (f *Finder) followRows(from, to int) (end, rows int) {
	model, last := f.lines[from:to], &f.lines[from]
	end, rows = to, 1
	for lone := 0; to < len(f.lines) && lone <= mostLoneLines; last = &f.lines[from] {
		from, to = to, tierEnd(f.lines, to)
		tier, l := f.lines[from:to], &f.lines[from]
		step := (l.Baseline - last.Baseline) / l.Size
		if step > widestRowStep || len(tier) > mostColumns || f.isCaption(tier) {
			break
		}
		if len(tier) == 1 && !f.endsInNumbers(l) {
			if straddles(tier, model) && !f.isTypedRule(l) {
				break
			}
			// The last row may wrap.
			if lone++; end == from && step <= widestLeading && (l.start > model[0].end || unicode.IsLower(script.First(f.textOf(l.Line)))) {
				end = to
			}
			continue
		}
		if straddles(tier, model) && !f.endsInNumbers(&tier[len(tier)-1]) && (straddles(model, tier) || step > blankStep) {
			break
		}
		// A running head or foot stands off from the table, and has fewer parts.
		head := rows == 1 && step > blankStep && len(tier) > len(model) && (len(model) == 2 || len(tier) > len(model)+1)
		foot := step > headingBand && len(tier) == 2 && len(model) > 2
		if head || foot {
			break
		}
		if len(tier) >= len(model) {
			model = tier
		}
		end, rows, lone = to, rows+1, 0
	}
	return end, rows
}

// isTypedRule reports whether a line is a row of dashes.
func (f *Finder) isTypedRule(l *line) bool {
	return !slices.ContainsFunc(f.textOf(l.Line), func(c byte) bool { return c != '-' && c != '_' && c != '=' && c != ' ' })
}

// headingsStart returns the index of the first line of the headings above the run
// lines[from:to]. They start no earlier than lines[free].
func (f *Finder) headingsStart(free, from, to int) int {
	model := f.lines[from:tierEnd(f.lines, from)]
	left := boundsOf(f.lines[from:to]).X0
	for range mostHeaderTiers / 2 {
		if from == free {
			break
		}
		start := free + tierStart(f.lines[free:], from-free)
		tier, l := f.lines[start:from], &f.lines[start]
		reach := float32(widestLeading)
		if len(tier) == len(model) {
			reach = widestRowStep
		}
		if f.lines[from].Baseline-l.Baseline > reach*l.Size || len(tier) > mostColumns || f.isCaption(tier) ||
			len(tier) == 1 && script.EndsSentence(f.textOf(l.Line)) || l.start < left+2*l.Size && (len(tier) == 1 || straddles(tier[:1], model)) {
			break
		}
		from = start
	}
	return from
}

// straddles reports whether a line of one tier overlaps several of another.
func straddles(tier, other []line) bool {
	for i := range tier {
		overlaps := 0
		for j := range other {
			if other[j].start < tier[i].end && other[j].end > tier[i].start {
				overlaps++
			}
		}
		if overlaps > 1 {
			return true
		}
	}
	return false
}

// boundsOf returns the box from the first baseline of some lines to their last.
func boundsOf(lines []line) block.Box {
	along := noExtent()
	for i := range lines {
		along.add(lines[i].start, lines[i].end)
	}
	return block.Box{X0: along.start, Y0: lines[0].Baseline, X1: along.end, Y1: lines[len(lines)-1].Baseline}
}
