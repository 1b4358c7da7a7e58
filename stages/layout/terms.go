package layout

import (
	"bytes"
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

// A term takes up no more than this share of its column.
const termShare = 0.45

// splitTerms gives each term of a definition list a row of its own, as it has where it is too long to
// stand beside its description.
func (w *Worker) splitTerms() {
	rows := w.spareRows[:0]
	for i := range w.rows {
		r := &w.rows[i]
		at := w.descriptionOf(i)
		if at == 0 {
			if len(rows) > 0 {
				rows = append(rows, *r)
			}
			continue
		}
		if len(rows) == 0 {
			rows = append(rows, w.rows[:i]...)
		}
		term, description := w.rowOf(r.from, at, r.column), w.rowOf(at, r.to, r.column)
		term.term = true
		rows = append(rows, term, description)
	}
	if len(rows) > 0 {
		w.rows, w.spareRows = rows, w.rows
	}
}

// descriptionOf returns the index in Worker.placed of the item of row i that starts a description, or 0.
// A description starts after a gap, at a place where those of the rows around it start.
func (w *Worker) descriptionOf(i int) int32 {
	r := &w.rows[i]
	if r.to-r.from < 2 || r.marker.kind != noMarker || r.entry || w.isNumbered(r) && w.placed[r.from].Style&block.Monospace == 0 ||
		r.style&(block.Monospace|block.Bold) != 0 || r.size > sectionHeadSize*w.in.BodySize || w.in.RightToLeft {
		return 0
	}
	c := &w.columns[r.column]
	term, description := &w.placed[r.from], &w.placed[r.from+1]
	words, text := w.in.WordsOf(description.Line), w.textOf(term)
	if description.start-r.start > termShare*(c.right-c.left) || description.end-description.start < proseWidth*r.size && len(words) < 3 ||
		len(words) > 1 && description.start-term.end < setOff*(words[1].Start-words[0].End) ||
		!bytes.ContainsFunc(text, unicode.IsLetter) && term.Style&block.Monospace == 0 || isLabel(text) || isCaption(text) {
		return 0
	}
	if r.size <= noteSize*w.in.BodySize && isCounter(text) {
		return 0 // a footnote's label
	}
	if description.start-term.end < tabGap*r.size && w.wrapsInto(i) {
		return 0 // only a loose word space
	}
	for j := max(0, i-marginReach); j < min(len(w.rows), i+1+marginReach); j++ {
		other := &w.rows[j]
		if j == i || other.column != r.column || other.table != 0 {
			continue
		}
		starts := other.start
		if other.to-other.from == 2 && r.to-r.from == 2 && term.Style != description.Style && approx.Abs(other.start-r.start) <= flushSlack*r.size {
			starts = w.placed[other.from+1].start
		}
		if approx.Abs(starts-description.start) <= flushSlack*r.size {
			return r.from + 1
		}
	}
	return 0
}

// wrapsInto reports whether the row before row i is prose that runs on into it.
func (w *Worker) wrapsInto(i int) bool {
	if i == 0 {
		return false
	}
	a, b := &w.rows[i-1], &w.rows[i]
	return a.column == b.column && a.to-a.from == 1 && a.breakOff.runsInto(b.initial) && w.columns[a.column].isLong(a.end) &&
		approx.Abs(a.start-b.start) <= flushSlack*a.size
}

// isLabel reports whether text only numbers what follows it, as "[Knu84]" and "B1:" do.
func isLabel(text []byte) bool {
	return text[0] == '[' || len(text) <= len("A10.1:") && unicode.IsUpper(rune(text[0])) && bytes.ContainsAny(text, "0123456789")
}
