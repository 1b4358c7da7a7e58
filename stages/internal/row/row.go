// Package row groups the items of a column into rows, and computes the features that later decisions read:
// margins, leading, markers, tabs, and how each row's words start and end.
package row

import (
	"cmp"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Ruby may push its base this far off the row's baseline. A note's label is raised as far, and has at most
	// raisedSize of the size of its text.
	raisedRowSlack, raisedSize = 0.6, 0.75
	// A drop cap is this many times the size of the text beside it. It may have a quotation mark with it.
	dropCapSize       = 1.8
	dropCapCharacters = 2
	// Lines that overlap by more than this are separate rows.
	mostOverlap = 1.9
	// A wide gap is a tab only if it is this many times the row's narrowest: a loose row has wide gaps throughout.
	tabContrast = 2
)

// A Builder holds the scratch memory of one goroutine.
type Builder struct {
	lengths []float32
	rows    []region.Row
	shapes  []block.Box
	bullets []drawnBullet
}

// AddColumn adds a column, and its rows, made of items in the order of their baselines.
func (b *Builder) AddColumn(p *region.Page, items []region.Item) {
	first := len(p.Rows)
	raiseDropCaps(p, items)
	for len(items) > 0 {
		n := levelItems(items)
		addRows(p, items[:n])
		items = items[n:]
	}
	rows := p.Rows[first:]
	c := b.measureColumn(p, rows)
	p.Columns = append(p.Columns, c)
	if c.Justified {
		excuseLooseRows(p, rows, &c)
	}
	// Ruby that is longer than its base may push that in from the margin.
	for i := range rows {
		if r := &rows[i]; r.HasCJK() {
			lead, _ := p.First(r).Overhang()
			_, trail := p.Last(r).Overhang()
			r.Start, r.End = max(c.Left, r.Start-lead), max(r.End, min(c.Right, r.End+trail))
		}
	}
}

// Finish puts the rows of all columns in their final order, and computes the features that depend on it.
func (b *Builder) Finish(p *region.Page) {
	measureBody(p)
	b.markDrawnBullets(p)
	markSiblings(p)
	b.splitTerms(p)
	orderByTags(p)
	for i := 1; i < len(p.Rows); i++ {
		before, r := &p.Rows[i-1], &p.Rows[i]
		if before.Column != r.Column && isStrayLastRow(p, i) {
			r.Column = before.Column
		}
		r.Follows = before.Column == r.Column && !before.Opaque && !r.Opaque
	}
	b.measureLeading(p)
	unmarkTypewriting(p)
	for i := range p.Rows {
		p.Rows[i].Margin, p.Rows[i].Justified = rightMargin(p, i)
	}
	p.Stats.FlushSpeech = hasFlushSpeech(p)
}

// isStrayLastRow reports whether row i, which opens a column, is only the end of the wide text just over it. A last
// row is often short enough to fit into the first of the columns that follow.
func isStrayLastRow(p *region.Page, i int) bool {
	a, b := &p.Rows[i-1], &p.Rows[i]
	if a.Opaque || b.Opaque || a.Claim != b.Claim || a.Angle != b.Angle || a.Style != b.Style || !region.SameSize(a.Size, b.Size) {
		return false
	}
	step := b.Baseline - a.Baseline
	aligned := approx.Near(a.Start, b.Start, region.AlignSlack*a.Size) || approx.Near(a.Start+a.End, b.Start+b.End, region.IndentSlack*a.Size)
	if step < a.Size*region.InkAbove || step > region.UsualLeading*a.Size || !aligned || !a.RunsInto(b) || b.Marked() {
		return false
	}
	last := i+1 == len(p.Rows) || !approx.Near(p.Rows[i+1].Baseline-b.Baseline, step, region.LeadingSlack*step)
	return last && a.Width() > b.Width()
}

// levelItems returns how many of the first items share a baseline. A box shares it with nothing.
func levelItems(items []region.Item) int {
	widest := &items[0]
	if widest.IsBox() {
		return 1
	}
	for n := 1; n < len(items); n++ {
		it := &items[n]
		if it.IsBox() || !isLevel(widest, it) {
			return n
		}
		if it.Width() > widest.Width() {
			widest = it
		}
	}
	return len(items)
}

func isLevel(upper, lower *region.Item) bool {
	slack := float32(region.RowSlack)
	label := upper.Size <= raisedSize*lower.Size && upper.Width() <= lower.Size && upper.End <= lower.Start
	if label || upper.Line.Lead+upper.Line.Trail+lower.Line.Lead+lower.Line.Trail > 0 {
		slack = raisedRowSlack
	}
	return lower.Baseline-upper.Baseline <= slack*max(lower.Size, upper.Size) && lower.Top <= upper.Bottom
}

// raiseDropCaps moves each drop cap from the row whose baseline it shares to the row that it opens.
func raiseDropCaps(p *region.Page, items []region.Item) {
	for i := 1; i < len(items); i++ {
		if items[i].Size < dropCapSize*items[i-1].Size || items[i].IsBox() || utf8.RuneCount(p.TextOf(&items[i])) > dropCapCharacters {
			continue
		}
		letter, first := items[i], i
		for first > 0 && items[first-1].Baseline > letter.Top && approx.Abs(items[first-1].Start-letter.End) < items[first-1].Size {
			first--
		}
		if first == i {
			continue
		}
		opened := items[first]
		// The rows beside the letter are not indented.
		for j := first + 1; j < len(items) && items[j].Top < letter.Baseline+opened.Size/2; j++ {
			if approx.Abs(items[j].Start-opened.Start) < opened.Size {
				items[j].Start = letter.Start
			}
		}
		letter.Baseline, letter.Size, letter.Top, letter.Bottom = opened.Baseline, opened.Size, opened.Top, opened.Bottom
		letter.End = opened.Start
		copy(items[first+1:i+1], items[first:i])
		items[first] = letter
	}
}

// addRows makes a row of items on one baseline; more than one if they overlap, their tags part them or one is a title.
func addRows(p *region.Page, items []region.Item) {
	if len(items) > 1 {
		slices.SortFunc(items, func(a, b region.Item) int { return cmp.Compare(a.Start, b.Start) })
	}
	from := 0
	for i := 1; i <= len(items); i++ {
		if i == len(items) || areParted(p, &items[i-1], &items[i]) {
			at := int32(len(p.Items))
			p.Items = append(p.Items, items[from:i]...)
			p.Rows = append(p.Rows, region.Row{Items: region.Range{From: at, To: int32(len(p.Items))}, Column: int32(len(p.Columns))})
			describe(p, &p.Rows[len(p.Rows)-1])
			from = i
		}
	}
}

func areParted(p *region.Page, a, b *region.Item) bool {
	return partedByTags(p, a, b) || b.Start < a.End-mostOverlap*b.Size || partedFromTitle(p, a, b)
}

// describe computes the features that a row has by itself.
func describe(p *region.Page, r *region.Row) {
	first := p.First(r)
	r.Start, r.End, r.Baseline, r.Size = first.Start, first.End, first.Baseline, first.Size
	r.Features, r.Mark, r.Claim = first.Features, first.Mark, first.Claim
	if first.IsBox() {
		r.Opaque, r.Ending = true, script.AtStop
		return
	}
	if r.Items.Len() > 1 {
		sumUp(p, r)
	}
	readEnds(p, r)
}

// sumUp sets what a row of several items takes from them all, and puts them in logical order.
func sumUp(p *region.Page, r *region.Row) {
	items := p.ItemsOf(r)
	// A bullet's style says nothing of the text's.
	if items[0].Width() <= items[0].Size {
		r.Style = ^block.Style(0)
	}
	var widest float32
	for i := range items {
		it := &items[i]
		if i > 0 {
			r.Add(it.Features)
		}
		if it.Width() > widest {
			widest, r.Baseline, r.Size = it.Width(), it.Baseline, it.Size
		}
		if r.Mark < 0 {
			r.Mark = it.Mark
		}
		r.End = max(r.End, it.End)
	}
	r.Tabbed = hasTab(p, items, r.Size)
	if readsAgainstPage(p, r) {
		slices.Reverse(items)
	}
}

// readsAgainstPage reports whether a row is read in the other direction than its page.
func readsAgainstPage(p *region.Page, r *region.Row) bool {
	if r.Classes&glyph.RightToLeft == 0 {
		return p.Source.RightToLeft
	}
	if p.Source.RightToLeft {
		return false
	}
	// A line has the class for a single word, even one that was only drawn along with it.
	var rightToLeft float32
	for _, it := range p.ItemsOf(r) {
		if it.Classes&glyph.RightToLeft != 0 && !isMostlyCased(p.TextOf(&it)) {
			rightToLeft += it.Width()
		}
	}
	return rightToLeft > r.Width()/2
}

// isMostlyCased reports whether most letters of a text have a case, as those of no right-to-left script do.
func isMostlyCased(text []byte) bool {
	balance := 0
	for _, c := range string(text) {
		if unicode.Is(unicode.Lo, c) {
			balance--
		} else if unicode.IsLetter(c) {
			balance++
		}
	}
	return balance > 0
}

// hasTab reports whether some gap between the items of a row is no word space.
func hasTab(p *region.Page, items []region.Item, em float32) bool {
	gaps, narrowest, widest := len(items)-1, float32(math.MaxFloat32), float32(0)
	for i := range items {
		if i > 0 {
			gap := items[i].Start - items[i-1].End
			narrowest, widest = min(narrowest, gap), max(widest, gap)
		}
		if words := p.WordsOf(&items[i]); len(words) > 1 {
			narrowest = min(narrowest, firstSpace(words))
		}
	}
	oneGap := gaps == 1
	return widest > region.TabGap*em && (widest > tabContrast*narrowest || oneGap)
}
