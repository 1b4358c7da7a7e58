package field

import (
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/paragraph"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A value that wraps has no more rows than valueRows, and one that is broken by hand no more than hangingRows.
	valueRows, hangingRows = 3, 8
	// The fields of a list are no further apart than this, nor is a value further under its label.
	fieldLeading = 2.6
)

// labelBeside finds a label with its value beside it. With only a colon between them, it must be one of a list.
func (d *detector) labelBeside(first int, how pairing) find {
	if how == inline && d.wrapsInto(first) || how == setOff && d.isRunIn(first) {
		return find{}
	}
	end, compose := d.valueEnd(first)
	if end == 0 || how == inline && !d.isListed(first, end) {
		return find{}
	}
	return find{end: end, why: "field: a label stands before its value", compose: compose, isField: true}
}

// isRunIn reports whether row i is a full row of justified prose, so that its label is a heading that is run in.
func (d *detector) isRunIn(i int) bool {
	r := &d.page.Rows[i]
	full := r.Justified && r.Margin-r.End < r.Size
	return full && !r.Tabbed && !isShort(r) && smallWordsOf(d.page, r) > 0
}

// loneField finds a row in ordinary type with a name or a number after a colon. It may yet be a heading.
func (d *detector) loneField(first int) find {
	p, r := d.page, &d.page.Rows[first]
	label, value, _ := script.CutLabel(p.TextOf(p.First(r)))
	if r.Bold() || script.EndsInCounter(label) || script.CountSmallWords(value) > smallWordsInName {
		return find{}
	}
	if end, _ := d.valueEnd(first); end != first+1 || d.wrapsInto(first) || d.wrapsInto(end) {
		return find{}
	}
	return find{end: first + 1, why: "field: a name or a number follows a colon", compose: keepLines, isField: true, alone: true}
}

// isListed reports whether another field stands just above or under some rows.
func (d *detector) isListed(first, end int) bool {
	return d.followsField(first) || d.under(end, fieldLeading) != nil && d.pairingOf(end) != unpaired
}

// followsField reports whether row i stands just under a field or an address.
func (d *detector) followsField(i int) bool {
	return i > 0 && d.under(i, fieldLeading) != nil && d.page.ClaimOf(&d.page.Rows[i-1]).Closed
}

// valueEnd returns the end of the rows of the field that opens at row first, and how they are written. The end is 0
// if the value is prose.
func (d *detector) valueEnd(first int) (end int, compose func(*region.Page, *region.Region)) {
	p := d.page
	start := first // the row on which the value starts
	if sharesBaseline(p, first) {
		start++
	}
	value, wraps := d.valueBeside(first), false
	for end = start + 1; d.under(end, fieldLeading) != nil && !d.opensField(end); end++ {
		a, b := &p.Rows[end-1], &p.Rows[end]
		hangs := value != nil && hangsUnder(value, a, b)
		if !hangs && !d.goesOn(start, end) {
			break
		}
		if !hangs || a.RunsInto(b) && paragraph.IsFull(p, end-1) {
			wraps = true
		}
		if end-start == hangingRows || wraps && end-start >= valueRows {
			return 0, nil
		}
	}
	if d.isSentence(first, end) {
		return 0, nil
	}
	if wraps {
		return end, wrapLines
	}
	return end, keepLines
}

// hangsUnder reports whether row b, after row a, is a further line of a value.
func hangsUnder(value *region.Item, a, b *region.Row) bool {
	return b.Items.Len() == 1 && b.Baseline-a.Baseline <= addressLeading*b.Size && approx.Near(b.Start, value.Start, region.AlignSlack*b.Size)
}

// goesOn reports whether row i carries on a value that starts on row first. One word is a whole value.
func (d *detector) goesOn(first, i int) bool {
	const labelAndWord = 2
	p, a := d.page, &d.page.Rows[i-1]
	whole := i == first+1 && len(p.WordsOf(p.Last(a))) <= labelAndWord && a.Ending == script.AtWord
	return !whole && d.paragraphs.Within(p, first, i).Join
}

// opensField reports whether row i opens with a label of its own.
func (d *detector) opensField(i int) bool {
	r := &d.page.Rows[i]
	bare := r.Initial != script.Lowercase && script.IsLabel(d.page.TextOf(d.page.First(r)))
	return bare || r.Term || d.pairingOf(i) != unpaired
}

// isSentence reports whether some rows end as prose does: with a stop after words in small letters, or cut off by
// the end of their column.
func (d *detector) isSentence(first, end int) bool {
	p := d.page
	last, small := &p.Rows[end-1], 0
	for i := first; i < end; i++ {
		small += smallWordsOf(p, &p.Rows[i])
	}
	if last.Stops() && (small > smallWordsInName || last.HasCJK()) {
		return true
	}
	cutOff := d.under(end, fieldLeading) == nil && p.Reach(last) >= region.LongRow
	return small > smallWordsInPart && (cutOff || last.Ending != script.AtWord)
}
