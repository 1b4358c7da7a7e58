package layout

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A note is set no larger than this share of the size of its mark's line, unless a rule sets it off.
	noteSize = 0.97
	// The rule above the notes stands within this distance of them, and starts this near their margin.
	noteRuleReach = 2.6
	// A mark or label has no more bytes than this.
	longestLabel = 12
	// Only so many marks and rules of a page are considered, which bounds the work.
	mostMarks, mostRules = 256, 512
)

// A label is a note's number or symbol, without brackets and the like.
type label struct {
	text [longestLabel]byte
	size uint8
}

// A noteMark is raised text that may refer to a note.
type noteMark struct {
	label label
	row   int
}

// labelOf returns the label that a mark stands for, or the zero value if it cannot be a note's.
func labelOf(text []byte) label {
	var l label
	symbols := 0
	for _, r := range string(text) {
		if i := slices.Index([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹"), r); i >= 0 {
			r = '0' + rune(i)
		} else if r >= '０' && r <= '９' {
			r += '0' - '０'
		}
		switch {
		case r >= '0' && r <= '9':
			if symbols > 0 { // "*1" is note 1
				l, symbols = label{}, 0
			}
		case r == '*' || r == '∗' || r == '＊' || r == '⋆':
			r = '*'
			symbols++
		case strings.ContainsRune("†‡§¶‖※", r):
			symbols++
		case r >= 'a' && r <= 'z' && (len(text) <= 2 || strings.ContainsRune("ivx", r)):
		case strings.ContainsRune("()[]（）［］〔〕.注 ", r):
			continue
		default:
			return label{}
		}
		if int(l.size)+utf8.RuneLen(r) > longestLabel {
			return label{}
		}
		l.size += uint8(utf8.EncodeRune(l.text[l.size:], r))
	}
	return l
}

// findNotes marks the rows of the footnotes at the end of each column.
func (w *Worker) findNotes() {
	w.findMarks()
	if len(w.marks) == 0 && len(w.in.Rules) == 0 {
		return
	}
	for i := 0; i < len(w.rows); i++ {
		r := &w.rows[i]
		if r.table != 0 || r.margin {
			continue
		}
		length, raised, markRow := w.noteLabelOf(i)
		small := markRow != nil && r.size <= noteSize*markRow.size
		if r.size > noteSize*w.in.BodySize && !small && length == 0 {
			continue
		}
		rule := w.noteRuleOver(i)
		ruled, shortRule := rule > 0, rule < longRow
		labelled := raised || markRow != nil && shortRule
		carriedOver := length == 0 && (r.edge == NoEdge || shortRule) && r.style&block.Monospace == 0
		if opens := small || ruled && (labelled || carriedOver); !opens {
			continue
		}
		end := w.notesEnd(i)
		if sure := small && ruled; !sure && !w.endsColumn(i, end) {
			i = max(i, end-1)
			continue
		}
		for ; i < end; i++ {
			length, raised, markRow := w.noteLabelOf(i)
			w.rows[i].note = true
			if raised || markRow != nil && (i == 0 || !w.rows[i-1].note || w.rows[i-1].stop || !w.pairAt(i).full) {
				w.rows[i].noteLabel = length
			} else if ruled && shortRule && (!w.rows[max(i-1, 0)].note || w.rows[max(i-1, 0)].stop) {
				w.rows[i].noteLabel = w.bracketedLabel(&w.rows[i]) // its mark may be on the page before
			}
		}
		i--
	}
}

// findMarks lists the raised text that does not open a row.
func (w *Worker) findMarks() {
	w.marks = w.marks[:0]
	if !slices.ContainsFunc(w.in.Spans, func(s block.Span) bool { return s.Style&block.Raised != 0 }) {
		return
	}
	for i := range w.rows {
		for j, it := range w.itemsOf(&w.rows[i]) {
			for _, s := range w.in.SpansOf(it.Line) {
				if s.Style&block.Raised == 0 || j == 0 && s.Start == int(it.Text.From) || len(w.marks) == mostMarks {
					continue
				}
				if l := labelOf(w.in.Text[s.Start:s.End]); l.size > 0 {
					w.marks = append(w.marks, noteMark{l, i})
				}
			}
		}
	}
}

// noteLabelOf returns the length of the label that row i opens with, whether that is raised, and the
// row of an earlier mark that matches it, or nil.
func (w *Worker) noteLabelOf(i int) (length int, raised bool, markRow *row) {
	r := &w.rows[i]
	it := &w.placed[r.from]
	word := w.in.TextOf(w.in.WordsOf(it.Line)[0].Text)
	if spans := w.in.SpansOf(it.Line); len(spans) > 0 && spans[0].Start == int(it.Text.From) && spans[0].Style&block.Raised != 0 {
		word, raised = w.in.Text[spans[0].Start:spans[0].End], true
	} else if len(w.marks) == 0 {
		return 0, false, nil
	} else if r.classes != 0 && len(word) > longestLabel {
		word = word[:len(word)-len(bytes.TrimLeft(word, "0123456789ivx*＊※†注()（）"))] // no space follows it in Japanese
	}
	if len(word) > longestLabel || len(word) == it.Text.Len() && r.to-r.from == 1 {
		return 0, false, nil
	}
	l := labelOf(word)
	if l.size == 0 {
		return 0, false, nil
	}
	raised = raised || len(word) == it.Text.Len() && it.baseline < r.baseline-flushSlack*r.size
	if lettered := l.text[0] >= 'a' && l.text[0] <= 'z'; lettered && !raised && !w.standsApart(r, len(word)) {
		return 0, false, nil // it is more likely a word
	}
	for _, m := range w.marks {
		if m.label == l && (m.row < i || w.rows[m.row].baseline < r.baseline) {
			return len(word), raised, &w.rows[m.row]
		}
	}
	if !raised {
		return 0, false, nil
	}
	return len(word), true, nil
}

// standsApart reports whether a row's first bytes are followed by more than a word space, or by an ideograph.
func (w *Worker) standsApart(r *row, length int) bool {
	words := w.in.WordsOf(w.placed[r.from].Line)
	if rest := w.in.TextOf(words[0].Text)[min(length, words[0].Text.Len()):]; len(rest) > 0 {
		return script.Unspaced(script.First(rest))
	}
	return len(words) == 1 || approx.Abs(words[1].Start-words[0].End) > 2*spaceWidth*r.size
}

// noteRuleOver returns the length, as a share of the column's width, of a rule over row i that could set
// footnotes off; 0 if there is none.
func (w *Worker) noteRuleOver(i int) float32 {
	r := &w.rows[i]
	c := &w.columns[r.column]
	above := r.baseline - noteRuleReach*r.size
	if i > 0 && w.rows[i-1].column == r.column {
		if w.rows[i-1].table != 0 || r.baseline-w.rows[i-1].baseline < usualLeading*r.size {
			return 0
		}
		above = max(above, w.rows[i-1].baseline+spaceWidth*r.size)
	}
	for _, rule := range w.in.Rules[:min(len(w.in.Rules), mostRules)] {
		b := w.frameBox(r.angle, rule)
		if b.Y0 > above && b.Y1 < r.baseline-inkAbove*r.size && b.Width() > leastFigure*r.size && approx.Abs(b.X0-c.left) < noteRuleReach*r.size {
			return b.Width() / (c.right - c.left)
		}
	}
	return 0
}

// notesEnd returns the index of the first row after the notes that start at row i.
func (w *Worker) notesEnd(i int) int {
	first := &w.rows[i]
	for i++; i < len(w.rows); i++ {
		r := &w.rows[i]
		if r.column != first.column || r.size > (1+mixedSize)*first.size || r.size > first.size*(1+sameSize) && r.size > noteSize*w.in.BodySize {
			break
		}
		if _, raised, markRow := w.noteLabelOf(i); !raised && markRow == nil && r.edge != NoEdge &&
			r.baseline-w.rows[i-1].baseline > (1+leadingSlack)*w.leadingOf(first.size) && w.endsPage(i) {
			break
		}
	}
	return i
}

// endsColumn reports whether nothing but a running foot and small print stands under the given rows.
func (w *Worker) endsColumn(from, to int) bool {
	first := &w.rows[from]
	if to < len(w.rows) && w.rows[to].column == first.column && w.rows[to].edge != Bottom {
		return false
	}
	return !slices.ContainsFunc(w.rows[to:min(len(w.rows), to+mostMarks)], func(r row) bool {
		return r.angle == first.angle && r.edge == NoEdge && r.baseline > first.baseline && r.start < first.end && first.start < r.end &&
			r.size > noteSize*w.in.BodySize
	})
}

// endsPage reports whether row i is the last of its column, or stands well apart from the one before.
func (w *Worker) endsPage(i int) bool {
	r := &w.rows[i]
	return i+1 == len(w.rows) || w.rows[i+1].column != r.column || r.baseline-w.rows[i-1].baseline > noteRuleReach*r.size
}

// bracketedLabel returns the length of a label such as "(2)" that a row opens with, or 0.
func (w *Worker) bracketedLabel(r *row) int {
	text := w.textOf(&w.placed[r.from])
	end := bytes.IndexAny(text[:min(len(text), longestLabel)], ")）")
	if end < 0 || !script.IsOpening(script.First(text)) || labelOf(text[:end]).size == 0 {
		return 0
	}
	_, size := utf8.DecodeRune(text[end:])
	if end+size == len(text) {
		return 0
	}
	return end + size
}
