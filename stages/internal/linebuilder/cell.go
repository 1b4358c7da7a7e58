package linebuilder

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// A cell's text starts within this distance of the rule before it.
	maxCellPadding = 0.7
	// Text that was cut off at the edge of its cell ends at least this far before the next cell's.
	minCellGap = 0.3
	// No more rules than this are tried against one run, which bounds the work.
	maxWallsTried = 256
)

// walls holds the page's upright rules from left to right. They are listed only if some text runs into other text.
type walls struct {
	rules  []block.Box
	listed bool
}

// runsInto reports whether s starts before the segment that was drawn before it is a word's gap behind.
func (s *segment) runsInto(last *segment) bool {
	return s.start < last.end+wordGap*s.Size && s.start > last.start
}

// markCell marks a segment, the first of a run, if it starts a cell of a table that the text of the
// last one has run into: clipped at its edge, or drawn across its rule.
func (w *Worker) markCell(at, run int) {
	last, s := &w.segments[at-1], &w.segments[at]
	if s.Angle != last.Angle || !approx.Near(s.Baseline, last.Baseline, bucketHeight*s.Size) {
		return
	}
	hiddenFrom, hiddenTo := w.in.Runs[run-1].To, w.in.Runs[run].From
	if hiddenTo-hiddenFrom > 1 && w.wasClipped(last, w.in.Glyphs[hiddenFrom:hiddenTo], s) {
		g := &w.in.Glyphs[last.To-1]
		g.End = max(g.Start, min(g.End, s.start-minCellGap*s.Size))
		last.end, s.opensCell = g.End, true
		return
	}
	s.opensCell = s.start < last.end-wordGap*s.Size && s.Angle == glyph.Right && w.hasWallBefore(s)
}

// wasClipped reports whether the hidden glyphs between two segments are the rest of the first, and would have
// run over the second.
func (w *Worker) wasClipped(last *segment, skipped []glyph.Glyph, s *segment) bool {
	first := w.in.Glyphs[s.From]
	goesOn := approx.Near(skipped[0].Start, last.end, lineGap*s.Size) && skipped[len(skipped)-1].End > middle(first)
	// Text may also be drawn twice, each time clipped to another part.
	return goesOn && !slices.ContainsFunc(skipped, func(g glyph.Glyph) bool {
		return g.Text == first.Text && approx.Near(g.Start, first.Start, maxCancelledSpace*s.Size)
	})
}

// hasWallBefore reports whether an upright rule stands just before a segment.
func (w *Worker) hasWallBefore(s *segment) bool {
	if !w.walls.listed {
		w.walls = walls{w.walls.rules[:0], true}
		for _, rule := range w.in.Rules {
			if rule.Height() > rule.Width() {
				w.walls.rules = append(w.walls.rules, rule)
			}
		}
		slices.SortFunc(w.walls.rules, func(a, b block.Box) int { return cmp.Compare(a.X0, b.X0) })
	}
	rules := w.walls.rules
	rules = rules[sort.Search(len(rules), func(i int) bool { return rules[i].X0 >= s.start-maxCellPadding*s.Size }):]
	for _, rule := range rules[:min(len(rules), maxWallsTried)] {
		if rule.X0 > s.start {
			break
		}
		if rule.Y0 < s.Baseline-s.Size/2 && rule.Y1 > s.Baseline {
			return true
		}
	}
	return false
}
