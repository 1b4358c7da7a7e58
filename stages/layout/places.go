package layout

import (
	"bytes"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/place"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/lines"
)

// placeComposed gives places to the text that no line has: that of displayed formulas and drawn bullets.
func placeComposed(p *region.Page) {
	for i := range p.Regions {
		r := &p.Regions[i]
		for j, piece := range p.PiecesOf(r) {
			switch row := p.FirstRow(r); {
			case p.Places.Has(piece.Text.From):
			case r.Math != nil:
				placeFormula(p, r, piece.Text)
			case j == 0 && row.HasDrawnBullet():
				box := lines.FrameBox(row.Angle, p.BoxOf(p.First(row)))
				box.X0, box.X1 = p.Mirrored(row.Start, min(row.Start+row.Size, row.Marker.Body))
				p.Places.Fill(piece.Text, lines.PageBox(row.Angle, box), "", row.Size)
			default:
				p.Places.Fill(piece.Text, r.Box, "", r.Size)
			}
		}
	}
}

// placeFormula gives each word of a displayed formula the bounds of all of it, since its text is not in the order of
// the page. Its number has a place of its own.
func placeFormula(p *region.Page, r *region.Region, text lines.Range) {
	var body place.Splitter
	number, found := []byte(r.Math.Number), false
	for _, it := range p.LinesOf(p.ClaimOf(p.FirstRow(r))) {
		rest, printed := it.Line.Text, p.TextOf(&it)
		if !found && len(number) > 0 && bytes.HasSuffix(printed, number) {
			found, rest.To = true, rest.To-int32(len(number))
			p.Places.Copy(lines.Range{From: text.To - int32(len(number)), To: text.To}, rest.To)
		}
		body.Add(p.Places, rest, 0)
	}
	box, main := r.Box, block.Word{Size: r.Size}
	for i, w := range body.Words {
		if i == 0 {
			box.X0, box.X1 = w.Box.X0, w.Box.X1
		}
		if box = box.Union(w.Box); w.End-w.Start > main.End-main.Start {
			main = w
		}
	}
	p.Places.Fill(text, box, main.Font, r.Size)
}
