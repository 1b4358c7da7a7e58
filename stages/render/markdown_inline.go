package render

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
)

// A run is a stretch of text that is marked up as one.
type run struct {
	start, end       int
	style            block.Style
	link, ruby, note string
	latex            string
}

// findRuns fills e.runs with the stretches between two offsets that need markup.
func (e *markdownEncoder) findRuns(spans []block.Span, from, to int, where place) {
	e.runs = e.runs[:0]
	for len(spans) > 0 && spans[0].Start < to {
		var s block.Span
		s, spans = nextAnnotated(spans, to)
		r := run{start: max(s.Start, from), end: min(s.End, to), style: s.Style}
		if r.style&block.Monospace != 0 || where&inHeading != 0 {
			r.style &^= block.Bold | block.Italic
		}
		switch a := s.Annotation; {
		case a == nil:
		case a.Note != "" && (e.Footnotes || where&inHTML == 0): // HTML cannot refer to a note
			r.note = a.Note
		case a.LaTeX != "":
			if r.start == s.Start && r.end == s.End && isContained(a.LaTeX) {
				r.latex = a.LaTeX
			}
		default:
			if e.Ruby {
				r.ruby = a.Ruby
			}
			if safeLink(a.Link) {
				r.link = a.Link
			}
		}
		annotated := r.ruby != "" || r.note != "" || r.latex != ""
		if r.start >= r.end || r.style == 0 && r.link == "" && !annotated {
			continue
		}
		if n := len(e.runs) - 1; n >= 0 && !annotated && e.runs[n] == (run{start: e.runs[n].start, end: r.start, style: r.style, link: r.link}) {
			e.runs[n].end = r.end
			continue
		}
		e.runs = append(e.runs, r)
	}
}

// inline appends the block's text between two offsets, with its styles, links, readings and notes.
func (e *markdownEncoder) inline(dst []byte, b *block.Block, spans []block.Span, from, to int, where place) []byte {
	where |= e.notations()
	e.findRuns(spans, from, to, where)
	if slices.ContainsFunc(e.runs, func(r run) bool { return r.latex != "" }) {
		where |= amongMath
	}
	text, done, opening := b.Text[:to], from, len(dst)
	for i, r := range e.runs {
		dst = appendEscaped(dst, text, done, r.start, where)
		if r.latex != "" {
			dst, done = appendMath(dst, opening, r.latex, text[r.end:], where), r.end
			continue
		}
		if r.note != "" {
			dst, done = e.mark(dst, r.note, where), r.end
			// A reference could read as a link or, at the start of a line, as a definition.
			if !e.Footnotes && done < to && (text[done] == '(' || text[done] == ':' && r.start == from) {
				dst = append(dst, "<!---->"...)
			}
			continue
		}
		if r.ruby != "" {
			before := text[from:r.start]
			if i > 0 && e.runs[i-1].end == r.start && e.runs[i-1].ruby != "" {
				before = ""
			}
			dst = append(dst, baseMark(before, text[r.start:r.end])...)
		}
		if r.link != "" && (i == 0 || !linkedAsOne(e.runs[i-1], r)) {
			dst = openLink(dst, r.link, where)
		}
		dst = appendStyled(dst, text, r, where)
		if r.link != "" && (i == len(e.runs)-1 || !linkedAsOne(r, e.runs[i+1])) {
			dst = closeLink(dst, r.link, where)
		}
		if r.ruby != "" {
			dst = appendBetween(dst, rubyOpen, r.ruby, rubyClose, where)
		}
		done = r.end
	}
	return appendEscaped(dst, text, done, to, where)
}

// mark appends what stands for a note's mark.
func (e *markdownEncoder) mark(dst []byte, note string, where place) []byte {
	if e.Footnotes {
		dst = appendBetween(dst, noteOpen, note, noteClose, where)
	} else {
		dst = e.reference(escapeBang(dst), note)
	}
	e.marks = append(e.marks, openNote{e.noteCount, note})
	return dst
}

func linkedAsOne(a, b run) bool { return a.end == b.start && a.link == b.link }

func openLink(dst []byte, target string, where place) []byte {
	if where&inHTML != 0 {
		return append(appendTarget(append(dst, `<a href="`...), target), `">`...)
	}
	return append(escapeBang(dst), '[')
}

func closeLink(dst []byte, target string, where place) []byte {
	if where&inHTML != 0 {
		return append(dst, "</a>"...)
	}
	return append(appendTarget(append(dst, "]("...), target), ')')
}

// escapeBang keeps a "!" from making an image of the bracket that will follow it.
func escapeBang(dst []byte) []byte {
	if lastByte(dst) == '!' {
		return append(dst[:len(dst)-1], `\!`...)
	}
	return dst
}

func lastByte(dst []byte) byte {
	if len(dst) == 0 {
		return '\n'
	}
	return dst[len(dst)-1]
}

// The elements that stand for styles, from the outermost.
var styleElements = [...]struct {
	style block.Style
	name  string
}{
	{block.Struck, "del"}, {block.Raised, "sup"}, {block.Lowered, "sub"},
	{block.Bold, "b"}, {block.Italic, "i"}, {block.Monospace, "code"},
}

// delimited are the styles that Markdown has syntax of its own for.
const delimited = block.Bold | block.Italic | block.Monospace

func appendStyled(dst []byte, text string, r run, where place) []byte {
	if r.link != "" {
		where |= inLink
	}
	elements := r.style
	if where&inHTML == 0 {
		elements &^= delimited
	}
	if elements&block.Raised != 0 && strings.Trim(text[r.start:r.end], "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻") == "" {
		elements &^= block.Raised // the characters say so themselves
	}
	for _, element := range styleElements {
		if elements&element.style != 0 {
			dst = appendAll(dst, "<", element.name, ">")
		}
	}
	switch {
	case where&inHTML != 0 || r.style&delimited == 0:
		dst = appendEscaped(dst, text, r.start, r.end, where)
	case r.style&block.Monospace != 0:
		dst = appendCode(dst, text, r, where)
	default:
		dst = appendEmphasis(dst, text, r, where)
	}
	for i := len(styleElements) - 1; i >= 0; i-- {
		if elements&styleElements[i].style != 0 {
			dst = appendAll(dst, "</", styleElements[i].name, ">")
		}
	}
	return dst
}

// appendCode appends a code span. Nothing can be escaped in one, so text that needs it is left plain.
func appendCode(dst []byte, text string, r run, where place) []byte {
	from, to := trimmed(text, r.start, r.end, unicode.IsSpace, unicode.IsSpace)
	dst = appendEscaped(dst, text, r.start, from, where)
	plain := from == to || lastByte(dst) == '`'
	for i := from; i < to; i++ {
		switch text[i] {
		case '`', '\t', '\n':
			plain = true
		case '|':
			plain = plain || where&inCell != 0
		case '[', ']':
			plain = plain || where&inLink != 0
		case '@':
			plain = plain || !isBoundary(lastByte(dst))
		default:
			_, size := notationEscape(text[i:], where)
			plain = plain || size > 0
		}
	}
	if plain {
		return appendEscaped(dst, text, from, r.end, where)
	}
	return appendEscaped(appendAll(dst, "`", text[from:to], "`"), text, to, r.end, where)
}

// appendEmphasis appends bold or italic text. A delimiter between punctuation inside and a letter
// outside does not count (GFM §6.4), as in これは**「例」**です; there the delimiters move inward.
func appendEmphasis(dst []byte, text string, r run, where place) []byte {
	skipFirst, skipLast := unicode.IsSpace, unicode.IsSpace
	if !isBoundary(lastByte(dst)) && text[r.start] != ' ' {
		skipFirst = notInWord
	}
	if r.end < len(text) && !isBoundary(text[r.end]) && text[r.end-1] != ' ' {
		skipLast = notInWord
	}
	from, to := trimmed(text, r.start, r.end, skipFirst, skipLast)
	dst = appendEscaped(dst, text, r.start, from, where)
	if from == to || lastByte(dst) == '*' { // touching delimiters would merge
		return appendEscaped(dst, text, from, r.end, where)
	}
	stars := "*"
	switch r.style & (block.Bold | block.Italic) {
	case block.Bold:
		stars = "**"
	case block.Bold | block.Italic:
		stars = "***"
	}
	dst = append(appendEscaped(append(dst, stars...), text, from, to, where), stars...)
	return appendEscaped(dst, text, to, r.end, where)
}

// trimmed narrows a stretch of text past the characters to be skipped at each end.
func trimmed(text string, from, to int, skipFirst, skipLast func(rune) bool) (int, int) {
	from = to - len(strings.TrimLeftFunc(text[from:to], skipFirst))
	return from, from + len(strings.TrimRightFunc(text[from:to], skipLast))
}

// isBoundary reports whether a byte is ASCII white space or punctuation.
func isBoundary(c byte) bool { return c < utf8.RuneSelf && !isAlphanumeric(c) }

func notInWord(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
}
