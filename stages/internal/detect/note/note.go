// Package note finds footnotes, and links them to their marks.
package note

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/paragraph"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// The rule above the notes stands within ruleReach of them, starts as near their margin, and is
	// longer than shortestRule. One that is less than shortRule of its column's width can be little else.
	ruleReach, shortestRule, shortRule = 2.6, 3, 0.7
	// The rule clears the baseline of the text above by this much.
	ruleClearance = 0.3
	// A row this far under the last note is no part of it.
	footDistance = 2.6
	// An abstract starts more than this far under the last of the authors' addresses.
	abstractStep = 2
	// A heading stands within this distance over its text.
	headingStep = 3
	// Only so many marks, rules and following rows are considered, which bounds the work.
	mostMarks, mostRules, mostRows = 256, 512, 256
)

type detector struct {
	page  *region.Page
	marks []mark
}

// New returns a detector that claims the rows of the footnotes at the end of each column.
func New() region.Detector { return region.Detector{Rows: new(detector).find} }

func (d *detector) find(p *region.Page) {
	d.page = p
	d.findMarks()
	if len(d.marks) == 0 && len(p.Source.Rules) == 0 {
		return
	}
	for i := 0; i < len(p.Rows); {
		o := d.openingAt(i)
		if o.why == "" {
			i++
			continue
		}
		end := d.notesEnd(i)
		if o.sure || d.endsColumn(i, end) {
			d.claim(i, end, o)
		}
		i = end
	}
}

// An opening is the evidence that notes start at a row.
type opening struct {
	why            region.Rule // empty if none do
	sure           bool        // whatever follows them
	underShortRule bool
}

func (d *detector) openingAt(i int) opening {
	p, r := d.page, &d.page.Rows[i]
	if r.Claim != 0 || d.isAmidText(i) {
		return opening{}
	}
	l := d.labelOf(i)
	if l.length == 0 && r.Size > region.SmallPrint*p.Stats.BodySize {
		return opening{}
	}
	return d.openingWith(i, l)
}

// openingWith weighs the label, the type and the rule above of a row that may open a note.
func (d *detector) openingWith(i int, l label) opening {
	r, rule := &d.page.Rows[i], d.ruleOver(i)
	o := opening{underShortRule: rule > 0 && rule < shortRule}
	switch {
	case l.marked != nil && !l.raised && d.isNumberedText(i, rule > 0):
	case l.marked != nil && r.Size <= region.SmallPrint*l.marked.Size:
		o.why, o.sure = "footnote: small type opens with the label of a mark above", rule > 0
	case rule == 0 && l.raised && l.marked != nil && d.standsUnderSpace(i):
		o.why = "footnote: the raised label of a mark above opens the last text of a column"
	case rule == 0:
	case l.raised || l.marked != nil && o.underShortRule:
		o.why = "footnote: a label stands under a rule"
	case l.length > 0 || r.Monospace():
	case r.Edge == region.NoEdge || o.underShortRule:
		o.why = "footnote: small type under a rule carries on a note"
	}
	return o
}

// isAmidText is a quick test for most rows: they are in the body's type, with no room for a rule above.
func (d *detector) isAmidText(i int) bool {
	if i == 0 {
		return false
	}
	before, r := &d.page.Rows[i-1], &d.page.Rows[i]
	step := r.Baseline - before.Baseline
	return r.Size == d.page.Stats.BodySize && before.Size == r.Size && step > 0 && step < region.UsualLeading*r.Size
}

func (d *detector) standsUnderSpace(i int) bool {
	rows := d.page.Rows
	return i > 0 && rows[i].Baseline-rows[i-1].Baseline > region.UsualLeading*rows[i].Size && rows[i].Baseline > d.page.Height/2
}

// isNumberedText reports whether row i, whose number matches a mark by chance, is a heading or an entry of a list,
// such as a bibliography.
func (d *detector) isNumberedText(i int, underRule bool) bool {
	p, r := d.page, &d.page.Rows[i]
	if numbered := p.StartsWithDigit(r) || script.First(p.TextOf(p.First(r))) == '('; !numbered || r.Bold() || underRule {
		return numbered && r.Bold()
	}
	if script.IsInCapitals(p.TextOf(p.Last(r))) {
		return true
	}
	before := &p.Rows[max(i-1, 0)]
	spaced := p.Stats.Spaced(r.Baseline-before.Baseline, r.Size) && r.Size <= region.SmallPrint*p.Stats.BodySize
	inList := region.SameSize(before.Size, r.Size) && !spaced
	underHeading := before.Bold() && !before.Stops() && r.Baseline-before.Baseline < headingStep*before.Size
	return i > 0 && before.Column == r.Column && (inList || underHeading)
}

// claim claims some rows, and says which of them open a note.
func (d *detector) claim(from, to int, o opening) {
	p := d.page
	claim := p.AddClaim(region.Claim{Kind: block.Footnote, Why: o.why})
	for i := from; i < to; i++ {
		r := &p.Rows[i]
		if r.Claim != 0 {
			continue
		}
		l := d.labelOf(i)
		fresh := i == from || p.Rows[i-1].Stops() // it cannot be the rest of a sentence
		r.Claim = claim
		switch {
		case l.raised, l.marked != nil && (fresh || !paragraph.IsFull(p, i-1) || d.standsOut(i)):
			r.Label = int32(l.length)
		case o.underShortRule && fresh: // its mark may be on the page before
			r.Label = int32(bracketedLabel(p.TextOf(p.First(r))))
		}
		if text := p.TextOf(p.First(r)); fresh && r.Label == 0 {
			r.Label = int32(max(gluedLabel(text), symbolLabel(text)))
		}
	}
}

// standsOut reports whether the label of row i cannot be a number that wrapped: it has a symbol, or hangs.
func (d *detector) standsOut(i int) bool {
	p, r, before := d.page, &d.page.Rows[i], &d.page.Rows[i-1]
	first := script.First(p.TextOf(p.First(r)))
	hangs := before.Label == 0 && r.Start < before.Start-region.IndentSlack*r.Size
	return hangs || strings.ContainsRune(noteSymbols, first)
}

// ruleOver returns the length, as a share of the column's width, of a rule over row i that could set
// footnotes off; 0 if there is none.
func (d *detector) ruleOver(i int) float32 {
	p, r := d.page, &d.page.Rows[i]
	c := p.ColumnOf(r)
	above := r.Baseline - ruleReach*r.Size
	if i > 0 && p.Rows[i-1].Column == r.Column {
		before := &p.Rows[i-1]
		if r.Baseline-before.Baseline < region.UsualLeading*r.Size {
			return 0
		}
		if above = max(above, before.Baseline+ruleClearance*r.Size); before.Opaque { // a table has rules of its own
			above = max(above, p.First(before).Bottom+ruleReach*r.Size)
		}
	}
	for _, rule := range p.Source.Rules[:min(len(p.Source.Rules), mostRules)] {
		b := p.InFrame(r.Angle, rule)
		between := b.Y0 > above && b.Y1 < r.Baseline-region.InkAbove*r.Size
		if between && b.Width() > shortestRule*r.Size && approx.Abs(b.X0-c.Left) < ruleReach*r.Size {
			return b.Width() / c.Width()
		}
	}
	return 0
}

// notesEnd returns the index of the first row after the notes that start at the given one.
func (d *detector) notesEnd(from int) int {
	p, first := d.page, &d.page.Rows[from]
	largest := min((1+region.MixedSizeSlack)*first.Size, max((1+region.SizeSlack)*first.Size, region.SmallPrint*p.Stats.BodySize))
	for i := from + 1; i < len(p.Rows); i++ {
		if r := &p.Rows[i]; r.Column != first.Column || r.Size > largest || d.isRunningFoot(i, first.Size) || d.endsAffiliations(first, i) {
			return i
		}
	}
	return len(p.Rows)
}

// endsAffiliations reports whether row i opens an abstract, under notes that stand in the upper half of the page.
func (d *detector) endsAffiliations(first *region.Row, i int) bool {
	p, r := d.page, &d.page.Rows[i]
	high := first.Angle == glyph.Right && first.Baseline < p.Height/2
	return high && r.Baseline-p.Rows[i-1].Baseline > abstractStep*r.Size && d.labelOf(i).length == 0
}

// isRunningFoot reports whether row i, which follows notes of a size, stands apart from them at the page's edge.
func (d *detector) isRunningFoot(i int, size float32) bool {
	p, r := d.page, &d.page.Rows[i]
	step := r.Baseline - p.Rows[i-1].Baseline
	if r.Edge == region.NoEdge || !p.Stats.Spaced(step, size) || d.labelOf(i).length > 0 {
		return false
	}
	return i+1 == len(p.Rows) || p.Rows[i+1].Column != r.Column || step > footDistance*r.Size
}

// endsColumn reports whether nothing but a running foot and small print stands under the given rows.
func (d *detector) endsColumn(from, to int) bool {
	p := d.page
	first, rest := &p.Rows[from], p.Rows[to:min(len(p.Rows), to+mostRows)]
	if len(rest) > 0 && rest[0].Column == first.Column && rest[0].Edge != region.Bottom {
		return false
	}
	return !slices.ContainsFunc(rest, func(r region.Row) bool {
		body := r.Angle == first.Angle && r.Edge == region.NoEdge && r.Size > region.SmallPrint*p.Stats.BodySize
		under := r.Baseline > first.Baseline && r.Start < first.End && first.Start < r.End
		return body && under
	})
}
