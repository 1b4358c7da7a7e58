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
	page       *region.Page
	paragraphs paragraph.Model
	pairing    pairing // of the row that is being offered
	boxes      []box
	options    []option
	text       []byte
}

// New returns a detector that claims each address and field as a whole block.
func New() region.Detector {
	d := new(detector)
	return region.Detector{Lines: d.fillForm, Column: levelLabels, Block: d.claim, Regions: d.listFields}
}

// A find is some rows that make one block. The zero value is none.
type find struct {
	end     int
	why     region.Rule
	compose func(*region.Page, *region.Region)
	// isField is set if it opens with a label, and alone if nothing but that shows it to be no heading.
	isField, alone bool
}

// searches are tried in this order on each row that may open a block.
var searches = [...]func(d *detector, first int) find{
	(*detector).labelBeside,
	(*detector).address,
	(*detector).labelAbove,
	(*detector).stack,
	(*detector).loneField,
}

func (d *detector) claim(p *region.Page, first int) (end int) {
	if r := &p.Rows[first]; r.Monospace() && p.First(r).Monospace() {
		return first
	}
	for _, search := range searches {
		found := search(d, first)
		if found.end == 0 {
			continue
		}
		claim := p.AddClaim(region.Claim{Kind: block.Paragraph, Why: found.why, Closed: !found.alone, Compose: func(p *region.Page, r *region.Region) {
			found.compose(p, r)
			d.listLabelled(r, found.isField)
		}})
		for i := first; i < found.end; i++ {
			p.Rows[i].Claim, p.Rows[i].Entry = claim, false
		}
		return found.end
	}
	return first
}

// wrapsInto reports whether row i is the next line of the prose in the row before it.
func (d *detector) wrapsInto(i int) bool {
	p := d.page
	if i == len(p.Rows) || !p.Rows[i].Follows {
		return false
	}
	a, b := &p.Rows[i-1], &p.Rows[i]
	if a.Claim != 0 || a.Tabbed || b.Tabbed || a.Width() < wrappedWidth*a.Size {
		return false
	}
	if p.Stats.Spaced(b.Baseline-a.Baseline, a.Size) || !region.Mixable(a.Size, b.Size) {
		return false
	}
	if a.Ending == script.Unfinished || a.Marked() && approx.Near(b.Start, a.Marker.Body, region.IndentSlack*a.Size) {
		return true
	}
	return paragraph.IsFull(p, i-1) && (!a.Stops() || a.Justified) && approx.Near(a.Start, b.Start, region.DeepestIndent*a.Size)
}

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
