package table

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/lines"
)

type detector struct {
	finder  Finder
	claims  []int32 // of the page's tables, by their number less one
	free    []*lines.Line
	compose func(*region.Page, *region.Region)
}

// New returns a detector that claims each table as a box: first those that tags or rules mark out, and then,
// within each column, those that only alignment does.
func New() region.Detector {
	d := new(detector)
	d.compose = d.addCells
	return region.Detector{
		Page: func(p *region.Page, _ []region.Item) {
			d.finder.Reset(p.Source)
			d.claims = d.claims[:0]
		},
		Direction: func(p *region.Page, items []region.Item) {
			d.claim(p, items, d.finder.Ruled, "table: tags or rules mark it out")
		},
		Column: func(p *region.Page, items []region.Item) {
			d.claim(p, items, d.finder.Aligned, "table: its text is aligned in columns")
		},
	}
}

// claim claims the tables that a search finds among the items that no other detector has.
func (d *detector) claim(p *region.Page, items []region.Item, search func([]*lines.Line) []int32, why region.Rule) {
	d.free = d.free[:0]
	for i := range items {
		if items[i].Claim == 0 {
			d.free = append(d.free, items[i].Line)
		}
	}
	if len(d.free) == 0 {
		return
	}
	owners := search(d.free)
	for i := 0; len(owners) > 0; i++ {
		if items[i].Claim != 0 {
			continue
		}
		for len(d.claims) < int(owners[0]) {
			number := int32(len(d.claims) + 1)
			d.claims = append(d.claims, p.AddClaim(region.Claim{
				Kind: block.Table, Why: why, Treatment: region.Opaque, Compose: d.compose, Number: number, Size: d.finder.Table(number).Size,
			}))
		}
		if owners[0] > 0 {
			items[i].Claim = d.claims[owners[0]-1]
		}
		owners = owners[1:]
	}
}

// addCells gives a table's region its grid, and the text of each cell as prose.
func (d *detector) addCells(p *region.Page, r *region.Region) {
	t := d.finder.Table(p.ClaimOf(p.FirstRow(r)).Number)
	from := int32(len(p.Cells))
	for _, cell := range t.Cells {
		pieces, prose := t.Pieces[cell.Start:cell.End], p.StartProse()
		cell.Start = len(p.Pieces)
		for i := range pieces {
			it := p.ItemOf(&pieces[i].Line)
			prose.Add(&it, pieces[i].Wrapped)
		}
		prose.End(true)
		if cell.End = len(p.Pieces); cell.End > cell.Start {
			p.Pieces[cell.Start].Spaces = 1 // parts the cells where the table is read as one line
		}
		p.Cells = append(p.Cells, cell)
	}
	r.Grid = region.Grid{Rows: int32(t.Rows), Columns: int32(t.Columns), Cells: region.Range{From: from, To: int32(len(p.Cells))}}
}
