package stages

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/place"
	"github.com/pdflow/pdflow/stages/lines"
)

// blocksOfLines returns a page of the Legacy mode, with what the options add to its blocks.
func (d *Document) blocksOfLines(in *lines.Page) *block.Page {
	page := in.AsBlocks()
	if d.options.Words {
		places := new(place.Locator).Start(in)
		defer places.Release()
		places.AddToLines(page.Blocks)
	}
	return page
}
