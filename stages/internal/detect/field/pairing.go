package field

import (
	"bytes"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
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
	label, value := p.First(r), d.valueBeside(i)
	text := p.TextOf(label)
	if value == nil && !script.MayHaveLabel(text) {
		return unpaired
	}
	if heading := isTagged(r) && !r.Term; heading || r.Marked() || label.Monospace() {
		return unpaired
	}
	_, rest, colon := script.CutLabel(text)
	switch {
	case colon && len(rest) > 0:
		asHeading := isLarge(p, r) || r.Bold() && r.Size > (1+region.SizeSlack)*p.Stats.BodySize && !script.HasDigit(rest)
		if asHeading && !script.IsNumeric(rest) || script.IsCaption(text) {
			return unpaired
		}
		return inline
	case value == nil:
		return unpaired
	case colon && !isTitle(p, r, value), !colon && d.isLabelOf(i, value):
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
	beside := b.Start >= a.End && approx.Near(a.Baseline, b.Baseline, region.RowSlack*a.Size)
	return beside && a.Items.Len() == 1 && b.Claim == 0
}

// isLabelOf reports whether the line that opens row i names the one beside it, though it has no colon. It does if its
// type sets it off, or if the other is a number, or a name at a tab stop.
func (d *detector) isLabelOf(i int, value *region.Item) bool {
	p, r := d.page, &d.page.Rows[i]
	label, words := p.First(r), p.TextOf(value)
	if !d.mayBePair(i) || !isBareLabel(p.TextOf(label)) {
		return false
	}
	if pageNumber := r.Entry && !bytes.ContainsAny(words, ".,"); pageNumber {
		return d.followsField(i)
	}
	switch apart := r.Tabbed || r.Items.Len() == 1; {
	case isTitle(p, r, value):
		return false
	case label.Bold() && !value.Bold(), isEntered(value.Flags) && !isEntered(label.Flags):
		return true
	case !apart || script.IsOpening(script.First(words)):
		return false
	case script.IsASCIIDigit(script.First(words)) || isLarge(p, r):
		return script.HasDigit(words)
	}
	return isNameOrNumber(words) && (!value.HasCJK() || value.Width() < wrappedWidth*value.Size)
}

// mayBePair reports whether row i has no more than a label and a value, and is no running head.
func (d *detector) mayBePair(i int) bool {
	const labelAndValue = 2
	r := &d.page.Rows[i]
	head := r.Edge != region.NoEdge && !d.followsField(i)
	return !head && r.Items.Len() <= labelAndValue && r.Initial != script.Lowercase
}

// isBareLabel reports whether text without a colon may be a label, rather than open a caption, a heading or an entry.
func isBareLabel(text []byte) bool {
	if !script.MayBeLabel(text) {
		return false
	}
	return !script.IsCaption(text) && !script.HasLeaders(text) && !script.EndsInCounter(text)
}

// isNameOrNumber reports whether text is one, or an e-mail or web address, rather than a phrase.
func isNameOrNumber(text []byte) bool {
	if script.InitialOf(text) == script.Lowercase && !bytes.ContainsAny(text, "0123456789@/") {
		return false
	}
	return script.CountSmallWords(text) <= smallWordsInName
}

// isTitle reports whether a row opens in large type that goes on after a word space, or that dwarfs what stands beside it.
func isTitle(p *region.Page, r *region.Row, value *region.Item) bool {
	const dwarfs = 1.4
	label := p.First(r)
	goesOn := r.Items.Len() > 1 && !r.Tabbed && !script.HasDigit(p.TextOf(value)) && label.Bold() == value.Bold()
	return isLarge(p, r) && (goesOn || label.Size >= dwarfs*value.Size)
}

func isLarge(p *region.Page, r *region.Row) bool { return r.Size >= region.LargeType*p.Stats.BodySize }

// isEntered reports whether text is the value of a form's widget, or was typed on the page afterwards.
func isEntered(flags glyph.RunFlags) bool { return flags&glyph.Annotated != 0 }
