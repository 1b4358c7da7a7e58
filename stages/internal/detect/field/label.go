package field

import (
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
	fieldLeading = 2.1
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
	if r.Marked() || p.First(r).Monospace() || isTagged(r) {
		return unpaired
	}
	label, value := p.First(r), d.valueBeside(i)
	text := p.TextOf(label)
	_, rest, colon := script.CutLabel(text)
	switch {
	case colon && len(rest) > 0 && !script.IsCaption(text):
		return inline
	case value == nil:
		return unpaired
	case colon, isLabelOf(p, r, label, value):
		return setOff
	}
	return unpaired
}

// valueBeside returns the line that stands after the first of row i, or nil.
func (d *detector) valueBeside(i int) *region.Item {
	p, r := d.page, &d.page.Rows[i]
	switch {
	case r.Term && i+1 < len(p.Rows) && p.Rows[i+1].Items.From == r.Items.To:
		return p.First(&p.Rows[i+1])
	case r.Items.Len() > 1:
		return &p.ItemsOf(r)[1]
	}
	return nil
}

// isLabelOf reports whether a line without a colon names the one beside it: only it is bold, or only the other has digits.
func isLabelOf(p *region.Page, r *region.Row, label, value *region.Item) bool {
	const labelAndValue = 2
	text := p.TextOf(label)
	if r.Edge != region.NoEdge || label.Monospace() || !script.MayBeLabel(text) || script.IsCaption(text) || script.HasLeaders(text) {
		return false
	}
	if r.Items.Len() > labelAndValue || r.Entry && script.IsCounter(p.TextOf(value)) || r.Initial == script.Lowercase || script.EndsInCounter(text) {
		return false
	}
	if label.Bold() && !value.Bold() || isEntered(value.Flags) && !isEntered(label.Flags) {
		return true
	}
	amount := p.TextOf(value)
	return (r.Tabbed || r.Term) && !script.IsOpening(script.First(amount)) && (script.IsNumeric(amount) || script.IsASCIIDigit(script.First(amount)))
}

// labelBeside finds a label with its value beside it. With only a colon between them, and no other field near, it may
// be a heading or a remark.
func (d *detector) labelBeside(first int) find {
	how := d.pairingOf(first)
	if how == unpaired || d.wrapsInto(first) {
		return find{}
	}
	end, compose := d.valueEnd(first)
	if end == 0 {
		return find{}
	}
	alone := how == inline && !d.isListed(first, end)
	if alone && !d.isBareField(first, end) {
		return find{}
	}
	return find{end: end, why: "field: a label stands before its value", compose: compose, isField: true, alone: alone}
}

// isBareField reports whether some rows are one, in ordinary type, whose value is a name or a number.
func (d *detector) isBareField(first, end int) bool {
	p, r := d.page, &d.page.Rows[first]
	if end > first+1 || r.Bold() || r.Size >= region.LargeType*p.Stats.BodySize {
		return false
	}
	label, value, _ := script.CutLabel(p.TextOf(p.First(r)))
	return !script.EndsInCounter(label) && script.CountSmallWords(value) <= smallWordsInName && !d.wrapsInto(end)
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
	if p.Rows[first].Term {
		start++
	}
	value, wraps := d.valueBeside(first), false
	for end = start + 1; d.under(end, fieldLeading) != nil && !d.opensField(end); end++ {
		a, b := &p.Rows[end-1], &p.Rows[end]
		hangs := value != nil && approx.Near(b.Start, value.Start, region.AlignSlack*b.Size) && b.Items.Len() == 1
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
	for i := p.Rows[first].Items.From; i < last.Items.To && i >= p.Rows[first].Items.From; i++ {
		small += script.CountSmallWords(p.TextOf(&p.Items[i]))
	}
	if last.Stops() && (small > smallWordsInName || last.HasCJK()) {
		return true
	}
	cutOff := d.under(end, fieldLeading) == nil && p.Reach(last) >= region.LongRow
	return small > smallWordsInPart && (cutOff || last.Ending != script.AtWord)
}
