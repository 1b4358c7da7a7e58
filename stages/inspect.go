package stages

import (
	"context"

	"github.com/pdflow/pdflow/stages/block"
)

// Inspect returns one page as [render.WriteSVG] draws it: with a block for all its text, even what
// carries on from the page before, and with all its lines, even the hidden ones.
func (d *Document) Inspect(ctx context.Context, number int) (*block.Page, error) {
	o := d.options
	o.Pages, o.PageBreaks = PageSet{{number, number}}, true
	page, err := d.With(o).firstPage(ctx)
	if err != nil {
		return nil, err
	}
	// Hidden lines are read apart, so that they do not disturb the blocks.
	o.KeepHidden, o.Lines = true, true
	everything, err := d.With(o).firstPage(ctx)
	if err != nil {
		return nil, err
	}
	page.Lines = everything.Lines
	return page, nil
}

func (d *Document) firstPage(ctx context.Context) (*block.Page, error) {
	for page, err := range d.Pages(ctx) {
		return page, err
	}
	return nil, ErrNoSuchPage
}

// CacheStats returns how often an object stream, font or form was found already built, and how often not.
func (d *Document) CacheStats() (hits, misses int) {
	fileHits, fileMisses := d.pdf.CacheStats()
	hits, misses = d.shared.CacheStats()
	return hits + fileHits, misses + fileMisses
}
