package field

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/lines"
)

// isLevelText reports whether a line is seen, and runs from left to right across the page.
func isLevelText(l *lines.Line) bool {
	seen := l.Flags&(glyph.Hidden|glyph.Watermark) == 0 && l.Text.Len() > 0
	return seen && l.Angle == glyph.Right && l.Classes&glyph.RightToLeft == 0
}

// drop marks a line for removeDropped.
func drop(l *lines.Line) { l.Text.To = l.Text.From }

func removeDropped(p *lines.Page) {
	p.Lines = slices.DeleteFunc(p.Lines, func(l lines.Line) bool { return l.Text.Len() == 0 })
}

// addPart adds to the page a line of what another has in a range of the text, between two places, if that is anything.
func addPart(p *lines.Page, whole *lines.Line, text lines.Range, start, end float32) {
	part := *whole
	part.Words.From, part.Runs = int32(len(p.Words)), lines.Range{}
	for _, w := range p.WordsOf(whole) {
		w.Text = lines.Range{From: max(w.Text.From, text.From), To: min(w.Text.To, text.To)}
		if w.Text.Len() > 0 {
			w.Start, w.End = max(w.Start, start), min(w.End, end)
			p.Words = append(p.Words, w)
		}
	}
	if part.Words.To = int32(len(p.Words)); part.Words.Len() == 0 {
		return
	}
	first, last := p.Words[part.Words.From], p.Words[part.Words.To-1]
	part.Text, part.Start, part.End = lines.Range{From: first.Text.From, To: last.Text.To}, first.Start, max(first.Start, last.End)
	for part.Spans.Len() > 0 && p.Spans[part.Spans.From].End <= int(part.Text.From) {
		part.Spans.From++
	}
	for part.Spans.Len() > 0 && p.Spans[part.Spans.To-1].Start >= int(part.Text.To) {
		part.Spans.To--
	}
	p.Lines = append(p.Lines, part)
}

// newLine returns a line of one word, which is added to the page's text.
func newLine(p *lines.Page, word string, start, end, baseline, size float32) lines.Line {
	text := lines.Range{From: int32(len(p.Text)), To: int32(len(p.Text) + len(word))}
	p.Text, p.Words = append(p.Text, word...), append(p.Words, lines.Word{Start: start, End: end, Text: text})
	words := lines.Range{From: int32(len(p.Words) - 1), To: int32(len(p.Words))}
	return lines.Line{Start: start, End: end, Baseline: baseline, Size: size, Text: text, Words: words, Mark: -1, Flags: glyph.Annotated}
}

// joined returns a line like another that has the text of two, with a space between them.
func joined(p *lines.Page, like, first, second *lines.Line) lines.Line {
	l := *like
	l.Start, l.End, l.Runs = first.Start, second.End, lines.Range{}
	l.Text.From, l.Words.From, l.Spans.From = int32(len(p.Text)), int32(len(p.Words)), int32(len(p.Spans))
	for _, part := range [...]*lines.Line{first, second} {
		if part == second {
			p.Text = append(p.Text, ' ')
		}
		shift := int32(len(p.Text)) - part.Text.From
		p.Text = append(p.Text, p.TextOf(part.Text)...)
		for _, w := range p.WordsOf(part) {
			w.Text = lines.Range{From: w.Text.From + shift, To: w.Text.To + shift}
			p.Words = append(p.Words, w)
		}
		for _, s := range p.SpansOf(part) {
			s.Start, s.End = max(s.Start, int(part.Text.From))+int(shift), min(s.End, int(part.Text.To))+int(shift)
			p.Spans = append(p.Spans, s)
		}
	}
	l.Text.To, l.Words.To, l.Spans.To = int32(len(p.Text)), int32(len(p.Words)), int32(len(p.Spans))
	return l
}
