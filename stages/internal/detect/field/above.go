package field

import (
	"bytes"

	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A value under its label is no wider than this.
	valueWidth = 25
	// A label over its value has at most so many words in small letters.
	smallWordsInLabel = 2
	// A page is at least so many ems of a label high, even if most of its text is a title.
	pageEms = 24
)

// labelAbove finds a label that has a row to itself, over a value of one row.
func (d *detector) labelAbove(first int) find {
	p, label := d.page, &d.page.Rows[first]
	if label.Items.Len() > 1 || label.Width() > valueWidth*label.Size || label.Initial == script.Lowercase {
		return find{}
	}
	value, end := &p.Rows[first+1], first+2
	if value.Width() > valueWidth*value.Size {
		return find{}
	}
	if !d.namesValue(first) || !isShortValue(p, value) {
		return find{}
	}
	if d.opensField(first+1) || d.wrapsInto(first) || !d.endsValue(end) {
		return find{}
	}
	return find{end: end, why: "field: a label stands over its value", compose: keepLines, isField: true}
}

// namesValue reports whether row i is a label for the next. Without a colon, its type must set it off, and a number
// must follow unless the two are all of their column.
func (d *detector) namesValue(i int) bool {
	p := d.page
	label, value := &p.Rows[i], &p.Rows[i+1]
	text := p.TextOf(p.First(label))
	if isEntered(value.Flags) && !isEntered(label.Flags) {
		return script.HasWord(text)
	}
	colon := script.IsLabel(text)
	bolder, smaller := label.Bold() && !value.Bold(), label.Size < (1-region.MixedSizeSlack)*value.Size
	setOff := bolder || smaller || p.First(label).Line.Colour != p.First(value).Line.Colour
	if labelled := colon || setOff && script.MayBeLabel(text); !labelled || !isPlainLabel(p, i) {
		return false
	}
	if colon {
		return !value.Bold() || !label.Bold()
	}
	named := label.Ending == script.AtWord && !script.HasDigit(text)
	return named && (d.isColumn(i, i+2) || script.IsNumeric(p.TextOf(p.First(value))))
}

// isPlainLabel reports whether row i is no heading, item, caption, code or sentence.
func isPlainLabel(p *region.Page, i int) bool {
	r := &p.Rows[i]
	text := p.TextOf(p.First(r))
	if display := r.Size*pageEms > p.Height && r.Size > p.Rows[i+1].Size; display || isLarge(p, r) || !isPlain(r) {
		return false
	}
	return script.CountSmallWords(text) <= smallWordsInLabel && !script.IsCaption(text)
}

// isShortValue reports whether a row is a name, a number or the like, rather than a sentence, an item or code.
func isShortValue(p *region.Page, r *region.Row) bool {
	if r.Tabbed || r.Marked() {
		return false
	}
	if entered := isEntered(r.Flags); entered || r.Monospace() {
		return entered
	}
	text := p.TextOf(p.First(r))
	if small := script.CountSmallWords(text); small > 0 {
		return small <= smallWordsInName && !r.Stops() && bytes.ContainsAny(text, "0123456789@/")
	}
	return (!r.Stops() || !r.HasCJK()) && script.HasContent(text)
}

// endsValue reports whether row i, if there is one, is no further line of the value before it.
func (d *detector) endsValue(i int) bool {
	next := d.under(i, fieldLeading)
	if next == nil || d.opensField(i) {
		return true
	}
	label, value := &d.page.Rows[i-2], &d.page.Rows[i-1]
	if text := d.page.TextOf(d.page.First(value)); !script.HasWord(text) {
		return true
	}
	likeLabel := next.Style == label.Style && region.SameSize(next.Size, label.Size)
	likeValue := next.Style == value.Style && region.SameSize(next.Size, value.Size)
	return likeLabel && !likeValue || next.Baseline-value.Baseline > (1+stepSlack)*(value.Baseline-label.Baseline)
}
