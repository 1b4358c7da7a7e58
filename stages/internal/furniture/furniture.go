// Package furniture finds running heads, feet and page numbers.
package furniture

import (
	"slices"
	"sort"
	"strings"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// A running head is compared with those of this many pages before it.
	repeatReach = 6
	// Heads in one place are within this many ems of one another, and of sizes within this share.
	placeSlack, placeSizeSlack = 0.6, 0.12
	// A running head has no more rows and bytes than this.
	headRows, headBytes = 3, 300
	// No more blocks of a page than this are considered, which bounds the work.
	mostCandidates = 24
)

// Reach is how many pages on each side are evidence.
const Reach = 12

// A Finder finds running heads, feet and page numbers by their repetition in place.
type Finder struct {
	pages []pageEdges // the pages so far, up to Reach on each side of the one being settled
}

// pageEdges is what stands near the edges of a page.
type pageEdges struct {
	number        int
	width, height float32
	// body holds the distance from each edge to the nearest text that cannot be furniture.
	body       [region.Side + 1]float32
	candidates []candidate
	prose      bool // it has a paragraph of several rows
}

// A candidate is a block that could be furniture.
type candidate struct {
	block     int
	text      string
	edge      region.Edge
	near, far float32 // its distances from the edge
	size      float32
	bold      bool
	tabular   bool
	crosswise bool
	sentence  bool // it has several rows, ends with a stop, or is code
	reading   reading
	// repeats counts the nearby pages that have the same text in its place. counts weighs those whose
	// numbers keep step with its.
	repeats, counts int
}

func (c *candidate) inPlaceOf(other *candidate) bool {
	return c.edge == other.edge && approx.Abs(c.near-other.near) <= placeSlack*c.size && approx.Alike(c.size, other.size, placeSizeSlack)
}

func distances(page *region.Page, edge region.Edge, b block.Box) (near, far float32) {
	switch edge {
	case region.Top:
		return b.Y0, b.Y1
	case region.Bottom:
		return page.Height - b.Y1, page.Height - b.Y0
	}
	near = min(b.X0, page.Width-b.X1)
	return near, near + b.Width()
}

// Survey takes the evidence of the next page.
func (fu *Finder) Survey(page *region.Page, _ float32) {
	edges := pageEdges{number: page.Number, width: page.Width, height: page.Height}
	if len(fu.pages) > 2*Reach {
		edges.candidates = fu.pages[0].candidates[:0]
		fu.pages = slices.Delete(fu.pages, 0, 1)
	}
	body := block.Box{X0: page.Width, Y0: page.Height}
	for i := range page.Regions {
		b, f := &page.Regions[i], &page.Regions[i]
		edges.prose = edges.prose || b.IsRunningText() && f.Rows.Len() > 1 && b.Length > 180
		switch {
		case b.Kind == block.Margin:
		case f.Edge == region.NoEdge || f.Rows.Len() > headRows || b.Length > headBytes || len(edges.candidates) == mostCandidates ||
			b.Mark != nil || b.Kind == block.Caption || b.Kind == block.Table:
			body = body.Union(b.Box)
		default:
			c := candidate{
				block: i, text: page.Text(b), edge: f.Edge, size: f.Size, bold: f.Style&block.Bold != 0, tabular: f.Tabular,
				crosswise: f.Crosswise, sentence: f.Rows.Len() > 1 || b.Kind == block.Code || strings.HasSuffix(page.Text(b), ".") || strings.HasSuffix(page.Text(b), "。"),
				reading: read(page.Text(b)),
			}
			c.near, c.far = distances(page, f.Edge, b.Box)
			fu.compare(&c, page.Number)
			edges.candidates = append(edges.candidates, c)
		}
	}
	for edge := region.Top; edge <= region.Side; edge++ {
		edges.body[edge], _ = distances(page, edge, body)
	}
	fu.pages = append(fu.pages, edges)
}

// compare counts what a candidate has in common with those of the pages before, on both sides.
func (fu *Finder) compare(c *candidate, number int) {
	for i := len(fu.pages) - 1; i >= 0 && number-fu.pages[i].number <= repeatReach; i-- {
		earlier := &fu.pages[i]
		for j := range earlier.candidates {
			other := &earlier.candidates[j]
			inPlace := c.inPlaceOf(other)
			if inPlace && c.text == other.text {
				c.repeats++
				other.repeats++
			}
			if !c.reading.follows(&other.reading, number-earlier.number) {
				continue
			}
			// A number alone may be anywhere: the first page of a chapter often has it at the foot.
			if inPlace && !c.sentence || c.reading.bare || c.tabular && other.reading.bare {
				c.counts++
			}
			if inPlace && !other.sentence || other.reading.bare || other.tabular && c.reading.bare {
				other.counts++
			}
			if inPlace && c.reading.words == other.reading.words { // as in "Page 3 of 9"
				c.counts += 2
				other.counts += 2
			}
		}
	}
}

// Label sets the kinds of a page's furniture, and moves it to the page's start and end.
func (fu *Finder) Label(page *region.Page, body float32) {
	at := slices.IndexFunc(fu.pages, func(p pageEdges) bool { return p.number == page.Number })
	edges := &fu.pages[at]
	for i := range edges.candidates {
		c := &edges.candidates[i]
		f := &page.Regions[c.block]
		numbered := c.reading.bare && (c.text == page.Label || c.reading.has(page.Number))
		if f.Flags&glyph.Pagination != 0 || numbered && c.size < region.HeadingSize*body || fu.isFurniture(edges, c, f.Flags&glyph.Artifact != 0, body) {
			setFurniture(&page.Regions[c.block], c.edge)
		}
	}
	for i := range page.Regions {
		if b, f := &page.Regions[i], &page.Regions[i]; f.Flags&glyph.Pagination != 0 && !b.Kind.Furniture() && f.Rows.Len() <= headRows && b.Kind != block.Table &&
			b.Kind != block.Caption {
			edge := region.Top
			if b.Box.Y0 > page.Height/2 {
				edge = region.Bottom
			}
			if near, _ := distances(page, edge, b.Box); near < page.Height/5 {
				setFurniture(b, edge)
			}
		}
	}
	sort.Stable(headsFirst{page})
}

func setFurniture(b *region.Region, edge region.Edge) {
	b.Kind, b.Level, b.Marker = block.Header, 0, 0
	if edge == region.Bottom {
		b.Kind = block.Footer
	}
}

// headsFirst sorts a page's heads before its other blocks, and its feet and margins after them.
type headsFirst struct{ *region.Page }

func (p headsFirst) Len() int { return len(p.Regions) }

func (p headsFirst) Less(i, j int) bool {
	a, b := p.Regions[i].Kind, p.Regions[j].Kind
	return a == block.Header && b != block.Header || !a.Furniture() && b > block.Header
}

func (p headsFirst) Swap(i, j int) {
	p.Regions[i], p.Regions[j] = p.Regions[j], p.Regions[i]
}
