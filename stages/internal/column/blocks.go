package column

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/interpret"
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
		(*neighbours).remark, (*neighbours).framedApart,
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
		if wide := min(a.Width(), b.Width()) >= pairWidth*a.Size; wide && (!a.Monospace() && !b.Monospace() || a.IsBox() || b.IsBox()) {
			return i
		}
	}
	return len(items)
}

// findBlocks returns the first gutter that parts blocks by their shape and wording, or the zero value.
func (f *Finder) findBlocks(items []region.Item, p pass) gutter {
	signs := allSigns
	if p == majorColumns {
		signs = sureSigns
	}
	for from, pair := 0, nextPair(items, 0); pair < len(items); {
		b := f.nextBand(items, from)
		if from = b.to; pair >= b.to {
			continue
		}
		pair = nextPair(items, b.to-1)
		if len(b.lanes) == 1 || len(b.lanes) > mostLanes || b.rows == 1 && !items[b.from].IsBox() || p == majorColumns && b.rows > sureRows {
			continue
		}
		b.describe(f.page, items)
		for i := 1; i < len(b.lanes); i++ {
			n := neighbours{f.page, &b, i, &b.lanes[i-1], &b.lanes[i]}
			if n.face() && !n.tied() && slices.ContainsFunc(signs, func(sign func(*neighbours) bool) bool { return sign(&n) }) {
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
	if !n.isLevel() || far.mostly(far.labels+far.fields) || n.labelsAbove() {
		return false
	}
	names := near.numeric == 0 && !near.address && (near.bold == near.rows && far.bold == 0 || near.rows == far.rows && near.flush == near.rows-1)
	return names && n.valuesOf() || !approx.Half(far.wordy, far.rows) && !far.address || !approx.Half(near.wordy, near.rows) && !near.address
}

// valuesOf reports whether the far lane may hold the values of labels in the near one.
func (n *neighbours) valuesOf() bool { return n.far.numeric > 0 || n.near.bold > n.far.bold }

// several reports whether both lanes have several rows.
func (n *neighbours) several() bool { return min(n.near.rows, n.far.rows) >= leastBlockRows }

// areText reports whether both lanes are several rows of words, well apart.
func (n *neighbours) areText() bool { return n.several() && n.areWords() }

func (n *neighbours) areWords() bool {
	isText := func(l *lane) bool {
		return approx.Half(l.wordy, l.rows) && l.boxes == 0 && !l.mostly(l.code) && l.end-l.start >= blockWidth*l.first.Size
	}
	return isText(n.near) && isText(n.far) && n.far.start-n.near.end >= blockGap*n.near.first.Size
}

func (n *neighbours) addressed() bool {
	return n.several() && (n.near.address || n.far.postal || n.far.address && !n.isLevel())
}

// remark reports whether one row stands far from a block of several, and is no value of the block's.
func (n *neighbours) remark() bool {
	near, far := n.near, n.far
	if n.several() || max(near.rows, far.rows) == 1 || far.start-near.end < remarkGap*near.first.Size || near.boxes+far.boxes > 0 {
		return false
	}
	if far.rows > 1 {
		return far.level == 0 && near.wordy == 0 && far.mostly(far.wordy)
	}
	unlike := far.level == 0 || !region.Mixable(near.first.Size, far.first.Size)
	wraps := near.runOn > 1 && far.numeric == 0
	return near.address || near.mostly(near.wordy) && far.wordy > 0 && (unlike || wraps)
}

// ownLabels reports whether the far lane starts fields of its own, after those that end in the near one.
func (n *neighbours) ownLabels() bool {
	near, far := n.near, n.far
	labelled := far.mostly(far.fields) || far.mostly(far.labels+far.fields) && n.index+1 < len(n.band.lanes)
	if !labelled || !n.several() || far.code > 0 {
		return false
	}
	if n.index > 1 {
		before := &n.band.lanes[n.index-2]
		return before.mostly(before.labels + before.fields)
	}
	return approx.Half(near.fields, near.rows)
}

// ruledApart reports whether an upright rule stands between the only two lanes, as in the caption of a lawsuit.
func (n *neighbours) ruledApart() bool {
	if len(n.band.lanes) > 2 || !n.areText() {
		return false
	}
	top, bottom := max(n.near.first.Top, n.far.first.Top), min(n.near.last.Baseline, n.far.last.Baseline)
	parted := false
	for _, rule := range n.page.Source.Rules {
		r := n.page.InFrame(n.near.first.Angle, rule)
		if r.Y0 > top && r.Y1 < bottom && r.X0 < n.near.end && r.X1 > n.near.start && r.Width() > n.near.end-n.near.start {
			return false
		}
		parted = parted || r.X0 >= n.near.end && r.X1 <= n.far.start && r.Y0 <= top && r.Y1 >= bottom
	}
	return parted
}

// framedApart reports whether a frame or a tint is around only one of two blocks of text, whose rows are not pairs.
func (n *neighbours) framedApart() bool {
	g := &n.page.Source.Graphics
	if paired := n.isLevel() && n.near.runOn+n.far.runOn == 0; paired || !n.areText() || len(g.Fills)+len(g.Shapes) > mostRules {
		return false
	}
	parts := func(area block.Box) bool {
		b := n.page.InFrame(n.near.first.Angle, area)
		return n.near.isIn(b) && b.X1 < n.far.start || n.far.isIn(b) && b.X0 > n.near.end
	}
	return slices.ContainsFunc(g.Fills, parts) || slices.ContainsFunc(g.Shapes, func(s interpret.Shape) bool { return parts(s.Box) })
}

// labelsAbove reports whether each lane opens with a label, which has its value under it.
func (n *neighbours) labelsAbove() bool {
	isField := func(l *lane) bool {
		if l.rows < leastBlockRows || l.code > 0 {
			return false
		}
		label := n.page.TextOf(l.first)
		return l.labels == 1 && script.IsLabel(label) || l.rows == leastBlockRows && isSetOff(l.first, l.last) && script.MayBeLabel(label)
	}
	return isField(n.near) && isField(n.far)
}

// cards reports whether each lane is a few rows that are centred on one another, or stand under a heading. Beside
// centred rows, one row is enough.
func (n *neighbours) cards() bool {
	isCentred := func(l *lane) bool { return l.centred > 0 && l.centred+l.flush == l.rows-1 }
	isCard := func(l *lane) bool { return l.rows <= cardRows && (isCentred(l) || isHeaded(l)) }
	if slices.ContainsFunc(n.band.lanes, func(l lane) bool { return !l.mostly(l.wordy) }) || !n.areWords() {
		return false
	}
	if !n.several() {
		return isCentred(n.near) && n.near.runOn > 0 || isCentred(n.far) && n.far.runOn > 0
	}
	return isCard(n.near) && isCard(n.far)
}

// isSetOff reports whether a line's type marks it as the label of another.
func isSetOff(label, value *region.Item) bool {
	if label.IsBox() || value.IsBox() {
		return false
	}
	if entered := value.Flags &^ label.Flags & glyph.Annotated; entered != 0 {
		return true
	}
	return label.Bold() != value.Bold() || !region.Mixable(label.Size, value.Size) || label.Line.Colour != value.Line.Colour
}

// besideBox reports whether a table or picture stands beside another, or beside rows of text that it would cut in two.
func (n *neighbours) besideBox() bool {
	isText := func(l *lane) bool { return l.rows-l.boxes >= leastBlockRows && l.mostly(l.wordy) }
	return n.near.boxes > 0 && (isText(n.far) || n.far.boxes > 0) || n.far.boxes > 0 && isText(n.near)
}

// isHeaded reports whether only the first row of a lane is bold, or it is larger than the last.
func isHeaded(l *lane) bool {
	return l.bold == 1 && l.first.Style&block.Bold != 0 || l.first.Size > region.LargeType*l.last.Size
}

// bothWrap reports whether each lane is a sentence that wraps.
func (n *neighbours) bothWrap() bool {
	wraps := func(l *lane) bool {
		opens := script.InitialOf(n.page.TextOf(l.first)) != script.Lowercase
		sentence := script.EndsSentence(n.page.TextOf(l.last)) && !script.EndsSentence(n.page.TextOf(l.first)) && l.rows <= leastProseRows
		return opens && (sentence || approx.Half(l.runOn, l.rows-1)) && l.end-l.start >= region.ProseWidth*l.first.Size
	}
	return n.areText() && wraps(n.near) && wraps(n.far)
}

// outOfStep reports whether the lanes were set with no regard to each other's baselines.
func (n *neighbours) outOfStep() bool {
	tight := func(l *lane) bool {
		return l.leading() <= region.UsualLeading*l.first.Size
	}
	apart := n.near.rows != n.far.rows || !region.SameSize(n.near.first.Size, n.far.first.Size)
	return n.areText() && !approx.Half(n.far.level, min(n.near.rows, n.far.rows)) && tight(n.near) && tight(n.far) && apart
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
