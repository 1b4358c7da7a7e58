package stages

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/comment"
	"github.com/pdflow/pdflow/stages/internal/place"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/write"
	"github.com/pdflow/pdflow/stages/lines"
)

// blocksOfLines returns a page of the Legacy mode, with what the options add to its blocks.
func (d *Document) blocksOfLines(in *lines.Page) *block.Page {
	page := in.AsBlocks()
	if !d.options.Words && len(in.Comments) == 0 {
		return page
	}
	places := new(place.Locator).Start(in)
	defer places.Release()
	if d.options.Words {
		places.AddToLines(page.Blocks)
	}
	if len(in.Comments) > 0 {
		addCommentsToLines(page, in, places)
	}
	return page
}

// addCommentsToLines puts each comment after the line that it concerns, by taking each line for a region.
func addCommentsToLines(page *block.Page, in *lines.Page, places *place.Map) {
	p := &region.Page{PageInfo: page.PageInfo, Source: in, Places: places, Comments: in.Comments}
	for i := range in.Lines {
		line := &in.Lines[i]
		p.Pieces = append(p.Pieces, region.Piece{Text: line.Text})
		p.Regions = append(p.Regions, region.Region{Pieces: lines.Range{From: int32(i), To: int32(i + 1)}, Features: region.Features{Angle: line.Angle}})
	}
	var blocks []block.Block
	done := 0
	for _, c := range comment.Blocks(p, new(write.Writer)) {
		blocks, done = append(append(blocks, page.Blocks[done:c.After+1]...), c.Block), c.After+1
	}
	page.PageInfo, page.Blocks = p.PageInfo, append(blocks, page.Blocks[done:]...)
}
