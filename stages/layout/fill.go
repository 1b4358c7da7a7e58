package layout

import (
	"bytes"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// mustFill reports whether a row of a justified column ends its paragraph if it falls short. One in
// mid-sentence may only be hard to stretch, and ideographs line up by themselves in ragged text too.
func (w *Worker) mustFill(r *row) bool {
	if r.classes&glyph.Wide != 0 && script.Unspaced(script.Last(w.textOf(&w.placed[r.to-1]))) {
		return r.breakOff != atWord && w.columns[r.column].strict
	}
	return r.stop
}

// isFull reports whether a row that leaves so much room could be followed by a word of that width.
// Justified rows leave none.
func isFull(room, word, em float32, justified bool) bool {
	if justified {
		return room <= justifiedRoom*em
	}
	return room <= word+(spaceWidth+justifiedRoom)*em
}

// A breakOff says how the words of a row end.
type breakOff uint8

const (
	atStop   breakOff = iota
	atWord            // which may end a heading or an item
	inPhrase          // at a comma or a hyphen
)

func breakOffOf(text []byte) breakOff {
	switch script.Last(text) {
	case ',', '-', '‐', '、', '，', '،':
		return inPhrase
	}
	if bytes.HasSuffix(text, []byte("e.g.")) || bytes.HasSuffix(text, []byte("i.e.")) {
		return inPhrase
	}
	if script.EndsSentence(text) {
		return atStop
	}
	return atWord
}

func (b breakOff) runsInto(next initial) bool {
	return b == inPhrase || b == atWord && next != otherInitial
}

// rightMargin returns the margin that row i was set against. A quotation, or text beside a picture, has
// a narrower one than its column, which shows in where the rows around it end.
func (w *Worker) rightMargin(i int) (right float32, justified bool) {
	r := &w.rows[i]
	c := &w.columns[r.column]
	slack := flushSlack * r.size
	if r.end >= c.right-slack || r.end-r.start < proseWidth*r.size || r.style&block.Monospace != 0 {
		return c.right, c.justified
	}
	from, to := i, i+1
	for from > max(0, i-marginReach) && w.closeBelow(from) {
		from--
	}
	for to < min(len(w.rows), i+1+marginReach) && w.closeBelow(to) {
		to++
	}
	around, furthest := w.rows[from:to], r.end
	for j := range around {
		furthest = max(furthest, around[j].end)
	}
	if furthest >= c.right-slack {
		return c.right, c.justified
	}
	flush, wrapped := 0, 0
	for j := range around {
		other := &around[j]
		if other != r && approx.Abs(other.end-r.end) <= slack/2 && (!other.stop || !r.stop) {
			flush++
		}
		long := furthest-other.end <= (1-longRow)*(furthest-other.start) && other.width() >= 1.5*proseWidth*r.size
		runsOn := c.isLong(other.end) || j+1 < len(around) && around[j+1].initial != otherInitial
		if !other.stop && !other.tabbed && long && runsOn {
			wrapped++
		}
	}
	if r.classes&glyph.Wide != 0 { // rows of ideographs end flush by chance
		flush, wrapped = flush-1, wrapped-1
	}
	switch {
	case flush > 0 && furthest <= r.end+slack && (wrapped > 0 || c.isLong(r.end)):
		return r.end, true
	case wrapped >= 2:
		return furthest, false
	}
	return c.right, c.justified && wrapped <= 0
}

// closeBelow reports whether row i follows the one before it at no more than the usual leading.
func (w *Worker) closeBelow(i int) bool {
	a, b := &w.rows[i-1], &w.rows[i]
	return a.column == b.column && a.table == 0 && b.table == 0 && b.baseline-a.baseline <= (1+leadingSlack)*w.leadingOf(a.size)
}

// brokenEarly reports whether a row that is not full still runs on, as ragged text and headings do.
func (w *Worker) brokenEarly(p *pair) bool {
	a, b := p.a, p.b
	switch {
	case a.stop || p.flush:
		return false
	case b.initial == caselessInitial:
		return p.reach >= nearlyFull
	}
	startsUnder := b.start < a.start+indentSlack*p.em && a.start < b.start+deepestIndent*p.em
	return p.midSentence && (p.reach >= longRow || p.reach >= shortRow && startsUnder && !a.tabbed && w.isProse(a))
}
