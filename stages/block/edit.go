package block

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Replace puts text in the place of Text[start:end], and keeps the spans, parts, words, marker and cells right.
// The range is cut to fit Text, and widened to whole characters. Copies of the block do not change.
//
// The new text is in a span, the marker or a cell if all of the old text was. Text inserted at the edge of
// a span or the marker is outside it, and at the edge of a cell inside it. An edit that adds or removes
// one of a table's tabs or newlines divides it into cells anew, which unmerges them.
//
// It takes the place of the words that it replaces or is inserted into. Text inserted between words has none.
//
// The LaTeX of a formula whose text changes is dropped, and so is a field or a part of a [Remark] that the text no
// longer has.
//
// Other blocks keep their copies of the old text, in [Block.Headings], [Annotation.Note], [Picture.Caption]
// and the comments that quote it.
func (b *Block) Replace(start, end int, text string) {
	e := newEdit(b.Text, start, end, len(text))
	b.Text = b.Text[:e.start] + text + b.Text[e.end:]
	b.Math, b.Fields = nil, slices.DeleteFunc(slices.Clone(b.Fields), func(f Field) bool {
		return !strings.Contains(b.Text, f.Label) || !strings.Contains(b.Text, f.Value)
	})
	addsCells := b.Grid != nil && strings.ContainsAny(text, cellSeparators)
	b.Spans, b.Parts, b.Marker = e.spans(b.Spans, addsCells), e.parts(b.Parts, len(b.Text)), e.marker(b.Marker)
	b.Words, b.Remark = e.words(b.Words, b.Text), b.Remark.within(b.Text)
	if b.Grid != nil {
		if b.Grid = e.grid(*b.Grid); b.Grid == nil || addsCells {
			b.Grid = gridOf(b.Text)
		}
	}
}

const cellSeparators = "\t\n"

// An edit replaces the bytes from start to end with others, which end at newEnd.
type edit struct{ start, end, newEnd int }

func newEdit(old string, start, end, size int) edit {
	start = min(max(start, 0), len(old))
	end = min(max(end, start), len(old))
	for start > 0 && start < len(old) && !utf8.RuneStart(old[start]) {
		start--
	}
	for end < len(old) && !utf8.RuneStart(old[end]) {
		end++
	}
	return edit{start, end, start + size}
}

// after returns the new offset of what stood at an offset or, if that is gone, of what follows the edit.
func (e edit) after(offset int) int { return max(offset, e.end) - e.end + e.newEnd }

// within reports whether the old text lay within a stretch. An insertion at its edge does not.
func (e edit) within(start, end int) bool {
	return start <= e.start && e.end <= end && start < e.end && e.start < end
}

func (e edit) spans(old []Span, splits bool) (spans []Span) {
	add := func(s Span, start, end int) {
		if s.Start, s.End = start, end; start < end {
			spans = append(spans, s)
		}
	}
	for _, s := range old {
		if s.Start < e.end && e.start < s.End {
			s.Annotation = withoutLaTeX(s.Annotation)
		}
		if e.within(s.Start, s.End) && !splits {
			add(s, s.Start, e.after(s.End))
		} else {
			add(s, s.Start, min(s.End, e.start))
			add(s, e.after(s.Start), e.after(s.End))
		}
	}
	return spans
}

// parts gives the new text to the part that the edit starts in, and drops later parts that are left empty.
func (e edit) parts(old []Part, size int) (parts []Part) {
	for _, part := range old {
		if part.Offset > e.start {
			part.Offset = e.after(part.Offset)
		}
		switch last := len(parts) - 1; {
		case last >= 0 && part.Offset >= size:
		case last > 0 && part.Offset == parts[last].Offset:
			parts[last] = part
		default:
			parts = append(parts, part)
		}
	}
	return parts
}

func (e edit) marker(size int) int {
	switch {
	case e.start >= size:
		return size
	case e.within(0, size):
		return e.after(size)
	}
	return 0 // the text no longer starts with it
}

// grid returns nil unless the edit is within one cell.
func (e edit) grid(g Grid) *Grid {
	at := slices.IndexFunc(g.Cells, func(c Cell) bool { return c.Start <= e.start && e.end <= c.End })
	if at < 0 {
		return nil
	}
	g.Cells = slices.Clone(g.Cells)
	g.Cells[at].End = e.after(g.Cells[at].End)
	for i := at + 1; i < len(g.Cells); i++ {
		c := &g.Cells[i]
		c.Start, c.End = e.after(c.Start), e.after(c.End)
	}
	return &g
}

// gridOf divides a table's text at its tabs and newlines. The last cell of a short row spans the rest.
func gridOf(text string) *Grid {
	g, start := new(Grid), 0
	for row := range strings.SplitSeq(text, "\n") {
		column := 0
		for cell := range strings.SplitSeq(row, "\t") {
			g.Cells = append(g.Cells, Cell{Row: g.Rows, Column: column, RowSpan: 1, ColumnSpan: 1, Start: start, End: start + len(cell)})
			column, start = column+1, start+len(cell)+1
		}
		g.Rows, g.Columns = g.Rows+1, max(g.Columns, column)
	}
	for i := range g.Cells {
		if i+1 == len(g.Cells) || g.Cells[i+1].Column == 0 {
			g.Cells[i].ColumnSpan = g.Columns - g.Cells[i].Column
		}
	}
	return g
}
