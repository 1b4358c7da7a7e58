package linebuilder

import (
	"bytes"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	softHyphen = '\u00ad'
	// A soft hyphen wider than this is drawn.
	minHyphenWidth = 0.07
)

// A lineWriter writes the text, words and spans of one line.
type lineWriter struct {
	*Worker
	from      int32 // where the line's text starts
	tracking  float32
	word      lines.Word // the one being written
	end       float32    // of the last glyph
	drawn     rune       // the space drawn since the last glyph, or 0
	zeroWidth bool       // that space has no width of its own
	last      *segment   // the one before the segment being written
	// wide is set if the line has CJK text, and drawsSpaces if it also has space characters.
	wide, drawsSpaces bool
	// guessesSpaces is set if it has CJK text, and its page has no space characters.
	guessesSpaces bool
	// scriptGap is the widest gap between CJK and Latin text on the line that is no space, in ems.
	scriptGap float32
}

// writeText writes the segments of w.line to the page, and sets the line's ranges.
func (w *Worker) writeText(line *lines.Line) {
	loose, glyphs := w.countGaps()
	w.writeTracked(line, w.tracking(line, loose, glyphs))
	if loose-line.Words.Len() >= minTightGaps && w.isSetTight(line, glyphs) {
		out := w.out
		out.Text, out.Words, out.Spans = out.Text[:line.Text.From], out.Words[:line.Words.From], out.Spans[:line.Spans.From]
		w.writeTracked(line, (tightWordGap-wordGap)*line.Size)
	}
}

// writeTracked writes the line as if its letters were so many points apart.
func (w *Worker) writeTracked(line *lines.Line, tracking float32) {
	out := w.out
	line.Text.From, line.Words.From, line.Spans.From = int32(len(out.Text)), int32(len(out.Words)), int32(len(out.Spans))
	p := lineWriter{Worker: w, from: line.Text.From, tracking: tracking, end: w.line[0].start}
	p.word = lines.Word{Start: p.end, Text: lines.Range{From: line.Text.From}}
	p.measureScriptGap(line)
	exponent := false // the segments are raised after a digit
	for i := range w.line {
		s := &w.line[i]
		from := len(out.Text)
		if i > 0 {
			p.last = &w.line[i-1]
			p.drawn = drawnBetween(p.last, s)
			// The larger size counts, since a change of style, such as to a note mark, often has a little extra room.
			em, gap := max(p.last.Size, s.Size), s.start-p.end
			if p.drawn != 0 || gap > p.tracking+wordGap*em && !p.isItalicCorrection(s, gap) {
				out.Text = p.breakWord(out.Text, s, s.From, em)
			}
			from = len(out.Text)
		}
		reach, firstWord := p.end, len(out.Words)
		p.end = s.start
		p.writeGlyphs(s)
		if s.Size <= maxSuperscriptSize*line.Size {
			p.end = max(p.end, reach) // it may stand under a longer superscript or row
		}
		if s.style&block.Raised == 0 || from == int(line.Text.From) {
			exponent = false
		} else if w.line[i-1].style&block.Raised == 0 {
			exponent = isDigit(out.Text[from-1]) && w.isRaisedNumber(w.line[i:])
		}
		if exponent {
			p.raiseDigits(from, out.Words[firstWord:])
		}
		p.addSpan(s, from, i > 0 && sameSpan(&w.line[i-1], s) && len(out.Spans) > int(line.Spans.From))
	}
	p.endWord(len(out.Text))
	last := &w.line[len(w.line)-1]
	line.SoftHyphen = w.in.Glyphs[last.To-1].Text == softHyphen
	if n := len(out.Text); line.SoftHyphen && n > int(line.Text.From) && out.Text[n-1] != '-' {
		out.Text = append(out.Text, '-')
		out.Words[len(out.Words)-1].Text.To++
	}
	line.Text.To, line.Words.To, line.Spans.To = int32(len(out.Text)), int32(len(out.Words)), int32(len(out.Spans))
}

// trimSpaces takes the spaces off the ends of the line just written. A glyph that stands for several
// characters may bring them.
func (w *Worker) trimSpaces(line *lines.Line) {
	out, text := w.out, w.out.TextOf(line.Text)
	if len(w.in.Clusters) == 0 || len(text) > 0 && isPrintableASCII(text[0]) && isPrintableASCII(text[len(text)-1]) {
		return
	}
	rest := bytes.TrimLeftFunc(text, isSpace)
	from := line.Text.To - int32(len(rest))
	to := from + int32(len(bytes.TrimRightFunc(rest, isSpace)))
	if int(to-from) == len(text) {
		return
	}
	words, spans := out.WordsOf(line), out.SpansOf(line)
	out.Words, out.Spans = out.Words[:line.Words.From], out.Spans[:line.Spans.From]
	for _, word := range words {
		if word.Text = (lines.Range{From: max(word.Text.From, from), To: min(word.Text.To, to)}); word.Text.Len() > 0 {
			out.Words = append(out.Words, word)
		}
	}
	for _, span := range spans {
		if span.Start, span.End = max(span.Start, int(from)), min(span.End, int(to)); span.Start < span.End {
			out.Spans = append(out.Spans, span)
		}
	}
	line.Text, line.Words.To, line.Spans.To = lines.Range{From: from, To: to}, int32(len(out.Words)), int32(len(out.Spans))
}

// drawnBetween returns the space character that was drawn between two neighbours, or 0.
func drawnBetween(a, b *segment) rune {
	// A space is drawn before the next segment of the stream, which need not be the next on the line.
	if a.after != 0 && (b.before != 0 || b.start-a.end > kerningGap*b.Size) {
		return a.after
	}
	if b.start-a.end > kerningGap*b.Size {
		return b.before
	}
	return 0
}

func isRuby(s *segment) bool { return s.annotation != nil && s.annotation.Ruby != "" }

func sameSpan(a, b *segment) bool { return a.style == b.style && a.annotation == b.annotation }

// writeGlyphs writes the characters of a segment, and the spaces within it.
func (p *lineWriter) writeGlyphs(s *segment) {
	text, end, spaced := p.out.Text, p.end, false
	limit := p.tracking + wordGap*s.Size
	glyphs := p.glyphsOf(s)
	for i := range glyphs {
		g := &glyphs[i]
		if isSpace(g.Text) {
			p.drawn, p.zeroWidth, spaced = g.Text, !hasWidth(*g, s.Size), true
			continue
		}
		if spaced || g.Start-end > limit {
			p.end, spaced = end, false
			text = p.breakWord(text, s, s.From+int32(i), s.Size)
		}
		switch {
		case uint32(g.Text) < utf8.RuneSelf:
			text = append(text, byte(g.Text))
		case g.Text < 0:
			text = appendCluster(text, p.in.Clusters[^g.Text])
		case g.Text != softHyphen:
			text = utf8.AppendRune(text, g.Text)
		case g.End-g.Start > minHyphenWidth*s.Size:
			text = append(text, '-') // a soft hyphen that is drawn is a hyphen
		}
		end = g.End
	}
	p.out.Text, p.end = text, end
}

// appendCluster appends the characters of one glyph, but for soft hyphens, which it does not draw.
func appendCluster(text []byte, cluster string) []byte {
	for _, r := range cluster {
		if r != softHyphen {
			text = utf8.AppendRune(text, r)
		}
	}
	return text
}

// breakWord ends the word that text ends with, if the gap or the drawn space before a glyph of s calls for it.
func (p *lineWriter) breakWord(text []byte, s *segment, at int32, em float32) []byte {
	next := &p.in.Glyphs[at]
	gap, drawn := next.Start-p.end, p.drawn
	cancelled := drawn != 0 && gap <= p.tracking+kerningGap*em && p.isCancelled(text, gap/em)
	p.drawn, p.zeroWidth = 0, false
	if cancelled || int(p.word.Text.From) == len(text) {
		return text
	}
	if drawn == 0 && p.wide && !p.isSpaceInCJK(text, s, at, em) {
		return text
	}
	p.endWord(len(text))
	if drawn == ideographicSpace {
		text = utf8.AppendRune(text, drawn)
	} else {
		text = append(text, ' ')
	}
	p.word = lines.Word{Start: next.Start, Text: lines.Range{From: int32(len(text))}}
	return text
}

// endWord fills the word in where it stays: copying a struct that was just written in parts stalls the processor.
func (p *lineWriter) endWord(offset int) {
	out := p.out
	out.Words = append(out.Words, lines.Word{})
	word := &out.Words[len(out.Words)-1]
	word.Start, word.End = p.word.Start, max(p.end, p.word.Start)
	word.Text.From, word.Text.To = p.word.Text.From, int32(offset)
}

// addSpan marks the text from the given offset with the segment's style, by extending the last span
// if extend is set.
func (p *lineWriter) addSpan(s *segment, from int, extend bool) {
	out := p.out
	switch {
	case s.style == 0 && s.annotation == nil || from == len(out.Text):
	case extend:
		out.Spans[len(out.Spans)-1].End = len(out.Text)
	default:
		out.Spans = append(out.Spans, block.Span{Start: from, End: len(out.Text), Style: s.style, Annotation: s.annotation})
	}
}

func isPrintableASCII(c byte) bool { return '!' <= c && c <= '~' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isRaisedNumber reports whether some segments start with a raised number, which may have a sign.
func (w *Worker) isRaisedNumber(segments []segment) bool {
	const mostTried = 2 // the sign may be of another font
	for i := range segments[:min(len(segments), mostTried)] {
		if segments[i].style&block.Raised == 0 {
			break
		}
		for _, g := range w.glyphsOf(&segments[i]) {
			if g.Text != '-' && g.Text != '−' && g.Text != '+' {
				return '0' <= g.Text && g.Text <= '9'
			}
		}
	}
	return false
}

// raiseDigits rewrites the digits and signs from an offset of the text on as superscripts, so that 10³ does not
// become 103. Those take more bytes, so it moves the open word and those that have ended since.
func (p *lineWriter) raiseDigits(from int, ended []lines.Word) {
	var buffer [32]byte
	plain, done := append(buffer[:0], p.out.Text[from:]...), from
	text := p.out.Text[:from]
	move := func(offset *int32) {
		if at := int(*offset); at > from {
			text, done = appendRaised(text, plain[done-from:at-from]), at
			*offset = int32(len(text))
		}
	}
	for i := range ended {
		move(&ended[i].Text.From)
		move(&ended[i].Text.To)
	}
	move(&p.word.Text.From)
	p.out.Text = appendRaised(text, plain[done-from:])
}

func appendRaised(raised, plain []byte) []byte {
	for _, r := range string(plain) {
		switch {
		case '0' <= r && r <= '9':
			r = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[r-'0']
		case r == '-' || r == '−':
			r = '⁻'
		case r == '+':
			r = '⁺'
		}
		raised = utf8.AppendRune(raised, r)
	}
	return raised
}
