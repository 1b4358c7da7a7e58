// Package interpreter is the third stage. It runs a page's content, with its forms, patterns and annotations,
// and records where each glyph, rule and image is drawn.
package interpreter

import (
	"fmt"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/decode"
	"github.com/pdflow/pdflow/stages/internal/decoder"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/interpret"
)

// A Worker interprets pages, one at a time.
type Worker struct {
	// OnImage, if set, is called during Process for each image that the page draws, in order.
	OnImage func(Image)

	shared      *Shared
	directories [categories]directory // the one of each category that was searched last
	recentFonts [127]recentFont       // by object number

	// The page in hand.
	page            *interpret.Page
	limits          pdfobj.Limits
	work            int  // content bytes that the page may still use
	stopped         bool // a limit has ended the page
	concealed       bool // some text is hidden by more than the edge of the page
	pageClip        box
	unknown         int // operators that were not understood
	reported        map[pdfobj.Diagnostic]bool
	pageScope       scope
	names           names
	fontIndex       map[*glyph.Font]int32
	marks           markIndex
	paints          paints
	canvas          canvas
	visibilityCheck visibilityCheck

	// The content stream in hand.
	lex      pdfobj.Lexer
	operands operands
	frame
	forms      []*form // being drawn, outermost first
	state      graphicsState
	saved      []savedState
	pen        pen
	path       path
	spans      []span
	span       span // the innermost one
	actual     replacement
	replacedTo int32 // the glyph after the latest replacement
	scratch    []byte

	fieldScope *scope // the form's default resources, while a widget is drawn
}

// NewWorker returns a worker for the pages of shared's document.
func NewWorker(shared *Shared) *Worker {
	return &Worker{
		shared: shared, reported: map[pdfobj.Diagnostic]bool{}, fontIndex: map[*glyph.Font]int32{},
		paints: paints{byObject: map[int]paintID{}},
	}
}

// Process interprets the page and releases in.
func (w *Worker) Process(in *decode.Page) *interpret.Page {
	p := pages.Get()
	p.PageInfo, p.Marks, p.Boxless = in.PageInfo, in.Marks, in.Boxless
	if len(in.Content) > 0 || len(in.Annotations) > 0 {
		const usualRuns, usualGlyphs = 512, 6 << 10
		p.Runs, p.Glyphs = recycle.Room(p.Runs, usualRuns), recycle.Room(p.Glyphs, usualGlyphs)
		w.begin(p, in)
		initial := w.state
		w.executeChecked(in.Content, in.Suspect)
		for i := range in.Annotations {
			w.state = initial
			w.drawAnnotation(&in.Annotations[i])
		}
		w.hideUnseen()
		w.drawPaints(&initial)
		for _, link := range in.Links {
			if box, ok := initial.ctm.box(link.Rect).within(initial.clip); ok {
				p.Links = append(p.Links, interpret.Link{Box: block.Box(box), URI: link.URI})
			}
		}
		if !in.Cropped && !w.concealed {
			unhideIfBoxIsWrong(p)
		}
		w.end()
	}
	decoder.Release(in)
	return p
}

// begin sets all the state that a page starts with, whatever a panic on the last one left behind.
func (w *Worker) begin(p *interpret.Page, in *decode.Page) {
	w.page, w.limits = p, in.Limits
	w.work, w.stopped, w.unknown = in.Limits.PageWork-len(in.Content), false, 0
	clear(w.reported)
	clear(w.fontIndex)
	w.names.reset()
	w.paints.reset()
	w.canvas.reset()
	w.visibilityCheck.reset(p)
	w.marks.reset(in.Marks)
	w.pageScope, w.fieldScope = w.shared.scopeOf(in.Resources), nil
	w.frame = frame{scope: &w.pageScope}
	w.forms, w.saved, w.spans = recycle.Emptied(w.forms), w.saved[:0], w.spans[:0]
	w.span, w.actual, w.replacedTo = span{mark: noMark}, replacement{}, -1
	w.state = initialState(&in.View, p.Width, p.Height)
	w.pageClip, w.concealed = w.state.clip, false
}

// unhideIfBoxIsWrong takes a page that would be empty, while all its text lies beyond its edges, to have the
// wrong box.
func unhideIfBoxIsWrong(p *interpret.Page) {
	if len(p.Runs) == 0 || len(p.Images)+len(p.Drawings)+len(p.Fills)+len(p.Rules) > 0 ||
		slices.ContainsFunc(p.Runs, func(r glyph.Run) bool { return r.Flags&glyph.Hidden == 0 }) {
		return
	}
	p.Boxless = true
	for i := range p.Runs {
		p.Runs[i].Flags &^= glyph.Hidden
	}
}

// minGarbage is how many unknown operators are more than a producer's quirk.
const minGarbage = 32

func (w *Worker) end() {
	const glyphWork = 32 // in content bytes
	p := w.page
	p.Work += w.limits.PageWork - w.work + glyphWork*len(p.Glyphs)
	if len(p.Glyphs) > w.limits.PageGlyphs {
		p.Glyphs, p.Runs = nil, nil
		w.overLimit("the page is over the limit of %d glyphs", w.limits.PageGlyphs)
	}
	if w.unknown >= minGarbage {
		severity := pdfobj.Warning
		if len(p.Runs) == 0 {
			severity = pdfobj.Lost
		}
		w.damaged(severity, "part of the content is not made of operators")
	}
	w.page = nil
	w.lex.Init(nil)
}

// spend charges the page for work, and reports whether it may go on.
func (w *Worker) spend(bytes int) bool {
	if w.work -= bytes; w.work < 0 {
		w.report(decoder.OverWork(w.limits))
		w.stop()
	}
	return !w.stopped
}

// stop ends the content stream in hand, and through drawForm those that it was called from.
func (w *Worker) stop() { w.stopped, w.lex.Pos = true, len(w.lex.Data) }

// report adds a diagnostic, unless the page has it already.
func (w *Worker) report(d pdfobj.Diagnostic) {
	if !w.reported[d] {
		w.reported[d] = true
		w.page.Report(d)
	}
}

func (w *Worker) damaged(severity pdfobj.Severity, message string) {
	w.report(pdfobj.Diagnostic{Severity: severity, Cause: pdfobj.Damaged, Object: w.object, Message: message})
}

func (w *Worker) overLimit(format string, limit int) {
	w.report(pdfobj.Diagnostic{Severity: pdfobj.Lost, Cause: pdfobj.OverLimit, Message: fmt.Sprintf(format, limit)})
}
