package layout

import (
	"bytes"

	"github.com/pdflow/pdflow/glyph"
)

// opensSpeech reports whether a row starts with a Japanese quotation mark, on a page where those mostly
// open paragraphs and are not indented.
func (w *Worker) opensSpeech(r *row) bool {
	quote := []byte("「")
	isFlushQuote := func(r *row) bool {
		return r.classes&glyph.Wide != 0 && bytes.HasPrefix(w.textOf(&w.placed[r.from]), quote) &&
			r.start-w.columns[r.column].left <= alignSlack*r.size
	}
	if !isFlushQuote(r) {
		return false
	}
	if w.speech == unweighed {
		opening := 0
		for i := 1; i < len(w.rows); i++ {
			if before := &w.rows[i-1]; isFlushQuote(&w.rows[i]) && before.end < w.columns[before.column].right-heldBack*before.size {
				opening++
			}
		}
		w.speech = runIn
		// A row that ends a paragraph is squeezed to fit, so it is full twice as often as one that does not.
		if opening > 0 && 2*opening >= bytes.Count(w.in.Text, []byte("。「"))+bytes.Count(w.in.Text, []byte("、「")) {
			w.speech = setApart
		}
	}
	return w.speech == setApart
}

// speech says how a page sets Japanese quotations that follow a stop.
type speech uint8

const (
	unweighed speech = iota
	runIn
	setApart
)
