package field

import (
	"bytes"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// listFields gives the regions their labels and values.
func (d *detector) listFields(p *region.Page) {
	for i := 0; i < len(p.Regions) && len(d.options) > 1; i++ {
		if r := &p.Regions[i]; r.IsRunningText() {
			d.partOptions(p, r)
		}
	}
	if p.TextOnly {
		return
	}
	boxes := bytes.Contains(p.Source.Text, []byte(emptyBox[:len(emptyBox)-1])) // the bytes that "☐", "☑" and "☒" share
	for i := range p.Regions {
		r := &p.Regions[i]
		if r.Kind == block.Table {
			d.listCells(p, r)
		}
		if boxes && r.Kind != block.Code {
			d.listPrintedBoxes(p, r)
		}
	}
	d.nameWidgets(p)
}

// textOf returns the text of some pieces, without so many bytes at its start.
func (d *detector) textOf(pieces []region.Piece, skip int) string {
	d.text = d.text[:0]
	for i := range pieces {
		if piece := &pieces[i]; piece.Newlines > 0 {
			d.text = append(d.text, '\n')
		} else if i > 0 && piece.SpacesBefore() > 0 {
			d.text = append(d.text, ' ')
		}
		d.text = append(d.text, d.page.Source.TextOf(pieces[i].Text)...)
	}
	return string(bytes.TrimLeft(d.text[skip:], ":： \n"))
}

// addField gives a region a field, unless its value is only a blank.
func addField(r *region.Region, label []byte, value string) {
	if script.HasContent([]byte(value)) {
		r.Fields = append(r.Fields, block.Field{Label: string(bytes.TrimRight(label, ":： ")), Value: value})
	}
}

// listLabelled lists the fields in a region's pieces. Each label has a colon, but for the first if the region is a
// field. Its value runs to the next label; in an address, to the end of its line, unless it has none there.
func (d *detector) listLabelled(r *region.Region, isField bool) {
	pieces := d.page.Pieces[r.Pieces.From:]
	labelOf := func(i int) (label []byte, length int, found bool) {
		text := d.page.Source.TextOf(pieces[i].Text)
		if label, value, found := script.CutLabel(text); found && !pieces[i].Wrapped {
			return label, len(text) - len(value), true
		}
		return text, len(text), i == 0 && isField
	}
	for from, to := 0, 1; from < len(pieces); from, to = to, to+1 {
		label, length, found := labelOf(from)
		if !found {
			continue
		}
		oneLine := !isField && length < pieces[from].Text.Len()
		for ; to < len(pieces); to++ {
			if _, _, next := labelOf(to); next || oneLine && pieces[to].Newlines > 0 {
				break
			}
		}
		if pieces[from].Newlines > 0 {
			length++
		}
		addField(r, label, d.textOf(pieces[from:to], length))
	}
}

// listCells lists the fields of a table: the rows of one that only pairs labels with values, and otherwise the cells
// that have a label with a colon.
func (d *detector) listCells(p *region.Page, r *region.Region) {
	cells := p.CellsOf(r)
	pairs := pairsLabels(p, r)
	for i, c := range cells {
		if c.End == c.Start {
			continue
		}
		text := p.Source.TextOf(p.Pieces[c.Start].Text)
		label, value, colon := script.CutLabel(text)
		switch whole := c.End-c.Start == 1 && len(value) == 0; {
		case pairs && c.Column == 0, colon && whole:
			if next := valueCell(p, cells, i); next != nil {
				addField(r, []byte(d.textOf(p.Pieces[c.Start:c.End], 0)), d.textOf(p.Pieces[next.Start:next.End], 0))
			}
		case colon && p.StyleAt(&p.Pieces[c.Start], p.Pieces[c.Start].Text.From)&block.Bold != 0:
			addField(r, label, d.textOf(p.Pieces[c.Start:c.End], len(text)-len(value)))
		}
	}
}

// pairsLabels reports whether a table has a column of labels and one of values, with no heading over the values.
func pairsLabels(p *region.Page, r *region.Region) bool {
	const labelAndValue = 2
	if r.Grid.Columns != labelAndValue {
		return false
	}
	rows, named, cells := 0, 0, p.CellsOf(r)
	for i := 1; i < len(cells); i++ {
		a, b := cells[i-1], cells[i]
		if a.Row != b.Row || a.End == a.Start || b.End == b.Start {
			continue
		}
		label, value := &p.Pieces[a.Start], &p.Pieces[b.Start]
		bolder := p.StyleAt(label, label.Text.From)&^p.StyleAt(value, value.Text.From)&block.Bold != 0
		if rows++; script.MayBeLabel(p.Source.TextOf(label.Text)) && (bolder || script.HasDigit(p.Source.TextOf(value.Text))) {
			named++
		} else if rows == 1 {
			return false
		}
	}
	return rows > 0 && approx.Half(named, rows)
}

// valueCell returns the cell after a label's or else the one under it, if that has text and is no label itself.
func valueCell(p *region.Page, cells []block.Cell, at int) *block.Cell {
	label := cells[at]
	for i := at + 1; i < len(cells) && cells[i].Row <= label.Row+label.RowSpan; i++ {
		c := &cells[i]
		beside, under := i == at+1 && c.Row == label.Row, c.Row > label.Row && c.Column == label.Column
		if !beside && !under {
			continue
		}
		if c.End == c.Start {
			return nil
		}
		if _, _, labelled := script.CutLabel(p.Source.TextOf(p.Pieces[c.Start].Text)); !labelled {
			return c
		}
	}
	return nil
}

// listPrintedBoxes lists the check boxes that are characters of a region's text, each with the words after it; or
// before it, where a box ends the line.
func (d *detector) listPrintedBoxes(p *region.Page, r *region.Region) {
	for _, piece := range p.PiecesOf(r) {
		if d.isOption(piece.Text) {
			continue
		}
		text := p.Source.TextOf(piece.Text)
		boxLast := script.IsCheckBox(script.Last(text))
		for at := bytes.IndexFunc(text, script.IsCheckBox); at >= 0; at = bytes.IndexFunc(text, script.IsCheckBox) {
			label, box := text[:at], text[at:at+len(emptyBox)]
			if text = text[at+len(box):]; !boxLast {
				if label = text; bytes.ContainsFunc(text, script.IsCheckBox) {
					label = text[:bytes.IndexFunc(text, script.IsCheckBox)]
				}
			}
			if script.HasWord(label) {
				r.Fields = append(r.Fields, block.Field{Label: string(bytes.Trim(label, ":： ")), Value: string(box)})
			}
		}
	}
}
