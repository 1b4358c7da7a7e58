package layout

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/internal/place"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/write"
	"github.com/pdflow/pdflow/stages/lines"
)

// A Page is a page that is laid out, and not yet joined to others. The receiver owns it.
//
// A stage of your own sees it as Blocks, in reading order: one for each paragraph or the like, as far as it
// stands in one column. Running heads and untagged headings are still paragraphs. The stage may add, drop,
// reorder and edit them. A block is known by its Box: one that keeps it is still joined to its rest in the
// next column, and one with a new Box stands alone.
type Page struct {
	block.Page
	regions *region.Page
	shown   []block.Block // what Blocks was made as, one for each region
}

// Size returns the number of bytes that the page holds.
func (p *Page) Size() int {
	if p.regions == nil {
		return 0
	}
	return p.regions.Size()
}

// showBlocks writes each region as a block. Only the page's own words can decide its hyphens.
func (p *Page) showBlocks() {
	w := write.Writer{Words: new(lexicon.Lexicon), Places: true}
	w.Learn(p.regions)
	p.shown = make([]block.Block, len(p.regions.Regions))
	for i := range p.shown {
		r := &p.regions.Regions[i]
		p.shown[i] = block.Block{Kind: r.Kind, Level: r.Level, Page: p.Number, Box: r.Box, Linked: r.Mark != nil}
		w.Add(&p.shown[i], []write.Part{{Ref: region.Ref{Page: p.regions, Region: r}}})
	}
	w.Flush()
	p.Blocks = slices.Clone(p.shown)
	for i := range p.Blocks {
		b := &p.Blocks[i]
		if b.Spans, b.Words = slices.Clone(b.Spans), slices.Clone(b.Words); b.Grid != nil {
			b.Grid = &block.Grid{Rows: b.Grid.Rows, Columns: b.Grid.Columns, Cells: slices.Clone(b.Grid.Cells)}
		}
	}
}

// TakeRegions is for the assembler. It returns the page's regions, with what a stage has done to its Blocks.
func (p *Page) TakeRegions() *region.Page {
	page := p.regions
	if page == nil { // lost to a panic, or made by a stage
		page = region.NewPage(&lines.Page{PageInfo: p.PageInfo})
		if slices.ContainsFunc(p.Blocks, func(b block.Block) bool { return len(b.Words) > 0 }) {
			page.Places = new(place.Locator).Start(page.Source)
		}
	}
	page.PageInfo, page.Lines = p.PageInfo, p.Lines
	if len(p.shown)+len(p.Blocks) > 0 {
		applyEdits(page, p.shown, p.Blocks)
	}
	p.regions, p.shown = nil, nil
	return page
}
