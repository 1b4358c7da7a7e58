package assemble

import (
	"cmp"
	"math"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/heading"
	"github.com/pdflow/pdflow/stages/internal/paragraph"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// A paragraph waits for its rest past no more than this many pages of floats.
	mostFloatPages = 2
	// Text that differs from a paragraph's size by more than this share is beside it, not after it.
	asideSize = 0.06
)

// flow tracks the blocks that a later region may carry on. Each is nil if there is none.
type flow struct {
	page int
	body float32 // the size of the body text
	// last is the latest block of the text, and suspended a paragraph that floats have interrupted.
	last, suspended *builder
	note            *builder
	noteLength      int // of all its paragraphs before the open one
	// uncaptioned is set if a listing follows the suspended paragraph. It is a float only once it has a caption.
	uncaptioned bool
	// distant is set if text that looks like no float follows it, as a boxed sidebar's may.
	distant bool

	notePage int // on which the open note has its label

	// A page is held until the marks in its blocks have their notes. Each of these is the page on which the
	// earliest of some blocks starts, or 0.
	joinedFrom   int // those with text on this page
	lateFrom     int // those with text on the page before, if that has marks whose notes are on this one
	awaitingFrom int // those with text on this page, if it has marks whose notes are on the next
	markedFrom   int // those that may hold the mark of the open note
}

func (fl *flow) isOpen(b *builder) bool { return b == fl.last || b == fl.suspended || b == fl.note }

// turnTo starts a page, and closes the blocks that cannot go on there.
func (fl *flow) turnTo(page int, body float32, apart bool) {
	if apart || page != fl.page+1 {
		*fl = flow{}
	}
	fl.page, fl.body, fl.joinedFrom = page, body, page
	fl.lateFrom, fl.awaitingFrom = fl.awaitingFrom, 0
	passed := func(b *builder) int { return page - b.last().Page.Number - 1 }
	if fl.note != nil && passed(fl.note) > 0 {
		fl.note = nil
	}
	for _, open := range [...]**builder{&fl.last, &fl.suspended} {
		if b := *open; b != nil && passed(b) > 0 {
			if waits := passed(b) <= mostFloatPages && paragraph.BreaksOff(b.last()); !waits {
				*open = nil
			}
		}
	}
}

// endPage records which blocks have to wait for a note.
func (fl *flow) endPage(notesFollow bool) {
	if notesFollow {
		fl.awaitingFrom = fl.joinedFrom
	}
	if fl.notePage == fl.page {
		fl.markedFrom = min(fl.joinedFrom, cmp.Or(fl.lateFrom, fl.page))
	}
}

// earliestPage returns the first page whose blocks may still change.
func (fl *flow) earliestPage() int {
	page := cmp.Or(fl.awaitingFrom, math.MaxInt)
	for _, b := range [...]*builder{fl.last, fl.suspended, fl.note} {
		if b != nil {
			page = min(page, b.Page)
		}
	}
	if fl.note != nil && fl.note.mark != nil {
		page = min(page, fl.markedFrom)
	}
	return page
}

// add takes a block that carries on no other.
func (fl *flow) add(b *builder) {
	switch {
	case b.Kind.Furniture():
		return
	case b.Kind == block.Footnote:
		fl.addNote(b)
		return
	}
	if fl.shouldSuspend(fl.last) {
		fl.suspended, fl.uncaptioned, fl.distant = fl.last, false, false
	}
	fl.uncaptioned = b.Kind == block.Code || fl.uncaptioned && b.Kind != block.Caption
	if fl.suspended != nil && !isStrayHead(b.last().Region, fl.body) && !fl.floats(b) {
		if fl.distant = true; !fl.waitsPast(b) {
			fl.suspended = nil
		}
	}
	fl.last = b
}

// waitsPast reports whether the suspended paragraph may go on after a block that is no float. It may if the
// end of a column has cut its sentence.
func (fl *flow) waitsPast(b *builder) bool {
	text := fl.suspended.last()
	cut := fl.suspended.rows > 1 && paragraph.BreaksOff(text) && !sameColumn(text, b.last())
	return cut && b.Kind != block.Formula && fl.page <= text.Page.Number+1
}

// shouldSuspend reports whether a block may go on later, and is of the text rather than of a float in it.
func (fl *flow) shouldSuspend(b *builder) bool {
	if b == nil || !b.isRunningText() || !paragraph.MayGoOn(b.last()) {
		return false
	}
	if fl.distant && b.rows > 1 && paragraph.BreaksOff(b.last()) {
		return true
	}
	return fl.suspended == nil || b.last().Size > (1+asideSize)*fl.suspended.last().Size
}

func (b *builder) isRunningText() bool { return b.Kind == block.Paragraph || b.Kind == block.ListItem }

// isStrayHead reports whether a region looks like a running head, though no other page shows it to be one.
func isStrayHead(r *region.Region, body float32) bool {
	plain := r.Size < region.HeadingSize*body && !r.Bold()
	return r.Edge != region.NoEdge && r.Rows.Len() == 1 && plain
}

// floats reports whether a block is set apart from the suspended paragraph by its kind, its place or its type.
func (fl *flow) floats(b *builder) bool {
	switch b.Kind {
	case block.Caption, block.Table, block.Code, block.Figure:
		return true
	case block.Formula:
		return false
	}
	r, text := b.last(), fl.suspended.last()
	apart := r.InFigure && !text.InFigure || r.Crosswise
	smallPrint := r.Size < (1-asideSize)*min(text.Size, fl.body)
	pullQuote := r.Size > region.HeadingSize*text.Size && b.rows >= heading.MostRows
	return apart || smallPrint || pullQuote
}
