// Package render writes blocks in each output format.
//
// Writing runs in order, on one core, so every format appends to one reused buffer, escapes by table
// and allocates nothing for a block.
package render

import (
	"io"
	"time"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/mend"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

// Options say what is written. The JSON formats always hold every block, reading and note.
type Options struct {
	Format Format
	// Ruby writes each reading after its base, in Aozora notation.
	Ruby bool
	// Footnotes replaces each mark with <footnote>the note</footnote>, and leaves out the note's block.
	Footnotes bool
	// KeepHeaders writes page furniture too.
	KeepHeaders bool
	// PageBreaks ends each page with a form feed or, in Markdown, a comment.
	PageBreaks bool
	// Lines says that each block is a printed line: the text format puts no blank line between them.
	Lines bool
	// ChunkSize is the most characters in the text of a chunk: [DefaultChunkSize] if 0, and at least [MinChunkSize].
	ChunkSize int
	// ImageLink, if not nil, gives Markdown and chunks the URI of the picture of a figure without text, or nothing.
	ImageLink func(*block.Picture) string
	// File and Metadata describe the document in the JSON formats.
	File     string
	Metadata pdfobj.Metadata
}

// Shows reports whether a block is written in its own place.
func (o *Options) Shows(b *block.Block) bool {
	return b.Text != "" && (o.KeepHeaders || !b.Omitted()) && (!o.Footnotes || !b.Linked)
}

// An encoder appends a document in one format.
type encoder interface {
	page(dst []byte, p *block.Page) []byte
	end(dst []byte, diagnostics []pdfobj.Diagnostic) []byte
}

// Output is held until there is enough for a write call to be cheap, or a reader would notice the wait.
const (
	flushSize     = 64 << 10
	flushInterval = 50 * time.Millisecond
)

// A Writer streams one document. The first text is written at once, and the rest in large pieces.
type Writer struct {
	out     io.Writer
	encoder encoder
	pending []byte
	flushed time.Time
	err     error
}

// NewWriter returns a writer of the options' format.
func NewWriter(out io.Writer, o Options) *Writer {
	w := &Writer{out: out}
	switch o.Format {
	case Markdown:
		w.encoder = &markdownEncoder{Options: o}
	case Chunks:
		w.encoder = newChunkEncoder(o)
	case JSON, JSONL:
		w.encoder = &jsonEncoder{Options: o}
	case Layout:
		w.encoder = &gridEncoder{Options: o}
	default:
		w.encoder = &textEncoder{Options: o}
	}
	return w
}

// WritePage writes the next page, and never changes it. Nor may the caller, if the format is Chunks.
// A block's kind, level, offsets and cells are first brought within what package block promises.
// After an error, every call returns that error.
func (w *Writer) WritePage(p *block.Page) error {
	if w.err != nil {
		return w.err
	}
	if !w.flushed.IsZero() && len(w.pending) == 0 { // sized once, for a document of several pages
		w.pending = recycle.Room(w.pending, flushSize+flushSize/4)
	}
	w.pending = w.encoder.page(w.pending, mend.Page(p))
	if len(w.pending) >= flushSize || time.Since(w.flushed) >= flushInterval {
		w.flush()
	}
	return w.err
}

// Close ends the document, given the diagnostics that are about no one page. It does not close the
// underlying writer.
func (w *Writer) Close(diagnostics []pdfobj.Diagnostic) error {
	if w.err == nil {
		diagnostics = mend.Diagnostics(diagnostics)
		w.pending = w.encoder.end(w.pending, diagnostics)
		w.flush()
	}
	return w.err
}

func (w *Writer) flush() {
	if len(w.pending) > 0 {
		_, w.err = w.out.Write(w.pending)
		w.pending, w.flushed = w.pending[:0], time.Now()
	}
}

// A separator puts a blank line between pieces of output that each end in a newline.
type separator struct{ needed bool }

func (s *separator) separate(dst []byte) []byte {
	if s.needed {
		dst = append(dst, '\n')
	}
	s.needed = true
	return dst
}

// formFeed ends a page, and takes the place of the blank line.
func (s *separator) formFeed(dst []byte) []byte {
	s.needed = false
	return append(dst, '\f')
}
