package render

import (
	"strings"

	"github.com/pdflow/pdflow/stages/block"
)

// comment appends a comment as a quotation, and a reply as one within that. Its label is bold instead of in brackets.
func (e *markdownEncoder) comment(dst []byte, b *block.Block) []byte {
	const deepest = 8 // some parsers stop nesting
	dst = append(dst, strings.Repeat("> ", 1+min(b.Level, deepest))...)
	end := len(strings.TrimSuffix(b.Text[:b.Marker], " "))
	label, opens := strings.CutPrefix(b.Text[:end], "[")
	if label, closes := strings.CutSuffix(label, "]"); opens && closes {
		b = &block.Block{Text: label + b.Text[end:], Spans: []block.Span{{End: len(label), Style: block.Bold}}}
	}
	return e.paragraph(dst, b, 0)
}
