package field

import (
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// An address has no more rows than this, and none wider.
	addressRows, addressWidth = 12, 36
	// Its rows are at most addressLeading apart, in steps and sizes that differ by no more than these shares.
	addressLeading, stepSlack, addressSizeSlack = 2.1, 0.25, 0.22
	// A line has at most so many words in small letters, and more if it holds a part of an address.
	smallWordsInName, smallWordsInPart = 1, 3
)

// address finds a stack of names and numbers, among which are the parts of an address.
func (d *detector) address(first int) find {
	p := d.page
	head := &p.Rows[first]
	if contents := head.Entry && p.Rows[first+1].Entry; contents || !d.stacks(first, first+1) || !mayBeLine(p, head) {
		return find{}
	}
	if !mayBeLine(p, &p.Rows[first+1]) || !d.hasNumberOrLink(first) {
		return find{}
	}
	if (head.Bold() || isTagged(head)) && script.HeadsAddress(p.TextOf(p.First(head))) {
		return find{}
	}
	var parts script.AddressParts
	end, postcodes := first, 0
	for ; end-first <= addressRows && (end == first || d.stacks(first, end)); end++ {
		more, ok := d.readLine(&p.Rows[end])
		if !ok {
			break
		}
		if parts |= more; more&script.Postcode != 0 {
			postcodes++
		}
	}
	if rows := end - first; rows > addressRows || !script.IsAddress(parts, rows, postcodes) || d.isProse(first, end) {
		return find{}
	}
	return find{end: end, why: "address: it is a stack of names and numbers, with a postcode, street or the like", compose: keepLines}
}

// hasNumberOrLink reports whether the stack that starts at a row has a digit, or an e-mail or web address, as every address does.
func (d *detector) hasNumberOrLink(first int) bool {
	p := d.page
	for i := first; i-first < addressRows; i++ {
		if i > first && (d.under(i, addressLeading) == nil || !isShort(&p.Rows[i])) {
			break
		}
		if script.HasNumberOrLink(p.TextOf(p.Last(&p.Rows[i]))) {
			return true
		}
	}
	return false
}

// mayBeLine is a quick test of whether a row could be a line of an address.
func mayBeLine(p *region.Page, r *region.Row) bool {
	if !isShort(r) || r.Term || r.Opaque {
		return false
	}
	if r.HasCJK() {
		return r.Ending == script.AtWord || script.IsLabel(p.TextOf(p.First(r)))
	}
	return smallWordsOf(p, r) <= smallWordsInPart
}

// stacks reports whether row i is set as the next line of a stack that starts at row first.
func (d *detector) stacks(first, i int) bool {
	b := d.under(i, addressLeading)
	if b == nil {
		return false
	}
	a, rows := &d.page.Rows[i-1], d.page.Rows
	if !aligned(a, b) {
		return false
	}
	if heading := b.Bold() && !a.Bold(); heading || !approx.Alike(a.Size, b.Size, addressSizeSlack) {
		return false
	}
	step := b.Baseline - a.Baseline
	if i > first+1 {
		return approx.Alike(step, a.Baseline-rows[i-2].Baseline, stepSlack)
	}
	if title := a.Size > region.LargeType*d.page.Stats.BodySize && !region.SameSize(a.Size, b.Size); title {
		return false
	}
	// A first row that stands off from a tighter stack is not of it.
	next := d.under(i+1, addressLeading)
	return next == nil || next.Baseline-b.Baseline >= (1-stepSlack)*step
}

// readLine returns the parts of an address that a row holds, and whether it could be a line of one.
func (d *detector) readLine(r *region.Row) (parts script.AddressParts, ok bool) {
	p := d.page
	items, opening, small := p.ItemsOf(r), p.TextOf(p.First(r)), smallWordsOf(p, r)
	if !mayBeLine(p, r) || r.Tabbed && !script.IsLabel(opening) {
		return 0, false
	}
	for i := range items {
		parts |= script.AddressPartsOf(p.TextOf(&items[i]))
	}
	if listed := r.Marked() && !script.IsInitial(opening[:r.Marker.Length]); listed {
		return parts, script.MayBeIcon(script.First(opening)) && small <= 1 && parts&(script.Telephone|script.Online) != 0
	}
	if script.IsLabel(opening) {
		return parts, true
	}
	sentence := r.Stops() && (small > 0 || r.HasCJK())
	if parts != 0 {
		return parts, !sentence || small <= 1 && !r.HasCJK()
	}
	if sentence || r.Monospace() || script.IsCaption(opening) {
		return 0, false
	}
	return 0, isName(p, r, small) && script.HasContent(opening)
}

// isProse reports whether some rows are a paragraph or a part of one, whatever they hold.
func (d *detector) isProse(first, end int) bool {
	const leastWraps = 2
	wraps := 0
	for i := first + 1; i < end; i++ {
		if d.wrapsInto(i) {
			wraps++
		}
	}
	wrapped := wraps >= leastWraps && approx.TwoThirds(wraps, end-first-1)
	return wrapped || d.wrapsInto(first) || d.wrapsInto(end)
}

// isName reports whether a row with so many words in small letters could be a name.
func isName(p *region.Page, r *region.Row, small int) bool {
	const shortName = 3 // words
	short := r.Items.Len() == 1 && len(p.WordsOf(p.First(r))) <= shortName
	return small <= smallWordsInName || short || p.FirstRune(r) == '('
}
