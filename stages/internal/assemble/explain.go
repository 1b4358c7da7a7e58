package assemble

import (
	"strings"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/paragraph"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// explain returns the reasons that a page's rows and regions have kept.
func explain(p *region.Page) (reasons []block.Reason) {
	starts := make([]int, len(p.Rows)+1) // for each row, the first row of the region of the row before it
	for i := range starts {
		starts[i] = max(i-1, 0)
	}
	for i := range p.Regions {
		for rows, j := p.Regions[i].Rows, p.Regions[i].Rows.From; j < rows.To; j++ {
			starts[j+1] = int(rows.From)
		}
	}
	for i := range p.Regions {
		r := &p.Regions[i]
		for j := int(r.Rows.From); j < int(r.Rows.To); j++ {
			row := &p.Rows[j]
			reason := block.Reason{
				Text: p.Text(r), Box: r.Box, Break: string(row.Why), Measures: paragraph.Describe(p, starts[j], j), Joined: r.Joined || j > int(r.Rows.From),
				Kind: r.Kind, Why: string(r.Why), Omitted: r.Kind.Furniture() && !r.Kept,
			}
			// Furniture may have been divided within its rows.
			if r.Kind.Furniture() || r.Rows.Len() == 1 {
				reasons = append(reasons, reason)
				break
			}
			reason.Text, reason.Box = rowText(p, row)
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

func rowText(p *region.Page, r *region.Row) (string, block.Box) {
	var texts []string
	box := p.BoxOf(p.First(r))
	for _, it := range p.ItemsOf(r) {
		texts, box = append(texts, string(p.TextOf(&it))), box.Union(p.BoxOf(&it))
	}
	return strings.Join(texts, " "), box
}
