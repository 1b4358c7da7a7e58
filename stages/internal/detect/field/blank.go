package field

import (
	"bytes"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A blank to write on has at least these underscores.
	shortestBlank = "___"
	// The usual widths of an underscore in ordinary and in monospaced type, and of a printed box.
	underscoreWidth, typedWidth, boxWidth = 0.5, 0.6, 0.85
	// What is written on a blank has its baseline no further than this above and below the blank's.
	highestWriting, lowestWriting = 0.8, 0.3
	// No more blanks than this are compared with a page's lines.
	mostBlanks = 512
)

// A blank is a run of underscores, or a printed box, in a line.
type blank struct {
	text       lines.Range
	start, end float32
	// tick is one that stands among the underscores, if any.
	tick lines.Range
}

// fillBlanks replaces each blank that has been written on by the writing, which is moved to its baseline.
func fillBlanks(p *lines.Page) {
	budget := mostBlanks
	for i := 0; i < len(p.Lines) && budget > 0; i++ {
		line := p.Lines[i]
		if !isLevelText(&line) {
			continue
		}
		for b, ok := nextBlank(p, &line, line.Text.From); ok && budget > 0; b, ok = nextBlank(p, &line, b.text.To) {
			if budget--; b.tick.Len() > 0 || takeWriting(p, &line, &b) {
				drop(&p.Lines[i])
				addPart(p, &line, lines.Range{From: line.Text.From, To: b.text.From}, line.Start, b.start)
				addPart(p, &line, b.tick, b.start, b.end)
				addPart(p, &line, lines.Range{From: b.text.To, To: line.Text.To}, b.end, line.End)
				break // the parts have their turn later
			}
		}
	}
	removeDropped(p)
}

// nextBlank returns the first blank of a line from an offset of the page's text.
func nextBlank(p *lines.Page, line *lines.Line, from int32) (blank, bool) {
	for _, w := range p.WordsOf(line) {
		for at := max(w.Text.From, from); at < w.Text.To; {
			rest := p.Text[at:w.Text.To]
			c, size := utf8.DecodeRune(rest)
			b, width := blank{text: lines.Range{From: at, To: at + int32(size)}}, float32(boxWidth)
			if c == '_' {
				b, width = underscoresAt(rest, at), underscoreWidth
			}
			if c == '_' && b.text.Len() >= len(shortestBlank) || script.IsEmptyBox(c) {
				if c == '_' && line.Style&block.Monospace != 0 {
					width = typedWidth
				}
				b.place(p, w, width*line.Size)
				return b, true
			}
			at = b.text.To
		}
	}
	return blank{}, false
}

// underscoresAt returns the run of underscores that opens some text, which has an offset in the page's.
func underscoresAt(text []byte, at int32) (b blank) {
	end := func(rest []byte) int32 { return at + int32(len(text)-len(rest)) }
	rest := bytes.TrimLeft(text, "_")
	if c, size := utf8.DecodeRune(rest); c >= utf8.RuneSelf && script.IsTick(c) && bytes.HasPrefix(rest[size:], []byte("_")) {
		b.tick = lines.Range{From: end(rest), To: end(rest[size:])}
		rest = bytes.TrimLeft(rest[size:], "_")
	}
	b.text = lines.Range{From: at, To: end(rest)}
	return b
}

// place finds where a blank starts and ends in its word, given the usual width of its characters. The others share the rest.
func (b *blank) place(p *lines.Page, w lines.Word, usual float32) {
	count := func(from, to int32) float32 { return float32(utf8.RuneCount(p.Text[from:to])) }
	before, after := count(w.Text.From, b.text.From), count(b.text.To, w.Text.To)
	rest := max(0, w.End-w.Start-usual*count(b.text.From, b.text.To))
	each := rest / max(1, before+after)
	b.start, b.end = w.Start+before*each, w.End-after*each
}

// takeWriting moves the lines that are written on a blank to its baseline, and reports whether there are any.
func takeWriting(p *lines.Page, line *lines.Line, b *blank) (found bool) {
	for i := range p.Lines {
		l := &p.Lines[i]
		if rise := line.Baseline - l.Baseline; rise > highestWriting*line.Size || rise < -lowestWriting*line.Size {
			continue
		}
		overlap, shorter := min(l.End, b.end)-max(l.Start, b.start), min(l.End-l.Start, b.end-b.start)
		if covers := overlap > shorter/2 && l.Text != line.Text; covers && isLevelText(l) && !bytes.Contains(p.TextOf(l.Text), []byte(shortestBlank)) {
			l.Baseline, found = line.Baseline, true
		}
	}
	return found
}
