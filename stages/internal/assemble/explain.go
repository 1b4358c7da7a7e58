package assemble

import (
	"fmt"
	"strings"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// explain returns the reasons that a page's rows and regions have kept.
func explain(p *region.Page) (reasons []block.Reason) {
	for i := range p.Regions {
		r := &p.Regions[i]
		for j := int(r.Rows.From); j < int(r.Rows.To); j++ {
			row := &p.Rows[j]
			reason := block.Reason{
				Text: p.Text(r), Box: r.Box, Break: string(row.Why), Measures: measures(p, j), Joined: r.Joined || j > int(r.Rows.From),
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

// measures describes how row i stands to its column and to the row before it.
func measures(p *region.Page, i int) string {
	r := &p.Rows[i]
	text := fmt.Sprintf("size %.1f pt; in ems: indent %.2f, first word %.2f", r.Size, p.IndentOf(r)/r.Size, r.FirstWord/r.Size)
	if r.Follows {
		before := &p.Rows[i-1]
		text += fmt.Sprintf(", room on the row before %.2f, step %.2f, leading %.2f",
			(before.Margin-before.End)/r.Size, (r.Baseline-before.Baseline)/r.Size, p.Stats.LeadingOf(max(r.Size, before.Size))/r.Size)
	}
	if r.Justified {
		text += "; justified"
	}
	return text
}
