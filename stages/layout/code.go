package layout

import (
	"math"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Rows of code further apart than this, which leaves room for two blank lines, are separate listings.
	codeGap = 3.9
	// The usual width of a monospaced character, and the most spaces that one gap is given.
	usualPitch = 0.6
	mostSpaces = 200
	// A page is typewritten prose if this share of its rows is monospaced, and half of those have
	// proseWords words with no symbols.
	typewrittenShare = 0.8
	proseWords       = 6
)

// isTypewritten reports whether the page's monospaced rows are its prose.
func (w *Worker) isTypewritten() bool {
	monospace, prose := 0, 0
	for i := range w.rows {
		if w.rows[i].style&block.Monospace != 0 {
			monospace++
		}
	}
	if float32(monospace) < typewrittenShare*float32(len(w.rows)) {
		return false
	}
	for i := range w.rows {
		words, symbols := 0, 0
		for _, it := range w.itemsOf(&w.rows[i]) {
			words += it.Words.Len()
			for _, c := range w.textOf(&it) {
				switch c {
				case '=', '{', '}', '<', '>', '#', '_', '\\', '|', '*', '[', '/':
					symbols++
				}
			}
		}
		if words >= proseWords && symbols == 0 {
			prose++
		}
	}
	return 2*prose >= monospace
}

func isCode(r *row) bool {
	return r.style&block.Monospace != 0 && r.table == 0 && !r.note && !r.margin && r.marker.kind != sureMarker
}

// codeEnd returns the index of the first row after the listing that starts at the given row; that
// row's own index if none starts there.
func (w *Worker) codeEnd(first int) int {
	if !isCode(&w.rows[first]) {
		return first
	}
	end, left := first+1, w.rows[first].start
	for ; end < len(w.rows); end++ {
		a, b := &w.rows[end-1], &w.rows[end]
		step := (b.baseline - a.baseline) / a.size
		// A comment may be set in another font.
		commented := w.firstStyle(b)&block.Monospace != 0 && step <= usualLeading && b.start >= left-alignSlack*a.size &&
			(end-first > 1 || b.classes&glyph.Wide != 0 && approx.Abs(b.start-left) <= alignSlack*a.size)
		if !mayShareBlock(a, b) || step > codeGap || !isCode(b) && !commented || !approx.Alike(a.size, b.size, mixedSize) ||
			a.edge != b.edge && step > usualLeading && (a.edge == Top && end-first == 1 || b.edge == Bottom && w.isNumbered(b)) {
			break
		}
		left = min(left, b.start)
	}
	// A paragraph may open with a row of code, such as a long path.
	if end-first == 1 && end < len(w.rows) && approx.Abs(w.rows[end].start-left) <= deepestIndent*w.rows[first].size &&
		w.rows[end].start <= left+indentSlack*w.rows[first].size && w.joins(first, end) {
		return first
	}
	return end
}

// writeCode writes rows with their indents, their runs of spaces and the blank lines between them.
func (w *Worker) writeCode(rows []row, f *Facts) {
	left, leading := rows[0].start, usualLeading*rows[0].size
	for i := 1; i < len(rows); i++ {
		left, leading = min(left, rows[i].start), min(leading, rows[i].baseline-rows[i-1].baseline)
	}
	pitch := w.pitchOf(&rows[0])
	f.Pitch, f.CodeIndent = pitch, left-w.columns[rows[0].column].left
	d := &w.draft
	for i := range rows {
		if i > 0 {
			d.repeat('\n', max(1, min(3, count(rows[i].baseline-rows[i-1].baseline, leading))))
		}
		pen := left
		for j, it := range w.itemsOf(&rows[i]) {
			words := w.in.WordsOf(it.Line)
			start, _ := w.mirrored(it.Start, it.End)
			d.repeat(' ', max(count(start-pen, pitch), min(j, 1)))
			from := words[0].Text.From
			for k := 1; k < len(words); k++ {
				if spaces := count(words[k].Start-words[k-1].End, pitch); spaces > 1 {
					w.writeRange(it.Line, lines.Range{From: from, To: words[k-1].Text.To})
					d.repeat(' ', spaces)
					from = words[k].Text.From
				}
			}
			w.writeRange(it.Line, lines.Range{From: from, To: it.Text.To})
			pen = it.end
		}
	}
}

// count returns how many units make a distance.
func count(distance, unit float32) int {
	return int(min(mostSpaces, math.Floor(float64(distance/unit)+0.5)))
}

func (w *Worker) pitchOf(r *row) float32 {
	word := w.in.WordsOf(w.placed[r.from].Line)[0]
	pitch := (word.End - word.Start) / float32(max(1, utf8.RuneCount(w.in.TextOf(word.Text))))
	if approx.Alike(pitch, usualPitch*r.size, 1.0/3) {
		return pitch
	}
	return usualPitch * r.size
}
