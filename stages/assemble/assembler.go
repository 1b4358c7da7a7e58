// Package assemble finishes the blocks of laid-out pages with evidence from the pages around them: it
// labels running heads, finds headings, settles hyphens, and joins paragraphs, tables and footnotes
// across columns and pages. It is the one stage that sees the pages in order.
package assemble

import (
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/layout"
)

const (
	// Neighbours is how many pages on each side of a wanted page are enough evidence for it.
	Neighbours = 2
	// lookAhead is how many later pages are seen before a page is settled.
	lookAhead = 12
)

// Options configure the stage.
type Options struct {
	// PageBreaks joins nothing across pages.
	PageBreaks bool
	// IgnoreOutline saves reading the outline, at some cost to headings and their levels. The blocks'
	// text does not depend on it.
	IgnoreOutline bool
	// Wanted says which pages come out; the others are only evidence. Nil wants them all.
	Wanted func(page int) bool
}

// An Assembler holds the evidence and the unfinished blocks of one run over a document.
type Assembler struct {
	options Options

	waiting []*layout.Page // seen, but not settled
	held    []*block.Page  // settled, but a later page may add to them
	ready   []*block.Page

	words     lexicon.Lexicon
	sizes     sizes
	furniture furniture
	headings  headings
	lists     lists
	flow      flow
	reported  map[pdfobj.Diagnostic]bool
	scratch   []byte
}

// New returns an assembler for the pages of doc, which may be nil if the outline is ignored.
func New(doc *pdfobj.Document, options Options) *Assembler {
	a := &Assembler{options: options}
	if !options.IgnoreOutline {
		a.headings.readOutline = doc.Outline
	}
	return a
}

// Add takes the next page, and returns the pages that are now finished. They are the caller's, but
// the slice is valid only until the next call.
func (a *Assembler) Add(page *layout.Page) []*block.Page {
	a.ready = a.ready[:0]
	a.words.Add(page.Words)
	a.observeJoints(page)
	a.linkLateNotes(page)
	a.sizes.add(page)
	a.furniture.add(page)
	a.headings.survey(page, a.sizes.body)
	if a.waiting = append(a.waiting, page); len(a.waiting) > lookAhead {
		a.settle(a.waiting[0])
		a.waiting = slices.Delete(a.waiting, 0, 1)
	}
	return a.ready
}

// Flush returns the remaining pages.
func (a *Assembler) Flush() []*block.Page {
	a.ready = a.ready[:0]
	for _, page := range a.waiting {
		a.settle(page)
	}
	a.ready = append(a.ready, a.held...)
	a.waiting, a.held = nil, nil
	return a.ready
}

func (a *Assembler) wants(page *layout.Page) bool {
	return a.options.Wanted == nil || a.options.Wanted(page.Number)
}

// settle finishes the blocks of a page, and releases it.
func (a *Assembler) settle(page *layout.Page) {
	defer page.Release()
	if !a.wants(page) {
		return
	}
	a.furniture.label(page, a.sizes.body)
	a.flow.turnTo(page.Number, a.options.PageBreaks)

	out := new(block.Page)
	*out = page.Page
	out.Blocks = out.Blocks[:0] // what is joined to an earlier block leaves no gap
	a.dropRepeatedDiagnostics(out)
	for i := range page.Blocks {
		b, f := &page.Blocks[i], &page.Facts[i]
		a.settleJoints(b, page.Joints[f.JointsFrom:f.JointsTo])
		if !b.Kind.Furniture() && a.join(b, f) {
			continue
		}
		a.headings.label(page, i, a.sizes.body)
		if a.joinTitle(b, f) {
			continue
		}
		a.lists.nest(b, f)
		b.Headings = a.headings.pathOf(b)
		out.Blocks = append(out.Blocks, *b)
		a.flow.add(&out.Blocks[len(out.Blocks)-1], f, a.sizes.body)
	}

	if page.NotesFollow {
		a.flow.awaitingFrom = a.flow.joinedFrom
	}
	a.held = append(a.held, out)
	finished := 0
	for finished < len(a.held) && a.held[finished].Number < a.flow.earliestPage() {
		finished++
	}
	a.ready = append(a.ready, a.held[:finished]...)
	a.held = slices.Delete(a.held, 0, finished)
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
