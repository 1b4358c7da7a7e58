package column

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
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
	// Titles that share a row are at least this far apart.
	titleGap = 4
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
		(*neighbours).cards, (*neighbours).bothWrap, (*neighbours).outOfStep, (*neighbours).besideBox, (*neighbours).titles,
		(*neighbours).besideAddress,
	}
)

// nextPair returns the index of the next item that stands beside the one before it as the lines of two blocks do, or
// the number of items. Most pages have none, and cost no more than this.
func nextPair(items []region.Item, from int) int {
	for i := from + 1; i < len(items); i++ {
		a, b := &items[i-1], &items[i]
		if b.Top >= a.Bottom || max(b.Start-a.End, a.Start-b.End) < blockGap*a.Size {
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
		if len(b.lanes) == 1 || len(b.lanes) > mostLanes || p == majorColumns && (b.rows == 1 || b.rows > sureRows) {
			continue
		}
		b.describe(f.page, items)
		for i := 1; i < len(b.lanes); i++ {
			n := neighbours{f.page, &b, i, &b.lanes[i-1], &b.lanes[i]}
			if n.face() && !n.tied() && slices.ContainsFunc(signs, func(sign func(*neighbours) bool) bool { return sign(&n) }) {
				g := gutter{probe: probe{at: n.far.start, em: min(n.far.first.Size, n.near.first.Size)}, from: b.from, to: b.to}
				f.extendByStream(items, &g, p)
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
	if near.mostly(near.labels) {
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
		return approx.Half(l.wordy, l.rows) && l.code+l.boxes == 0 && l.end-l.start >= blockWidth*l.first.Size
	}
	return isText(n.near) && isText(n.far) && n.far.start-n.near.end >= blockGap*n.near.first.Size
}

func (n *neighbours) addressed() bool {
	return n.several() && (n.near.address || n.far.address)
}

// besideAddress reports whether one row, such as a date or a title, stands far beyond an address.
func (n *neighbours) besideAddress() bool {
	return n.near.address && n.far.start-n.near.end >= titleGap*n.near.first.Size && n.far.wordy+n.far.numeric > 0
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

// besideBox reports whether a table or picture stands beside several rows of text, which it would otherwise cut in two.
func (n *neighbours) besideBox() bool {
	isText := func(l *lane) bool { return l.rows-l.boxes >= leastBlockRows && l.mostly(l.wordy) }
	return n.near.boxes > 0 && isText(n.far) || n.far.boxes > 0 && isText(n.near)
}

// titles reports whether large type shares its one row with other words, far off.
func (n *neighbours) titles() bool {
	near, far := n.near.first, n.far.first
	if n.near.rows > 1 && n.far.rows > 1 || !n.areWords() || far.Start-near.End < titleGap*max(near.Size, far.Size) {
		return false
	}
	large := max(near.Size, far.Size) >= region.LargeType*n.page.Stats.BodySize
	return large && (!region.Mixable(near.Size, far.Size) || near.Line.Font != far.Line.Font)
}

// isHeaded reports whether only the first row of a lane is bold, or it is larger than the last.
func isHeaded(l *lane) bool {
	return l.bold == 1 && l.first.Style&block.Bold != 0 || l.first.Size > region.LargeType*l.last.Size
}

// bothWrap reports whether each lane is a sentence that wraps.
func (n *neighbours) bothWrap() bool {
	wraps := func(l *lane) bool {
		opens := script.InitialOf(n.page.TextOf(l.first)) != script.Lowercase
		return opens && approx.Half(l.runOn, l.rows-1) && l.end-l.start >= region.ProseWidth*l.first.Size
	}
	return n.areText() && wraps(n.near) && wraps(n.far)
}

// outOfStep reports whether the lanes were set with no regard to each other's baselines.
func (n *neighbours) outOfStep() bool {
	tight := func(l *lane) bool {
		return l.last.Baseline-l.first.Baseline <= region.UsualLeading*l.first.Size*float32(l.rows-1)
	}
	apart := n.near.rows != n.far.rows || !region.SameSize(n.near.first.Size, n.far.first.Size)
	return n.areText() && !approx.Half(n.far.level, min(n.near.rows, n.far.rows)) && tight(n.near) && tight(n.far) && apart
}

// extendByStream lengthens a gutter that was found before tables, as far as the order of drawing shows it to run.
func (f *Finder) extendByStream(items []region.Item, g *gutter, p pass) {
	if p != majorColumns {
		return
	}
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
