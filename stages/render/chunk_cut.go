package render

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// fit drafts the longest start of some text that fits in the chunk. head returns a start of at most
// limit characters and its length, or nil if there is none. Markup makes it longer by an unknown amount.
func (e *chunkEncoder) fit(head func(limit int) (b *block.Block, length int)) bool {
	for limit := e.room(); limit > 0; {
		b, length := head(limit)
		if b == nil {
			break
		}
		if e.write(b) {
			return true
		}
		e.reject()
		limit = min(min(limit, length)-1, max(length*e.room()/e.draft.size, 1))
	}
	return false
}

// startChunk ends the chunk, if it can before the headings of the passage that was last drafted.
func (e *chunkEncoder) startChunk() {
	at, _ := e.lastStart()
	if at == 0 {
		at = len(e.passages)
	}
	e.emit(at)
}

// cutText adds a block in passages.
func (e *chunkEncoder) cutText(b *block.Block) {
	for from := 0; from < len(b.Text); {
		to, fits := e.fitText(b, from)
		if !fits {
			e.startChunk()
			continue
		}
		e.accept()
		if from = resumePoint(b, to); from < len(b.Text) {
			e.emit(len(e.passages))
		}
	}
}

// fitText drafts the next passage of a block, and returns its end. It fails if that is better off in a new chunk.
func (e *chunkEncoder) fitText(b *block.Block, from int) (to int, fits bool) {
	upTo := func(end int) (*block.Block, int) {
		to = end
		return excerpt(b, "", from, to), utf8.RuneCountInString(b.Text[from:to])
	}
	var clean bool
	fits = e.fit(func(limit int) (*block.Block, int) {
		var end int
		if end, clean = cutPoint(b, from, limit); end > from {
			return upTo(end)
		}
		if end = firstGap(b, from, e.room()); end == from {
			return nil, 0
		}
		word, _ := upTo(end)
		return word, 1 // nothing shorter is worth trying
	})
	at, _ := e.lastStart()
	mayWait := at > 0 || len(e.passages) > 0 && b.Kind == block.Heading
	if fits && !clean && mayWait {
		if _, wouldBeClean := cutPoint(b, from, e.size); wouldBeClean {
			e.reject()
			return 0, false
		}
	}
	if fits || mayWait || e.filled > e.size/leastBeforeCut {
		return to, fits
	}
	fits = e.fit(func(limit int) (*block.Block, int) { return upTo(graphemeEnd(b, from, limit)) })
	if fits || len(e.passages) > 0 {
		return to, fits
	}
	bare := excerpt(b, "", from, to) // one character, whose markup is too long
	bare.Spans, bare.Picture, bare.Kind, bare.Marker = nil, nil, block.Paragraph, 0
	e.write(bare)
	return to, true
}

// offsetAfter returns the offset that is so many characters on, or the end of text.
func offsetAfter(text string, offset, characters int) int {
	for ; characters > 0 && offset < len(text); characters-- {
		_, size := utf8.DecodeRuneInString(text[offset:])
		offset += size
	}
	return offset
}

// cutPoint returns where to end a passage of at most limit characters, or from if that would be within a word.
// The cut is clean if it ends a sentence or a line.
func cutPoint(b *block.Block, from, limit int) (to int, clean bool) {
	text, end := b.Text, offsetAfter(b.Text, from, limit)
	if end == len(text) {
		return end, true
	}
	const shortest = 8 // a clean cut keeps at least one part in so many of the limit
	least, gap := from+(end-from)/shortest, from
	for i := end; i > max(from, b.Marker) && (i > least || gap == from); i-- {
		if !utf8.RuneStart(text[i]) || isAlphanumeric(text[i]) && text[i-1] < utf8.RuneSelf {
			continue
		}
		stop, inside := annotationAt(b, i)
		switch {
		case inside:
		case text[i] == '\n', b.Kind != block.Code && script.IsSentenceBoundary(text[:stop], text[i:]):
			return i, true
		case gap == from && isGap(text, i):
			gap = i
		}
	}
	return gap, false
}

// isGap reports whether an offset is at a space or, in text that has none, after a comma or a stop.
func isGap(text string, offset int) bool {
	last, _ := utf8.DecodeLastRuneInString(text[:offset])
	return offset == len(text) || isSpace(text[offset]) || last == '、' || last == '，' || last == '。'
}

// firstGap returns the end of the first word, or from if that has more than limit characters.
func firstGap(b *block.Block, from, limit int) int {
	for i, end := max(from, b.Marker)+1, offsetAfter(b.Text, from, limit); i <= end; i++ {
		if isGap(b.Text, i) {
			return i
		}
	}
	return from
}

// annotationAt reports whether an offset is inside a mark, a ruby base or mathematics. stop is the offset,
// or the start of the raised mark that ends there.
func annotationAt(b *block.Block, offset int) (stop int, inside bool) {
	spans := spansFrom(b.Spans, offset-1)
	if len(spans) == 0 || spans[0].Start >= offset {
		return offset, false
	}
	s := spans[0]
	a := s.Annotation
	if s.End == offset && (s.Style&block.Raised != 0 || a != nil && a.Note != "") {
		return s.Start, false
	}
	return offset, s.End > offset && a != nil && (a.Note != "" || a.Ruby != "" || a.LaTeX != "")
}

// graphemeEnd returns where to cut text without gaps after at most limit characters: if it can, between two
// graphemes, and not in a Latin word.
func graphemeEnd(b *block.Block, from, limit int) int {
	end := offsetAfter(b.Text, from, limit)
	to := end
	for at, state := from, -1; ; {
		var grapheme string
		grapheme, _, _, state = uniseg.FirstGraphemeClusterInString(b.Text[at:min(len(b.Text), end+utf8.UTFMax)], state)
		if at += len(grapheme); at > end || grapheme == "" {
			return to
		}
		inLatin := at < len(b.Text) && isAlphanumeric(b.Text[at-1]) && isAlphanumeric(b.Text[at])
		if _, inside := annotationAt(b, at); !inside && !inLatin {
			to = at
		}
	}
}

// resumePoint returns where the text goes on after a cut. A line of code keeps its indent.
func resumePoint(b *block.Block, to int) int {
	blanks := " \t\n"
	if b.Kind == block.Code {
		blanks = "\n"
	}
	return len(b.Text) - len(strings.TrimLeft(b.Text[to:], blanks))
}

// excerpt returns a stretch of a block's text, after a prefix, as a block without cells or LaTeX of its own.
func excerpt(b *block.Block, prefix string, from, to int) *block.Block {
	x := *b
	shift := len(prefix) - from
	x.Text, x.Spans, x.Grid, x.Math, x.Marker = prefix+b.Text[from:to], nil, nil, nil, min(b.Marker, to)
	if from > 0 {
		if x.Marker, x.Picture = 0, nil; b.Kind == block.Heading || b.Kind == block.ListItem {
			x.Kind = block.Paragraph
		}
	}
	for _, s := range spansFrom(b.Spans, from) {
		if s.Start >= to {
			break
		}
		if a := s.Annotation; a != nil && (s.Start < from || s.End > to && a.LaTeX != "") {
			s.Annotation = &block.Annotation{Link: a.Link} // the rest is about the whole span
		}
		s.Start, s.End = max(s.Start, from)+shift, min(s.End, to)+shift
		x.Spans = append(x.Spans, s)
	}
	x.Parts = partsWithin(b.Parts, from, to)
	for i := range x.Parts {
		x.Parts[i].Offset += shift
	}
	return &x
}

// partsWithin returns a copy of the parts that hold some of the text between two offsets.
func partsWithin(parts []block.Part, from, to int) (within []block.Part) {
	for i, part := range parts {
		if (i == 0 || part.Offset < to) && (i+1 == len(parts) || parts[i+1].Offset > from) {
			within = append(within, part)
		}
	}
	return within
}
