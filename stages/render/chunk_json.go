package render

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/jsontext"
)

// appendChunk appends a chunk's line. docs/chunks.md lists the members.
func (e *chunkEncoder) appendChunk(dst []byte, passages []passage) []byte {
	e.text = appendMarkdown(e.text[:0], passages)
	dst = jsontext.AppendString(append(dst, `{"text":`...), string(e.text))
	dst = append(dst, `,"headings":[`...)
	for i, heading := range headingsOf(passages) {
		dst = jsontext.AppendString(appendComma(dst, i), heading)
	}
	e.pages = e.pages[:0]
	for i := range passages {
		e.pages = append(e.pages, passages[i].origins...)
	}
	dst = append(appendPages(append(dst, ']'), e.pages), `,"boxes":[`...)
	for i := range passages {
		for j, o := range passages[i].origins {
			dst = append(appendPlace(append(appendComma(dst, i+j), '{'), o.page, o.box), '}')
		}
	}
	dst = appendInt(append(dst, `],"index":`...), e.written)
	return append(jsontext.AppendOptional(dst, `,"file":`, e.markdown.File), "}\n"...)
}

// appendMarkdown joins passages, and ends with their notes. Items whose list began in another chunk lose the
// indent that would make them code.
func appendMarkdown(dst []byte, passages []passage) []byte {
	outdent := math.MaxInt
	for i := range passages {
		if i > 0 {
			dst = append(dst, blankLine...)
		}
		body := passages[i].body
		outdent = min(outdent, len(body)-len(bytes.TrimLeft(body, " ")))
		dst = append(dst, body[outdent:]...)
	}
	for i := range passages {
		dst = append(dst, passages[i].notes...)
	}
	return dst
}

// headingsOf returns the headings above the first text.
func headingsOf(passages []passage) []string {
	for len(passages) > 1 && passages[0].kind == block.Heading {
		passages = passages[1:]
	}
	return passages[0].headings
}

// appendPages appends the numbers and labels of the origins' pages. It changes origins.
func appendPages(dst []byte, origins []origin) []byte {
	samePage := func(a, b origin) bool { return a.page == b.page }
	origins = slices.CompactFunc(origins, samePage)
	slices.SortFunc(origins, func(a, b origin) int { return cmp.Compare(a.page, b.page) })
	origins = slices.CompactFunc(origins, samePage)
	dst = append(dst, `,"pages":[`...)
	for i, o := range origins {
		dst = appendInt(appendComma(dst, i), o.page)
	}
	if slices.ContainsFunc(origins, func(o origin) bool { return o.label != "" }) {
		dst = append(dst, `],"labels":[`...)
		for i, o := range origins {
			dst = jsontext.AppendString(appendComma(dst, i), o.label)
		}
	}
	return append(dst, ']')
}
