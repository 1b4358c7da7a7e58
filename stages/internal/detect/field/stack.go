package field

import (
	"bytes"
	"unicode"

	"github.com/pdflow/pdflow/stages/internal/paragraph"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A stack has no more rows than this, none wider, and no more leading.
	stackRows, stackWidth, stackLeading = 5, 18, 1.6
)

// stack finds a few short names, one under the other, with space above and below: a signature, an author, a bank's details.
func (d *detector) stack(first int) find {
	p := d.page
	head := &p.Rows[first]
	if !d.isNameRow(first) || d.under(first+1, stackLeading) == nil || isDisplayType(p, head) {
		return find{}
	}
	end := first + 1
	for d.under(end, stackLeading) != nil {
		a, b := &p.Rows[end-1], &p.Rows[end]
		if end-first == stackRows || !d.isNameRow(end) || !d.stacks(first, end) || !region.Mixable(a.Size, b.Size) {
			return find{}
		}
		end++
	}
	if d.mayHoldHeading(first, end) || d.isCloseUnder(first) || d.isProse(first, end) {
		return find{}
	}
	labelled := script.IsLabel(p.TextOf(p.First(head))) || head.Bold() && !p.Rows[first+1].Bold()
	return find{end: end, why: "stack: it is a few short names with space around them", compose: keepLines, isField: labelled}
}

// isDisplayType reports whether a row is large beside its page's text, or beside the page, as on a cover or a slide.
func isDisplayType(p *region.Page, r *region.Row) bool {
	const leastEms = 55 // of a page's height in the type of its text
	return isLarge(p, r) || p.Height < leastEms*r.Size
}

// mayHoldHeading reports whether some rows may be a heading that wraps, or a heading and its text.
func (d *detector) mayHoldHeading(first, end int) bool {
	p := d.page
	head, last := &p.Rows[first], &p.Rows[end-1]
	opening, closing := p.TextOf(p.First(head)), p.TextOf(p.First(last))
	if capitals := !bytes.ContainsFunc(closing, unicode.IsLower) && !script.HasDigit(closing); capitals || last.Bold() || script.EndsInCounter(opening) && last.Style != head.Style {
		return true
	}
	return !d.isColumn(first, end) && (head.Bold() && !script.IsLabel(opening) || paragraph.IsFull(p, first))
}

// isNameRow reports whether row i is a few words that are no sentence, item, entry or heading.
func (d *detector) isNameRow(i int) bool {
	p, r := d.page, &d.page.Rows[i]
	if r.Width() > stackWidth*r.Size || r.Items.Len() > 1 || r.Ending == script.Unfinished || r.HasCJK() {
		return false
	}
	if r.Marked() || r.Entry || r.Monospace() || r.Term || isTagged(r) || r.Opaque {
		return false
	}
	text := p.TextOf(p.First(r))
	if r.Initial == script.Lowercase || r.Stops() && !script.IsLabel(text) || p.StartsWithDigit(r) && r.Bold() {
		return false
	}
	return script.HasWord(text) && script.CountSmallWords(text) <= smallWordsInName && !script.IsCaption(text)
}

// isCloseUnder reports whether no space parts row i from the one before it.
func (d *detector) isCloseUnder(i int) bool { return i > 0 && d.under(i, stackLeading) != nil }

// isColumn reports whether some rows are all of their column, as a block is that stands beside another.
func (d *detector) isColumn(first, end int) bool {
	rows := d.page.Rows
	return !rows[first].Follows && (end == len(rows) || !rows[end].Follows) && rows[first].Edge == region.NoEdge
}
