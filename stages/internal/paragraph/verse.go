package paragraph

import (
	"bytes"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// So many rows on each side of a break are looked at, and at least leastVerses must be there.
	verseReach, leastVerses = 3, 4
	// A row that ends this far from the margin has room for another ideograph.
	ideographRoom = 0.9
)

// verses parts the rows of a ragged run of Chinese or Japanese that has no sentences. Such text breaks anywhere, so
// it would end flush if it had wrapped.
func verses(p *pair) Verdict {
	a := p.a
	if !a.HasCJK() || a.Justified || p.across() || a.isWide() {
		return noView
	}
	rows := a.page.Rows
	from, to := a.index, p.b.index+1
	for from > p.b.index-verseReach && rows[from].Follows {
		from--
	}
	for to < min(len(rows), p.b.index+verseReach) && rows[to].Follows {
		to++
	}
	if to-from < leastVerses || !areVerses(a.page, rows[from:to]) {
		return noView
	}
	return split("verses: the rows around are ragged, and end no sentence")
}

func areVerses(p *region.Page, rows []region.Row) bool {
	furthest, short, flush := rows[0].End, 0, 0
	for i := range rows {
		if !isVerse(p, &rows[i]) {
			return false
		}
		furthest = max(furthest, rows[i].End)
	}
	for i := range rows {
		r := &rows[i]
		if r.Margin-r.End >= ideographRoom*r.Size {
			short++
		}
		if furthest-r.End <= region.FlushSlack*r.Size {
			flush++
		}
	}
	return approx.Half(short, len(rows)) && !approx.Half(flush, len(rows))
}

// isVerse reports whether a row is Chinese or Japanese with no marker and no full stop.
func isVerse(p *region.Page, r *region.Row) bool {
	if r.Ending != script.AtWord || r.Marked() || !script.Unspaced(p.FirstRune(r)) {
		return false
	}
	for _, it := range p.ItemsOf(r) {
		if bytes.ContainsAny(p.TextOf(&it), "。．") {
			return false
		}
	}
	return true
}
