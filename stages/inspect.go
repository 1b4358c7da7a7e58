package stages

import (
	"context"

	"github.com/pdflow/pdflow/stages/block"
)

// Inspect returns one page as [render.WriteSVG] draws it: with a block for all its text, even what
// carries on from the page before, with all its lines, even the hidden ones, and with its Reasons.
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
	page.Reasons, err = d.reasons(ctx, number)
	return page, err
}

// reasons explains a page as a run over the whole document decides it.
func (d *Document) reasons(ctx context.Context, number int) ([]block.Reason, error) {
	o := d.options
	o.Pages, o.Progress = nil, nil
	whole := d.With(o)
	whole.explained = number
	for page, err := range whole.Pages(ctx) {
		if err != nil {
			return nil, err
		}
		if page.Number == number {
			return page.Reasons, nil
		}
	}
	return nil, nil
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
