package assemble

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/write"
)

// A bareFigure has no labels, and so no region. Its block goes before that of the region with an index.
type bareFigure struct {
	*region.Picture
	before int
}

// describeFigures gives a page's figures their captions, and returns those that have no labels.
func (a *Assembler) describeFigures(p *region.Page) (bare []bareFigure) {
	for i := range p.Pictures {
		figure := &p.Pictures[i]
		before := captionOf(p, figure)
		if before < 0 {
			before = regionAfter(p, figure.Box)
		} else {
			caption := &p.Regions[before]
			figure.Caption = a.writer.Text([]write.Part{{Ref: region.Ref{Page: p, Region: caption}}})
			if caption.Box.Y1 < (figure.Box.Y0+figure.Box.Y1)/2 {
				before++
			}
		}
		if !figure.Labelled && *figure.Picture != (block.Picture{}) {
			bare = append(bare, bareFigure{figure, before})
		}
	}
	return bare
}

// captionOf returns the index of the region that is a figure's caption, or -1.
func captionOf(p *region.Page, figure *region.Picture) int {
	line := figure.CaptionLine
	if line == (block.Box{}) {
		return -1
	}
	return slices.IndexFunc(p.Regions, func(r region.Region) bool {
		return r.Kind == block.Caption && r.Box.Contains((line.X0+line.X1)/2, (line.Y0+line.Y1)/2)
	})
}

// regionAfter returns the index of the first region under a box, or else of the place after the page's text.
func regionAfter(p *region.Page, b block.Box) (after int) {
	for i := range p.Regions {
		switch r := &p.Regions[i]; {
		case r.Kind.Furniture():
		case r.Box.Y0 > b.Y0 && r.Box.X0 < b.X1 && b.X0 < r.Box.X1:
			return i
		default:
			after = i + 1
		}
	}
	return after
}

// addBareFigures adds the blocks of the figures that go before region i.
func (a *Assembler) addBareFigures(out *block.Page, bare []bareFigure, i int) {
	for _, figure := range bare {
		if figure.before == i {
			out.Blocks = append(out.Blocks, block.Block{
				Kind: block.Figure, Page: out.Number, Box: figure.Box, Headings: a.path.Texts, Picture: figure.Picture.Picture,
			})
		}
	}
}
