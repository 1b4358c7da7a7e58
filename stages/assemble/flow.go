package assemble

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/layout"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A block that has reached this many bytes is not added to: its rest is a block marked Continued.
	longestBlock = 64 << 10
	// A paragraph waits for its rest past no more than this many pages of floats.
	mostFloatPages = 2
	// Text that differs from a paragraph's size by more than this share is beside it, not after it.
	asideSize = 0.06
	// Blocks this many ems apart have a blank line between them.
	blankLine = 1.3
)

// An open block is one that a later block may carry on.
type open struct {
	*block.Block
	facts layout.Facts // of its last part
	page  int          // of its last part
}

// flow tracks the blocks that are still open.
type flow struct {
	page int
	// last is the latest block of the text, and suspended a paragraph that floats have interrupted.
	last, suspended open
	note            open
	// uncaptioned is set if a listing follows the suspended paragraph. It is a float only once it has a caption.
	uncaptioned bool
	// markedFrom is the first page of the earliest block that may hold the mark of the open note, and
	// joinedFrom that of the earliest block that this page has added to.
	markedFrom, joinedFrom int
	// awaitingFrom is the first page of the earliest block with a mark whose note is on the next page, or 0.
	awaitingFrom int
}

// turnTo starts a page, and closes the blocks that cannot go on there.
func (fl *flow) turnTo(page int, apart bool) {
	if apart || page != fl.page+1 {
		*fl = flow{}
	}
	fl.page, fl.joinedFrom, fl.awaitingFrom = page, cmp.Or(fl.awaitingFrom, page), 0
	for _, o := range [...]*open{&fl.last, &fl.suspended, &fl.note} {
		if o.Block != nil && page-o.page > 1 && (o == &fl.note || page-o.page > 1+mostFloatPages || !o.facts.BreaksOff()) {
			*o = open{}
		}
	}
}

// earliestPage returns the first page whose blocks may still change.
func (fl *flow) earliestPage() int {
	page := cmp.Or(fl.awaitingFrom, math.MaxInt)
	for _, o := range [...]*open{&fl.last, &fl.suspended, &fl.note} {
		if o.Block != nil {
			page = min(page, o.Page)
		}
	}
	if fl.note.Block != nil {
		page = min(page, fl.markedFrom)
	}
	return page
}

// add takes a block that carries on no other. The pointer must stay valid.
func (fl *flow) add(b *block.Block, f *layout.Facts, body float32) {
	if b.Kind.Furniture() {
		return
	}
	if b.Kind == block.Footnote {
		fl.addNote(b, f)
		return
	}
	if last := &fl.last; last.Block != nil && isProse(last.Kind) && last.facts.EndsFull() &&
		(fl.suspended.Block == nil || last.facts.Size > (1+asideSize)*fl.suspended.facts.Size) {
		fl.suspended, fl.uncaptioned = fl.last, false
	}
	fl.uncaptioned = b.Kind == block.Code || fl.uncaptioned && b.Kind != block.Caption
	if fl.suspended.Block != nil && !interrupts(b, f, &fl.suspended.facts, body) {
		fl.suspended = open{}
	}
	fl.last = open{b, *f, fl.page}
}

// interrupts reports whether a block is one that may stand in the middle of a paragraph.
func interrupts(b *block.Block, f, paragraph *layout.Facts, body float32) bool {
	strayHead := f.Edge != layout.NoEdge && f.Size < headingSize*body && f.Rows == 1 && f.Style&block.Bold == 0
	return strayHead || floats(b, f, paragraph)
}

// floats reports whether a block is set apart from a paragraph by its kind or its type.
func floats(b *block.Block, f, paragraph *layout.Facts) bool {
	display := b.Kind == block.Caption || b.Kind == block.Table || b.Kind == block.Code || f.InFigure && !paragraph.InFigure
	smallPrint := f.Size < (1-asideSize)*paragraph.Size
	pullQuote := f.Size > headingSize*paragraph.Size && f.Rows >= headingRows
	return display || smallPrint || pullQuote || f.Crosswise
}

func isProse(k block.Kind) bool { return k == block.Paragraph || k == block.ListItem }

// join adds a block to the open one that it carries on, and reports whether there was one.
func (a *Assembler) join(b *block.Block, f *layout.Facts) bool {
	fl := &a.flow
	if b.Kind == block.Footnote {
		return a.joinNote(b, f)
	}
	last := &fl.last
	resumes := fl.suspended.Block != nil && fl.mayResume(b, f) && carriesOn(&fl.suspended, b, f)
	if last.Block != nil && (last.page != b.Page || last.facts.Column != f.Column && !last.standsWellAbove(b) || f.AfterFigure()) {
		switch {
		case last.Kind == block.Table && b.Kind == block.Table:
			return a.joinTables(last, b, f)
		case last.Kind == block.Code && b.Kind == block.Code:
			return a.joinCode(last, b, f)
		case !resumes && carriesOn(last, b, f):
			return a.joinProse(last, b, f)
		}
	}
	if resumes {
		fl.last, fl.suspended = fl.suspended, open{}
		return a.joinProse(last, b, f)
	}
	return false
}

// mayResume reports whether what has interrupted the suspended paragraph lets it go on in a block. Within
// one column only a float does, since no running head stands there.
func (fl *flow) mayResume(b *block.Block, f *layout.Facts) bool {
	turned := fl.suspended.page != b.Page || fl.suspended.facts.Column != f.Column
	return !fl.uncaptioned && (turned || fl.last.Block != nil && floats(fl.last.Block, &fl.last.facts, &fl.suspended.facts))
}

// standsWellAbove reports whether a block of the same page starts under the open one, after a blank space.
func (o *open) standsWellAbove(b *block.Block) bool {
	box := o.Box
	if len(o.Parts) > 0 {
		box = o.Parts[len(o.Parts)-1].Box
	}
	upper, lower := lines.FrameBox(o.facts.Angle, box), lines.FrameBox(o.facts.Angle, b.Box)
	return lower.Y0-upper.Y1 > blankLine*o.facts.Size && lower.X0 < upper.X1 && upper.X0 < lower.X1
}

func carriesOn(o *open, b *block.Block, f *layout.Facts) bool {
	// What looks like a marker or code may be only the next word of a sentence.
	unsure := o.facts.BreaksOff() && (b.Kind == block.ListItem && o.Kind != block.ListItem || b.Kind == block.Code && f.Rows == 1)
	return isProse(o.Kind) && (b.Kind == block.Paragraph || unsure) && o.facts.RunsInto(f)
}

func (a *Assembler) joinProse(o *open, b *block.Block, f *layout.Facts) bool {
	code := len(o.Spans) > 0 && len(b.Spans) > 0 && o.Spans[len(o.Spans)-1].End == len(o.Text) && b.Spans[0].Start == 0 &&
		o.Spans[len(o.Spans)-1].Style&b.Spans[0].Style&block.Monospace != 0
	seam, between := lexicon.BreakBetween(view(o.Text), view(b.Text), code), ""
	if seam == lexicon.Hyphen && o.facts.SoftHyphen {
		seam = lexicon.SoftHyphen
	}
	if seam.Spaced() {
		between = " "
	}
	offset := len(o.Text) + len(between) - 1
	if !a.extend(o, between, b, f) {
		return false
	}
	if seam.Undecided() {
		a.settleJoints(o.Block, []layout.Joint{{Offset: offset, Seam: seam}})
	}
	return true
}

// joinCode joins a listing that a page break has cut.
func (a *Assembler) joinCode(o *open, b *block.Block, f *layout.Facts) bool {
	if o.page == b.Page || !approx.Alike(o.facts.Size, f.Size, sameSize) || o.facts.Rows == 1 && f.Rows == 1 {
		return false
	}
	// Each part's indents count from its own leftmost row.
	spaces := int(math.Round(float64((f.CodeIndent - o.facts.CodeIndent) / f.Pitch)))
	if spaces < 0 || spaces > deepestCodeIndent {
		return false
	}
	indent(b, strings.Repeat(" ", spaces))
	f.CodeIndent = o.facts.CodeIndent
	return a.extend(o, "\n", b, f)
}

// No listing is indented by more spaces than this.
const deepestCodeIndent = 40

// indent puts spaces before each line of a listing.
func indent(b *block.Block, spaces string) {
	var text strings.Builder
	for line := range strings.Lines(b.Text) {
		if line != "\n" {
			moveOffsets(b, text.Len(), len(spaces))
			text.WriteString(spaces)
		}
		text.WriteString(line)
	}
	b.Text = text.String()
}

// extend appends a block to an open one as a further part, unless that is too long already.
func (a *Assembler) extend(o *open, between string, b *block.Block, f *layout.Facts) bool {
	if len(o.Text) >= longestBlock {
		b.Kind, b.Level, b.Marker, b.Continued = o.Kind, o.Level, 0, true
		return false
	}
	offset := len(o.Text) + len(between)
	moveOffsets(b, 0, offset)
	spans := b.Spans
	if n := len(o.Spans) - 1; n >= 0 && len(spans) > 0 && spans[0].Start == offset && o.Spans[n].End == len(o.Text) &&
		layout.Prolongs(o.Spans[n], spans[0], between) {
		o.Spans[n].End, spans = spans[0].End, spans[1:]
	}
	if len(o.Parts) == 0 {
		o.Parts = append(make([]block.Part, 0, 2), block.Part{Page: o.Page, Box: o.Box})
	}
	o.Parts = append(o.Parts, block.Part{Page: b.Page, Box: b.Box, Offset: offset})
	o.Text, o.Spans = o.Text+between+b.Text, append(slices.Clip(o.Spans), spans...)

	mark, rows := o.facts.Mark, o.facts.Rows
	o.facts, o.page = *f, b.Page
	o.facts.Mark, o.facts.Rows = mark, rows+f.Rows
	a.flow.joinedFrom = min(a.flow.joinedFrom, o.Page)
	return true
}
