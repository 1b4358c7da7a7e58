package table

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/stages/block"
)

const (
	// No table is narrower than this.
	leastWidth = 5
	// The rules of one table start and end within this distance of one another.
	flushRules = 1
	// Rules with no text between them, or only a subheading, are no further apart than this.
	emptyBand   = 1.6
	headingBand = 2.6
	// A lone line that opens a band and fills this share of its width is prose.
	proseShare = 0.7
)

// A group is a set of rules that touch. Rule i leads group i at first: level rules, then upright ones.
type group struct {
	leader int32
	box    block.Box
	walled bool // an upright rule divides it
}

// A region is a box that may hold a table, or a part of one.
type region struct {
	block.Box
	walled bool
}

// findRuled finds the tables that rules mark out: grids, and stacks of rules of one length.
func (f *Finder) findRuled() {
	f.groupRules()
	f.stackRegions()
	// Grids come first, from the inside out: a page's frame, or the rules under its headings, may enclose
	// them. Stacks go from the outside in, since the rules under a table's headings make stacks too.
	slices.SortStableFunc(f.regions, func(a, b region) int {
		switch {
		case a.walled && b.walled:
			return cmp.Compare(a.Width(), b.Width())
		case !a.walled && !b.walled:
			return cmp.Compare(b.Width(), a.Width())
		case a.walled:
			return -1
		}
		return 1
	})
	for _, r := range f.regions {
		if !r.walled && f.survey(r.Box).split < 2 {
			continue
		}
		box := f.outline(r)
		if picked := f.pick(box); len(picked) >= 2 && !f.enclosesTable(box) && f.build(picked, box) && f.isRuledTable(box) {
			f.keep()
		}
	}
}

// enclosesTable reports whether the middle of a table that was found earlier is in a box.
func (f *Finder) enclosesTable(box block.Box) bool {
	return !f.spend(len(f.tables)/cheapSteps) || slices.ContainsFunc(f.tables, func(t Table) bool {
		start, end := f.mirrored(t.Box.X0, t.Box.X1)
		return t.Pieces[0].Angle == f.angle && box.Contains((start+end)/2, (t.Box.Y0+t.Box.Y1)/2)
	})
}

// groupRules lists as regions the grids, and the level rules that are in none.
func (f *Finder) groupRules() {
	em, levels := f.page.BodySize, len(f.level)
	f.groups = f.groups[:0]
	for i, r := range f.level {
		f.groups = append(f.groups, group{leader: int32(i), box: block.Box{X0: r.from, Y0: r.at, X1: r.to, Y1: r.at}})
	}
	reach := (ruleReach + doubleRule/2) * em
	for i, r := range f.upright {
		f.groups = append(f.groups, group{leader: int32(levels + i), box: block.Box{X0: r.at, Y0: r.from, X1: r.at, Y1: r.to}})
		for j := firstFrom(f.level, r.from-reach); j < levels && f.level[j].at <= r.to+reach && f.spend(1); j++ {
			if f.level[j].from-reach <= r.at && r.at <= f.level[j].to+reach {
				a, b := f.groupOf(j), f.groupOf(levels+i)
				a.box, b.leader = a.box.Union(b.box), a.leader
			}
		}
	}
	for i, r := range f.upright {
		g := f.groupOf(levels + i)
		g.walled = g.walled || g.box.X0+em < r.at && r.at < g.box.X1-em
	}
	f.regions = f.regions[:0]
	for i, r := range f.level {
		switch g := f.groupOf(i); {
		case g.box.Width() < leastWidth*em:
		case !g.walled:
			f.regions = append(f.regions, region{Box: block.Box{X0: r.from, Y0: r.at, X1: r.to, Y1: r.at}})
		case int(g.leader) == i:
			f.regions = append(f.regions, region{g.box, true})
		}
	}
}

func (f *Finder) groupOf(rule int) *group {
	g := &f.groups[rule]
	for f.groups[g.leader].leader != g.leader {
		g.leader = f.groups[g.leader].leader
	}
	return &f.groups[g.leader]
}

// stackRegions joins regions of one width that have rows of a table between them.
func (f *Finder) stackRegions() {
	slack := flushRules * f.page.BodySize
	stacks := f.regions[:0]
	forEachCluster(f.regions, slack, func(r region) float32 { return r.X0 }, func(sameStart []region) {
		forEachCluster(sameStart, slack, func(r region) float32 { return r.X1 }, func(flush []region) {
			slices.SortFunc(flush, func(a, b region) int { return cmp.Compare(a.Y0, b.Y0) })
			first := len(stacks)
			for _, r := range flush {
				if last := len(stacks) - 1; last >= first && f.bridges(stacks[last], r) {
					stacks[last] = region{stacks[last].Union(r.Box), stacks[last].walled || r.walled}
				} else {
					stacks = append(stacks, r)
				}
			}
		})
	})
	f.regions = slices.DeleteFunc(stacks, func(r region) bool { return r.Height() == 0 })
}

// forEachCluster sorts regions by a key, and visits each run of them whose keys are within slack.
func forEachCluster(regions []region, slack float32, key func(region) float32, visit func([]region)) {
	slices.SortFunc(regions, func(a, b region) int { return cmp.Compare(key(a), key(b)) })
	for len(regions) > 0 {
		n := 1
		for n < len(regions) && key(regions[n])-key(regions[0]) <= slack {
			n++
		}
		visit(regions[:n])
		regions = regions[n:]
	}
}

// bridges reports whether what stands between two regions could be part of a table.
func (f *Finder) bridges(upper, lower region) bool {
	band, em := block.Box{X0: lower.X0, Y0: upper.Y1, X1: lower.X1, Y1: lower.Y0}, f.page.BodySize
	grids := upper.walled && lower.walled && lower.Height() > headingBand*em
	switch s := f.survey(band); {
	case s.broken:
		return false
	case s.tiers == 0:
		return band.Height() <= emptyBand*em && !grids || band.Height() <= em/2
	case s.split == 0:
		return s.tiers == 1 && band.Height() <= headingBand*em && !grids
	case upper.walled != lower.walled && (s.split <= s.flush || 2*s.wordy > s.tiers || s.blank > blankStep+1):
		return false
	default:
		return s.prose <= s.split/4 && s.flush <= 2*s.split+1 && 3*s.runOn <= s.tiers+2 && s.blank <= widestBlank
	}
}

// A survey counts the tiers of text in a box.
type survey struct {
	tiers  int
	split  int     // those of several lines
	flush  int     // those of one line that starts at the box's side
	prose  int     // those of these that are long
	wordy  int     // those whose first and last lines have many words
	runOn  int     // those that start with many words in mid-sentence
	blank  float32 // the widest step down
	broken bool    // by a caption, many lone lines, or a line that runs out of the box
}

// No table has this much blank space in it.
const widestBlank = 6

func (f *Finder) survey(box block.Box) survey {
	var s survey
	above := box.Y0
	for tier := range tiersOf(f.pick(box)) {
		l, last := &tier[0], &tier[len(tier)-1]
		s.tiers++
		s.blank = max(s.blank, (l.Baseline-above)/l.Size)
		if l.Words.Len() >= proseWords-1 && last.Words.Len() >= proseWords-1 {
			s.wordy++
		}
		if f.startsMidSentence(l.Line) && l.start < box.X0+l.Size {
			s.runOn++
		}
		s.broken = l.start < box.X0-2*l.Size || last.end > box.X1+4*l.Size
		switch {
		case (s.tiers == 1 || l.Baseline-above > looseRow*l.Size) && f.isCaption(tier):
			s.broken = true
		case len(tier) > 1:
			s.split++
		case l.start < box.X0+box.Width()/8:
			s.flush++
			if l.width() > proseShare*box.Width() && !f.endsInNumbers(l) {
				s.prose++
			}
		}
		if s.broken = s.broken || s.flush > 2*s.split+mostLoneLines+1; s.broken {
			break
		}
		above = l.Baseline
	}
	s.blank = max(s.blank, (box.Y1-above)/f.page.BodySize)
	return s
}

// isCaption reports whether a tier opens a caption.
func (f *Finder) isCaption(tier []line) bool {
	return len(tier) <= 2 && slices.ContainsFunc(tier, func(l line) bool { return f.IsCaption(f.textOf(l.Line)) })
}

// pick returns the lines of no table whose middles are in a box. The result is valid until the next call.
func (f *Finder) pick(box block.Box) []line {
	f.picked = f.picked[:0]
	from := sort.Search(len(f.lines), func(i int) bool { return f.lines[i].Baseline >= box.Y0 })
	for i := from; i < len(f.lines) && f.lines[i].Baseline <= box.Y1+f.page.BodySize; i++ {
		if !f.spend(1) {
			return nil
		}
		if l := &f.lines[i]; f.owners[i] == 0 && box.Contains(l.centre(), l.middle()) {
			f.picked = append(f.picked, *l)
		}
	}
	return f.picked
}
