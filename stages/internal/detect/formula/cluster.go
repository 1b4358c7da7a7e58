package formula

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Fragments are read together if they are within fragmentGap along the line and fragmentStep across it.
	fragmentGap  = 1.3
	fragmentStep = 2.3
	// The same for a fragment and a line of prose. Two lines of prose must stand side by side.
	proseGap  = 0.8
	proseStep = 1.3
	// A line is compared with no more than this many on each side of it.
	mostNeighbours = 64
)

// A clusterFinder groups the lines that have mathematics with the fragments around them.
type clusterFinder struct {
	signs   []sign // for each of the page's lines
	seeded  bool
	members []member // in the order of their baselines
	reached []int    // indexes of the members
	lines   []int32
}

type member struct {
	line                 int32
	baseline             float32
	taken, judged, prose bool
}

// each calls visit with the lines of each cluster.
func (c *clusterFinder) each(page *lines.Page, visit func(lines []int32)) {
	c.members = c.members[:0]
	for i := range page.Lines {
		if line := &page.Lines[i]; isReadable(line) {
			c.members = append(c.members, member{line: int32(i), baseline: line.Baseline})
		}
	}
	slices.SortFunc(c.members, func(a, b member) int {
		if a.baseline == b.baseline {
			return int(a.line - b.line)
		}
		return cmp.Compare(a.baseline, b.baseline)
	})
	for i := range c.members {
		if m := &c.members[i]; !m.taken && c.signs[m.line] != noSign {
			m.taken, c.reached, c.lines = true, append(c.reached[:0], i), c.lines[:0]
			for len(c.lines) < len(c.reached) {
				next := len(c.lines)
				c.lines = append(c.lines, c.members[c.reached[next]].line)
				c.reach(page, c.reached[next], -1)
				c.reach(page, c.reached[next], 1)
			}
			visit(c.lines)
		}
	}
}

// reach adds to the cluster the neighbours of a member that are above or below it.
func (c *clusterFinder) reach(page *lines.Page, i, direction int) {
	m := &c.members[i]
	a := &page.Lines[m.line]
	for j := i + direction; j >= max(0, i-mostNeighbours) && j < min(len(c.members), i+mostNeighbours); j += direction {
		n := &c.members[j]
		b := &page.Lines[n.line]
		em := max(a.Size, b.Size, page.BodySize)
		step, gap := approx.Abs(b.Baseline-a.Baseline)/em, max(a.Start-b.End, b.Start-a.End)/em
		if step > fragmentStep {
			return
		}
		if !n.taken && gap < fragmentGap && c.areNear(page, m, n, step, gap) {
			n.taken, c.reached = true, append(c.reached, j)
		}
	}
}

func (c *clusterFinder) areNear(page *lines.Page, m, n *member, step, gap float32) bool {
	first, second := c.isProse(page, m), c.isProse(page, n)
	switch {
	case !first && !second:
		return true
	case c.signs[m.line] == noSign && c.signs[n.line] == noSign:
		return false
	case first && second:
		return step < 1 && approx.Abs(gap) < proseGap
	}
	return step < proseStep && gap < proseGap
}

func (c *clusterFinder) isProse(page *lines.Page, m *member) bool {
	if !m.judged {
		m.judged, m.prose = true, c.signs[m.line] != byBar && isProseLine(page, &page.Lines[m.line])
	}
	return m.prose
}
