package formula

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// Lines whose ink overlaps by more than this are in one band.
	bandOverlap = 0.15
	// A band of a formula has no more words of prose than this, besides those of its matrices and fractions.
	mostWords = 6
	// Mathematics in a line of text is lower than this.
	displayHeight = 2.05
	// Only so many of a page's shapes are taken for brackets, which bounds the work.
	mostBrackets = 128
)

// A band is the lines of a column that stand side by side.
type band struct {
	items       []*region.Item // without its number
	number      *region.Item
	box         block.Box // of its ink, without its number
	size        float32
	words       int  // of prose
	lines       int  // how many of its lines have mathematics
	unavailable bool // it has code, or a line that is claimed or cannot be read
}

// mayBeFormula reports whether the band has mathematics and few words. A tall one may have more, in its cases.
func (b *band) mayBeFormula() bool {
	return !b.unavailable && b.lines > 0 && float32(b.words) <= mostWords*max(1, b.box.Height()/b.size/2)
}

// isDisplayStyle reports whether the band has no words, and fractions or brackets of a size that running text has not.
func (b *band) isDisplayStyle() bool { return b.words == 0 && b.box.Height() >= displayHeight*b.size }

func (d *detector) inkOf(it *region.Item) block.Box {
	if m, ok := d.measures[it.Line.Text.From]; ok {
		return block.Box{X0: it.Start, Y0: m.top, X1: it.End, Y1: m.bottom}
	}
	return block.Box{X0: it.Start, Y0: it.Top, X1: it.End, Y1: it.Bottom}
}

// bandsOf sorts the lines of a column into bands, from the top. They are valid until its next use.
func (d *detector) bandsOf(items []region.Item) []band {
	d.bands, d.sorted = slices.Grow(d.bands[:0], len(items)), slices.Grow(d.sorted[:0], len(items))
	for i := range items {
		d.sorted = append(d.sorted, &items[i])
	}
	sorted := d.sorted
	slices.SortStableFunc(sorted, func(a, b *region.Item) int { return cmp.Compare(d.inkOf(a).Y0, d.inkOf(b).Y0) })
	for len(sorted) > 0 {
		n, bottom := 1, d.bottomOf(sorted[0])
		for ; n < len(sorted) && d.inkOf(sorted[n]).Y0 < bottom-bandOverlap*sorted[n].Size && !d.clears(sorted[n], sorted[:n]); n++ {
			bottom = max(bottom, d.bottomOf(sorted[n]))
		}
		d.bands, sorted = append(d.bands, d.bandOf(sorted[:n:n])), sorted[n:]
	}
	return d.bands
}

// bottomOf returns how far down a line reaches, with any bracket that is drawn beside it.
func (d *detector) bottomOf(it *region.Item) float32 {
	ink := d.inkOf(it)
	for _, shape := range d.page.Shapes[:min(len(d.page.Shapes), mostBrackets)] {
		b := shape.Box
		isBeside := max(b.X0-ink.X1, ink.X0-b.X1) < it.Size && b.Y0 < it.Baseline && it.Baseline < b.Y1
		if isBeside && mathtree.IsDrawnBracket(b, it.Size) {
			return max(ink.Y1, b.Y1)
		}
	}
	return ink.Y1
}

// clears reports whether a line is on a row of its own under a line of prose, though their ink may overlap: a tall
// formula moves up beside a short line.
func (d *detector) clears(it *region.Item, above []*region.Item) bool {
	first := above[0]
	return len(above) == 1 && it.Baseline-first.Baseline > first.Size && d.wordsOf(first) > 0 && d.inkOf(first).Height() < 2*first.Size
}

func (d *detector) wordsOf(it *region.Item) int {
	if m, ok := d.measures[it.Line.Text.From]; ok {
		return m.prose
	}
	return countWords(d.page, it.Line, mostWords+1)
}

func (d *detector) bandOf(items []*region.Item) (b band) {
	slices.SortStableFunc(items, func(a, b *region.Item) int { return cmp.Compare(a.Start, b.Start) })
	switch last := len(items) - 1; {
	case isNumber(d.page.TextOf(items[last].Line.Text)) && (last == 0 || items[last].Start > items[last-1].Start && items[last].End > items[last-1].End):
		b.number, items = items[last], items[:last]
	case last > 0 && isNumber(d.page.TextOf(items[0].Line.Text)) && items[1].Start-items[0].End > region.TabGap*items[0].Size:
		b.number, items = items[0], items[1:]
	}
	if b.items = items; len(items) == 0 {
		b.box, b.size = d.inkOf(b.number), b.number.Size
		return b
	}
	b.box = d.inkOf(items[0])
	for _, it := range items {
		if _, ok := d.measures[it.Line.Text.From]; ok {
			b.lines++
		}
		b.box, b.size, b.words = b.box.Union(d.inkOf(it)), max(b.size, it.Size), b.words+d.wordsOf(it)
		b.unavailable = b.unavailable || it.Claim != 0 || it.Monospace() || !isReadable(it.Line)
	}
	return b
}
