package layout

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

// Pieces of a row that are closer than this, such as a drop cap and its word, have no space between them.
const touching = 0.1

// Ideographs are spread up to this far without a space being meant.
const ideographSpread = 0.9

// A draft collects the blocks of a page, so that their text and spans take one allocation each.
type draft struct {
	blocks []block.Block
	ends   []draftEnd
	text   []byte
	spans  []block.Span
	// Where the open block's text and spans start.
	draftEnd
}

type draftEnd struct{ textAt, spanAt int }

// reset starts a page that has about so much text and so many spans.
func (d *draft) reset(text, spans int) {
	*d = draft{
		blocks: recycle.Emptied(d.blocks), ends: d.ends[:0],
		text: recycle.Room(d.text, text), spans: recycle.Room(recycle.Emptied(d.spans), spans),
	}
}

// open starts a block. The result is valid until the next call.
func (d *draft) open() *block.Block {
	d.blocks = append(d.blocks, block.Block{})
	return &d.blocks[len(d.blocks)-1]
}

// current returns the text of the open block.
func (d *draft) current() []byte { return d.text[d.textAt:] }

func (d *draft) repeat(c byte, n int) {
	for range n {
		d.text = append(d.text, c)
	}
}

func (d *draft) close() {
	d.draftEnd = draftEnd{len(d.text), len(d.spans)}
	d.ends = append(d.ends, d.draftEnd)
}

// finish returns the blocks, in memory of their own.
func (d *draft) finish() []block.Block {
	blocks, text, spans := slices.Clone(d.blocks), string(d.text), slices.Clone(d.spans)
	var start draftEnd
	for i, end := range d.ends {
		blocks[i].Text = text[start.textAt:end.textAt]
		if end.spanAt > start.spanAt {
			blocks[i].Spans = spans[start.spanAt:end.spanAt:end.spanAt]
		}
		start = end
	}
	return blocks
}

// writeRange writes a part of a line, with its spans, to the open block.
func (w *Worker) writeRange(line *lines.Line, r lines.Range) {
	d := &w.draft
	at := len(d.text) - d.textAt
	shift := at - int(r.From)
	for _, s := range w.in.SpansOf(line) {
		s.Start, s.End = max(s.Start, int(r.From))+shift, min(s.End, int(r.To))+shift
		if s.Start >= s.End || s.Style == 0 && s.Annotation == nil {
			continue
		}
		if n := len(d.spans) - 1; n >= d.spanAt && s.Start == at && Prolongs(d.spans[n], s, d.current()[d.spans[n].End:]) {
			d.spans[n].End = s.End
		} else {
			d.spans = append(d.spans, s)
		}
	}
	d.text = append(d.text, w.in.TextOf(r)...)
}

// Prolongs reports whether span b carries on span a over a line end that left the given text between them.
func Prolongs[T string | []byte](a, b block.Span, between T) bool {
	if a.Style != b.Style || a.Style&block.Raised != 0 || len(between) > 1 || len(between) == 1 && between[0] != ' ' {
		return false
	}
	return a.Annotation == b.Annotation || a.Annotation != nil && b.Annotation != nil && *a.Annotation == *b.Annotation && a.Annotation.Ruby == ""
}

// writeProse writes rows as one line of text, and lists their words.
func (w *Worker) writeProse(rows []row) {
	var last *item
	for i := range rows {
		items := w.itemsOf(&rows[i])
		for j := range items {
			it := &items[j]
			whole := true // its first word
			switch {
			case j > 0:
				w.writeGap(last, it)
			case i > 0:
				whole = w.writeLineEnd(last.Line, it.Line)
			}
			w.writeRange(it.Line, it.Text)
			w.listWords(it.Line, whole, j+1 < len(items))
			last = it
		}
	}
}

// writeGap writes what stands for the gap between two lines of a row.
func (w *Worker) writeGap(a, b *item) {
	limit := float32(touching)
	if a.Classes&b.Classes&glyph.Wide != 0 && script.Unspaced(script.Last(w.textOf(a))) && script.Unspaced(script.First(w.textOf(b))) {
		limit = ideographSpread + (a.Trail+b.Lead)/b.size
	}
	if gap := max(b.start-a.end, a.start-b.end); gap > limit*b.size || gap < -touching*b.size {
		w.draft.repeat(' ', 1)
	}
}

// writeLineEnd writes what stands for the line end between two lines of the open block, and reports
// whether it surely falls between words.
func (w *Worker) writeLineEnd(a, b *lines.Line) bool {
	d := &w.draft
	code := w.closingStyle(a)&w.openingStyle(b)&block.Monospace != 0
	seam := lexicon.BreakBetween(d.current(), w.in.TextOf(b.Text), code)
	if seam == lexicon.Hyphen && a.SoftHyphen {
		seam = lexicon.SoftHyphen
	}
	if seam.Spaced() {
		d.repeat(' ', 1)
	}
	if seam.Undecided() {
		w.out.Joints = append(w.out.Joints, Joint{len(d.current()) - 1, seam})
	}
	return seam == lexicon.Space
}

// listWords adds a line's words to the page's, but for the first and last if they may be halves.
func (w *Worker) listWords(line *lines.Line, firstWhole, lastWhole bool) {
	words, text := w.in.WordsOf(line), w.in.TextOf(line.Text)
	if !lastWhole && (text[len(text)-1] == '-' || line.Classes&glyph.Wide != 0) {
		words = words[:len(words)-1]
	}
	if !firstWhole && len(words) > 0 {
		words = words[1:]
	}
	keys, compounds := w.out.Words, lexicon.HasCompounds(text)
	for _, word := range words {
		keys = lexicon.AppendKeys(keys, w.in.TextOf(word.Text), compounds)
	}
	w.out.Words = keys
}
