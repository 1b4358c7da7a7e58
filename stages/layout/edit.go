package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/mend"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// applyEdits makes a page's regions, which were shown as some blocks, those of the blocks that a stage has left.
func applyEdits(p *region.Page, shown, blocks []block.Block) {
	byBox := make(map[block.Box][]int, len(shown))
	for i := range shown {
		byBox[shown[i].Box] = append(byBox[shown[i].Box], i)
	}
	regions := make([]region.Region, 0, len(blocks))
	for i := range blocks {
		b, known := mend.Block(&blocks[i]), byBox[blocks[i].Box]
		if isEmpty(b) {
			continue
		}
		var r region.Region
		if len(known) > 0 {
			r, byBox[b.Box] = p.Regions[known[0]], known[1:]
		} else {
			r = addedRegion(p, b.Box)
		}
		if len(known) == 0 || !sameText(b, &shown[known[0]]) {
			setText(p, &r, b)
		}
		if b.Kind != r.Kind {
			r.Kind, r.Why = b.Kind, "edited: a stage set its kind"
		}
		r.Picture, r.Math, r.Fields = b.Picture, b.Math, b.Fields
		r.Kept, r.Level, r.Marker = b.Kept, b.Level, len(strings.TrimSuffix(b.Text[:b.Marker], " "))
		regions = append(regions, r)
	}
	p.Regions = regions
}

// isEmpty reports whether a block would make no pieces. A table whose cells are empty still has its tabs.
func isEmpty(b *block.Block) bool {
	return b.Text == "" || b.Grid != nil && !slices.ContainsFunc(b.Grid.Cells, func(c block.Cell) bool { return c.Start < c.End })
}

func sameText(a, b *block.Block) bool {
	sameGrid := a.Grid == b.Grid || a.Grid != nil && b.Grid != nil && slices.Equal(a.Grid.Cells, b.Grid.Cells)
	return a.Text == b.Text && slices.Equal(a.Spans, b.Spans) && sameGrid
}

// addedRegion returns a region that is one box in a column of its own, so that nothing is joined to it.
func addedRegion(p *region.Page, box block.Box) region.Region {
	const why = "edited: a stage added it"
	size, column := max(p.Stats.BodySize, 1), int32(len(p.Columns))
	claim := p.AddClaim(region.Claim{Why: why, Treatment: region.Opaque, Size: size, Box: box})
	p.Columns = append(p.Columns, region.Column{Left: box.X0, Right: box.X1})
	p.Items = append(p.Items, region.Item{Claim: claim, Size: size})
	p.Rows = append(p.Rows, region.Row{Items: lastOf(len(p.Items)), Column: column, Size: size, Opaque: true, Ending: script.AtStop, Claim: claim, Why: why})
	return region.Region{Why: why, Box: box, Rows: lastOf(len(p.Rows)), Size: size, Column: column, SpaceAbove: float32(math.Inf(1))}
}

func lastOf(length int) region.Range { return region.Range{From: int32(length - 1), To: int32(length)} }

// setText gives a region the text of a block: as one piece, or one for each cell.
func setText(p *region.Page, r *region.Region, b *block.Block) {
	source := p.Source
	base, spans := len(source.Text), region.Range{From: int32(len(source.Spans))}
	source.Text = append(source.Text, b.Text...)
	if p.Places != nil {
		text := region.Range{From: int32(base), To: int32(len(source.Text))}
		p.Places.Set(text, b.Words)
		p.Places.Fill(text, b.Box, "", r.Size)
	}
	for _, s := range b.Spans {
		s.Start, s.End = base+s.Start, base+s.End
		source.Spans = append(source.Spans, s)
	}
	spans.To = int32(len(source.Spans))
	add := func(start, end int, spaces uint8) {
		p.Pieces = append(p.Pieces, region.Piece{Text: region.Range{From: int32(base + start), To: int32(base + end)}, Spans: spans, Spaces: spaces})
	}
	r.Pieces.From, r.Grid = int32(len(p.Pieces)), region.Grid{}
	if b.Grid == nil {
		add(0, len(b.Text), 0)
	} else {
		g := b.Grid
		p.FirstRow(r).Opaque, p.LastRow(r).Opaque = true, true // no paragraph runs into cells
		r.Grid = region.Grid{Rows: int32(g.Rows), Columns: int32(g.Columns), Cells: region.Range{From: int32(len(p.Cells))}}
		for _, c := range g.Cells {
			from := len(p.Pieces)
			if c.End > c.Start {
				add(c.Start, c.End, 1)
			}
			c.Start, c.End = from, len(p.Pieces)
			p.Cells = append(p.Cells, c)
		}
		r.Grid.Cells.To = int32(len(p.Cells))
	}
	p.EndPieces(r)
}
