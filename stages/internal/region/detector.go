package region

import "github.com/pdflow/pdflow/stages/block"

// A Detector finds one kind of region, and claims its items or rows by setting their Claim. Layout calls its
// functions in this order as it narrows a page down, and skips those that are nil. A detector serves one
// goroutine, so they may share scratch memory. Items come in the order of their baselines.
type Detector struct {
	// Lines may rewrite the source's lines, before they become items.
	Lines func(p *Page)
	// Page sees all the lines of the page.
	Page func(p *Page, items []Item)
	// Direction sees the lines of one direction of writing, before columns are looked for.
	Direction func(p *Page, items []Item)
	// Column sees lines of one column that no box parts.
	Column func(p *Page, items []Item)
	// Rows sees the page's rows in reading order, with all their features.
	Rows func(p *Page)
	// Block is offered each unclaimed row that opens a block. It returns the end of the rows that it claims
	// as one region, or first if it claims none.
	Block func(p *Page, first int) (end int)
	// Regions sees the page's finished regions.
	Regions func(p *Page)
}

// A Claim says what some items or rows are, and how the rest of layout is to treat them.
type Claim struct {
	Kind      block.Kind
	Why       Rule
	Treatment Treatment
	// Closed is set if its region is a whole block, as an address or a field is: it joins no other, and is no heading.
	Closed bool
	// Compose adds the pieces of a region of this claim, at least one. If it is nil, the region's lines are prose.
	Compose func(p *Page, r *Region)
	// Number is for the detector's own use.
	Number int32
	// Size is the size of the type in an opaque claim: by default, that of its first line.
	Size float32
	// Layout sets the bounds of an opaque claim, and its Lines, which are a range of the page's Boxed.
	Box   block.Box
	Lines Range
}

// Treatment says what layout does with what a detector has claimed.
type Treatment uint8

// The treatments.
const (
	InFlow   Treatment = iota // the rows keep their place in the reading order
	Opaque                    // the lines become one box, which finds its place as a line does
	Aside                     // the lines take no part in columns, and are one region after the text
	Absorbed                  // the lines belong to a region of another direction, which writes them
)

// AddClaim returns the index of a new claim.
func (p *Page) AddClaim(c Claim) int32 {
	p.Claims = append(p.Claims, c)
	return int32(len(p.Claims) - 1)
}

// LinesOf returns the lines of an opaque claim, in the order of their baselines.
func (p *Page) LinesOf(c *Claim) []Item { return p.Boxed[c.Lines.From:c.Lines.To] }

// ClaimOf returns the claim on a row.
func (p *Page) ClaimOf(r *Row) *Claim { return &p.Claims[r.Claim] }

// IsClosed reports whether a region's claim makes it a whole block.
func (p *Page) IsClosed(r *Region) bool { return p.ClaimOf(p.FirstRow(r)).Closed }
