package layout

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Lines whose baselines are this close are in one row.
	rowSlack = 0.45
	// Ruby may push its base further off than that.
	rubyRowSlack = 0.6
	// A gap this wide is no word space, unless the row's other gaps are about as wide.
	tabGap = 1.9
	// Rows that end within this distance of one another are flush.
	flushSlack = 0.12
	// A letter this many times the size of the text beside it is a drop cap.
	dropCapSize = 1.8
	// A row of text that breaks anywhere may still hold back this much, to keep punctuation off the next.
	heldBack = 2
)

// A row is the lines of one column that share a baseline.
type row struct {
	from, to       int32 // its items in Worker.placed
	column         int32
	table          int32
	start, end     float32
	baseline, size float32
	firstWord      float32 // the width of what would have gone on the row before, had there been room
	marker         marker
	element        *pdfobj.Element // its block-level element in the structure tree, or nil
	mark           int32
	angle          glyph.Angle
	flags          glyph.RunFlags
	classes        glyph.Class
	style          block.Style
	edge           Edge
	margin         bool
	note           bool // part of a footnote
	noteLabel      int  // the length of the footnote's label, if it opens with one
	term           bool // it is what the rows after it describe
	tabbed         bool // it has a gap that is no word space
	entry          bool // it ends with a page number, as in a table of contents
	stop           bool // it ends a sentence
	breakOff       breakOff
	initial        initial
}

func (r *row) width() float32 { return r.end - r.start }

// initial says what kind of character a row starts with.
type initial uint8

const (
	otherInitial initial = iota
	lowerInitial
	caselessInitial
)

// addColumn makes a column, and its rows, of items in the order of their baselines.
func (w *Worker) addColumn(items []item) {
	first := len(w.rows)
	w.raiseDropCaps(items)
	for len(items) > 0 {
		n, lead := 1, &items[0]
		for ; n < len(items) && lead.table == 0 && items[n].table == 0; n++ {
			it := &items[n]
			if !it.sharesRow(lead) {
				break
			}
			if it.end-it.start > lead.end-lead.start {
				lead = it
			}
		}
		w.addRows(items[:n])
		items = items[n:]
	}
	c := w.measureColumn(w.rows[first:])
	w.columns = append(w.columns, c)
	w.excuseLooseRows(w.rows[first:], &c)
	// Ruby that is longer than its base may push that in from the margin.
	for i := first; i < len(w.rows); i++ {
		if r := &w.rows[i]; r.classes&glyph.Wide != 0 && r.table == 0 {
			r.start, r.end = max(c.left, r.start-w.placed[r.from].Lead), max(r.end, min(c.right, r.end+w.placed[r.to-1].Trail))
		}
	}
}

// sharesRow reports whether an item is level with one whose baseline is no lower.
func (it *item) sharesRow(upper *item) bool {
	slack := float32(rowSlack)
	if it.Lead+it.Trail+upper.Lead+upper.Trail > 0 {
		slack = rubyRowSlack
	}
	return it.baseline-upper.baseline <= slack*max(it.size, upper.size) && it.top <= upper.bottom
}

// excuseLooseRows takes the wide gaps of a row for word spaces if it was stretched to fill a narrow,
// justified column: it ends flush with a word, next to a flush row of ordinary prose.
func (w *Worker) excuseLooseRows(rows []row, c *column) {
	isFlush := func(r *row) bool { return approx.Abs(r.end-c.right) <= flushSlack*r.size && r.table == 0 }
	for i := range rows {
		r := &rows[i]
		if !r.tabbed || !c.justified || r.entry || r.stop || !isFlush(r) || !unicode.IsLetter(script.First(w.textOf(&w.placed[r.to-1]))) {
			continue
		}
		r.tabbed = !slices.ContainsFunc(rows[max(0, i-2):min(len(rows), i+3)], func(other row) bool {
			return other.to-other.from == 1 && !other.stop && isFlush(&other) && other.start <= r.start+alignSlack*r.size && areNear(r, &other)
		})
	}
}

// areNear reports whether two rows of one size are no more than two rows apart.
func areNear(a, b *row) bool {
	return approx.Alike(a.size, b.size, sameSize) && approx.Abs(a.baseline-b.baseline) <= 2*usualLeading*a.size
}

// raiseDropCaps moves each drop cap from the row whose baseline it shares to the row that it opens.
func (w *Worker) raiseDropCaps(items []item) {
	for i := 1; i < len(items); i++ {
		letter := items[i]
		if letter.size < dropCapSize*items[i-1].size || letter.table != 0 || utf8.RuneCount(w.textOf(&letter)) > 2 {
			continue
		}
		first := i
		for first > 0 && items[first-1].baseline > letter.top && approx.Abs(items[first-1].start-letter.end) < items[first-1].size {
			first--
		}
		if first == i {
			continue
		}
		opened := items[first]
		letter.baseline, letter.size, letter.top, letter.bottom = opened.baseline, opened.size, opened.top, opened.bottom
		letter.end = opened.start
		for j := first + 1; j < len(items) && items[j].top < letter.Baseline+opened.size/2; j++ {
			if j != i && approx.Abs(items[j].start-opened.start) < opened.size {
				items[j].start = letter.start
			}
		}
		copy(items[first+1:i+1], items[first:i])
		items[first] = letter
	}
}

// addRows makes a row of items on one baseline; more than one if they overlap or their tags part them.
func (w *Worker) addRows(items []item) {
	if len(items) > 1 {
		slices.SortFunc(items, func(a, b item) int { return cmp.Compare(a.start, b.start) })
	}
	from := 0
	for i := 1; i <= len(items); i++ {
		if i == len(items) || w.partedByTags(&items[i-1], &items[i]) ||
			items[i].start < items[i-1].end-tabGap*items[i].size {
			w.addRow(items[from:i])
			from = i
		}
	}
}

func (w *Worker) addRow(items []item) {
	from := int32(len(w.placed))
	w.placed = append(w.placed, items...)
	w.rows = append(w.rows, w.rowOf(from, int32(len(w.placed)), int32(len(w.columns))))
}

// rowOf returns the row of a range of the placed items.
func (w *Worker) rowOf(from, to, column int32) row {
	first := &w.placed[from]
	r := row{
		from: from, to: to, column: column, table: first.table,
		start: first.start, end: first.end, baseline: first.baseline, size: first.size, mark: first.Mark,
		angle: first.Angle, flags: first.Flags, classes: first.Classes, style: first.Style, edge: first.edge, margin: first.margin,
	}
	if to-from > 1 {
		w.sumUp(&r, w.placed[from:to])
	}
	if r.table == 0 {
		w.readEnds(&r)
	}
	return r
}

// sumUp sets what a row of several items takes from them all, and puts them in logical order.
func (w *Worker) sumUp(r *row, items []item) {
	var widest, narrowestGap, widestGap float32
	narrowestGap = math.MaxFloat32
	r.style = ^block.Style(0)
	var rightToLeft float32
	for i := range items {
		it := &items[i]
		width := it.end - it.start
		if i > 0 {
			gap := it.start - items[i-1].end
			narrowestGap, widestGap = min(narrowestGap, gap), max(widestGap, gap)
		}
		if words := w.in.WordsOf(it.Line); len(words) > 1 {
			narrowestGap = min(narrowestGap, approx.Abs(words[1].Start-words[0].End))
		}
		if width > widest {
			widest, r.baseline, r.size = width, it.baseline, it.size
		}
		// A bullet's style says nothing of the text's.
		if i > 0 || width > it.size {
			r.style &= it.Style
		}
		if it.Classes&glyph.RightToLeft != 0 {
			rightToLeft += width
		}
		if r.mark < 0 {
			r.mark = it.Mark
		}
		if it.edge == NoEdge {
			r.edge = NoEdge
		}
		r.end, r.flags, r.classes = max(r.end, it.end), r.flags&it.Flags, r.classes|it.Classes
	}
	r.tabbed = widestGap > tabGap*r.size && (widestGap > 2*narrowestGap || len(items) == 2)
	if w.in.RightToLeft && rightToLeft == 0 || !w.in.RightToLeft && 2*rightToLeft > r.end-r.start {
		slices.Reverse(items)
	}
}

func (w *Worker) itemsOf(r *row) []item { return w.placed[r.from:r.to] }

// firstStyle and lastStyle return the styles that a row starts and ends in.
func (w *Worker) firstStyle(r *row) block.Style { return w.openingStyle(w.placed[r.from].Line) }
func (w *Worker) lastStyle(r *row) block.Style  { return w.closingStyle(w.placed[r.to-1].Line) }

func (w *Worker) openingStyle(l *lines.Line) block.Style {
	if spans := w.in.SpansOf(l); len(spans) > 0 && spans[0].Start == int(l.Text.From) {
		return spans[0].Style
	}
	return 0
}

func (w *Worker) closingStyle(l *lines.Line) block.Style {
	if spans := w.in.SpansOf(l); len(spans) > 0 && spans[len(spans)-1].End == int(l.Text.To) {
		return spans[len(spans)-1].Style
	}
	return 0
}

// readEnds finds what the first and last words of a row say about the rows around it.
func (w *Worker) readEnds(r *row) {
	items := w.itemsOf(r)
	first, last := &items[0], &items[len(items)-1]
	head, tail := w.textOf(first), w.textOf(last)
	r.breakOff = breakOffOf(w.withoutNoteMark(last))
	r.stop = r.breakOff == atStop

	word := w.in.WordsOf(first.Line)[0]
	r.firstWord = word.End - word.Start
	switch c := script.First(head); {
	case unicode.IsLower(c):
		r.initial = lowerInitial
	case script.BreaksAnywhere(c):
		r.initial, r.firstWord = caselessInitial, min(r.firstWord, heldBack*r.size)+first.Lead
	case c >= utf8.RuneSelf && unicode.Is(unicode.Lo, c):
		r.initial = caselessInitial
	}
	r.marker = w.markerOf(r)

	words := w.in.WordsOf(last.Line)
	if c := tail[len(tail)-1]; '0' <= c && c <= '9' || c == 'i' || c == 'v' || c == 'x' {
		lastWord := words[len(words)-1]
		leaders := bytes.Contains(tail, []byte(". . . ")) || bytes.Contains(tail, []byte("....")) || bytes.Contains(tail, []byte("……"))
		alone := len(items) > 1 && len(words) == 1 && lastWord.Text.Len() <= 4 &&
			(r.tabbed || bytes.HasSuffix(w.textOf(&items[len(items)-2]), []byte(". .")))
		r.entry = leaders || alone
	}
}

// withoutNoteMark returns an item's text without the raised text that ends it.
func (w *Worker) withoutNoteMark(it *item) []byte {
	if spans := w.in.SpansOf(it.Line); len(spans) > 0 {
		if last := spans[len(spans)-1]; last.Style&block.Raised != 0 && last.End == int(it.Text.To) {
			return w.in.Text[it.Text.From:last.Start]
		}
	}
	return w.textOf(it)
}
