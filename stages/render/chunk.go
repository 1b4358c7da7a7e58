package render

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
)

// The sizes of chunks, in characters.
const (
	DefaultChunkSize = 2000
	// MinChunkSize has room for any one character with its markup.
	MinChunkSize = 50
)

// A chunkEncoder packs the Markdown of blocks into chunks, and writes each as a line of JSON.
type chunkEncoder struct {
	markdown markdownEncoder
	size     int
	// held are the pages that wait for those on which their blocks end, and for their notes.
	held  []*block.Page
	notes []heldNote // on the held pages, and not yet passed

	passages []passage // of the next chunk
	filled   int       // their characters, with the blank line after each
	draft    passage   // the passage that may come next
	undo     checkpoint

	out     []byte // the writer's buffer, during a call
	written int    // chunks

	text  []byte   // scratch
	pages []origin // scratch
}

func newChunkEncoder(o Options) *chunkEncoder {
	size := max(cmp.Or(o.ChunkSize, DefaultChunkSize), MinChunkSize)
	return &chunkEncoder{markdown: markdownEncoder{Options: o, maxAlt: size / 4}, size: size}
}

func (e *chunkEncoder) page(dst []byte, p *block.Page) []byte {
	e.out, e.held = dst, append(e.held, p)
	e.holdNotes(p)
	for len(e.held) > 1 && lastPageOf(e.held[0]) < p.Number { // a note may stand on the page after its mark
		e.takePage()
	}
	return e.out
}

func (e *chunkEncoder) end(dst []byte, _ []pdfobj.Diagnostic) []byte {
	for e.out = dst; len(e.held) > 0; {
		e.takePage()
	}
	e.emit(len(e.passages))
	return e.out
}

// lastPageOf returns the last page that a page's blocks run on to.
func lastPageOf(p *block.Page) int {
	last := p.Number
	for i := range p.Blocks {
		last = max(last, p.Blocks[i].PageAt(len(p.Blocks[i].Text)))
	}
	return last
}

// takePage adds the blocks of the first held page.
func (e *chunkEncoder) takePage() {
	p := e.held[0]
	if p.Unread() {
		e.addUnread(p)
	}
	for i := range p.Blocks {
		b := &p.Blocks[i]
		if b.Linked {
			b = e.passNote()
		}
		if b != nil && e.markdown.shows(b) {
			e.add(e.withHeldNotes(b))
		}
	}
	if e.markdown.PageBreaks {
		e.emit(len(e.passages))
	}
	e.held = slices.Delete(e.held, 0, 1)
}

// addUnread adds the comment that stands for a page.
func (e *chunkEncoder) addUnread(p *block.Page) {
	var headings []string
	if len(e.passages) > 0 {
		headings = e.passages[len(e.passages)-1].headings
	}
	d := e.newDraft(&block.Block{Page: p.Number, Box: block.Box{X1: p.Width, Y1: p.Height}, Headings: headings})
	d.body = e.markdown.unread(d.body, p)
	d.size = len(d.body)
	e.acceptWhole()
}

// add adds a block, whole if it can.
func (e *chunkEncoder) add(b *block.Block) {
	if e.write(b); b.Text == "" && e.draft.size <= e.size { // a picture
		e.acceptWhole()
		return
	}
	least := 0
	if b.Grid == nil && b.Math == nil && b.Kind != block.Code {
		least = e.size / leastBeforeProse
	}
	if e.makeRoom(least) {
		e.accept()
		return
	}
	e.reject()
	if b = e.withoutLongAnnotations(b); b.Grid != nil && b.Kind != block.Code {
		e.cutTable(b)
	} else {
		e.cutText(b)
	}
}

// addWhole adds a block that a chunk can hold.
func (e *chunkEncoder) addWhole(b *block.Block) {
	e.write(b)
	e.acceptWhole()
}

// acceptWhole accepts a draft that a chunk can hold, even if that parts it from its heading.
func (e *chunkEncoder) acceptWhole() {
	if !e.makeRoom(0) {
		e.emit(len(e.passages))
	}
	e.accept()
}
