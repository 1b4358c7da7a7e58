package render

import (
	"slices"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
)

// A chunk ends early, at a better place, if it holds at least its size divided by one of these.
const (
	leastBeforeSection = 3
	leastBeforeProse   = 4 // a paragraph that can stay whole
	leastBeforeCut     = 2 // a block that is cut wherever it starts
)

const blankLine = "\n\n"

// A passage is the Markdown of a block, or of a part of one.
type passage struct {
	body    []byte
	notes   []byte // the definitions of its notes, each after a blank line
	size    int    // the characters of both
	origins []origin

	headings []string
	kind     block.Kind
	level    int
	// bound is set if no chunk should end just before the passage.
	bound bool
}

// An origin is where some of a passage is printed.
type origin struct {
	page  int
	label string
	box   block.Box
}

// A checkpoint is what writing a draft changes.
type checkpoint struct {
	lists     []openList
	noteCount int
	moved     []*heldNote
}

func (e *chunkEncoder) room() int { return e.size - e.filled }

// newDraft starts the passage for a block. It must be accepted or rejected.
func (e *chunkEncoder) newDraft(b *block.Block) *passage {
	e.undo = checkpoint{append(e.undo.lists[:0], e.markdown.lists...), e.markdown.noteCount, e.undo.moved[:0]}
	d := &e.draft
	*d = passage{body: d.body[:0], notes: d.notes[:0], origins: e.appendOrigins(d.origins[:0], b), headings: b.Headings, kind: b.Kind, level: b.Level}
	if b.Kind == block.Heading {
		d.headings = append(slices.Clip(b.Headings), b.Text)
	}
	return d
}

// write makes the draft of a block, and reports whether it fits in the chunk.
func (e *chunkEncoder) write(b *block.Block) bool {
	d := e.newDraft(b)
	d.body = e.markdown.block(d.body, b)
	e.moveNotes(d)
	d.size = characters(d.body) + characters(d.notes)
	d.bound = len(e.passages) > 0 && e.belongTogether(&e.passages[len(e.passages)-1], d)
	return d.size <= e.room()
}

// characters counts those of JSON, where each stray byte is one.
func characters(text []byte) int {
	ascii := 0
	for ascii < len(text) && text[ascii] < utf8.RuneSelf {
		ascii++
	}
	return ascii + utf8.RuneCount(text[ascii:])
}

// belongTogether reports whether a is b's heading, or one is the caption of the other.
func (e *chunkEncoder) belongTogether(a, b *passage) bool {
	fit := a.size+len(blankLine)+b.size <= e.size
	switch a.kind {
	case block.Heading:
		return fit || b.kind != block.Formula || b.size > e.size // a cut costs a formula its LaTeX
	case block.Caption:
		return b.kind == block.Table && (fit || b.size > e.size && a.size < e.size/leastBeforeCut)
	default:
		return a.kind == block.Figure && b.kind == block.Caption && fit
	}
}

func (e *chunkEncoder) accept() {
	if len(e.draft.body) == 0 {
		return
	}
	n := len(e.passages)
	e.passages, e.filled = slices.Grow(e.passages, 1)[:n+1], e.filled+e.draft.size+len(blankLine)
	e.passages[n], e.draft = e.draft, e.passages[n] // whose buffers are used again
}

func (e *chunkEncoder) reject() {
	e.markdown.lists, e.markdown.noteCount = append(e.markdown.lists[:0], e.undo.lists...), e.undo.noteCount
	for _, note := range e.undo.moved {
		note.moved = false
	}
}

func (e *chunkEncoder) appendOrigins(dst []origin, b *block.Block) []origin {
	if len(b.Parts) == 0 {
		return append(dst, origin{b.Page, e.labelOf(b.Page), b.Box})
	}
	for _, part := range b.Parts {
		dst = append(dst, origin{part.Page, e.labelOf(part.Page), part.Box})
	}
	return dst
}

func (e *chunkEncoder) labelOf(page int) string {
	if at := slices.IndexFunc(e.held, func(p *block.Page) bool { return p.Number == page }); at >= 0 {
		return e.held[at].Label
	}
	return ""
}

// makeRoom writes chunks until the draft fits, and reports false if it is better cut. A chunk that ends
// just before the draft holds at least so many characters.
func (e *chunkEncoder) makeRoom(least int) bool {
	for e.draft.size > e.room() {
		at := e.sectionStart()
		if at == 0 {
			var filled int
			at, filled = e.lastStart()
			if e.filled-filled+e.draft.size > e.size {
				least = e.size / leastBeforeCut
			}
			if at == 0 || filled < least {
				return false
			}
		}
		e.emit(at)
	}
	return true
}

// at returns a passage of the chunk or, after those, the draft.
func (e *chunkEncoder) at(i int) *passage {
	if i == len(e.passages) {
		return &e.draft
	}
	return &e.passages[i]
}

// sectionStart returns the index of the last of the outermost headings that enough text precedes, or 0.
func (e *chunkEncoder) sectionStart() (best int) {
	filled := 0
	for i := range e.passages {
		filled += e.passages[i].size + len(blankLine)
		next := e.at(i + 1)
		if next.kind == block.Heading && !next.bound && filled >= e.size/leastBeforeSection && (best == 0 || next.level <= e.at(best).level) {
			best = i + 1
		}
	}
	return best
}

// lastStart returns the index of the last passage that may start a chunk, and the characters before it.
func (e *chunkEncoder) lastStart() (at, filled int) {
	for at, filled = len(e.passages), e.filled; at > 0 && e.at(at).bound; at-- {
		filled -= e.passages[at-1].size + len(blankLine)
	}
	return at, filled
}

// emit writes the first n passages as a chunk.
func (e *chunkEncoder) emit(n int) {
	if n == 0 {
		return
	}
	e.out = e.appendChunk(e.out, e.passages[:n])
	e.written++
	for i := range e.passages {
		if i < n {
			e.filled -= e.passages[i].size + len(blankLine)
		} else {
			e.passages[i-n], e.passages[i] = e.passages[i], e.passages[i-n]
		}
	}
	e.passages = e.passages[:len(e.passages)-n]
}
