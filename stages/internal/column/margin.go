package column

import (
	"slices"
	"sort"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A blank of this height parts the text beside a sidebar from wider text, and a section from the next.
	sectionBlank = 0.9
	// A heading in the margin has no more rows than this.
	sideHeadRows = 4
)

// inSidebar reports whether an item at the height of a sidebar belongs to it.
func (g *gutter) inSidebar(it *region.Item) bool {
	if g.crosses(it) || it.Edge == region.Top {
		return false
	}
	if g.sidebar == farSide {
		return !g.before(it)
	}
	// Headings and short last lines that end before the gutter are still the text's.
	larger := it.Size > (1+region.SizeSlack)*g.mainSize
	plainText := it.Size > (1-region.SizeSlack)*g.mainSize && !it.Bold()
	return g.before(it) && !larger && !plainText
}

// holdsText reports whether what looks like a sidebar before the text is a column of it, over long footnotes.
func (g *gutter) holdsText(stretch []region.Item, e *evidence) bool {
	rows := 0
	for i := 0; i < len(stretch) && g.sidebar == nearSide; i++ {
		it := &stretch[i]
		fills := approx.Alike(it.Width(), e.far.widestProse, columnWidthSlack) && it.Bottom > e.far.top
		rows += approx.Count(g.before(it) && fills && region.SameSize(it.Size, g.mainSize))
	}
	return rows >= leastBlockRows
}

// hangsFrom reports whether what looks like a sidebar is only indented from item i, a line of the same paragraph.
func (g *gutter) hangsFrom(items []region.Item, i int) bool {
	if g.sidebar != farSide || i < 0 || i == len(items) {
		return false
	}
	first := &items[i]
	outdented := g.crosses(first) && g.at-first.Start < leastColumnWidth*g.em
	return outdented && !first.IsBox() && first.Width() >= longestValue*g.em && first.Size < g.mainSize
}

// partByMeasure parts the text beside a sidebar from wider text above and under it, where a blank lies between.
func (g *gutter) partByMeasure(text []region.Item, top, bottom float32) (above, beside, under []region.Item) {
	from := sort.Search(len(text), func(i int) bool { return text[i].Baseline >= top })
	to := sort.Search(len(text), func(i int) bool { return text[i].Baseline > bottom })
	isApart := func(wide, i int) bool {
		return g.crosses(&text[wide]) && text[i].Top-text[i-1].Bottom >= sectionBlank*g.mainSize
	}
	if from == to || g.sidebar != farSide {
		return nil, text, nil
	}
	if to == len(text) || !isApart(to, to) {
		to = len(text)
	}
	if from == 0 || !isApart(from-1, from) && !text[from-1].IsBox() {
		from = 0
	}
	return text[:from], text[from:to], text[to:]
}

// sideHeadSection returns the end of the first section of two columns, if the first of those is a margin that
// holds headings: each is read before its own text.
func (f *Finder) sideHeadSection(items []region.Item, at probe, e *evidence) int {
	if !e.far.mostlyProse() && e.far.prose < leastColumnRows || e.near.longest > e.far.longest/2 {
		return len(items)
	}
	headed := false
	var to int
	for from := 0; from < len(items); from = to {
		to = rowEnd(items, from)
		isHead := func(it region.Item) bool {
			return at.before(&it) && (it.Bold() || it.Size >= region.LargeType*e.far.size())
		}
		if !slices.ContainsFunc(items[from:to], isHead) {
			continue
		}
		if headed && items[from].Top-items[from-1].Bottom >= sectionBlank*at.em && to-from > 1 {
			return from
		}
		headed = true
	}
	return len(items)
}

// sideHead reports whether the near lane is a heading in the margin of the prose in the far one.
func (n *neighbours) sideHead() bool {
	near, far := n.near, n.far
	if margin := n.index == 1 && near.end-near.start <= (far.end-far.start)/2; !margin || near.boxes+far.boxes > 0 || far.runOn == 0 {
		return false
	}
	head, text := near.first, far.first
	if !approx.Near(head.Top, text.Top, head.Size) || !script.HasWord(n.page.TextOf(head)) || head.Monospace() {
		return false
	}
	tight := near.bold < near.rows || near.leading() <= region.UsualLeading*head.Size
	wraps := tight && near.bold > 1 && near.bold <= sideHeadRows
	prose := !text.Bold() && (near.runOn > 0 || approx.Half(far.runOn, far.rows))
	return head.Size >= region.HeadingSize*text.Size || wraps && prose
}
