package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
)

// A markdownEncoder writes GitHub-flavoured Markdown (https://github.github.com/gfm/).
type markdownEncoder struct {
	Options
	separator
	lists     []openList // from the outermost
	notes     []openNote // referred to, but not yet defined
	marks     []openNote // those that the last block refers to
	noteCount int
	maxAlt    int    // in bytes; 0 is no limit
	inNote    bool   // the last block is a part of a definition that may go on
	runs      []run  // scratch
	code      []byte // scratch
}

type openNote struct {
	id   int
	text string
}

const (
	maxHeadingLevel = 6
	// maxOpenNotes bounds the wait for notes whose blocks never come.
	maxOpenNotes = 256
)

func (e *markdownEncoder) page(dst []byte, p *block.Page) []byte {
	if p.Unread() {
		dst = append(e.unread(e.separate(dst), p), '\n')
	}
	for i := range p.Blocks {
		if b := &p.Blocks[i]; e.shows(b) {
			dst = append(e.block(e.separate(dst), b), '\n')
		}
	}
	if len(e.notes) > maxOpenNotes {
		dst = e.end(dst, nil)
	}
	if e.PageBreaks {
		dst = append(e.separate(dst), "<!-- page "...)
		dst = append(appendInt(dst, p.Number), " -->\n"...)
		e.lists, e.inNote = e.lists[:0], false
	}
	return dst
}

func (e *markdownEncoder) shows(b *block.Block) bool { return e.Shows(b) || e.imageLink(b) != "" }

func (e *markdownEncoder) imageLink(b *block.Block) string {
	if e.ImageLink == nil || b.Picture == nil || b.Text != "" {
		return ""
	}
	return e.ImageLink(b.Picture)
}

// image appends a figure's picture, with its description unless that is longer than maxAlt.
func (e *markdownEncoder) image(dst []byte, b *block.Block) []byte {
	dst = append(dst, "!["...)
	if alt := b.Picture.Alt; e.maxAlt == 0 || len(alt) <= e.maxAlt {
		dst = appendEscaped(dst, alt, 0, len(alt), inHeading|inLink)
	}
	return closeLink(dst, e.imageLink(b), inParagraph)
}

// unread appends the comment that marks the place of a page whose text is missing.
func (e *markdownEncoder) unread(dst []byte, p *block.Page) []byte {
	e.lists, e.inNote = e.lists[:0], false
	return append(appendInt(append(dst, "<!-- page "...), p.Number), " needs OCR -->"...)
}

// end defines the notes that are still open, from the text that their marks carried.
func (e *markdownEncoder) end(dst []byte, _ []pdfobj.Diagnostic) []byte {
	for _, note := range e.notes {
		dst = append(e.definition(e.separate(dst), note.id, &block.Block{Text: note.text}), '\n')
		e.lists = e.lists[:0]
	}
	e.notes, e.inNote = e.notes[:0], false
	return dst
}

func (e *markdownEncoder) block(dst []byte, b *block.Block) []byte {
	inNote := e.inNote
	e.marks = e.marks[:0]
	if e.inNote = false; b.Kind == block.ListItem && b.Marker < len(b.Text) {
		return e.listItem(dst, b)
	}
	e.lists = e.lists[:0]
	switch {
	case e.imageLink(b) != "":
		return e.image(dst, b)
	case b.Kind == block.Heading:
		dst = append(dst, "###### "[maxHeadingLevel-min(max(b.Level, 1), maxHeadingLevel):]...)
		return e.inline(dst, b, b.Spans, 0, len(b.Text), inHeading)
	case b.Kind == block.Comment:
		return e.comment(dst, b)
	case b.Kind == block.Code:
		return e.fenced(dst, b)
	case b.Math != nil && isContained(b.Math.LaTeX):
		return appendDisplay(dst, b.Math)
	case b.Grid != nil:
		return e.table(dst, b)
	case b.Linked:
		return e.footnote(dst, b, inNote)
	}
	return e.paragraph(dst, b, 0)
}

// paragraph appends the block's text from an offset, so that it starts no other kind of block.
func (e *markdownEncoder) paragraph(dst []byte, b *block.Block, from int) []byte {
	for from < len(b.Text) && isSpace(b.Text[from]) {
		from++
	}
	start := len(dst)
	dst = e.inline(dst, b, b.Spans, from, len(b.Text), inParagraph)
	if at := blockSyntax(dst[start:]); at >= 0 {
		dst = slices.Insert(dst, start+at, '\\')
	}
	return dst
}

// blockSyntax returns the index of the byte that would make a line a heading, quote, rule or list
// item, or -1. The other ways to start a block use characters that are always escaped.
func blockSyntax(line []byte) int {
	digits := 0
	for digits < len(line) && isDigit(line[digits]) {
		digits++
	}
	if digits == len(line) {
		return -1
	}
	c, next := line[digits], byte(' ')
	if digits+1 < len(line) {
		next = line[digits+1]
	}
	if digits > 0 && (c == '.' || c == ')') && next == ' ' ||
		digits == 0 && (c == '>' || (c == '#' || c == '-' || c == '+') && (next == ' ' || next == c)) {
		return digits
	}
	return -1
}

// footnote appends a note as the definition of the reference to it; if there was none, GitHub would
// hide a definition, so the note is a paragraph. A further paragraph that follows its definition is indented under it.
func (e *markdownEncoder) footnote(dst []byte, b *block.Block, follows bool) []byte {
	if b.Marker == 0 && follows {
		e.inNote = true
		return e.furtherParagraph(dst, b)
	}
	text := b.Text[b.Marker:]
	at := slices.IndexFunc(e.notes, func(n openNote) bool { return n.text == text })
	if at < 0 && b.Marker > 0 { // it has further paragraphs
		at = slices.IndexFunc(e.notes, func(n openNote) bool { return strings.HasPrefix(n.text, text+" ") })
	}
	if at < 0 {
		return e.paragraph(dst, b, 0)
	}
	id := e.notes[at].id
	e.inNote = len(e.notes[at].text) > len(text)
	e.notes = slices.Delete(e.notes, at, at+1)
	return e.definition(dst, id, b)
}

func (e *markdownEncoder) definition(dst []byte, id int, b *block.Block) []byte {
	return e.paragraph(append(appendNoteLabel(dst, id), ": "...), b, b.Marker)
}

func (e *markdownEncoder) furtherParagraph(dst []byte, b *block.Block) []byte {
	return e.paragraph(append(dst, "    "...), b, 0)
}

// reference appends a reference to a note. Notes are numbered through the document, since printed
// labels repeat.
func (e *markdownEncoder) reference(dst []byte, note string) []byte {
	e.noteCount++
	e.notes = append(e.notes, openNote{e.noteCount, note})
	return appendNoteLabel(dst, e.noteCount)
}

func appendNoteLabel(dst []byte, id int) []byte {
	return append(appendInt(append(dst, "[^"...), id), ']')
}

func appendInt(dst []byte, n int) []byte { return strconv.AppendInt(dst, int64(n), 10) }

func appendRepeated(dst []byte, c byte, n int) []byte {
	for range n {
		dst = append(dst, c)
	}
	return dst
}

// fenced appends code inside a fence that is longer than any run of backticks in it.
func (e *markdownEncoder) fenced(dst []byte, b *block.Block) []byte {
	e.code = e.appendText(e.code[:0], b)
	fence := 3
	if len(b.Spans) > 0 || strings.Contains(b.Text, "```") {
		ticks := 0
		for _, c := range e.code {
			if ticks++; c != '`' {
				ticks = 0
			}
			fence = max(fence, ticks+1)
		}
	}
	dst = append(appendRepeated(dst, '`', fence), '\n')
	dst = append(append(dst, e.code...), '\n')
	return appendRepeated(dst, '`', fence)
}
