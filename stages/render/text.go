package render

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/mend"
)

type textEncoder struct {
	Options
	separator
}

func (e *textEncoder) page(dst []byte, p *block.Page) []byte {
	first := true
	for i := range p.Blocks {
		b := &p.Blocks[i]
		if !e.Shows(b) {
			continue
		}
		if !b.Continued && (first || !e.Lines) {
			dst = e.separate(dst)
		}
		first, e.needed = false, true
		dst = append(e.appendText(dst, b), '\n')
	}
	if e.PageBreaks {
		dst = e.formFeed(dst)
	}
	return dst
}

func (*textEncoder) end(dst []byte, _ []pdfobj.Diagnostic) []byte { return dst }

// AppendText appends one block as the text format gives it, without the final newline.
func AppendText(dst []byte, b *block.Block, o Options) []byte {
	return o.appendText(dst, mend.Block(b))
}

func (o *Options) appendText(dst []byte, b *block.Block) []byte {
	where := o.notations()
	if where == 0 {
		return append(dst, b.Text...)
	}
	done := 0
	for spans := b.Spans; len(spans) > 0; {
		var s block.Span
		s, spans = nextAnnotated(spans, len(b.Text))
		switch {
		case s.Annotation == nil:
		case o.Footnotes && s.Annotation.Note != "":
			dst = appendEscaped(dst, b.Text, done, s.Start, where)
			dst = appendBetween(dst, noteOpen, s.Annotation.Note, noteClose, where)
			done = s.End
		case o.Ruby && s.Annotation.Ruby != "":
			dst = appendEscaped(dst, b.Text, done, s.Start, where)
			dst = append(dst, baseMark(b.Text[done:s.Start], b.Text[s.Start:s.End])...)
			dst = appendEscaped(dst, b.Text, s.Start, s.End, where)
			dst = appendBetween(dst, rubyOpen, s.Annotation.Ruby, rubyClose, where)
			done = s.End
		}
	}
	return appendEscaped(dst, b.Text, done, len(b.Text), where)
}

// appendBetween appends a note or a reading within its notation.
func appendBetween(dst []byte, opening, text, closing string, where place) []byte {
	return append(appendEscaped(append(dst, opening...), text, 0, len(text), where), closing...)
}

// nextAnnotated takes the first span, extended over those that carry on its reading or note in
// another style, as far as the offset to.
func nextAnnotated(spans []block.Span, to int) (block.Span, []block.Span) {
	s, rest := spans[0], spans[1:]
	if a := s.Annotation; a != nil && (a.Ruby != "" || a.Note != "") {
		for len(rest) > 0 && rest[0].Annotation == a && rest[0].Start == s.End && s.End < to {
			s.End, rest = rest[0].End, rest[1:]
		}
	}
	return s, rest
}

func appendAll(dst []byte, parts ...string) []byte {
	for _, part := range parts {
		dst = append(dst, part...)
	}
	return dst
}

// baseMark returns the mark that a ruby base needs before it, if any. Aozora notation takes the base
// to be all the characters of one kind that precede the reading.
func baseMark(before, base string) string {
	first, _ := utf8.DecodeRuneInString(base)
	previous, _ := utf8.DecodeLastRuneInString(before)
	if strings.ContainsRune(rubyBase+rubyOpen+rubyClose, previous) {
		previous = '※' // as it is escaped
	}
	kind := kindOf(first)
	if kind == otherKind || kindOf(previous) == kind || strings.ContainsFunc(base, func(r rune) bool { return kindOf(r) != kind }) {
		return rubyBase
	}
	return ""
}

// The kinds of character that Aozora notation tells apart.
const (
	otherKind = iota
	kanjiKind
	hiraganaKind
	katakanaKind
	alphabetKind
)

func kindOf(r rune) int {
	switch {
	case unicode.In(r, unicode.Han, unicode.Variation_Selector) || strings.ContainsRune("〆ヶ※", r):
		return kanjiKind
	case unicode.Is(unicode.Hiragana, r):
		return hiraganaKind
	case unicode.Is(unicode.Katakana, r) || r == 'ー':
		return katakanaKind
	case unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Digit):
		return alphabetKind
	}
	return otherKind
}
