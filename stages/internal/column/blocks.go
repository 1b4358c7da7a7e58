package column

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// A block of text is at least blockWidth wide, and blockGap from the next unless a rule parts them.
	blockWidth, blockGap = 3, 1.2
	// A card has no more rows than this.
	cardRows = 8
	// Blocks are looked for where two lines that are this wide stand side by side.
	pairWidth = 2
	// A band of more rows than this is left to the search for tables first.
	sureRows = 24
	// A remark is at least this far from the block beside it.
	remarkGap = 4
	// The rows under a letterhead's long line have up to this share of its width.
	wrappedShare = 1.0 / 3
)

// neighbours are two lanes of a band, one after the other.
type neighbours struct {
	page *region.Page
	band *band
	// index is that of the far lane.
	index     int
	near, far *lane
}

// These show that neighbours are blocks of their own, whatever the order in which they were drawn. The sure ones are
// asked before tables are looked for.
var (
	sureSigns = []func(*neighbours) bool{(*neighbours).addressed, (*neighbours).ownLabels}
	allSigns  = []func(*neighbours) bool{
		(*neighbours).addressed, (*neighbours).ownLabels, (*neighbours).ruledApart, (*neighbours).labelsAbove,
		(*neighbours).cards, (*neighbours).bothWrap, (*neighbours).outOfStep, (*neighbours).besideBox,
		(*neighbours).remark, (*neighbours).framedApart, (*neighbours).sideHead, (*neighbours).opensFields,
	}
)

// nextPair returns the index of the next item that stands beside the one before it as the lines of two blocks do, or
// the number of items. Most pages have none, and cost no more than this.
func nextPair(items []region.Item, from int) int {
	for i := from + 1; i < len(items); i++ {
		a, b := &items[i-1], &items[i]
		if b.Top >= a.Bottom || max(b.Start-a.End, a.Start-b.End) < laneGap*a.Size {
			continue
		}
		if !isCode(a) && !isCode(b) && min(a.Width(), b.Width()) >= pairWidth*a.Size {
			return i
		}
	}
	return len(items)
}

func isCode(it *region.Item) bool { return it.Monospace() && !it.IsBox() }

// findBlocks returns the first gutter that parts blocks by their shape and wording, or the zero value.
func (f *Finder) findBlocks(items []region.Item, p pass) gutter {
	signs := allSigns
	if p == majorColumns {
		signs = sureSigns
	}
	for from, pair := 0, nextPair(items, 0); pair < len(items); {
		b, n := &f.band, &f.neighbours // those of the finder, which need no allocation
		*b = f.nextBand(items, from)
		if from = b.to; pair >= b.to {
			continue
		}
		pair = nextPair(items, b.to-1)
		if !b.mayBeBlocks(items) || p == majorColumns && b.rows > sureRows {
			continue
		}
		b.describe(f.page, items)
		for i := 1; i < len(b.lanes); i++ {
			*n = neighbours{f.page, b, i, &b.lanes[i-1], &b.lanes[i]}
			shows := func(sign func(*neighbours) bool) bool { return sign(n) }
			if n.face() && (!n.tied() && slices.ContainsFunc(signs, shows) || p != majorColumns && n.strays()) {
				g := gutter{probe: probe{at: n.far.start, em: min(n.far.first.Size, n.near.first.Size)}, from: b.from, to: b.to}
				g.extendUp(items, n.near.leading())
				f.extendByStream(items, &g)
				return g
			}
		}
	}
	return gutter{}
}

// face reports whether the lanes have text at the same height.
func (n *neighbours) face() bool {
	return n.near.first.Top < n.far.last.Bottom && n.far.first.Top < n.near.last.Bottom
}

func (n *neighbours) isLevel() bool {
	return approx.TwoThirds(n.far.level, min(n.near.rows, n.far.rows))
}

// tied reports whether the rows of one lane belong to those of the other, as labels, markers and amounts do.
func (n *neighbours) tied() bool {
	near, far := n.near, n.far
	if near.end-near.start < blockWidth*near.first.Size {
		return true
	}
	if near.boxes+far.boxes > 0 {
		return false
	}
	if near.mostly(near.labels) || far.named > 0 && approx.Half(far.named, far.rows) {
		return true
	}
	if !n.isLevel() || far.mostly(far.labels+far.fields) {
		return false
	}
	if n.labelsAbove() || n.sideHead() {
		return false
	}
	return near.isNumbers() || far.isNumbers() || n.areNamesAndValues()
}

// areNamesAndValues reports whether the near lane is labels without colons: names that are bold, or stand before numbers.
func (n *neighbours) areNamesAndValues() bool {
	near, far := n.near, n.far
	if near.numeric > 0 || near.address {
		return false
	}
	listed := near.rows == far.rows && near.flush == near.rows-1
	bold, values := near.bold == near.rows && far.bold == 0, far.numeric > 0 || near.bold > far.bold
	return bold || listed && values
}

// extendUp adds to a gutter the rows just above it that leave it open. The wide spaces of a justified row may have
// kept them out of its band.
func (g *gutter) extendUp(items []region.Item, leading float32) {
	for from := g.from; from > 0 && !g.crosses(&items[from-1]); from-- {
		if items[from].Baseline-items[from-1].Baseline > (1+region.LeadingSlack)*leading {
			return
		}
		if from == 1 || items[from-1].Baseline-items[from-2].Baseline > region.RowSlack*items[from-1].Size {
			g.from = from - 1
		}
	}
}

// leaveWrapped takes off the top of a gutter the short far rows that go on from a line across it, as those of a letterhead
// that is set flush with the far margin do.
func (g *gutter) leaveWrapped(items []region.Item) {
	if g.from == 0 || !g.crosses(&items[g.from-1]) {
		return
	}
	above := &items[g.from-1]
	if items[g.from].Top-above.Bottom > above.Size {
		return
	}
	for ; g.from+1 < g.to; g.from++ {
		it := &items[g.from]
		flush := approx.Near(above.End, it.End, above.Size/2) && region.SameSize(above.Size, it.Size)
		if !flush || g.before(it) || items[g.from+1].Top < it.Bottom || it.Width() > wrappedShare*above.Width() {
			return
		}
	}
}

// extendByStream lengthens a gutter as far as the order of drawing shows it to run.
func (f *Finder) extendByStream(items []region.Item, g *gutter) {
	from, to := g.from, g.to
	for from > 0 && !g.crosses(&items[from-1]) {
		from--
	}
	for to < len(items) && !g.crosses(&items[to]) {
		to++
	}
	drawn := f.gutterOf(items[from:to], g.probe, sideBySide)
	if drawn.sidebar == neither && from+drawn.from < g.to && from+drawn.to > g.from {
		g.from, g.to = min(g.from, from+drawn.from), max(g.to, from+drawn.to)
	}
}
