package column

import (
	"cmp"
	"math"
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// A column starts at least this far from the start of the one before it.
	leastColumnWidth = 3
	// A gutter is looked for between these distances before the place where lines start.
	probeFar, probeNear = 0.42, 0.3
	// No more than mostProbes places are tried, and none for blocks side by side if there are hopelessProbes.
	mostProbes, hopelessProbes = 24, 48
	// Where there are too many, a place is tried only if one line in so many starts there.
	scatteredShare = 32
)

// A probe is a place along the lines where a column may start.
type probe struct {
	at, em float32
	lines  int
}

func (p probe) crosses(it *region.Item) bool { return p.before(it) && it.End > p.at-probeFar*p.em }

// before reports whether an item starts on the near side of the gutter.
func (p probe) before(it *region.Item) bool { return it.Start < p.at-probeNear*p.em }

// findProbes returns the places where the most lines start, away from the left edge.
func (f *Finder) findProbes(items []region.Item, p pass) []probe {
	left := float32(math.MaxFloat32)
	for i := range items {
		left = min(left, items[i].Start)
	}
	em := f.page.Stats.BodySize
	starts := f.starts[:0]
	for i := range items {
		if it := &items[i]; it.Start > left+leastColumnWidth*em && it.Edge == region.NoEdge {
			starts = append(starts, it.Start)
		}
	}
	slices.Sort(starts)
	probes := f.probes[:0]
	for _, start := range starts {
		if n := len(probes) - 1; n >= 0 && start-probes[n].at <= region.AlignSlack*em {
			probes[n].lines++
		} else {
			probes = append(probes, probe{start, em, 1})
		}
	}
	f.starts, f.probes = starts, probes
	switch {
	case len(probes) <= mostProbes:
		return probes
	case p == sideBySide && len(probes) > hopelessProbes:
		return nil
	}
	slices.SortStableFunc(probes, func(a, b probe) int { return cmp.Compare(b.lines, a.lines) })
	isRare := func(p probe) bool { return p.lines < leastProseRows || scatteredShare*p.lines < len(items) }
	return slices.DeleteFunc(probes[:mostProbes], isRare)
}

func (p probe) countBefore(items []region.Item) (n int) {
	for i := range items {
		n += approx.Count(p.before(&items[i]))
	}
	return n
}
