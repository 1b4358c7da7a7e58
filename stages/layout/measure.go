package layout

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
)

// In a strictly justified column, no more than one row in so many falls short in mid-sentence.
const strayShare = 20

// A column is a stretch of rows with common margins.
type column struct {
	left, right float32
	// justified is set if many rows end at the right margin, and strict if all do that end in a word.
	justified, strict bool
}

// isLong reports whether a row that ends at the given place takes up most of the column.
func (c *column) isLong(end float32) bool { return end-c.left >= longRow*(c.right-c.left) }

// measureColumn finds the margins of some rows. The right one is where many rows end, if they do: a
// few overlong rows do not move it.
func (w *Worker) measureColumn(rows []row) column {
	c := column{left: math.MaxFloat32, right: -math.MaxFloat32}
	ends := w.numbers[:0]
	for i := range rows {
		r := &rows[i]
		c.left, c.right = min(c.left, r.start), max(c.right, r.end)
		if r.table == 0 && r.style&block.Monospace == 0 {
			ends = append(ends, r.end)
		}
	}
	w.numbers = ends
	c.right = wrapMargin(rows, c)
	slack := flushSlack * rows[0].size
	wide := rows[len(rows)/2].classes&glyph.Wide != 0
	if wide {
		slack *= 2
	}
	margin, flush, beyond := commonEnd(ends, slack)
	if flush < leastProseRows || 2*beyond >= flush || !c.isLong(margin) {
		return c
	}
	// In a long column of ragged text, a few rows end together by chance.
	ragged, short := 0, 0
	for i := range rows {
		r := &rows[i]
		room := margin - r.end - w.placed[r.to-1].Trail
		if r.table != 0 || r.stop || room >= proseReach*r.size {
			continue
		}
		if room > slack {
			ragged++
		}
		if room > justifiedRoom*r.size && r.breakOff == atWord {
			short++
		}
	}
	if ragged > flush {
		return c
	}
	c.right, c.justified, c.strict = margin, true, flush >= leastColumnRows && strayShare*short <= flush
	return c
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
func wrapMargin(rows []row, c column) float32 {
	right := c.left
	for i := range rows {
		if rows[i].edge == NoEdge {
			right = max(right, rows[i].end)
		}
	}
	if c.isLong(right) {
		return c.right
	}
	wrapped := 0
	for i := 1; i < len(rows); i++ {
		r := &rows[i-1]
		if r.breakOff.runsInto(rows[i].initial) && right-r.end < proseReach*r.size && r.end-r.start >= proseWidth*r.size {
			wrapped++
		}
	}
	if wrapped < leastProseRows {
		return c.right
	}
	return right
}
