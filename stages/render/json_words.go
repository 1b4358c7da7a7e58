package render

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/jsontext"
)

// appendWords appends a block's "words" member.
func appendWords(dst []byte, b *block.Block, offsets *characterOffsets) []byte {
	dst = append(dst, `,"words":[`...)
	var from, to int // where dst has the last word's font and size, which most words share
	for i := range b.Words {
		w := &b.Words[i]
		dst = jsontext.AppendString(append(appendComma(dst, i), `{"text":`...), b.Text[w.Start:w.End])
		dst = appendNatural(append(dst, `,"start":`...), uint64(offsets.at(w.Start)))
		dst = appendNatural(append(dst, `,"end":`...), uint64(offsets.at(w.End)))
		dst = appendPlace(append(dst, ','), w.Page, w.Box)
		if i > 0 && w.Size == b.Words[i-1].Size && w.Font == b.Words[i-1].Font {
			dst = append(dst, dst[from:to]...)
			continue
		}
		from = len(dst)
		dst = jsontext.AppendString(append(dst, `,"font":`...), w.Font)
		dst = append(appendPoints(append(dst, `,"size":`...), w.Size), '}')
		to = len(dst)
	}
	return append(dst, ']')
}
