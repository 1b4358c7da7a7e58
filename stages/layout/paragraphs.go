package layout

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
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
	// One that reaches this share is nearly full.
	nearlyFull = (1 + longRow) / 2
	// Rows this near are searched for a narrower margin than the column's.
	marginReach = 3
)

// A pair is two rows of a column, one after the other, with what the first's end says about the second.
type pair struct {
	a, b *row
	em   float32
	// full is set if b's first word would not have fitted on a.
	full bool
	// crowded is set if it would not have fitted in ragged text, which may leave more room.
	crowded bool
	// flush is set if a would reach the margin, were it not a paragraph's last row.
	flush bool
	// midSentence is set if the words themselves run on.
	midSentence bool
	// reach is the share of the column's width at which a ends.
	reach float32
}

// inLine reports whether the rows start at the same place.
func (p *pair) inLine() bool { return approx.Abs(p.a.start-p.b.start) <= indentSlack*p.em }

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
	if p.crowded && !p.full && w.lacksIndent(first, b) {
		p.full = true
	}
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
	if heading := a.size > sectionHeadSize*w.in.BodySize && i-first < marginReach; heading && !a.stop {
		return w.joinsHeading(&p)
	}
	if fillsMeasure := p.full && b.start <= w.columns[b.column].left+flushSlack*p.em; !fillsMeasure && w.centred(&p) {
		return w.joinsCentred(first, &p)
	}
	return (p.full || w.brokenEarly(&p)) && !w.partedByTabs(&p) && w.aligned(first, i, &p)
}

// joinsHeading reports whether two large rows are one heading. Those are broken by sense, and aligned in many ways.
func (w *Worker) joinsHeading(p *pair) bool {
	a, b := p.a, p.b
	oneSize := approx.Alike(a.size, b.size, sameSize) || (a.style^b.style)&block.Monospace != 0
	wraps := p.full || a.width() >= proseWidth*a.size/2
	opensAnother := b.marker.kind != noMarker || b.tabbed || !p.midSentence && w.isNumbered(b)
	return oneSize && wraps && !opensAnother && b.start < a.end && a.start < b.end
}

// joinsCentred reports whether two centred rows are one block, which starts at row first.
func (w *Worker) joinsCentred(first int, p *pair) bool {
	a, b := p.a, p.b
	title := a.style&block.Bold != 0 && approx.Alike(a.size, b.size, sameSize)
	caption := a.width() >= proseWidth*a.size && isCaption(w.textOf(&w.placed[w.rows[first].from]))
	wraps := (p.midSentence || title) && p.reach >= longRow || p.midSentence && caption
	return p.flows() || !a.stop && wraps
}

// partedByTabs reports whether a wide gap makes either row look like one of a table or form.
func (w *Worker) partedByTabs(p *pair) bool {
	a, b := p.a, p.b
	if b.tabbed && !p.flows() && b.marker.kind == noMarker && !b.entry {
		return true
	}
	cells := b.tabbed || a.to-a.from > 2 || !p.midSentence
	return a.tabbed && cells && !w.hangsFromWord(a, b) && !w.isProse(a)
}

// lacksIndent reports whether a row would be indented, like the given first row, if it opened a paragraph.
// Japanese often leaves speech flush.
func (w *Worker) lacksIndent(first int, r *row) bool {
	head := &w.rows[first]
	indent := (head.start - r.start) / r.size
	return indent > indentSlack && indent <= deepestIndent && head.marker.kind == noMarker && r.marker.kind == noMarker &&
		r.start-w.columns[r.column].left <= alignSlack*r.size && !script.IsOpening(script.First(w.textOf(&w.placed[r.from])))
}

func (w *Worker) pairAt(i int) pair {
	a, b := &w.rows[i-1], &w.rows[i]
	c := &w.columns[a.column]
	right, justified := w.rightMargin(i - 1)
	p := pair{a: a, b: b, em: a.size, reach: (a.end - c.left) / (right - c.left), midSentence: a.breakOff.runsInto(b.initial)}
	// Some typesetters do not stretch a row to make up for a base and its ruby that did not fit.
	p.flush = justified && w.mustFill(a) && w.placed[b.from].Lead == 0
	p.full, p.crowded = isFull(right-a.end, b.firstWord, a.size, p.flush), isFull(right-a.end, b.firstWord, a.size, false)
	return p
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
	afterIndent := i-first == 1 && p.b.style&block.Monospace == 0 && approx.Abs(p.a.start-p.b.start) < deepestIndent*p.em
	if p.midSentence && step <= usual+tallRow*p.em && p.b.marker.kind == noMarker && (p.inLine() || afterIndent) {
		return true
	}
	// A paragraph that is set more openly than the page's others shows that in its next step.
	return i-first == 1 && p.b.initial == lowerInitial && i+1 < len(w.rows) && approx.Abs(w.rows[i+1].baseline-p.b.baseline-step) <= flushSlack*p.em
}

// sameType reports whether two rows are set in type that one paragraph could mix.
func (w *Worker) sameType(p *pair) bool {
	a, b := p.a, p.b
	changed := a.style ^ b.style
	switch {
	case changed&block.Monospace != 0:
		opensListing := b.start >= a.start && a.marker.kind == noMarker && !a.tabbed && a.style&block.Monospace == 0
		return approx.Alike(a.size, b.size, 2*mixedSize) && (p.inLine() || !a.stop && !opensListing)
	case !approx.Alike(a.size, b.size, mixedSize):
		inBody := approx.Alike(a.size, b.size, 2*mixedSize) && approx.Alike(max(a.size, b.size), w.in.BodySize, sameSize)
		styleRunsOn := changed&block.Bold != 0 && w.lastStyle(a) == w.firstStyle(b)
		return inBody && p.full && !a.stop && (p.midSentence || styleRunsOn)
	case changed&block.Bold != 0 && (w.lastStyle(a)^w.firstStyle(b))&block.Bold != 0:
		return p.full && !a.stop && (b.initial == lowerInitial || a.style&block.Bold == 0 && p.reach > nearlyFull)
	}
	return approx.Alike(a.size, b.size, sameSize) || p.full && (!a.stop || (a.classes|b.classes)&glyph.Wide != 0)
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
	if head.marker.kind == noMarker && p.full && !p.a.stop && p.inLine() {
		return false
	}
	if head.marker.kind != noMarker {
		return b.start < head.marker.body-indentSlack*p.em || p.a.stop
	}
	announced := script.Last(w.textOf(&w.placed[p.a.to-1])) == ':'
	return p.a.stop && (!p.full || !p.inLine() || announced) || p.a != head && !p.inLine()
}

// centred reports whether the rows share a middle but not a start.
func (w *Worker) centred(p *pair) bool {
	a, b := p.a, p.b
	c := &w.columns[a.column]
	if p.inLine() {
		return false
	}
	return approx.Abs(a.start+a.end-b.start-b.end) <= indentSlack*p.em && !(c.justified && a.end >= c.right-flushSlack*p.em)
}

// aligned reports whether row i starts where the next line of its paragraph would.
func (w *Worker) aligned(first, i int, p *pair) bool {
	a, b := p.a, p.b
	shift := (b.start - a.start) / p.em
	if a.note {
		return true
	}
	if i-first > 1 {
		if approx.Abs(shift) <= indentSlack || w.opensWithBracket(a, b, shift) {
			return true
		}
		// Text that runs round a picture shifts in mid-sentence.
		far, flush := approx.Abs(shift) > deepestIndent, approx.Abs(a.end-b.end) <= flushSlack*p.em
		clearsPicture := shift < 0 && b.initial == caselessInitial && w.rows[first].start >= b.start+indentSlack*p.em
		return p.full && !a.stop && far && flush || p.flows() && (b.initial == lowerInitial || far || clearsPicture)
	}
	switch {
	case a.marker.kind != noMarker && approx.Abs(b.start-a.marker.body) <= indentSlack*p.em:
		return true
	case a.stop && a.marker.kind == noMarker && w.hasJapaneseIndent(a) && w.hasJapaneseIndent(b):
		return false
	case shift > indentSlack: // a hanging indent, or a one-line paragraph before an indented one
		return w.hangsFromWord(a, b) || !a.stop && (shift <= deepestIndent || p.midSentence) || a.stop && !w.isIndented(i)
	case shift < -indentSlack: // a first-line indent
		return shift >= -deepestIndent && (a.marker.kind != sureMarker || !a.stop) || p.flows() && a.end-a.start >= 2*proseWidth*p.em
	}
	return !a.stop || !w.isIndented(i) || a.marker.kind != noMarker
}

// hasJapaneseIndent reports whether a row of ideographs starts one character in, or has a bracket in that place.
func (w *Worker) hasJapaneseIndent(r *row) bool {
	const least, greatest = 0.75, 1.65
	indent := (r.start - w.columns[r.column].left) / r.size
	return r.classes&glyph.Wide != 0 && least <= indent && indent <= greatest
}

// opensWithBracket reports whether two rows differ only by the blank half of a full-width bracket,
// which some typesetters keep at the start of a wrapped line.
func (w *Worker) opensWithBracket(a, b *row, shift float32) bool {
	const blankHalf = 0.65
	indented := b
	if shift < 0 {
		indented = a
	}
	if approx.Abs(shift) > blankHalf || indented.classes&glyph.Wide == 0 {
		return false
	}
	return script.IsOpening(script.First(w.textOf(&w.placed[indented.from]))) && (shift < 0 || !a.stop)
}

// hangsFromWord reports whether b starts under one of a's words that follows a wide gap.
func (w *Worker) hangsFromWord(a, b *row) bool {
	for _, it := range w.itemsOf(a)[1:] {
		if approx.Abs(it.start-b.start) <= alignSlack*a.size {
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
		if j < 1 || j >= len(w.rows) || w.rows[j].column != r.column || !w.showsLeading(j) || !approx.Alike(w.rows[j].size, r.size, mixedSize) {
			continue
		}
		indent := (r.start - w.rows[j].start) / r.size
		// That row may hang, as in a list. It does not if it follows r, or a row that starts where r does.
		likeFirst := j == i+1 || approx.Abs(w.rows[j-1].start-r.start) <= alignSlack*r.size
		unhung := r.classes&glyph.Wide != 0 && w.rows[j-1].start > w.rows[j].start-indentSlack*r.size
		return indent > indentSlack && indent <= deepestIndent && (likeFirst || unhung)
	}
	return false
}

// isNumbered reports whether a row starts with a digit.
func (w *Worker) isNumbered(r *row) bool {
	c := w.textOf(&w.placed[r.from])[0]
	return '0' <= c && c <= '9'
}
