package field

import (
	"bytes"
	"unicode"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/paragraph"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A stack has no more rows than this, none wider, and no more leading.
	stackRows, stackWidth, stackLeading = 5, 18, 1.6
	// Fewer rows of capitals than this may be a heading.
	leastCapitalRows = 3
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
		if alike := region.Mixable(a.Size, b.Size) && d.stacks(first, end); !alike || end-first == stackRows || !d.isNameRow(end) {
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

// purchase finds an item of a till receipt: a few rows that name it, and then several that each end in a sum, as the rows
// of prose hardly ever do. The last is its total alone.
func (d *detector) purchase(first int) find {
	const leastSums = 2
	p, end, sums := d.page, first, 0
	for ; end == first || d.under(end, stackLeading) != nil; end++ {
		r := &p.Rows[end]
		priced := script.EndsInCents(p.TextOf(p.Last(r))) && !r.Stops()
		if r.Tabbed || !isPlain(r) || !isShort(r) || !priced && (sums > 0 || end-first == stackRows) || priced && end == first {
			break
		}
		sums += approx.Count(priced)
	}
	if sums < leastSums || script.HasWord(p.TextOf(p.First(&p.Rows[end-1]))) {
		return find{}
	}
	return find{end: end, why: "stack: it is an item over its sums", compose: keepLines}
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
	if d.isSigned(first) {
		return false
	}
	capitals := !bytes.ContainsFunc(closing, unicode.IsLower) && !script.HasDigit(closing)
	if capitals && end-first < leastCapitalRows || last.Bold() {
		return true
	}
	headed := head.Bold() && !script.IsLabel(opening)
	if d.isColumn(first, end) {
		return headed && p.StartsWithDigit(head)
	}
	return headed || paragraph.IsFull(p, first)
}

// isNameRow reports whether row i is a few words that are no sentence, item, entry or heading.
func (d *detector) isNameRow(i int) bool {
	p, r := d.page, &d.page.Rows[i]
	if r.Width() > stackWidth*r.Size || r.Items.Len() > 1 || r.HasCJK() {
		return false
	}
	if phrase := r.Initial == script.Lowercase || r.Ending == script.Unfinished; phrase || !isPlain(r) {
		return false
	}
	text := p.TextOf(p.First(r))
	small := script.CountSmallWords(text)
	if sentence := r.Stops() && small > 0 && !script.IsLabel(text); sentence || r.Entry || r.Term {
		return false
	}
	return script.HasWord(text) && small <= smallWordsInName && !script.IsCaption(text)
}

// isCloseUnder reports whether no space parts row i from the text before it.
func (d *detector) isCloseUnder(i int) bool {
	return i > 0 && d.under(i, stackLeading) != nil && !d.isSigned(i)
}

// isSigned reports whether row i stands under a line to sign on.
func (d *detector) isSigned(i int) bool {
	if i == 0 || d.under(i, fieldLeading) == nil {
		return false
	}
	text := d.page.TextOf(d.page.Last(&d.page.Rows[i-1]))
	return bytes.HasSuffix(text, []byte(shortestBlank)) || bytes.HasPrefix(bytes.TrimPrefix(text, []byte("/")), []byte("s/"))
}

// isColumn reports whether some rows are all of their column, as a block is that stands beside another.
func (d *detector) isColumn(first, end int) bool {
	rows := d.page.Rows
	closes := end == len(rows) || !rows[end].Follows
	return closes && !rows[first].Follows && rows[first].Edge == region.NoEdge
}
