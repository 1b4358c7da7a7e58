package column

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A band ends at a blank of more than this height; after its first row, which may be headings, at a taller one.
	bandBlank, headedBlank = 1.2, 2.4
	// Lanes are at least this far apart.
	laneGap = 0.7
	// A band of more lanes than this is a table or a diagram.
	mostLanes = 6
	// An address has no more rows than this, and is no wider.
	addressRows, addressWidth = 12, 30
	// More rows than this run on only in prose, or in an address with commas and many numbers.
	addressRunOns = 3
)

// A band is a run of rows with no blank across it, in which the same gaps stay open. The gaps part it into lanes.
type band struct {
	from, to int
	rows     int
	lanes    []lane
}

// A lane sums up the lines between two gaps of a band.
type lane struct {
	start, end  float32
	first, last *region.Item // those that open its first and last rows
	rows        int
	// Of the rows that share their baseline with one of the lane before, named counts the values of its labels.
	level, named int

	// Each of these counts rows.
	labels, fields int // that are a label with its colon, and that have a value after it too
	wordy, numeric int // that start or end with a letter, and that have a digit
	bold, code     int
	boxes          int
	runOn          int // that carry on the sentence of the row before
	centred, flush int // that share only their middle with the row before, and that share their start

	address, postal bool // it is an address, and one with a postcode
}

// nextBand returns the band that starts at an item. Its lanes have only their extents, and are valid until the next call.
func (f *Finder) nextBand(items []region.Item, from int) band {
	b := band{from: from, to: from, lanes: f.lanes[:0]}
	bottom := items[from].Bottom
	for b.to < len(items) {
		end := rowEnd(items, b.to)
		row, blank := items[b.to:end], float32(bandBlank)
		if b.rows == 1 && len(b.lanes) > 1 && items[from].Edge == region.NoEdge {
			blank = headedBlank
		}
		if b.rows > 0 && (row[0].Top-bottom > blank*row[0].Size || b.isClosedBy(row)) {
			break
		}
		for i := range row {
			b.widen(&row[i])
			bottom = max(bottom, row[i].Bottom)
		}
		if b.to, b.rows = end, b.rows+1; len(b.lanes) > mostLanes {
			break
		}
	}
	f.lanes = b.lanes
	return b
}

// mayBeBlocks reports whether a band has a few lanes, and several rows or a box.
func (b *band) mayBeBlocks(items []region.Item) bool {
	tall := b.rows > 1 || items[b.from].IsBox()
	return tall && len(b.lanes) > 1 && len(b.lanes) <= mostLanes
}

// rowEnd returns the end of the items that share their baseline with item i.
func rowEnd(items []region.Item, i int) int {
	first := &items[i]
	for i++; i < len(items) && items[i].Baseline-first.Baseline <= region.RowSlack*first.Size; {
		i++
	}
	return i
}

func (l *lane) touches(it *region.Item) bool {
	gap := laneGap * it.Size
	return it.Start < l.end+gap && it.End > l.start-gap
}

// isClosedBy reports whether a row starts another band: it bridges a gap, or opens one under a row that has none.
func (b *band) isClosedBy(row []region.Item) bool {
	if len(b.lanes) == 1 {
		only := &b.lanes[0]
		return len(row) > 1 && !slices.ContainsFunc(row, func(it region.Item) bool { return !only.touches(&it) })
	}
	// Beside another block, the short labels of one leave a gap before their values that its other lines do not.
	if oneGap := len(b.lanes)-1 == 1; !oneGap && len(row) > 1 {
		return false
	}
	for i := range row {
		for j := 1; j < len(b.lanes); j++ {
			if b.lanes[j-1].touches(&row[i]) && b.lanes[j].touches(&row[i]) {
				return true
			}
		}
	}
	return false
}

// widen makes room in the lanes for an item.
func (b *band) widen(it *region.Item) {
	from := 0
	for from < len(b.lanes) && !b.lanes[from].touches(it) && b.lanes[from].end < it.Start {
		from++
	}
	to, start, end := from, it.Start, it.End
	for ; to < len(b.lanes) && b.lanes[to].touches(it); to++ {
		start, end = min(start, b.lanes[to].start), max(end, b.lanes[to].end)
	}
	if to == from+1 {
		b.lanes[from].start, b.lanes[from].end = start, end
	} else if len(b.lanes) <= mostLanes {
		b.lanes = slices.Replace(b.lanes, from, to, lane{start: start, end: end})
	}
}

// describe sums up the lines of each lane.
func (b *band) describe(p *region.Page, items []region.Item) {
	for i := b.from; i < b.to; i++ {
		it, n := &items[i], 0
		for n+1 < len(b.lanes) && it.Start > b.lanes[n].end {
			n++
		}
		l := &b.lanes[n]
		if l.rows == 0 || it.Baseline-l.last.Baseline > region.RowSlack*it.Size {
			l.addRow(p, it)
		} else if script.IsLabel(p.TextOf(l.last)) && it.Start > l.last.End && l.labels > 0 {
			l.labels, l.fields = l.labels-1, l.fields+1
		}
	}
	for n := range b.lanes {
		l := &b.lanes[n]
		if l.address, l.postal = l.holdsAddress(p, items[b.from:b.to]); n > 0 {
			l.compare(p, items[b.from:b.to], &b.lanes[n-1])
		}
	}
}

// compare counts the rows that are level with those of the lane before.
func (l *lane) compare(p *region.Page, items []region.Item, before *lane) {
	var near, far *region.Item
	for i := range items {
		switch it := &items[i]; {
		case before.touches(it):
			near = it
		case l.touches(it) && (far == nil || it.Baseline-far.Baseline > region.RowSlack*it.Size):
			far = it
		}
		if near != nil && far != nil && approx.Near(near.Baseline, far.Baseline, region.AlignSlack*far.Size) {
			_, _, labelled := script.CutLabel(p.TextOf(far))
			l.level, l.named = l.level+1, l.named+approx.Count(!labelled && script.IsLabel(p.TextOf(near)))
			near, far = nil, nil
		}
	}
}

func (l *lane) addRow(p *region.Page, it *region.Item) {
	text := p.TextOf(it)
	_, value, labelled := script.CutLabel(text)
	l.labels += approx.Count(labelled && len(value) == 0)
	l.fields += approx.Count(labelled && len(value) > 0)
	l.wordy += approx.Count(script.HasLetterAtEitherEnd(text))
	l.numeric += approx.Count(script.HasDigit(text))
	l.bold += approx.Count(it.Bold())
	l.code += approx.Count(it.Monospace())
	l.boxes += approx.Count(it.IsBox())
	if above := l.last; above == nil {
		l.first = it
	} else {
		slack := region.AlignSlack * it.Size
		flush := approx.Near(above.Start, it.Start, slack)
		l.flush += approx.Count(flush)
		l.centred += approx.Count(!flush && approx.Near(above.Start+above.End, it.Start+it.End, 2*slack))
		initial, full := script.InitialOf(text), l.end-above.End < region.ProseReach*above.Size && above.Width() >= region.ProseWidth*above.Size
		l.runOn += approx.Count(script.EndingOf(p.TextOf(above)).RunsInto(initial) && (full || initial != script.Caseless))
	}
	l.last, l.rows = it, l.rows+1
}

// holdsAddress reports whether those of some items that stand in the lane are one address, and if it has a postcode.
func (l *lane) holdsAddress(p *region.Page, items []region.Item) (address, postal bool) {
	if few := leastBlockRows <= l.rows && l.rows <= addressRows; !few || !approx.Half(l.wordy, l.rows) || l.end-l.start > addressWidth*l.first.Size {
		return false, false
	}
	if l.runOn > addressRunOns && l.numeric <= l.runOn {
		return false, false
	}
	var parts script.AddressParts
	postcodes := 0
	for i := range items {
		if it := &items[i]; l.touches(it) && !it.IsBox() {
			more := script.AddressPartsOf(p.TextOf(it))
			parts, postcodes = parts|more, postcodes+approx.Count(more&script.Postcode != 0)
		}
	}
	address = script.IsAddress(parts, l.rows, postcodes)
	return address, address && postcodes > 0
}

func (l *lane) mostly(rows int) bool { return approx.TwoThirds(rows, l.rows) }

func (l *lane) isIn(b block.Box) bool {
	return b.Contains(l.start, l.first.Baseline) && b.Contains(l.end, l.last.Baseline)
}

// leading returns the mean step between the lane's rows, or 0.
func (l *lane) leading() float32 {
	return (l.last.Baseline - l.first.Baseline) / float32(max(1, l.rows-1))
}

// isNumbers reports whether the lane is amounts, markers or the like.
func (l *lane) isNumbers() bool { return !approx.Half(l.wordy, l.rows) && !l.address }
