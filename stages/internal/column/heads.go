package column

import (
	"bytes"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// The headings of two columns have no more rows than this, and no taller blank under them.
	headRows, headBlank = 3, 3
	// A heading starts this close to the start of its column, and no more than headOutdent before it.
	headSlack, headOutdent = 1.2, 0.5
	// It has no more lines in a row than its number and its title.
	headLines = 2
)

// addHeads extends a gutter up between the headings that stand side by side over its columns. They are
// often drawn in one row, before both.
func (f *Finder) addHeads(items []region.Item, g *gutter) {
	from, left, early := g.from, g.at, probe{at: g.at - headOutdent*g.em, em: g.em}
	for i := g.from; i < g.to && from > 0; i++ {
		left = min(left, items[i].Start)
	}
	for n := 0; n < headRows && from > 0; n++ {
		start, below := rowStart(items, from-1), &items[from]
		row := items[start:from]
		near := early.countBefore(row)
		if near == 0 || near == len(row) || max(near, len(row)-near) > headLines {
			break
		}
		a, b := early.openers(row)
		if a == nil || n > 0 && !region.SameSize(a.Size, below.Size) || below.Top-a.Bottom > headBlank*a.Size {
			break
		}
		placed := approx.Near(a.Start, left, headSlack*a.Size) && approx.Near(b.Start, g.at, headSlack*b.Size)
		if !placed || !f.areHeads(a, b) {
			break
		}
		from, g.at = start, min(g.at, b.Start)
	}
	g.from = from
}

// rowStart returns the first of the items that share their baseline with item i.
func rowStart(items []region.Item, i int) int {
	last := &items[i]
	for i > 0 && last.Baseline-items[i-1].Baseline <= region.RowSlack*last.Size {
		i--
	}
	return i
}

// openers returns the first line on each side of a row, or nil if the row is not plain text that leaves the gutter open.
func (p probe) openers(row []region.Item) (near, far *region.Item) {
	for i := range row {
		it, first := &row[i], &far
		if p.crosses(it) || it.IsBox() || it.Claim != 0 {
			return nil, nil
		}
		if p.before(it) {
			first = &near
		}
		if *first == nil || it.Start < (*first).Start {
			*first = it
		}
	}
	return near, far
}

// areHeads reports whether two lines open headings of one rank: in the same large type, or with the same number.
func (f *Finder) areHeads(a, b *region.Item) bool {
	large := a.Size >= region.HeadingSize*f.page.Stats.BodySize && a.Bold() == b.Bold()
	return region.SameSize(a.Size, b.Size) && (large || shareNumber(f.page.TextOf(a), f.page.TextOf(b)))
}

// shareNumber reports whether two texts open with the same number of a section, as a heading and its translation do.
func shareNumber(a, b []byte) bool {
	if script.First(a) != script.First(b) {
		return false
	}
	number := sectionNumber(a)
	return len(number) > 0 && bytes.Equal(number, sectionNumber(b))
}

// sectionNumber returns the number that a text opens with, unless that is mere digits, which may be an amount.
func sectionNumber(text []byte) []byte {
	whole := string(text) + " "
	title, depth := script.CutNumber(whole)
	number := bytes.TrimSpace(text[:min(len(text), len(whole)-len(title))])
	if depth == 0 || len(bytes.Trim(number, "0123456789.")) == 0 {
		return nil
	}
	return number
}
