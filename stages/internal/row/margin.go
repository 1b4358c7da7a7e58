package row

import (
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// So many rows on each side are searched for a narrower margin than the column's.
	marginReach = 3
	// Rows end together, at such a margin, if they are this close.
	exactSlack = region.FlushSlack / 2
	// A row shows a ragged margin if it is this wide, and so many rows must.
	wrappedWidth, leastWrapped = 10.5, 2
	// Rows of ideographs that are this wide, and end together in mid-sentence, have wrapped.
	longCJKRow = 20
)

// rightMargin returns the margin that row i was set against. A quotation, or text beside a picture, has
// a narrower one than its column, which shows in where the rows around it end.
func rightMargin(p *region.Page, i int) (right float32, justified bool) {
	r := &p.Rows[i]
	c, slack := p.ColumnOf(r), region.FlushSlack*r.Size
	if r.End >= c.Right-slack || r.Width() < region.ProseWidth*r.Size || r.Monospace() {
		return c.Right, c.Justified
	}
	rows, furthest := closeRows(p, i), r.End
	for j := range rows {
		furthest = max(furthest, rows[j].End)
	}
	if furthest >= c.Right-slack {
		return c.Right, c.Justified
	}
	flush, wrapped := countFlush(rows, r), countWrapped(rows, c, furthest, r.Size)
	if r.HasCJK() && (r.Stops() || r.Width() < longCJKRow*r.Size) { // rows of ideographs end together by chance
		flush, wrapped = flush-1, wrapped-1
	}
	switch atMargin := flush > 0 && furthest <= r.End+slack; {
	case atMargin && (wrapped > 0 || c.IsLong(r.End)):
		return r.End, true
	case wrapped >= leastWrapped:
		return furthest, false
	}
	return c.Right, c.Justified && wrapped <= 0
}

// closeRows returns the rows around row i that no space parts from it.
func closeRows(p *region.Page, i int) []region.Row {
	isClose := func(j int) bool {
		a, b := &p.Rows[j-1], &p.Rows[j]
		return b.Follows && !p.Stats.Spaced(b.Baseline-a.Baseline, a.Size)
	}
	from, to := i, i+1
	for from > max(0, i-marginReach) && isClose(from) {
		from--
	}
	for to < min(len(p.Rows), i+1+marginReach) && isClose(to) {
		to++
	}
	return p.Rows[from:to]
}

// countFlush counts the other rows that end where r does. Two that both end a sentence do so by chance.
func countFlush(rows []region.Row, r *region.Row) (flush int) {
	for j := range rows {
		other := &rows[j]
		if byChance := other.Stops() && r.Stops(); other != r && !byChance && approx.Near(other.End, r.End, exactSlack*r.Size) {
			flush++
		}
	}
	return flush
}

// countWrapped counts the rows of prose that end in mid-sentence near a margin.
func countWrapped(rows []region.Row, c *region.Column, margin, em float32) (wrapped int) {
	for j := range rows {
		r := &rows[j]
		if r.Stops() || r.Tabbed {
			continue
		}
		long := margin-r.End <= (1-region.LongRow)*(margin-r.Start) && r.Width() >= wrappedWidth*em
		runsOn := c.IsLong(r.End) || j+1 < len(rows) && rows[j+1].Initial != script.OtherInitial
		if long && runsOn {
			wrapped++
		}
	}
	return wrapped
}
