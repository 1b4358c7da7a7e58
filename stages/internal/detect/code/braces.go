package code

import (
	"bytes"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// A listing in proportional type has at least leastBracedRows, and its braces close within mostBracedRows.
const leastBracedRows, mostBracedRows = 3, 100

// bracedEnd returns the end of a listing that starts at row first and is known only by its punctuation, or first:
// a brace that ends a row is closed on a later one, and most rows end as statements do.
func bracedEnd(p *region.Page, first int) (end int) {
	end = first
	depth, statements, nested := 0, 0, false
	for i := first; i < min(len(p.Rows), first+mostBracedRows) && (i == first || isAdjacent(p, i)); i++ {
		r := &p.Rows[i]
		last := p.LastRune(r)
		if last == '{' || last == '}' || last == ';' {
			statements++
		} else if depth <= 0 && (r.Edge != region.NoEdge || !opensBlock(p, i+1)) {
			break
		}
		for _, it := range p.ItemsOf(r) {
			depth += bytes.Count(p.TextOf(&it), []byte("{")) - bytes.Count(p.TextOf(&it), []byte("}"))
		}
		nested = nested || last == '{'
		if rows := i + 1 - first; nested && depth <= 0 && rows >= leastBracedRows && approx.Half(statements, rows) {
			end = i + 1
		}
	}
	return end
}

// opensBlock reports whether row i is only an opening brace.
func opensBlock(p *region.Page, i int) bool {
	return i < len(p.Rows) && string(p.TextOf(p.Last(&p.Rows[i]))) == "{" && p.Rows[i].Items.Len() == 1
}
