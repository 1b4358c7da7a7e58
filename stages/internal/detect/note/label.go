package note

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A letter is a label if a gap this wide follows it.
	letterGap = 0.6
	// A label that is a line of its own is raised if it stands this far above its row.
	leastRise = 0.12
)

// A mark is raised text that may refer to a note.
type mark struct {
	label script.NoteLabel
	row   int
	// It is in square brackets. A bibliography's labels are, and its citations may look like marks.
	bracketed bool
}

// A label is what may be a note's label, at the start of a row. The zero value is none.
type label struct {
	length int
	raised bool
	marked *region.Row // the row of an earlier mark that matches it, or nil
}

func isRaised(s block.Span) bool { return s.Style&block.Raised != 0 }

// isNotation reports whether a raised span of some text is an exponent, or the mass number of an isotope.
func isNotation(p *region.Page, s block.Span, text region.Range) bool {
	all := p.Source.Text
	if s.Start < int(text.From) || s.End > int(text.To) || !unicode.IsNumber(script.First(all[s.Start:s.End])) {
		return false
	}
	before := all[text.From:s.Start]
	return script.TakesExponent(before) || script.Last(before) == ' ' && unicode.IsUpper(script.First(all[s.End:text.To]))
}

// findMarks lists the raised text that does not open a row.
func (d *detector) findMarks() {
	p := d.page
	d.marks = d.marks[:0]
	if !slices.ContainsFunc(p.Source.Spans, isRaised) {
		return
	}
	for i := range p.Rows {
		for j, it := range p.ItemsOf(&p.Rows[i]) {
			for _, s := range p.SpansOf(&it) {
				if opensRow := j == 0 && s.Start == int(it.Line.Text.From); opensRow || !isRaised(s) || isNotation(p, s, it.Line.Text) {
					continue
				}
				if l := script.NoteLabelOf(p.Source.Text[s.Start:s.End]); !l.IsZero() && len(d.marks) < mostMarks {
					d.marks = append(d.marks, mark{l, i, p.Source.Text[s.Start] == '['})
				}
			}
		}
	}
}

// labelOf returns the label that row i opens with: raised text, or a word that matches a mark above.
func (d *detector) labelOf(i int) label {
	p, r := d.page, &d.page.Rows[i]
	it := p.First(r)
	word, raised := d.firstWord(r)
	alone := len(word) == len(p.TextOf(it))
	if len(word) > script.LongestNoteLabel || alone && r.Items.Len() == 1 {
		return label{}
	}
	name := script.NoteLabelOf(word)
	if name.IsZero() {
		return label{}
	}
	l := label{length: len(word), raised: raised || alone && it.Baseline < r.Baseline-leastRise*r.Size}
	if name.IsLettered() && !l.raised && !standsApart(p, r, len(word)) {
		return label{} // it is more likely a word
	}
	for _, m := range d.marks {
		if alike := m.label == name && (m.bracketed || l.raised || word[0] != '['); alike && (m.row < i || p.Rows[m.row].Baseline < r.Baseline) {
			l.marked = &p.Rows[m.row]
			return l
		}
	}
	if !l.raised {
		return label{}
	}
	return l
}

// firstWord returns what could be a label at the start of a row, and whether that is raised.
func (d *detector) firstWord(r *region.Row) (word []byte, raised bool) {
	p, it := d.page, d.page.First(r)
	if s := p.OpeningSpan(it); isRaised(s) {
		return p.Source.Text[s.Start:s.End], true
	}
	if text := p.TextOf(it); len(text) > 0 && script.IsSuperscript(script.First(text)) {
		return text[:len(text)-len(bytes.TrimLeftFunc(text, script.IsSuperscript))], true
	}
	// Without a mark, only a label that is a line of its own can still prove to be raised.
	if r.Opaque || len(d.marks) == 0 && r.Items.Len() == 1 {
		return nil, false
	}
	word = p.Source.TextOf(p.WordsOf(it)[0].Text)
	if it.HasCJK() && script.NoteLabelOf(word).IsZero() { // no space follows it in Japanese
		word = word[:len(word)-len(bytes.TrimLeft(word, "0123456789ivx*＊※†注()（）"))]
	}
	return word, false
}

// standsApart reports whether a row's first bytes are followed by more than a word space, or by an ideograph.
func standsApart(p *region.Page, r *region.Row, length int) bool {
	words := p.WordsOf(p.First(r))
	if rest := p.Source.TextOf(words[0].Text)[length:]; len(rest) > 0 {
		return script.Unspaced(script.First(rest))
	}
	return len(words) == 1 || approx.Abs(words[1].Start-words[0].End) > letterGap*r.Size
}

// bracketedLabel returns the length of a label such as "(2)" that opens a longer text, or 0.
func bracketedLabel(text []byte) int {
	end := bytes.IndexAny(text[:min(len(text), script.LongestNoteLabel)], ")）")
	if end < 0 || !script.IsOpening(script.First(text)) || script.NoteLabelOf(text[:end]).IsZero() {
		return 0
	}
	_, size := utf8.DecodeRune(text[end:])
	if end+size == len(text) {
		return 0
	}
	return end + size
}

// gluedLabel returns the length of a number that opens a text with no space before a capitalised word, or 0. A font
// may have superior figures of its own, which stand on the baseline and so are not raised.
func gluedLabel(text []byte) int {
	const mostDigits = 2
	rest := bytes.TrimLeft(text, "0123456789")
	initial, size := utf8.DecodeRune(rest)
	second, next := utf8.DecodeRune(rest[size:])
	word := unicode.IsUpper(initial) && unicode.IsLower(second) && unicode.IsLower(script.First(rest[size+next:]))
	if length := len(text) - len(rest); word && length <= mostDigits {
		return length
	}
	return 0
}

// noteSymbols open little else than notes.
const noteSymbols = "*∗＊†‡※"

// symbolLabel returns the length of a label such as "**" or "*6" that opens a longer text, or 0. Its mark is often one of
// several, as after an author's name, and so is not found.
func symbolLabel(text []byte) int {
	rest := bytes.TrimLeft(text, noteSymbols)
	if len(rest) < len(text) {
		rest = bytes.TrimLeftFunc(rest, unicode.IsDigit)
	}
	if length := len(text) - len(rest); length <= script.LongestNoteLabel && script.HasWord(rest) {
		return length
	}
	return 0
}
