package paragraph

import (
	"fmt"
	"strings"

	"github.com/pdflow/pdflow/stages/internal/region"
)

// Describe gives what the evidence reads of row i, and of the paragraph before it, which starts at row first.
// Lengths are in ems.
func Describe(page *region.Page, first, i int) string {
	b := at(page, i)
	facts := []string{fmt.Sprintf("%.1f pt, indent %.2f, first word %.2f", b.Size, b.indent()/b.Size, b.FirstWord/b.Size)}
	note := func(holds bool, fact string) {
		if holds {
			facts = append(facts, fact)
		}
	}
	note(b.Marked(), "list marker")
	note(b.Tabbed, "tab")
	note(b.Element != nil, "tagged")
	if !b.Follows {
		return strings.Join(facts, ", ")
	}
	p := pair{a: at(page, i-1), b: b, head: &page.Rows[first], rows: i - first}
	p.measure()
	facts[len(facts)-1] += fmt.Sprintf("; step %.2f, leading %.2f; previous row: %.2f unused",
		p.step()/b.Size, p.leading()/b.Size, (p.a.Margin-p.a.End)/b.Size)
	note(p.full, "full")
	note(p.a.Justified, "justified column")
	note(p.a.Stops(), "ends a sentence")
	note(p.runsOn, "words run on")
	return strings.Join(facts, ", ")
}
