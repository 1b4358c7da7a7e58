package layout

import (
	"math"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

// writeBlocks groups the rows into blocks, and writes those to the page.
func (w *Worker) writeBlocks() {
	if w.isTypewritten() {
		for i := range w.rows {
			w.rows[i].style &^= block.Monospace
		}
		for i := range w.in.Spans {
			w.in.Spans[i].Style &^= block.Monospace
		}
	}
	w.draft.reset(len(w.in.Text)+len(w.rows), len(w.in.Spans))
	w.out.Facts = recycle.Room(w.out.Facts, len(w.rows)/2)
	for from := 0; from < len(w.rows); {
		to := w.paragraphEnd(from)
		w.writeBlock(from, to)
		from = to
	}
	w.out.Blocks = w.draft.finish()
	w.markIndenting()
}

func (w *Worker) writeBlock(from, to int) {
	rows := w.rows[from:to]
	first := &rows[0]
	b := w.draft.open()
	b.Page = w.in.Number
	w.out.Facts = append(w.out.Facts, Facts{JointsFrom: len(w.out.Joints)})
	f := &w.out.Facts[len(w.out.Facts)-1]
	b.Box = w.describe(f, from, to)

	switch {
	case first.table != 0:
		b.Kind = block.Table
		w.writeTable(&w.placed[first.from])
	case isCode(first) && w.codeEnd(from) == to:
		b.Kind = block.Code
		w.writeCode(rows, f)
	default:
		w.writeProse(rows)
		w.classify(b, rows)
	}
	f.JointsTo = len(w.out.Joints)
	w.draft.close()
}

// describe records the facts of the block of the given rows, and returns its box.
func (w *Worker) describe(f *Facts, from, to int) block.Box {
	first := &w.rows[from]
	f.Style, f.Angle, f.Rows, f.Column = first.style, first.angle, to-from, int(first.column)
	f.Edge, f.Element, f.Indent = first.edge, first.element, first.start-w.columns[first.column].left
	flags, box, widest := first.flags, w.placed[first.from].Box(), float32(-1)
	for i := from; i < to; i++ {
		r := &w.rows[i]
		f.Style &= r.style
		f.Classes |= r.classes
		f.Tabular, f.Entry = f.Tabular || r.entry || r.tabbed, f.Entry || r.entry
		flags &= r.flags
		if r.edge != first.edge {
			f.Edge = NoEdge
		}
		if r.end-r.start > widest {
			widest, f.Size = r.end-r.start, r.size
		}
		for j := r.from; j < r.to; j++ {
			box = box.Union(w.placed[j].Box())
		}
	}
	f.Pagination, f.Artifact, f.InFigure = flags&glyph.Pagination != 0, flags&glyph.Artifact != 0, w.inFigure(box)
	f.Crosswise, f.SoftHyphen = first.angle != w.in.Angle, w.placed[w.rows[to-1].to-1].SoftHyphen
	f.SpaceAbove = float32(math.Inf(1))
	if from > 0 && w.rows[from-1].column == first.column {
		f.SpaceAbove = w.placed[first.from].top - w.placed[w.rows[from-1].from].bottom
	}
	w.describeEnds(f, from, to)
	return box
}

// classify sets the kind of a block of prose, as far as its page tells.
func (w *Worker) classify(b *block.Block, rows []row) {
	first, text := &rows[0], w.draft.current()
	b.Kind, b.Level = kindOfElement(first.element)
	withSpace := func(length int) int {
		if length < len(text) && text[length] == ' ' {
			return length + 1
		}
		return length
	}
	switch {
	case first.margin:
		b.Kind = block.Margin
	case first.note:
		b.Kind, b.Level = block.Footnote, 0
		if first.noteLabel > 0 {
			b.Marker = withSpace(first.noteLabel)
		}
	case b.Kind != block.Paragraph:
	case isCaption(text) && !first.entry:
		b.Kind = block.Caption
	case first.marker.kind != noMarker && !w.opensWithInitial(rows):
		b.Kind, b.Marker = block.ListItem, withSpace(int(first.marker.length))
	}
}

// opensWithInitial reports whether what looks like a list's letter may be a person's initial.
func (w *Worker) opensWithInitial(rows []row) bool {
	first, text := &rows[0], w.draft.current()
	hanging := len(rows) > 1 && approx.Abs(rows[1].start-first.marker.body) <= indentSlack*first.size
	return first.marker.kind == possibleMarker && !hanging && first.marker.length == 2 && text[1] == '.' && 'A' <= text[0] && text[0] <= 'Z'
}
