package row

import (
	"math"
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// So many rows that end together, or that wrap near one place, show a margin.
	leastMarginRows = 3
	// The rows that end at a margin outnumber those that end beyond it by more than this factor.
	flushPerOverlong = 2
	// Rows of ideographs end less exactly, by this factor, since punctuation may hang.
	hangingSlack = 2
	// A strictly justified column has so many flush rows, and no more than one for every strayShare of them
	// falls short in mid-sentence.
	leastStrictRows, strayShare = 6, 20
	// A loose row is compared with so many rows on each side.
	looseReach = 2
)

// measureColumn finds the margins of some rows. The right one is where many rows end, if they do: a
// few overlong rows do not move it.
func (b *Builder) measureColumn(p *region.Page, rows []region.Row) region.Column {
	c := region.Column{Left: math.MaxFloat32, Right: -math.MaxFloat32}
	ends := b.lengths[:0]
	for i := range rows {
		r := &rows[i]
		c.Left, c.Right = min(c.Left, r.Start), max(c.Right, r.End)
		if !r.Opaque && !r.Monospace() {
			ends = append(ends, r.End)
		}
	}
	b.lengths = ends
	c.Right = wrapMargin(rows, &c)
	slack := region.FlushSlack * rows[0].Size
	if rows[len(rows)/2].HasCJK() {
		slack *= hangingSlack
	}
	margin, flush, beyond := commonEnd(ends, slack)
	if flush < leastMarginRows || flushPerOverlong*beyond >= flush || !c.IsLong(margin) {
		return c
	}
	// In a long column of ragged text, a few rows end together by chance.
	if ragged, short := countShortRows(p, rows, margin, slack); ragged <= flush {
		c.Right, c.Justified, c.Strict = margin, true, flush >= leastStrictRows && strayShare*short <= flush
	}
	return c
}

// countShortRows counts the rows of prose that end before a margin in mid-sentence, and those of them that
// end well before it, with a word.
func countShortRows(p *region.Page, rows []region.Row, margin, slack float32) (ragged, short int) {
	for i := range rows {
		r := &rows[i]
		_, trail := p.Last(r).Overhang()
		room := margin - r.End - trail
		if r.Stops() || room >= region.ProseReach*r.Size {
			continue
		}
		if room > slack {
			ragged++
		}
		if room > region.JustifiedRoom*r.Size && r.Ending == script.AtWord {
			short++
		}
	}
	return ragged, short
}

// commonEnd sorts the ends of some rows, and returns the place where the most end within slack of one
// another, how many those are, and how many end beyond it.
func commonEnd(ends []float32, slack float32) (at float32, flush, beyond int) {
	slices.Sort(ends)
	for from, to := 0, 0; to < len(ends); to++ {
		for ends[to]-ends[from] > slack {
			from++
		}
		if to-from+1 >= flush {
			at, flush, beyond = ends[to], to-from+1, len(ends)-1-to
		}
	}
	return at, flush, beyond
}

// wrapMargin returns the column's right margin, or that of its text if only a running head or foot
// reaches further: the last page of an article may fill just one of its columns.
func wrapMargin(rows []region.Row, c *region.Column) float32 {
	right := c.Left
	for i := range rows {
		if rows[i].Edge == region.NoEdge {
			right = max(right, rows[i].End)
		}
	}
	if c.IsLong(right) {
		return c.Right
	}
	wrapped := 0
	for i := 1; i < len(rows); i++ {
		r := &rows[i-1]
		if r.RunsInto(&rows[i]) && right-r.End < region.ProseReach*r.Size && r.Width() >= region.ProseWidth*r.Size {
			wrapped++
		}
	}
	if wrapped < leastMarginRows {
		return c.Right
	}
	return right
}

// excuseLooseRows takes the wide gaps of a row for word spaces if it was stretched to fill a narrow,
// justified column: it ends flush with a word, near a flush row of ordinary prose.
func excuseLooseRows(p *region.Page, rows []region.Row, c *region.Column) {
	runsToMargin := func(r *region.Row) bool { return !r.Stops() && approx.Near(r.End, c.Right, region.FlushSlack*r.Size) }
	for i := range rows {
		r := &rows[i]
		if !r.Tabbed || r.Entry {
			continue
		}
		if !runsToMargin(r) || !unicode.IsLetter(script.First(p.TextOf(p.Last(r)))) {
			continue
		}
		r.Tabbed = !slices.ContainsFunc(around(rows, i, looseReach), func(other region.Row) bool {
			full := other.Items.Len() == 1 && runsToMargin(&other) && other.Start <= r.Start+region.AlignSlack*r.Size
			near := approx.Near(r.Baseline, other.Baseline, looseReach*region.UsualLeading*r.Size)
			return full && near && region.SameSize(r.Size, other.Size)
		})
	}
}

// around returns row i with up to so many rows on each side.
func around(rows []region.Row, i, reach int) []region.Row {
	return rows[max(0, i-reach):min(len(rows), i+1+reach)]
}
