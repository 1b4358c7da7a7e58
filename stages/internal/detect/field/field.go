// Package field finds what forms, invoices and letters are made of: addresses, and labels with their values.
package field

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/paragraph"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// A row is too short to have wrapped, as prose does, unless it is this wide.
const wrappedWidth = 13

type detector struct {
	page        *region.Page
	paragraphs  paragraph.Model
	found       find // the last
	compose     func(*region.Page, *region.Region)
	composePair func(*region.Page, *region.Region)
	pairs       []pair
	boxes       []box
	options     []option
	text        []byte
}

// New returns a detector that claims each address and field as a whole block.
func New() region.Detector {
	d := new(detector)
	d.compose, d.composePair = d.addFound, d.addPair
	return region.Detector{Lines: d.fillForm, Column: d.readColumn, Block: d.claim, Regions: d.listFields}
}

func (d *detector) readColumn(p *region.Page, items []region.Item) {
	levelLabels(p, items)
	d.claimCaptioned(p, items)
}

// A find is some rows that make one block. The zero value is none.
type find struct {
	end     int
	why     region.Rule
	compose func(*region.Page, *region.Region)
	// isField is set if it opens with a label, and alone if nothing but that shows it to be no heading.
	isField, alone bool
}

// claim claims the field, address or stack that a row opens, if any. Most rows cost only the first two tests.
func (d *detector) claim(p *region.Page, first int) (end int) {
	r := &p.Rows[first]
	if p.First(r).Monospace() {
		return first
	}
	how, stacked := d.pairingOf(first), d.mayStack(first)
	var found find
	if how != unpaired {
		found = d.labelBeside(first, how)
	}
	for i := 0; stacked && found.end == 0 && i < len(stackSearches); i++ {
		found = stackSearches[i](d, first)
	}
	if found.end == 0 && how == inline {
		found = d.loneField(first)
	}
	if found.end == 0 {
		return first
	}
	d.found = found
	claim := p.AddClaim(region.Claim{Kind: block.Paragraph, Why: found.why, Closed: !found.alone, Compose: d.compose})
	for i := first; i < found.end; i++ {
		p.Rows[i].Claim, p.Rows[i].Entry = claim, false
	}
	return found.end
}

// stackSearches are tried in this order on short rows that stand one under the other.
var stackSearches = [...]func(d *detector, first int) find{(*detector).address, (*detector).labelAbove, (*detector).stack, (*detector).purchase}

// mayStack reports whether row i and the next are short and aligned, and neither is a full row of justified prose.
func (d *detector) mayStack(i int) bool {
	rows := d.page.Rows
	if i+1 == len(rows) || !isShort(&rows[i]) || !isShort(&rows[i+1]) {
		return false
	}
	return aligned(&rows[i], &rows[i+1]) && d.under(i+1, fieldLeading) != nil
}

func isShort(r *region.Row) bool {
	if flush := r.Justified && r.Margin-r.End < r.Size; flush {
		return r.Width() <= wrappedWidth*r.Size
	}
	return r.Width() <= addressWidth*r.Size
}

// addFound adds the text and the fields of the region that was claimed last.
func (d *detector) addFound(p *region.Page, r *region.Region) {
	d.found.compose(p, r)
	d.listLabelled(r, d.found.isField)
}

// wrapsInto reports whether row i is the next line of the prose in the row before it.
func (d *detector) wrapsInto(i int) bool {
	p := d.page
	if i == len(p.Rows) || !p.Rows[i].Follows {
		return false
	}
	a, b := &p.Rows[i-1], &p.Rows[i]
	if tabbed := a.Tabbed || b.Tabbed; tabbed || a.Claim != 0 || a.Width() < wrappedWidth*a.Size {
		return false
	}
	if p.Stats.Spaced(b.Baseline-a.Baseline, a.Size) || !region.Mixable(a.Size, b.Size) {
		return false
	}
	if a.Ending == script.Unfinished || a.Marked() && approx.Near(b.Start, a.Marker.Body, region.IndentSlack*a.Size) {
		return true
	}
	full := paragraph.IsFull(p, i-1) && (!a.Stops() || a.Justified)
	return full && approx.Near(a.Start, b.Start, region.DeepestIndent*a.Size) && !d.isSigned(i)
}

// isPlain reports whether a row is no item, code, or tagged heading or caption.
func isPlain(r *region.Row) bool { return !r.Marked() && !r.Monospace() && !isTagged(r) }

// isTagged reports whether a row's tag makes it a heading or a caption.
func isTagged(r *region.Row) bool {
	kind, _ := region.KindOfElement(r.Element)
	return kind != block.Paragraph
}

// under returns row i if it is free, and stands no more than so many ems under the row before it in its column.
func (d *detector) under(i int, reach float32) *region.Row {
	if i >= len(d.page.Rows) {
		return nil
	}
	a, b := &d.page.Rows[i-1], &d.page.Rows[i]
	if step := b.Baseline - a.Baseline; !b.Follows || step <= 0 || step > reach*max(a.Size, b.Size) {
		return nil
	}
	if b.Claim != 0 || a.Claim == 0 && paragraph.Barrier(a, b) != "" {
		return nil
	}
	return b
}

// smallWordsOf counts a row's words in small letters.
func smallWordsOf(p *region.Page, r *region.Row) (n int) {
	for i := r.Items.From; i < r.Items.To; i++ {
		n += script.CountSmallWords(p.TextOf(&p.Items[i]))
	}
	return n
}

// aligned reports whether two rows share their start, their middle or their end.
func aligned(a, b *region.Row) bool {
	slack := region.IndentSlack * a.Size
	return approx.Near(a.Start, b.Start, slack) || approx.Near(a.End, b.End, slack) || approx.Near(a.Start+a.End, b.Start+b.End, 2*slack)
}

// keepLines adds a region's rows, each on a line of its own unless a hyphen ends the one before.
func keepLines(p *region.Page, r *region.Region) {
	addRows(p, r, func(before *region.Row) bool { return !script.EndsInHyphen(p.TextOf(p.Last(before))) })
}

// wrapLines adds a region's rows as running text.
func wrapLines(p *region.Page, r *region.Region) {
	addRows(p, r, func(*region.Row) bool { return false })
}

// addRows adds a region's rows, with a newline after those that end a line. Rows on one baseline stay on one line.
func addRows(p *region.Page, r *region.Region, endsLine func(*region.Row) bool) {
	rows, prose := p.RowsOf(r), p.StartProse()
	for i := range rows {
		first, breaks := len(p.Pieces), i > 0 && rows[i].Baseline-rows[i-1].Baseline > region.RowSlack*rows[i].Size
		newline := breaks && endsLine(&rows[i-1])
		if newline {
			prose.End(true)
			prose = p.StartProse()
		}
		for j, it := range p.ItemsOf(&rows[i]) {
			prose.Add(&it, j == 0 && breaks)
		}
		if newline {
			p.Pieces[first].Newlines = 1
		}
	}
	prose.End(true)
}
