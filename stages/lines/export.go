package lines

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
)

// AsBlocks returns the page with a block for each line. The result shares no memory with p.
func (p *Page) AsBlocks() *block.Page {
	text := string(p.Text)
	blocks := make([]block.Block, len(p.Lines))
	spans := make([]block.Span, 0, len(p.Spans))
	for i := range p.Lines {
		line := &p.Lines[i]
		blocks[i] = block.Block{Text: text[line.Text.From:line.Text.To], Page: p.Number, Box: line.Box()}
		first := len(spans)
		for _, span := range p.SpansOf(line) {
			span.Start -= int(line.Text.From)
			span.End -= int(line.Text.From)
			spans = append(spans, span)
		}
		if len(spans) > first {
			blocks[i].Spans = spans[first:len(spans):len(spans)]
		}
	}
	return &block.Page{PageInfo: p.PageInfo, Blocks: blocks}
}

// Geometry returns the page's lines and readings. The result shares no memory with p.
func (p *Page) Geometry() []block.Line {
	text := string(p.Text)
	all := make([]block.Line, len(p.Lines), len(p.Lines)+len(p.Readings))
	for i := range p.Lines {
		line := &p.Lines[i]
		all[i] = block.Line{
			Text: text[line.Text.From:line.Text.To], Box: line.Box(), Size: line.Size,
			Angle: int(line.Angle), Hidden: line.Flags&glyph.Hidden != 0,
		}
	}
	return append(all, p.Readings...)
}
