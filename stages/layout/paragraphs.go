package layout

import (
	"bytes"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Rows further apart than their leading by this share have space between them. Within a sentence,
	// tall symbols or ruby may push them apart by up to tallRow.
	leadingSlack = 0.1
	tallRow      = 0.65
	// A row that starts this far from another is indented from it.
	indentSlack = 0.45
	// No first line is indented further than this.
	deepestIndent = 5
	// The width of a word space, and the room that a justified row may leave.
	spaceWidth    = 0.3
	justifiedRoom = 0.8
	// A row that reaches this share of its column's width is long, and one below shortRow is short.
	longRow  = 0.7
	shortRow = 0.4
	// Rows this near are searched for a narrower margin than the column's.
	marginReach = 3
)

// A pair is two rows of a column, one after the other, with what the first's end says about the second.
type pair struct {
	a, b *row
	em   float32
	// full is set if b's first word would not have fitted on a.
	full bool
	// flush is set if a would reach the margin, were it not a paragraph's last row.
	flush bool
	// midSentence is set if the words themselves run on.
	midSentence bool
	// reach is the share of the column's width at which a ends.
	reach float32
}

// flows reports whether both the shape and the words say that b carries on from a.
func (p *pair) flows() bool { return p.full && p.midSentence }

// paragraphEnd returns the index of the first row after the block that starts at the given row.
func (w *Worker) paragraphEnd(first int) int {
	if end := w.codeEnd(first); end > first {
		return end
	}
	end := first + 1
	for end < len(w.rows) && w.joins(first, end) {
		end++
	}
	return end
}

// mayShareBlock reports whether nothing but their shape and words could part two rows.
func mayShareBlock(a, b *row) bool {
	const apart = glyph.Pagination | glyph.Hidden
	return a.column == b.column && a.table == 0 && b.table == 0 && a.note == b.note && b.noteLabel == 0 && !b.term &&
		a.flags&apart == b.flags&apart && b.baseline > a.baseline
}

// joins reports whether row i carries on the paragraph that starts at row first.
func (w *Worker) joins(first, i int) bool {
	a, b := &w.rows[i-1], &w.rows[i]
	if !mayShareBlock(a, b) {
		return false
	}
	if a.margin {
		return true
	}
	p := w.pairAt(i)
	if a.element != nil && b.element != nil {
		if joined, sure := w.joinsByTags(&p); sure {
			return joined
		}
	}
	if a.entry || !w.adjacent(first, i, &p) || !w.sameType(&p) || w.opensItem(first, &p) {
		return false
	}
	if a.breakOff != atWord && w.opensSpeech(b) {
		return false
	}
	if a.note && !a.stop {
		return true
	}
	if a.size > sectionHeadSize*w.in.BodySize && i-first < marginReach && !a.stop {
		// Headings are broken by sense, and aligned in many ways.
		return (alike(a.size, b.size, sameSize) || (a.style^b.style)&block.Monospace != 0) && (p.full || a.end-a.start >= proseWidth*a.size/2) &&
			b.marker.kind == noMarker && !b.tabbed && (p.midSentence || !w.isNumbered(b)) && b.start < a.end && a.start < b.end
	}
	if w.centred(&p) && !(p.full && b.start <= w.columns[b.column].left+flushSlack*p.em) {
		return !a.stop && (p.midSentence || a.style&block.Bold != 0 && alike(a.size, b.size, sameSize)) && p.reach >= longRow || p.flows()
	}
	if !p.full && !w.brokenEarly(&p) || b.tabbed && !p.flows() && b.marker.kind == noMarker && !b.entry {
		return false
	}
	if a.tabbed && !w.hangsFromWord(a, b) && (b.tabbed || a.to-a.from > 2 || !p.midSentence) && !w.isProse(a) {
		return false
	}
	return w.aligned(first, i, &p)
}

func (w *Worker) pairAt(i int) pair {
	a, b := &w.rows[i-1], &w.rows[i]
	c := &w.columns[a.column]
	right, justified := w.rightMargin(i - 1)
	p := pair{a: a, b: b, em: a.size, reach: (a.end - c.left) / (right - c.left), midSentence: a.breakOff.runsInto(b.initial)}
	p.flush = justified && w.mustFill(a)
	p.full = isFull(right-a.end, b.firstWord, a.size, p.flush)
	return p
}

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
		if other != r && abs(other.end-r.end) <= slack/2 && (!other.stop || !r.stop) {
			flush++
		}
		if !other.stop && !other.tabbed && furthest-other.end <= (1-longRow)*(furthest-other.start) && other.end-other.start >= 1.5*proseWidth*r.size &&
			(other.end-c.left >= longRow*(c.right-c.left) || j+1 < len(around) && around[j+1].initial != otherInitial) {
			wrapped++
		}
	}
	if r.classes&glyph.Wide != 0 { // rows of ideographs end flush by chance
		flush, wrapped = flush-1, wrapped-1
	}
	switch {
	case flush > 0 && furthest <= r.end+slack && (wrapped > 0 || r.end-c.left >= longRow*(c.right-c.left)):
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
		return p.reach >= (1+longRow)/2
	}
	return p.midSentence && (p.reach >= longRow || p.reach >= shortRow && !a.tabbed && w.isProse(a) && b.start < a.start+indentSlack*p.em && a.start < b.start+deepestIndent*p.em)
}

// isProse reports whether a row has several words of ordinary type.
func (w *Worker) isProse(r *row) bool {
	return r.style&block.Monospace == 0 && w.placed[r.to-1].Words.Len() >= 3
}

// adjacent reports whether there is no more space between the rows than within a paragraph.
func (w *Worker) adjacent(first, i int, p *pair) bool {
	step, usual := p.b.baseline-p.a.baseline, w.leadingOf(max(p.a.size, p.b.size))
	if i-first >= 2 {
		// The paragraph's own leading holds where it is wider than the page's, and where it is tighter.
		own := p.a.baseline - w.rows[i-2].baseline
		if own > usual || own < (1-2*leadingSlack)*usual {
			usual = own
		}
	}
	if step <= (1+leadingSlack)*usual {
		return true
	}
	if !p.full || p.a.stop || p.a.tabbed || step > widestLeading*p.em {
		return false
	}
	if p.midSentence && step <= usual+tallRow*p.em && p.b.marker.kind == noMarker &&
		(abs(p.a.start-p.b.start) <= indentSlack*p.em || i-first == 1 && p.b.style&block.Monospace == 0 && abs(p.a.start-p.b.start) < deepestIndent*p.em) {
		return true
	}
	// A paragraph that is set more openly than the page's others shows that in its next step.
	return i-first == 1 && p.b.initial == lowerInitial && i+1 < len(w.rows) && abs(w.rows[i+1].baseline-p.b.baseline-step) <= flushSlack*p.em
}

// sameType reports whether two rows are set in type that one paragraph could mix.
func (w *Worker) sameType(p *pair) bool {
	a, b := p.a, p.b
	changed := a.style ^ b.style
	switch {
	case changed&block.Monospace != 0:
		return alike(a.size, b.size, 2*mixedSize) && (abs(a.start-b.start) <= indentSlack*p.em ||
			!a.stop && (b.start < a.start || a.marker.kind != noMarker || a.tabbed || a.style&block.Monospace != 0))
	case !alike(a.size, b.size, mixedSize):
		return alike(a.size, b.size, 2*mixedSize) && p.full && !a.stop && alike(max(a.size, b.size), w.in.BodySize, sameSize) &&
			(p.midSentence || changed&block.Bold != 0 && w.lastStyle(a) == w.firstStyle(b))
	case changed&block.Bold != 0 && (w.lastStyle(a)^w.firstStyle(b))&block.Bold != 0:
		return p.full && !a.stop && (b.initial == lowerInitial || a.style&block.Bold == 0 && p.reach > (1+longRow)/2)
	}
	return alike(a.size, b.size, sameSize) || p.full && (!a.stop || (a.classes|b.classes)&glyph.Wide != 0)
}

// opensItem reports whether the second row starts an item of a list.
func (w *Worker) opensItem(first int, p *pair) bool {
	head, b := &w.rows[first], p.b
	switch b.marker.kind {
	case noMarker:
		return false
	case sureMarker:
		return true
	}
	if head.marker.kind == noMarker && p.full && !p.a.stop && abs(b.start-p.a.start) <= indentSlack*p.em {
		return false
	}
	if head.marker.kind != noMarker {
		return b.start < head.marker.body-indentSlack*p.em || p.a.stop
	}
	return p.a.stop && (!p.full || abs(b.start-p.a.start) > indentSlack*p.em || script.Last(w.textOf(&w.placed[p.a.to-1])) == ':') ||
		p.a != head && abs(b.start-p.a.start) > indentSlack*p.em
}

// centred reports whether the rows share a middle but not a start.
func (w *Worker) centred(p *pair) bool {
	a, b := p.a, p.b
	c := &w.columns[a.column]
	if abs(a.start-b.start) <= indentSlack*p.em {
		return false
	}
	return abs(a.start+a.end-b.start-b.end) <= indentSlack*p.em && !(c.justified && a.end >= c.right-flushSlack*p.em)
}

// aligned reports whether row i starts where the next line of its paragraph would.
func (w *Worker) aligned(first, i int, p *pair) bool {
	a, b := p.a, p.b
	shift := (b.start - a.start) / p.em
	if a.note {
		return true
	}
	if i-first > 1 {
		if abs(shift) <= indentSlack || w.opensWithBracket(a, b, shift) {
			return true
		}
		// Text that runs round a picture shifts in mid-sentence.
		return p.full && !a.stop && abs(shift) > deepestIndent && abs(a.end-b.end) <= flushSlack*p.em || p.flows() && (b.initial == lowerInitial || abs(shift) > deepestIndent || shift < 0 && b.initial == caselessInitial && w.rows[first].start >= b.start+indentSlack*p.em)
	}
	switch {
	case a.marker.kind != noMarker && abs(b.start-a.marker.body) <= indentSlack*p.em:
		return true
	case shift > indentSlack: // a hanging indent, or a one-line paragraph before an indented one
		return w.hangsFromWord(a, b) || !a.stop && (shift <= deepestIndent || p.midSentence) || a.stop && !w.isIndented(i)
	case shift < -indentSlack: // a first-line indent
		return shift >= -deepestIndent && (a.marker.kind != sureMarker || !a.stop) || p.flows() && a.end-a.start >= 2*proseWidth*p.em
	}
	return !a.stop || !w.isIndented(i) || a.marker.kind != noMarker
}

// opensWithBracket reports whether two rows differ only by the blank half of a full-width bracket,
// which some typesetters keep at the start of a wrapped line.
func (w *Worker) opensWithBracket(a, b *row, shift float32) bool {
	const blankHalf = 0.65
	indented := b
	if shift < 0 {
		indented = a
	}
	if abs(shift) > blankHalf || indented.classes&glyph.Wide == 0 {
		return false
	}
	return script.IsOpening(script.First(w.textOf(&w.placed[indented.from]))) && (shift < 0 || !a.stop)
}

// hangsFromWord reports whether b starts under one of a's words that follows a wide gap.
func (w *Worker) hangsFromWord(a, b *row) bool {
	for _, it := range w.itemsOf(a)[1:] {
		if abs(it.start-b.start) <= alignSlack*a.size {
			return true
		}
	}
	return false
}

// isIndented reports whether row i looks like a first line: it starts later than the nearest row
// around it that carries on a sentence.
func (w *Worker) isIndented(i int) bool {
	r := &w.rows[i]
	for _, j := range [...]int{i + 1, i - 1, i + 2, i - 2, i + 3, i - 3, i + 4, i - 4} {
		if j < 1 || j >= len(w.rows) || w.rows[j].column != r.column || !w.showsLeading(j) || !alike(w.rows[j].size, r.size, mixedSize) {
			continue
		}
		indent := (r.start - w.rows[j].start) / r.size
		return indent > indentSlack && indent <= deepestIndent && (j == i+1 || w.rows[j-1].start > w.rows[j].start-indentSlack*r.size && r.classes&glyph.Wide != 0 ||
			abs(w.rows[j-1].start-r.start) <= alignSlack*r.size)
	}
	return false
}

// opensSpeech reports whether a row starts with a Japanese quotation mark, on a page where those mostly
// open paragraphs and are not indented.
func (w *Worker) opensSpeech(r *row) bool {
	quote := []byte("「")
	isFlushQuote := func(r *row) bool {
		return r.classes&glyph.Wide != 0 && bytes.HasPrefix(w.textOf(&w.placed[r.from]), quote) &&
			r.start-w.columns[r.column].left <= alignSlack*r.size
	}
	if !isFlushQuote(r) {
		return false
	}
	if w.speech == unweighed {
		opening := 0
		for i := 1; i < len(w.rows); i++ {
			if before := &w.rows[i-1]; isFlushQuote(&w.rows[i]) && before.end < w.columns[before.column].right-heldBack*before.size {
				opening++
			}
		}
		w.speech = runIn
		if opening > 0 && opening >= bytes.Count(w.in.Text, []byte("。「"))+bytes.Count(w.in.Text, []byte("、「")) {
			w.speech = setApart
		}
	}
	return w.speech == setApart
}

// speech says how a page sets Japanese quotations that follow a stop.
type speech uint8

const (
	unweighed speech = iota
	runIn
	setApart
)

// isNumbered reports whether a row starts with a digit.
func (w *Worker) isNumbered(r *row) bool {
	c := w.textOf(&w.placed[r.from])[0]
	return '0' <= c && c <= '9'
}
