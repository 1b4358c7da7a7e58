package stages

import (
	"bytes"
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/lines"
)

// reconcile restores what the next standard stage relies on, after a user's stage has added, dropped or
// edited runs, glyphs or lines. It leaves an unedited page as it is.
func reconcile(page any, before spelling) {
	switch p := page.(type) {
	case *interpret.Page:
		reconcileRuns(p)
	case *filter.Page:
		reconcileRuns(&p.Page)
		if p.BodySize == 0 && len(p.Runs) > 0 { // the page had no text
			longest := slices.MaxFunc(p.Runs, func(a, b glyph.Run) int { return cmp.Compare(a.To-a.From, b.To-b.From) })
			p.BodySize, p.Angle = longest.Size, longest.Angle
		}
	case *lines.Page:
		reconcileLines(p)
		dropStaleRuns(p, before)
	}
}

// A spelling has the text of a page's lines, by the runs that they were made from.
type spelling map[lines.Range]string

// spellingOf returns nil for any page but one of lines.
func spellingOf(page any) spelling {
	p, ok := page.(*lines.Page)
	if !ok {
		return nil
	}
	s, text := make(spelling, len(p.Lines)), string(p.Text)
	for i := range p.Lines {
		l := &p.Lines[i]
		s[l.Runs] = text[l.Text.From:l.Text.To]
	}
	return s
}

// dropStaleRuns takes their runs from the lines whose text has changed. Formulas are read from glyphs, and
// would bring the old text back.
func dropStaleRuns(p *lines.Page, before spelling) {
	for i := range p.Lines {
		if l := &p.Lines[i]; before[l.Runs] != string(p.TextOf(l.Text)) {
			l.Runs = lines.Range{}
		}
	}
}

// classesOfText are those that follow from a character alone, whatever its font.
const classesOfText = glyph.Space | glyph.RightToLeft | glyph.Wide

// defaultSize is given to added text that has no size, in points.
const defaultSize = 10

func reconcileRuns(p *interpret.Page) {
	for i := range p.Runs {
		r := &p.Runs[i]
		r.To = min(r.To, int32(len(p.Glyphs)))
		r.Size = cmp.Or(r.Size, defaultSize)
		if int(r.Mark) >= len(p.Marks) {
			r.Mark = -1
		}
		if int(r.Font) >= len(p.Fonts) {
			r.Font, p.Fonts = int32(len(p.Fonts)), append(p.Fonts, new(glyph.Font))
		}
		for j := r.From; j < r.To; j++ {
			if g := &p.Glyphs[j]; g.Text >= 0 {
				if unicode.IsControl(g.Text) {
					g.Text = ' '
				}
				r.Classes |= glyph.ClassOf(g.Text) & classesOfText
			}
		}
	}
	p.Runs = slices.DeleteFunc(p.Runs, func(r glyph.Run) bool { return r.From >= r.To })
	for len(p.Doubtful) < len(p.Fonts) {
		p.Doubtful = append(p.Doubtful, 0)
	}
}

func reconcileLines(p *lines.Page) {
	for i := range p.Lines {
		l := &p.Lines[i]
		l.Size = cmp.Or(l.Size, p.BodySize, defaultSize)
		if int(l.Mark) >= len(p.Marks) {
			l.Mark = -1
		}
		l.Text.To = min(l.Text.To, int32(len(p.Text)))
		l.Text.From = min(l.Text.From, l.Text.To)
		if !isClean(p.TextOf(l.Text)) {
			text := glyph.Clean(string(p.TextOf(l.Text)))
			l.Text = lines.Range{From: int32(len(p.Text)), To: int32(len(p.Text) + len(text))}
			p.Text = append(p.Text, text...)
		}
		if !wordsFit(p, l) {
			findWords(p, l)
			fitSpans(p, l)
		}
	}
	p.Lines = slices.DeleteFunc(p.Lines, func(l lines.Line) bool { return l.Words.Len() == 0 })
	if p.BodySize == 0 && len(p.Lines) > 0 { // the page had no text
		longest := slices.MaxFunc(p.Lines, func(a, b lines.Line) int { return a.Text.Len() - b.Text.Len() })
		p.BodySize, p.Angle = longest.Size, longest.Angle
	}
}

func isClean(text []byte) bool {
	return utf8.Valid(text) && !bytes.ContainsFunc(text, unicode.IsControl)
}

// wordsFit reports whether a line's words still run from one end of its text to the other.
func wordsFit(p *lines.Page, l *lines.Line) bool {
	if l.Words.Len() <= 0 || int(l.Words.To) > len(p.Words) || int(l.Spans.To) > len(p.Spans) {
		return false
	}
	words, text := p.WordsOf(l), p.TextOf(l.Text)
	covered := lines.Range{From: words[0].Text.From, To: words[len(words)-1].Text.To}
	return covered == l.Text && len(text) > 0 && text[0] != ' '
}

// findWords divides a line's text at spaces, and spreads it evenly over the line's length.
func findWords(p *lines.Page, l *lines.Line) {
	whole := l.Text
	place := func(offset int32) float32 {
		return l.Start + (l.End-l.Start)*float32(offset-whole.From)/float32(whole.Len())
	}
	l.Words.From = int32(len(p.Words))
	from := whole.From
	for word := range bytes.SplitSeq(p.TextOf(whole), []byte(" ")) {
		to := from + int32(len(word))
		if to > from {
			p.Words = append(p.Words, lines.Word{Start: place(from), End: place(to), Text: lines.Range{From: from, To: to}})
		}
		from = to + 1
	}
	l.Words.To = int32(len(p.Words))
	if words := p.WordsOf(l); len(words) > 0 {
		l.Text = lines.Range{From: words[0].Text.From, To: words[len(words)-1].Text.To}
	}
	for _, r := range string(p.TextOf(l.Text)) {
		l.Classes |= glyph.ClassOf(r) & classesOfText
	}
}

// fitSpans cuts a line's spans to its text. If none is left, the line's style covers all of it.
func fitSpans(p *lines.Page, l *lines.Line) {
	from, to := int(l.Text.From), int(l.Text.To)
	first := len(p.Spans)
	if int(l.Spans.To) <= first {
		for _, span := range p.SpansOf(l) {
			if span.Start, span.End = max(span.Start, from), min(span.End, to); span.Start < span.End {
				p.Spans = append(p.Spans, span)
			}
		}
	}
	if len(p.Spans) == first && l.Style != 0 {
		p.Spans = append(p.Spans, block.Span{Start: from, End: to, Style: l.Style})
	}
	l.Spans = lines.Range{From: int32(first), To: int32(len(p.Spans))}
}
