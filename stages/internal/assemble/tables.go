package assemble

import (
	"bytes"
	"slices"
	"sort"
	"unicode"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/internal/write"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// The parts of a table that do not repeat its header differ in width by no more than this share.
	tableWidthSlack = 0.25
	// A repeated header ends after this many rows, unless a cell spans further.
	mostHeaderRows = 4
)

// carriesOnTable reports whether a part is the rest of an open table.
func carriesOnTable(open *builder, part *write.Part) bool {
	last := open.last()
	if last.Grid.Columns != part.Grid.Columns || last.Angle != part.Angle {
		return false
	}
	header := repeatedRows(open.parts[0].Ref, part.Ref)
	if header == int(part.Grid.Rows) {
		return false
	}
	why := whyRestOfTable(last, part.Ref, header > 0)
	if why != "" {
		part.SkippedRows, part.Page.FirstRow(part.Region).Why = header, why
		part.ResumesRow = resumesRow(last, part.Ref, header)
	}
	return why != ""
}

// whyRestOfTable says why a table carries on one with as many columns, if it does.
func whyRestOfTable(last, next region.Ref, sameHeader bool) region.Rule {
	if first, second := tableObject(last.Element), tableObject(next.Element); first != 0 && second != 0 {
		if first == second {
			return "rest of table: both parts are of one element"
		}
		return ""
	}
	before, after := lines.FrameBox(next.Angle, last.Box), lines.FrameBox(next.Angle, next.Box)
	switch {
	case after.Y0 >= before.Y1 || !region.SameSize(last.Size, next.Size):
		// The rest of a table starts a column or a page, so it starts higher than the part before it ends.
	case sameHeader:
		return "rest of table: it repeats the header"
	case last.Page != next.Page && approx.Alike(before.Width(), after.Width(), tableWidthSlack) && !hasBoldHeader(next):
		return "rest of table: it opens the page, as wide as the last, with no header"
	}
	return ""
}

// resumesRow reports whether a row of a table's part is the rest of the last row of the part before: it has only
// words under text, beside cells that have ended, and no label unless that starts in mid-sentence.
func resumesRow(last, next region.Ref, row int) bool {
	above := last.Page.CellsOf(last.Region)
	above = above[sort.Search(len(above), func(i int) bool { return above[i].Row >= int(last.Grid.Rows)-1 }):]
	empty, ended, runsOn, fresh := 0, 0, 0, 0
	for _, c := range next.Page.CellsOf(next.Region) {
		if c.Row != row {
			continue
		}
		i := slices.IndexFunc(above, func(a block.Cell) bool { return a.Column == c.Column && a.Start < a.End })
		switch text := cellText(next.Page, c); {
		case c.RowSpan > 1:
			return false
		case len(text) == 0:
			if empty++; i >= 0 {
				ended++
			}
		case i < 0 || !bytes.ContainsFunc(text, unicode.IsLetter):
			return false
		case script.EndingOf(cellText(last.Page, above[i])).RunsInto(script.InitialOf(text)):
			runsOn++
		case c.Column == 0:
			return false
		default:
			fresh++
		}
	}
	if runsOn > 0 && empty > 0 {
		return true
	}
	return fresh > 0 && ended >= fresh
}

// tableObject returns the object number of the tagged table around an element, or 0.
func tableObject(e *pdfobj.Element) int {
	for ; e != nil; e = e.Parent {
		if e.Role == "Table" {
			return e.Object
		}
	}
	return 0
}

// hasBoldHeader reports whether the last cell of a table's first row ends in bold.
func hasBoldHeader(table region.Ref) bool {
	var last block.Cell
	for _, cell := range table.Page.CellsOf(table.Region) {
		if cell.Row > 0 {
			break
		}
		last = cell
	}
	if last.Start == last.End {
		return false
	}
	piece := &table.Page.Pieces[last.End-1]
	return table.Page.StyleAt(piece, piece.Text.To-1)&block.Bold != 0
}

// repeatedRows returns how many whole rows two tables open with alike.
func repeatedRows(a, b region.Ref) int {
	models := a.Page.CellsOf(a.Region)
	rows, reach := 0, 0
	for i, cell := range b.Page.CellsOf(b.Region) {
		if cell.Row >= reach {
			rows = cell.Row
		}
		if rows >= mostHeaderRows || i == len(models) {
			return rows
		}
		if !bytes.Equal(cellText(b.Page, cell), cellText(a.Page, models[i])) {
			return rows
		}
		reach = max(reach, cell.Row+cell.RowSpan)
	}
	return int(b.Grid.Rows)
}

func cellText(p *region.Page, c block.Cell) []byte { return p.AppendText(nil, p.Pieces[c.Start:c.End]) }
