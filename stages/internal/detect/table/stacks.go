package table

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
)

// stackCandidates joins candidates of one width that have rows of a table between them.
func (f *Finder) stackCandidates() {
	slack := flushRules * f.page.BodySize
	stacks := f.candidates[:0]
	forEachCluster(f.candidates, slack, func(r candidate) float32 { return r.X0 }, func(sameStart []candidate) {
		forEachCluster(sameStart, slack, func(r candidate) float32 { return r.X1 }, func(flush []candidate) {
			slices.SortFunc(flush, func(a, b candidate) int { return cmp.Compare(a.Y0, b.Y0) })
			first := len(stacks)
			for _, r := range flush {
				if last := len(stacks) - 1; last >= first && f.belongTogether(stacks[last], r) {
					stacks[last] = candidate{stacks[last].Union(r.Box), stacks[last].isGrid || r.isGrid, r.isSection}
				} else {
					stacks = append(stacks, r)
				}
			}
		})
	})
	f.candidates = stacks
}

// forEachCluster sorts candidates by a key, and visits each run of them whose keys are within slack.
func forEachCluster(candidates []candidate, slack float32, key func(candidate) float32, visit func([]candidate)) {
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(key(a), key(b)) })
	for len(candidates) > 0 {
		n := 1
		for n < len(candidates) && key(candidates[n])-key(candidates[0]) <= slack {
			n++
		}
		visit(candidates[:n])
		candidates = candidates[n:]
	}
}

// belongTogether reports whether what stands between two candidates could be part of a table.
func (f *Finder) belongTogether(upper, lower candidate) bool {
	band, em := block.Box{X0: lower.X0, Y0: upper.Y1, X1: lower.X1, Y1: lower.Y0}, f.page.BodySize
	twoGrids := upper.isGrid && (lower.Height() > maxSingleRowHeight*em || f.textStatsIn(lower.Box).split >= minRows)
	switch s := f.textStatsIn(band); {
	case s.interrupted, upper.isSection && lower.isSection, upper.isGrid && f.holdsGrid(band), f.isCrossed(band):
		return false
	case band.Height() < 0 && lower.isGrid: // one is inside the other
		return false
	case s.split == 0 && twoGrids:
		return band.Height() <= maxGridGap*em
	case s.textRows == 0:
		return band.Height() <= maxEmptyBand*em
	case s.split == 0:
		return s.isSubheading(band, em) || upper.Height() > 0 && s.isLabelOverValue()
	case upper.isGrid != lower.isGrid && !s.mayExtendGrid():
		return false
	case s.isWordy() && f.textStatsIn(upper.Box).isTerse():
		return false
	default:
		return s.mayBeRows() || s.isCompact() && f.standsUnderHeadings(upper, band)
	}
}

// standsUnderHeadings reports whether a stack opens with headings, and the text in a band keeps to their columns.
func (f *Finder) standsUnderHeadings(stack candidate, band block.Box) bool {
	f.headings = f.headings[:0]
	if lines := f.linesIn(stack.Box); len(lines) > 0 {
		f.headings = append(f.headings, lines[:textRowEnd(lines, 0)]...)
	}
	if len(f.headings) < minColumns || !f.mayBeHeadings(f.headings) {
		return false
	}
	for row := range textRowsOf(f.linesIn(band)) {
		if straddles(row, f.headings) {
			return false
		}
	}
	return len(f.headings) > minColumns || f.isCaptioned(block.Box{X0: stack.X0, Y0: stack.Y0, X1: stack.X1, Y1: stack.Y0})
}

// isCrossed reports whether a drawn rule runs across a band and well past it, as that of a wider table does.
func (f *Finder) isCrossed(band block.Box) bool {
	em := f.page.BodySize
	rules := between(f.horizontals, band.Y0+doubleRule*em, max(band.Y0+doubleRule*em, band.Y1-doubleRule*em))
	f.spend(len(rules) / comparisonsPerStep)
	return slices.ContainsFunc(rules, func(h rule) bool {
		return h.isDrawn() && h.covers((band.X0+band.X1)/2) && h.to-h.from > band.Width()+maxOverhangAfter*em
	})
}

// holdsGrid reports whether the rules of a grid lie inside a band.
func (f *Finder) holdsGrid(band block.Box) bool {
	inset := doubleRule * f.page.BodySize
	for i := firstFrom(f.horizontals, band.Y0+inset); i < len(f.horizontals) && f.horizontals[i].at < band.Y1-inset && f.spend(1); i++ {
		if h := f.horizontals[i]; h.isDrawn() && band.Contains((h.from+h.to)/2, h.at) {
			if g := f.groupOf(i); g.isGrid && g.Y0 > band.Y0 && g.Y1 < band.Y1 {
				return true
			}
		}
	}
	return false
}

// mayBeRows reports whether the text between two rules could be rows of a table.
func (s textStats) mayBeRows() bool {
	prose := share(s.prose, s.split) > maxProseToRows || share(s.runOn-1, s.textRows-1) > maxBandRunOnShare
	cells := !prose || s.numeric > 0 && s.prose == 0
	return cells && s.spareLoneLines() <= 0 && s.widestBlank <= maxBlank
}

func (s textStats) isSubheading(band block.Box, em float32) bool {
	return s.textRows == 1 && band.Height() <= maxSubheadingBand*em
}

func (s textStats) isCompact() bool { return s.prose == 0 && s.widestBlank <= maxBlank }

// isLabelOverValue reports whether a band is a long label with its value on the next line.
func (s textStats) isLabelOverValue() bool {
	return min(s.trailing, s.lone) > 0 && s.textRows <= maxLabelLines && s.widestBlank <= maxLeading
}

// isWordy reports whether many text rows are nearly all phrases, and isTerse whether many rows have hardly any.
func (s textStats) isWordy() bool {
	return s.textRows > minAlignedRows && share(s.wordy, s.textRows) > maxProseShare
}
func (s textStats) isTerse() bool {
	return s.split > minAlignedRows && share(s.wordy, s.textRows) < maxProseToRows
}

// mayExtendGrid is the further test of text that stands between a grid and a lone rule.
func (s textStats) mayExtendGrid() bool {
	return s.split > s.lone && !overHalf(s.wordy, s.textRows) && s.widestBlank <= maxBlankByGrid
}
