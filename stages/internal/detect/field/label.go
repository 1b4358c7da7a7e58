package field

import (
	"bytes"

	"github.com/pdflow/pdflow/glyph"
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

// A pairing is how a row shows that it opens with a label, and that a value follows.
type pairing uint8

const (
	unpaired pairing = iota
	inline           // a colon parts them
	setOff           // a wide gap parts them
)

// pairingOf returns how row i pairs a label with a value.
func (d *detector) pairingOf(i int) pairing {
	p, r := d.page, &d.page.Rows[i]
	if r.Marked() || p.First(r).Monospace() || isTagged(r) && !r.Term {
		return unpaired
	}
	label, value := p.First(r), d.valueBeside(i)
	text := p.TextOf(label)
	_, rest, colon := script.CutLabel(text)
	switch {
	case colon && len(rest) > 0:
		if r.Size >= region.LargeType*p.Stats.BodySize && !script.IsNumeric(rest) || script.IsCaption(text) {
			return unpaired
		}
		return inline
	case value == nil:
		return unpaired
	case colon, d.isLabelOf(i, value):
		return setOff
	}
	return unpaired
}

// valueBeside returns the line that stands after the first of row i, or nil.
func (d *detector) valueBeside(i int) *region.Item {
	p, r := d.page, &d.page.Rows[i]
	switch {
	case sharesBaseline(p, i):
		return p.First(&p.Rows[i+1])
	case r.Items.Len() > 1:
		return &p.ItemsOf(r)[1]
	}
	return nil
}

// sharesBaseline reports whether the row after row i stands beside it, as a term's description or a tagged cell does.
func sharesBaseline(p *region.Page, i int) bool {
	if i+1 == len(p.Rows) || !p.Rows[i+1].Follows {
		return false
	}
	a, b := &p.Rows[i], &p.Rows[i+1]
	return b.Start >= a.End && a.Items.Len() == 1 && b.Claim == 0 && approx.Near(a.Baseline, b.Baseline, region.RowSlack*a.Size)
}

// isLabelOf reports whether the line that opens row i names the one beside it, though it has no colon. It does if its
// type sets it off, or if the other is a number, or a name at a tab stop.
func (d *detector) isLabelOf(i int, value *region.Item) bool {
	const labelAndValue = 2
	p, r := d.page, &d.page.Rows[i]
	label, words := p.First(r), p.TextOf(value)
	if r.Edge != region.NoEdge && !d.followsField(i) || r.Items.Len() > labelAndValue || r.Initial == script.Lowercase {
		return false
	}
	if text := p.TextOf(label); !script.MayBeLabel(text) || script.IsCaption(text) || script.HasLeaders(text) || script.EndsInCounter(text) {
		return false
	}
	if pageNumber := r.Entry && !bytes.ContainsAny(words, ".,"); pageNumber {
		return d.followsField(i)
	}
	if label.Bold() && !value.Bold() || isEntered(value.Flags) && !isEntered(label.Flags) {
		return true
	}
	if !r.Tabbed && r.Items.Len() > 1 || script.IsOpening(script.First(words)) || r.Size >= region.LargeType*p.Stats.BodySize && !script.IsNumeric(words) {
		return false
	}
	return script.CountSmallWords(words) <= smallWordsInName || script.IsASCIIDigit(script.First(words))
}

// labelBeside finds a label with its value beside it. With only a colon between them, it must be one of a list.
func (d *detector) labelBeside(first int) find {
	if d.pairing = d.pairingOf(first); d.pairing == unpaired || d.wrapsInto(first) && d.pairing == inline {
		return find{}
	}
	end, compose := d.valueEnd(first)
	if end == 0 || d.pairing == inline && !d.isListed(first, end) {
		return find{}
	}
	return find{end: end, why: "field: a label stands before its value", compose: compose, isField: true}
}

// loneField finds a row in ordinary type with a name or a number after a colon. It may yet be a heading.
func (d *detector) loneField(first int) find {
	p, r := d.page, &d.page.Rows[first]
	if d.pairing != inline || r.Bold() || d.wrapsInto(first) || d.wrapsInto(first+1) {
		return find{}
	}
	label, value, _ := script.CutLabel(p.TextOf(p.First(r)))
	if end, _ := d.valueEnd(first); end != first+1 || script.EndsInCounter(label) || script.CountSmallWords(value) > smallWordsInName {
		return find{}
	}
	return find{end: first + 1, why: "field: a name or a number follows a colon", compose: keepLines, isField: true, alone: true}
}

// isEntered reports whether text is the value of a form's widget, or was typed on the page afterwards.
func isEntered(flags glyph.RunFlags) bool { return flags&glyph.Annotated != 0 }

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
		hangs := value != nil && b.Baseline-a.Baseline <= addressLeading*b.Size && approx.Near(b.Start, value.Start, region.AlignSlack*b.Size) && b.Items.Len() == 1
		if !hangs && !d.goesOn(start, end) {
			break
		}
		wraps = wraps || !hangs || a.RunsInto(b) && paragraph.IsFull(p, end-1)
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
	return d.pairingOf(i) != unpaired || r.Term || r.Initial != script.Lowercase && script.IsLabel(d.page.TextOf(d.page.First(r)))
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
