package row

import (
	"github.com/pdflow/pdflow/stages/block"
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
	// A row that is this wide is prose, however wide its column is.
	wideRow = 32
	// Rows of ideographs that are this wide, and end together in mid-sentence, have wrapped.
	longCJKRow = 20
	// What text runs round is at least leastFloat high, and keeps up to floatMargin clear above and below.
	leastFloat, floatMargin = 3, 2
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
	if i+1 < len(p.Rows) && r.RunsInto(&p.Rows[i+1]) && c.Right-r.End > region.ProseReach*r.Size {
		if edge, ok := obstacle(p, r); ok {
			return max(r.End, edge-r.Size), false
		}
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

// obstacle returns the edge of a picture, table or frame that stands where the rest of a row would, so that text runs round it.
func obstacle(p *region.Page, r *region.Row) (edge float32, found bool) {
	g := &p.Source.Graphics
	for _, boxes := range [...][]block.Box{g.Images, g.Fills, g.Rules} {
		for _, b := range boxes[:min(len(boxes), mostShapes)] {
			b = p.InFrame(r.Angle, b)
			level := b.Y0-floatMargin*r.Size < r.Baseline && r.Baseline < b.Y1+floatMargin*r.Size
			next := b.X0 > r.End && b.X0-r.End < region.ProseReach*r.Size
			if level && next && b.Height() > leastFloat*r.Size {
				return b.X0, true
			}
		}
	}
	return 0, false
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
	wide := 0
	for j := range rows {
		r := &rows[j]
		if r.Stops() || r.Tabbed {
			continue
		}
		long := margin-r.End <= (1-region.LongRow)*(margin-r.Start) && r.Width() >= wrappedWidth*em
		runsOn := c.IsLong(r.End) || j+1 < len(rows) && rows[j+1].Initial != script.OtherInitial
		if long && runsOn {
			wrapped++
		} else if long && r.Width() >= wideRow*em {
			wide++
		}
	}
	if wrapped > 0 { // by themselves they may be the entries of a list
		wrapped += wide
	}
	return wrapped
}
