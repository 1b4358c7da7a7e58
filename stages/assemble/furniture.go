package assemble

import (
	"slices"
	"sort"
	"strings"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/layout"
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

// furniture finds running heads, feet and page numbers by their repetition in place.
type furniture struct {
	pages []pageEdges // the pages so far, up to lookAhead on each side of the one being settled
}

// pageEdges is what stands near the edges of a page.
type pageEdges struct {
	number        int
	width, height float32
	// body holds the distance from each edge to the nearest text that cannot be furniture.
	body       [layout.Side + 1]float32
	candidates []candidate
	prose      bool // it has a paragraph of several rows
}

// A candidate is a block that could be furniture.
type candidate struct {
	block     int
	text      string
	edge      layout.Edge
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

func distances(page *layout.Page, edge layout.Edge, b block.Box) (near, far float32) {
	switch edge {
	case layout.Top:
		return b.Y0, b.Y1
	case layout.Bottom:
		return page.Height - b.Y1, page.Height - b.Y0
	}
	near = min(b.X0, page.Width-b.X1)
	return near, near + b.Width()
}

// add takes the evidence of the next page.
func (fu *furniture) add(page *layout.Page) {
	edges := pageEdges{number: page.Number, width: page.Width, height: page.Height}
	if len(fu.pages) > 2*lookAhead {
		edges.candidates = fu.pages[0].candidates[:0]
		fu.pages = slices.Delete(fu.pages, 0, 1)
	}
	body := block.Box{X0: page.Width, Y0: page.Height}
	for i := range page.Blocks {
		b, f := &page.Blocks[i], &page.Facts[i]
		edges.prose = edges.prose || isProse(b.Kind) && f.Rows > 1 && len(b.Text) > headingLength
		switch {
		case b.Kind == block.Margin:
		case f.Edge == layout.NoEdge || f.Rows > headRows || len(b.Text) > headBytes || len(edges.candidates) == mostCandidates ||
			b.Linked || b.Kind == block.Caption || b.Kind == block.Table:
			body = body.Union(b.Box)
		default:
			c := candidate{
				block: i, text: b.Text, edge: f.Edge, size: f.Size, bold: f.Style&block.Bold != 0, tabular: f.Tabular,
				crosswise: f.Crosswise, sentence: f.Rows > 1 || b.Kind == block.Code || strings.HasSuffix(b.Text, ".") || strings.HasSuffix(b.Text, "。"),
				reading: read(b.Text),
			}
			c.near, c.far = distances(page, f.Edge, b.Box)
			fu.compare(&c, page.Number)
			edges.candidates = append(edges.candidates, c)
		}
	}
	for edge := layout.Top; edge <= layout.Side; edge++ {
		edges.body[edge], _ = distances(page, edge, body)
	}
	fu.pages = append(fu.pages, edges)
}

// compare counts what a candidate has in common with those of the pages before, on both sides.
func (fu *furniture) compare(c *candidate, number int) {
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

// label sets the kinds of a page's furniture, and moves it to the page's start and end.
func (fu *furniture) label(page *layout.Page, body float32) {
	at := slices.IndexFunc(fu.pages, func(p pageEdges) bool { return p.number == page.Number })
	edges := &fu.pages[at]
	for i := range edges.candidates {
		c := &edges.candidates[i]
		f := &page.Facts[c.block]
		numbered := c.reading.bare && (c.text == page.Label || c.reading.has(page.Number))
		if f.Pagination || numbered && c.size < headingSize*body || fu.isFurniture(edges, c, f.Artifact, body) {
			setFurniture(&page.Blocks[c.block], c.edge)
		}
	}
	for i := range page.Facts {
		if b, f := &page.Blocks[i], &page.Facts[i]; f.Pagination && !b.Kind.Furniture() && f.Rows <= headRows && b.Kind != block.Table &&
			b.Kind != block.Caption {
			edge := layout.Top
			if b.Box.Y0 > page.Height/2 {
				edge = layout.Bottom
			}
			if near, _ := distances(page, edge, b.Box); near < page.Height/5 {
				setFurniture(b, edge)
			}
		}
	}
	sort.Stable(headsFirst{page})
}

func setFurniture(b *block.Block, edge layout.Edge) {
	b.Kind, b.Level, b.Marker = block.Header, 0, 0
	if edge == layout.Bottom {
		b.Kind = block.Footer
	}
}

// headsFirst sorts a page's heads before its other blocks, and its feet and margins after them.
type headsFirst struct{ *layout.Page }

func (p headsFirst) Len() int { return len(p.Blocks) }

func (p headsFirst) Less(i, j int) bool {
	a, b := p.Blocks[i].Kind, p.Blocks[j].Kind
	return a == block.Header && b != block.Header || !a.Furniture() && b > block.Header
}

func (p headsFirst) Swap(i, j int) {
	p.Blocks[i], p.Blocks[j] = p.Blocks[j], p.Blocks[i]
	p.Facts[i], p.Facts[j] = p.Facts[j], p.Facts[i]
}
