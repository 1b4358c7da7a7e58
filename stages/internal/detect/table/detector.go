package table

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/lines"
)

type detector struct {
	finder Finder
	// page holds all the page's items, which layout reorders in place, and searched the directions that it has arranged.
	page     []region.Item
	searched []glyph.Angle

	claims  []int32        // of the page's tables, by their number less one
	free    []*region.Item // those that are being searched
	lines   []*lines.Line  // of those
	compose func(*region.Page, *region.Region)
}

// New returns a detector that claims each table as a box: first those that tags or rules mark out, and then,
// within each column, those that only alignment does.
func New() region.Detector {
	d := new(detector)
	d.compose = d.addCells
	return region.Detector{Page: d.reset, Direction: d.claimRuled, Column: d.claimAligned}
}

func (d *detector) reset(p *region.Page, items []region.Item) {
	d.finder.Reset(p.Source)
	d.page, d.searched, d.claims = items, d.searched[:0], d.claims[:0]
}

func (d *detector) claimRuled(p *region.Page, items []region.Item) {
	d.searched = append(d.searched, items[0].Angle)
	upright := d.listFree(items)
	if upright == 0 {
		return
	}
	if len(items) < len(d.page) {
		for i := range d.page {
			if it := &d.page[i]; it.Claim == 0 && !slices.Contains(d.searched, it.Angle) {
				d.free, d.lines = append(d.free, it), append(d.lines, it.Line)
			}
		}
	}
	owners := d.finder.Ruled(d.lines[:upright], d.lines[upright:])
	if owners == nil {
		return
	}
	d.claim(p, owners[:upright], "table: tags or rules mark it out")
	for i := upright; i < len(owners); i++ {
		if owners[i] > 0 {
			d.free[i].Claim = p.AddClaim(region.Claim{Treatment: region.Absorbed})
		}
	}
}

func (d *detector) claimAligned(p *region.Page, items []region.Item) {
	if d.listFree(items) > 0 {
		d.claim(p, d.finder.Aligned(d.lines), "table: its text is aligned in columns")
	}
}

// listFree lists the items that no other detector has claimed, and counts them.
func (d *detector) listFree(items []region.Item) int {
	d.free, d.lines = slices.Grow(d.free[:0], len(items)), slices.Grow(d.lines[:0], len(items))
	for i := range items {
		if it := &items[i]; it.Claim == 0 {
			d.free, d.lines = append(d.free, it), append(d.lines, it.Line)
		}
	}
	return len(d.free)
}

// claim claims the free items for the tables that own them.
func (d *detector) claim(p *region.Page, owners []int32, why region.Rule) {
	for i, owner := range owners {
		for len(d.claims) < int(owner) {
			number := int32(len(d.claims) + 1)
			d.claims = append(d.claims, p.AddClaim(region.Claim{
				Kind: block.Table, Why: why, Treatment: region.Opaque, Compose: d.compose, Number: number, Size: d.finder.Table(number).Size,
			}))
		}
		if owner > 0 {
			d.free[i].Claim = d.claims[owner-1]
		}
	}
}

// addCells gives a table's region its grid, and the text of each cell as prose.
func (d *detector) addCells(p *region.Page, r *region.Region) {
	t := d.finder.Table(p.ClaimOf(p.FirstRow(r)).Number)
	from := int32(len(p.Cells))
	p.Cells = slices.Grow(p.Cells, len(t.Cells))
	for _, cell := range t.Cells {
		pieces, prose := t.Pieces[cell.Start:cell.End], p.StartProse()
		cell.Start = len(p.Pieces)
		for i := range pieces {
			it := p.ItemOf(&pieces[i].Line)
			if prose.Add(&it, pieces[i].Wrapped); it.Angle != r.Angle {
				r.Box = r.Box.Union(it.Line.Box())
			}
		}
		prose.End(true)
		if cell.End = len(p.Pieces); cell.End > cell.Start {
			p.Pieces[cell.Start].Spaces = 1 // parts the cells where the table is read as one line
		}
		p.Cells = append(p.Cells, cell)
	}
	r.Grid = region.Grid{Rows: int32(t.Rows), Columns: int32(t.Columns), Cells: region.Range{From: from, To: int32(len(p.Cells))}}
}
