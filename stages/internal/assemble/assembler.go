// Package assemble makes blocks of laid-out pages, with evidence from the pages around them: it labels running
// heads and headings, and joins paragraphs, tables and footnotes across columns and pages. It is the one stage
// that sees the pages in order.
package assemble

import (
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/comment"
	"github.com/pdflow/pdflow/stages/internal/furniture"
	"github.com/pdflow/pdflow/stages/internal/heading"
	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/internal/paragraph"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/write"
)

const (
	// Neighbours is how many pages on each side of a wanted page are enough evidence for it.
	Neighbours = 2
	// LookAhead is how many later pages are seen before a page is assembled; fewer if they hold more than
	// mostWaitingBytes.
	LookAhead        = furniture.Reach
	mostWaitingBytes = 32 << 20
)

// Options configure the stage.
type Options struct {
	// PageBreaks joins nothing across pages.
	PageBreaks bool
	// IgnoreOutline saves reading the outline, at some cost to headings and their levels. The blocks'
	// text does not depend on it.
	IgnoreOutline bool
	// NoPaths leaves out the blocks' Headings, and NoSpans their Spans, for a format that does not show them.
	NoPaths, NoSpans bool
	// Words gives each block its words.
	Words bool
	// Explain is the number of a page that is to have its Reasons, or 0.
	Explain int
	// Wanted says which pages come out; the others are only evidence. Nil wants them all.
	Wanted func(page int) bool
}

// An Assembler holds the evidence and the unfinished blocks of one run over a document.
type Assembler struct {
	options Options

	waiting      []waitingPage // seen, but not assembled
	waitingBytes int
	sources      []*region.Page // assembled, but some of their text is not yet written
	held         []*block.Page  // assembled, but a later page may add to them
	ready        []*block.Page

	sizes      sizes
	furniture  furniture.Finder
	headings   heading.Finder
	path       heading.Path
	lists      lists
	paragraphs paragraph.Model
	flow       flow
	builders   builders
	writer     write.Writer
	reported   map[pdfobj.Diagnostic]bool
}

type waitingPage struct {
	*region.Page
	// notesFollow is set if the page has marks whose notes are on the next.
	notesFollow bool
}

var blocks recycle.Slices[block.Block]

// Release takes back a finished page's blocks, which nothing may refer to any more. It is optional.
func Release(page *block.Page) {
	clear(page.Blocks)
	blocks.Put(&page.Blocks)
}

// New returns an assembler for the pages of doc, which may be nil if the outline is ignored.
func New(doc *pdfobj.Document, options Options) *Assembler {
	a := &Assembler{options: options, writer: write.Writer{Words: new(lexicon.Lexicon), Places: options.Words, NoSpans: options.NoSpans}}
	if !options.IgnoreOutline {
		a.headings.ReadOutline = doc.Outline
	}
	return a
}

// Add takes the next page, and returns the pages that are now finished. They are the caller's, but
// the slice is valid only until the next call.
func (a *Assembler) Add(page *region.Page) []*block.Page {
	a.ready = a.ready[:0]
	a.writer.Learn(page)
	page.ReleaseWords()
	a.linkLateNotes(page)
	a.sizes.add(page)
	a.furniture.Survey(page, a.sizes.body)
	a.headings.Survey(page, a.sizes.body)
	a.waiting, a.waitingBytes = append(a.waiting, waitingPage{Page: page}), a.waitingBytes+page.Size()
	for len(a.waiting) > LookAhead || len(a.waiting) > Neighbours && a.waitingBytes > mostWaitingBytes {
		a.assembleNext()
	}
	return a.ready
}

// Flush returns the remaining pages.
func (a *Assembler) Flush() []*block.Page {
	a.ready = a.ready[:0]
	for len(a.waiting) > 0 {
		a.assembleNext()
	}
	a.flow = flow{}
	a.finish()
	return a.ready
}

func (a *Assembler) wants(page *region.Page) bool {
	return a.options.Wanted == nil || a.options.Wanted(page.Number)
}

// assembleNext makes the blocks of the first waiting page.
func (a *Assembler) assembleNext() {
	page := a.waiting[0]
	a.waiting, a.waitingBytes = slices.Delete(a.waiting, 0, 1), a.waitingBytes-page.Size()
	if !a.wants(page.Page) {
		page.Release()
		return
	}
	a.furniture.Label(page.Page, a.sizes.body)
	if page.Number != a.flow.page+1 && !a.options.NoPaths {
		a.path = a.headings.PathBefore(page.Number)
	}
	a.flow.turnTo(page.Number, a.sizes.body, a.options.PageBreaks)
	bare := a.describeFigures(page.Page)
	comments := comment.Blocks(page.Page, &a.writer)
	// Blocks never grows past this capacity, so builders can point into it.
	out := &block.Page{PageInfo: page.PageInfo, Lines: page.Lines, Blocks: blocks.Get(len(page.Regions) + len(bare) + len(comments))}
	a.dropRepeatedDiagnostics(out)
	for i := range page.Regions {
		comments = a.addComments(out, comments, i)
		a.addBareFigures(out, bare, i)
		a.addRegion(out, page.Page, i)
	}
	a.addComments(out, comments, len(page.Regions))
	a.addBareFigures(out, bare, len(page.Regions))
	if page.Number == a.options.Explain {
		out.Reasons = explain(page.Page)
	}
	a.flow.endPage(page.notesFollow)
	a.sources, a.held = append(a.sources, page.Page), append(a.held, out)
	a.finish()
}

// addRegion joins region i of a page to an open block, or starts a block with it.
func (a *Assembler) addRegion(out *block.Page, page *region.Page, i int) {
	r := &page.Regions[i]
	part := write.Part{Ref: region.Ref{Page: page, Region: r}}
	open := a.blockToJoin(&part)
	if open != nil && open.length < longestBlock {
		a.extend(open, part)
		return
	}
	if open != nil {
		r.Kind, r.Level, r.Marker, r.Why = open.Kind, open.Level, 0, "size limit: it carries on a block that is too long already"
		part.SkippedRows = 0 // a table's header serves the new block
	} else {
		a.headings.Label(page, i, a.sizes.body)
		if a.joinTitle(part) {
			return
		}
		a.lists.nest(r)
	}
	out.Blocks = append(out.Blocks, block.Block{
		Kind: r.Kind, Level: r.Level, Page: page.Number, Box: r.Box, Headings: a.path.Texts, Kept: r.Kept, Linked: r.Mark != nil, Continued: open != nil,
	})
	b := a.builders.start(&out.Blocks[len(out.Blocks)-1], part)
	if r.Kind == block.Heading {
		a.openSection(b)
	}
	a.flow.add(b)
}

func (a *Assembler) openSection(b *builder) {
	if !a.options.NoPaths {
		b.Headings = a.path.Open(b.Level, a.writer.Text(b.parts))
	}
}

// finish writes the blocks that nothing can be added to, and hands over the pages that have no others.
func (a *Assembler) finish() {
	a.builders.writeClosed(&a.writer, &a.flow)
	n, earliest := 0, a.flow.earliestPage()
	for ; n < len(a.held) && a.held[n].Number < earliest; n++ {
		a.sources[n].Release()
	}
	a.ready = append(a.ready, a.held[:n]...)
	a.sources, a.held = slices.Delete(a.sources, 0, n), slices.Delete(a.held, 0, n)
}

// dropRepeatedDiagnostics removes what a shared object, such as a font, has already reported. A loss
// is named for every page that it costs.
func (a *Assembler) dropRepeatedDiagnostics(page *block.Page) {
	page.Diagnostics = slices.DeleteFunc(page.Diagnostics, func(d pdfobj.Diagnostic) bool {
		if d.Object == 0 || d.Count > 0 {
			return false
		}
		if d.Severity != pdfobj.Lost {
			d.Page = 0
		}
		if a.reported == nil {
			a.reported = map[pdfobj.Diagnostic]bool{}
		}
		repeated := a.reported[d]
		a.reported[d] = true
		return repeated
	})
}
