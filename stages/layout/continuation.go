package layout

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

// opening describes a block's first row.
type opening struct {
	word    float32 // the width of its first word
	measure float32 // from its start to the right margin
	// shift is how far it starts after the block's second row; unknown if there is none.
	shift   float32
	size    float32
	style   block.Style
	initial initial
	marker  markerKind
	// afterFigure is set if a picture stands between it and the row before it.
	afterFigure bool
	term        bool
}

// closing describes a block's last row.
type closing struct {
	room             float32
	reach            float32
	justified, flush bool // see pair.flush
	// indent and measure are the distances from the left margin and to the right one at which a further
	// row would start.
	indent, measure float32
	size            float32
	style           block.Style
	breakOff        breakOff
	entry           bool
	// indenting is set if the page indents the first rows of its paragraphs.
	indenting bool
}

// describeEnds records what the rows at a block's ends say about the blocks around it.
func (w *Worker) describeEnds(f *Facts, from, to int) {
	first, last := &w.rows[from], &w.rows[to-1]
	c := &w.columns[first.column]
	f.opening = opening{
		word: first.firstWord, measure: c.right - first.start, size: first.size, style: first.style,
		initial: first.initial, marker: first.marker.kind, term: first.term,
		afterFigure: from > 0 && w.figureBetween(&w.rows[from-1], first),
	}
	next := last.start
	if to-from > 1 {
		f.opening.shift = first.start - w.rows[from+1].start
	} else if first.marker.kind != noMarker {
		next = first.marker.body
	}
	right, justified := w.rightMargin(to - 1)
	f.closing = closing{
		room: right - last.end, reach: (last.end - c.left) / (right - c.left), justified: justified, flush: justified && w.mustFill(last),
		indent: next - c.left, measure: c.right - next, size: last.size, style: last.style,
		breakOff: last.breakOff, entry: last.entry || last.tabbed && to-from > 1,
	}
}

// markIndenting notes whether most of the page's paragraphs start with an indent.
func (w *Worker) markIndenting() {
	indented, flush := 0, 0
	for i := range w.out.Facts {
		f := &w.out.Facts[i]
		switch {
		case f.Rows == 1 || w.out.Blocks[i].Kind != block.Paragraph:
		case f.opening.shift > indentSlack*f.Size:
			indented++
		case i > 0 && w.out.Facts[i-1].Column == f.Column && w.out.Facts[i-1].Rows > 1 && w.out.Blocks[i-1].Kind == block.Paragraph:
			flush++ // the first of a column or a section says nothing
		}
	}
	for i := range w.out.Facts {
		w.out.Facts[i].closing.indenting = indented > 2*flush
	}
}

// BreaksOff reports whether the block ends in mid-sentence, on a full line.
func (f *Facts) BreaksOff() bool {
	return f.closing.breakOff != atStop && f.closing.reach >= longRow && !f.closing.entry
}

// EndsFull reports whether the block's last line reaches the margin, so that it may go on elsewhere.
func (f *Facts) EndsFull() bool {
	end := &f.closing
	return f.BreaksOff() || end.justified && end.room <= justifiedRoom*end.size || end.indenting && end.reach >= longRow
}

// AfterFigure reports whether a picture stands between the block and the one before it in its column.
func (f *Facts) AfterFigure() bool { return f.opening.afterFigure }

// RunsInto reports whether the block looks cut off by the end of its column, and next like its rest.
func (f *Facts) RunsInto(next *Facts) bool {
	end, start := &f.closing, &next.opening
	em := end.size
	loneWord := f.Rows == 1 && end.measure < leastColumnWidth*em
	if f.Angle != next.Angle || start.term || loneWord {
		return false
	}
	if f.Element != nil && next.Element != nil && f.Element.Object != 0 && f.Element.Object == next.Element.Object && start.marker != sureMarker {
		return true
	}
	changed := end.style ^ start.style
	sizeSlack := float32(mixedSize)
	switch {
	case changed&block.Monospace != 0:
		sizeSlack *= 2
	case f.Rows > 1 && next.Rows > 1 && f.Classes == next.Classes:
		sizeSlack = 2 * sameSize
	}
	if end.entry || start.marker == sureMarker || changed&block.Bold != 0 && start.initial != lowerInitial || !approx.Alike(em, start.size, sizeSlack) {
		return false
	}
	stop := end.breakOff == atStop
	full := isFull(end.room, start.word, em, end.flush)
	if end.breakOff != atStop && start.initial == lowerInitial && changed&block.Monospace == 0 {
		return full || end.reach >= shortRow && f.Style&block.Bold == 0
	}
	// A first line is indented or hangs; the rest of a paragraph does neither.
	if !full || approx.Abs(start.shift) > indentSlack*em && (stop || approx.Abs(start.shift) > 1.5*indentSlack*em) {
		return false
	}
	inLine := approx.Abs(next.Indent-end.indent) <= indentSlack*em || approx.Abs(start.measure-end.measure) <= indentSlack*em
	if f.Rows == 1 && next.Indent < end.indent && end.indent-next.Indent <= deepestIndent*em {
		inLine = true // the block is only its indented first line
	}
	switch {
	case !stop:
		label := f.Rows == 1 && !end.justified && (f.Style&block.Bold != 0 || f.Tabular)
		return (inLine || next.Rows > 1 && f.Rows > 1) && end.measure >= proseWidth*em && !label
	case f.Element != nil && next.Element != nil:
		return false
	}
	unindented := end.indenting && end.reach >= longRow
	return inLine && start.marker == noMarker && changed == 0 && (end.justified || unindented || start.initial == lowerInitial)
}
