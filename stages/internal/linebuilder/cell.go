package linebuilder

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
	// A cell's text starts within this distance of the rule before it.
	maxCellPadding = 0.7
	// Text that ran into the next cell is taken to end this far before that cell's.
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
	clipped := hiddenTo-hiddenFrom > 1 && w.wasClipped(last, w.in.Glyphs[hiddenFrom:hiddenTo], s)
	overlaps := s.start < last.end-wordGap*s.Size && s.Angle == glyph.Right
	s.opensCell = clipped || overlaps && w.hasWallBefore(s)
}

// keepInCell pulls the line just written back into its cell, if it ran into the next.
func (w *Worker) keepInCell(leader *fragment, line *lines.Line) {
	if int(leader.to) == len(w.segments) || !w.segments[leader.to].opensCell || line.Classes&glyph.RightToLeft != 0 {
		return
	}
	next := &w.segments[leader.to]
	line.End = max(line.Start, min(line.End, next.start-minCellGap*next.Size))
	words := w.out.WordsOf(line)
	if at := slices.IndexFunc(words, func(word lines.Word) bool { return word.End > line.End }); at >= 0 {
		// The words that stick out count as one with the last that does not.
		at = max(at-1, 0)
		words[at].End, words[at].Text.To = line.End, line.Text.To
		line.Words.To = line.Words.From + int32(at) + 1
	}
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
