package layout

import (
	"cmp"
	"math"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// captionOpening is how many bytes of a region show whether it is a caption.
	captionOpening = 40
	// drawnBullet is written for a bullet that is a shape or a picture.
	drawnBullet = "•"
)

// findRegions parts the rows into regions.
func (w *Worker) findRegions(p *region.Page) {
	p.Rows[0].Why = "first row: it opens the page"
	for from := 0; from < len(p.Rows); {
		to := w.regionEnd(p, from)
		p.Regions = append(p.Regions, region.Region{Rows: region.Range{From: int32(from), To: int32(to)}})
		r := &p.Regions[len(p.Regions)-1]
		describe(p, r)
		compose(p, r)
		classify(p, r)
		from = to
	}
	p.Stats.Indented = indentsParagraphs(p)
}

// regionEnd returns the index of the first row after the region that starts at the given row, and gives the
// rows up to there their reasons.
func (w *Worker) regionEnd(p *region.Page, first int) int {
	end := first
	for i := 0; i < len(w.detectors) && p.Rows[first].Claim == 0; i++ {
		if detect := w.detectors[i].Block; detect != nil {
			end = detect(p, first)
		}
	}
	for i := first + 1; i < end; i++ {
		p.Rows[i].Why = p.ClaimOf(&p.Rows[i]).Why
	}
	for end = max(end, first+1); end < len(p.Rows); end++ {
		verdict := w.paragraphs.Within(p, first, end)
		if p.Rows[end].Why = verdict.Why; !verdict.Join {
			break
		}
	}
	return end
}

// describe computes a region's features from its rows.
func describe(p *region.Page, r *region.Region) {
	rows := p.RowsOf(r)
	first := &rows[0]
	r.Features, r.Column, r.Element, r.Indent = first.Features, first.Column, first.Element, p.IndentOf(first)
	r.Box = p.BoxOf(p.First(first))
	widest := float32(-1)
	for i := range rows {
		row := &rows[i]
		r.Add(row.Features)
		r.Tabular, r.Entry = r.Tabular || row.Entry || row.Tabbed, row.Entry
		if row.Width() > widest {
			widest, r.Size = row.Width(), row.Size
		}
		for j := row.Items.From; j < row.Items.To; j++ {
			r.Box = r.Box.Union(p.BoxOf(&p.Items[j]))
		}
	}
	r.Crosswise, r.InFigure, r.SpaceAbove = r.Angle != p.Stats.Angle, p.InFigure(r.Box), float32(math.Inf(1))
	if r.Rows.From > 0 {
		if before := &p.Rows[r.Rows.From-1]; before.Column == first.Column {
			r.SpaceAbove = p.First(first).Top - p.First(before).Bottom
		}
	}
}

// compose gives a region its pieces of text.
func compose(p *region.Page, r *region.Region) {
	r.Pieces.From = int32(len(p.Pieces))
	switch claim := p.ClaimOf(p.FirstRow(r)); {
	case claim.Compose != nil:
		claim.Compose(p, r)
	case p.FirstRow(r).Opaque:
		composeBox(p, p.LinesOf(claim))
	case p.FirstRow(r).HasDrawnBullet():
		at := int32(len(p.Source.Text))
		p.Source.Text = append(p.Source.Text, drawnBullet...)
		p.Pieces = append(p.Pieces, region.Piece{Text: region.Range{From: at, To: int32(len(p.Source.Text))}})
		composeRows(p, p.RowsOf(r))
		p.Pieces[r.Pieces.From+1].Spaces = 1
	default:
		composeRows(p, p.RowsOf(r))
	}
	p.EndPieces(r)
}

func composeRows(p *region.Page, rows []region.Row) {
	prose := p.StartProse()
	for i := range rows {
		items := p.ItemsOf(&rows[i])
		for j := range items {
			prose.Add(&items[j], j == 0)
		}
	}
	prose.End(false)
}

func composeBox(p *region.Page, lines []region.Item) {
	prose, baseline := p.StartProse(), lines[0].Baseline
	for i := range lines {
		it := &lines[i]
		prose.Add(it, !approx.Near(it.Baseline, baseline, region.RowSlack*it.Size))
		baseline = it.Baseline
	}
	prose.End(true)
}

// classify sets a region's kind, as far as its page tells.
func classify(p *region.Page, r *region.Region) {
	first := p.FirstRow(r)
	claim := p.ClaimOf(first)
	r.SetKind(claim.Kind, claim.Why)
	tagged, level := region.KindOfElement(first.Element)
	switch {
	case first.Claim != 0:
		r.Marker = int(first.Label)
	case tagged != block.Paragraph:
		r.Kind, r.Level, r.Why = tagged, level, "tags: its element says what it is"
	case !first.Entry && script.IsCaption(p.Opening(r, captionOpening)):
		r.SetKind(block.Caption, "caption: it opens with a word for figure or table, and a number")
	case first.Marked() && !opensWithInitial(p, r):
		r.SetKind(block.ListItem, "list item: it opens with a bullet or number")
		r.Marker = cmp.Or(int(first.Marker.Length), len(drawnBullet))
	}
}

// opensWithInitial reports whether what looks like a list's letter may be a person's initial, or a "v." that
// follows no item. The region is the page's last so far.
func opensWithInitial(p *region.Page, r *region.Region) bool {
	rows := p.RowsOf(r)
	first := &rows[0]
	hanging := len(rows) > 1 && approx.Near(rows[1].Start, first.Marker.Body, region.IndentSlack*first.Size)
	marker := p.TextOf(p.First(first))[:first.Marker.Length]
	if script.IsVersus(marker) {
		return len(p.Regions) == 1 || p.Regions[len(p.Regions)-2].Kind != block.ListItem
	}
	return !first.SurelyMarked() && !hanging && script.IsInitial(marker)
}

// indentsParagraphs reports whether most of the page's paragraphs start with an indent.
func indentsParagraphs(p *region.Page) bool {
	indented, flush := 0, 0
	wraps := func(r *region.Region) bool { return r.Kind == block.Paragraph && r.Rows.Len() > 1 }
	for i := range p.Regions {
		r := &p.Regions[i]
		switch rows := p.RowsOf(r); {
		case !wraps(r):
		case rows[0].Start-rows[1].Start > region.IndentSlack*r.Size:
			indented++
		case i > 0 && p.Regions[i-1].Column == r.Column && wraps(&p.Regions[i-1]):
			flush++ // the first of a column or a section says nothing
		}
	}
	return !approx.Half(flush, indented)
}
