package stages

import (
	"cmp"
	"context"
	"fmt"
	"runtime/trace"
	"slices"
	"strconv"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/decode"
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/internal/assemble"
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/internal/tokenizer"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/layout"
	"github.com/pdflow/pdflow/stages/lines"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// Standard holds the standard stages, set up for one document and its options. A panic in any of
// them costs that page, which travels on empty with a diagnostic.
type Standard struct {
	// Source gives the selected pages and, unless the mode is Legacy, their neighbours, which Assemble
	// takes as evidence and drops.
	Source    pipeline.Flow[pdfobj.PageRef]
	Tokenize  pipeline.Stage[pdfobj.PageRef, *tokenize.Page]
	Decode    pipeline.Stage[*tokenize.Page, *decode.Page]
	Interpret pipeline.Stage[*decode.Page, *interpret.Page]
	Filter    pipeline.Stage[*interpret.Page, *filter.Page]
	// OCR changes nothing unless [Options.OCR] is set.
	OCR      pipeline.Stage[*filter.Page, *filter.Page]
	Lines    pipeline.Stage[*filter.Page, *lines.Page]
	Layout   pipeline.Stage[*lines.Page, *layout.Page]
	Assemble pipeline.OrderedStage[*layout.Page, *block.Page]
	// LineBlocks takes the place of Layout and Assemble in the Legacy mode.
	LineBlocks pipeline.Stage[*lines.Page, *block.Page]

	budget *budget
}

// Flow returns the standard composition of [Document.Stages], with the stages added by [Insert].
func (d *Document) Flow() pipeline.Flow[*block.Page] {
	return d.compose(d.stages(d.inserted.afterLayout()))
}

func (d *Document) compose(s Standard) pipeline.Flow[*block.Page] {
	objects := thenInserted(d.inserted, pipeline.Parallel(s.Source, s.Tokenize))
	content := thenInserted(d.inserted, pipeline.Parallel(objects, s.Decode))
	glyphs := thenInserted(d.inserted, pipeline.Parallel(content, s.Interpret))
	visible := pipeline.Parallel(glyphs, s.Filter)
	if d.options.OCR != nil {
		visible = pipeline.Parallel(visible, s.OCR)
	}
	inLines := thenInserted(d.inserted, pipeline.Parallel(thenInserted(d.inserted, visible), s.Lines))
	if d.options.Mode == Legacy {
		if d.inserted.afterLayout() {
			return pipeline.Source("source", func(context.Context, func(*block.Page) bool) error { return errNoLayout })
		}
		blocks := pipeline.Parallel(inLines, s.LineBlocks)
		return thenInserted(d.inserted, pipeline.InOrder(blocks, enforce(s.budget, passOn())))
	}
	laidOut := thenInserted(d.inserted, pipeline.Parallel(inLines, s.Layout))
	return thenInserted(d.inserted, pipeline.InOrder(laidOut, s.Assemble))
}

// Stages returns the standard stages, without those added by [Insert].
func (d *Document) Stages() Standard { return d.stages(true) }

// stages has layout write its regions as blocks only if a user's stage may look at them.
func (d *Document) stages(layoutBlocks bool) Standard {
	o, b := d.options, &budget{limit: d.pdf.WorkLimit(), costs: map[int][meters]int{}}
	return Standard{
		budget: b,
		Source: pipeline.Source("source", d.walkPages),
		Tokenize: pageStage(d, "tokenize", func() func(pdfobj.PageRef) *tokenize.Page {
			return b.tokenize(tokenizer.NewWorker(d.pdf, tokenizer.Options{Tags: o.Mode == Tagged, Links: o.Links, Labels: o.Labels, Comments: o.Comments}))
		}),
		Decode: pageStage(d, "decode", func() func(*tokenize.Page) *decode.Page { return b.decode }),
		Interpret: pageStage(d, "interpret", func() func(*decode.Page) *interpret.Page {
			return b.interpret(interpreter.NewWorker(d.shared))
		}),
		Filter: pageStage(d, "filter", func() func(*interpret.Page) *filter.Page {
			return glyphfilter.NewWorker(glyphfilter.Options{KeepHidden: o.KeepHidden}).Process
		}),
		OCR: d.recognizeStage(),
		Lines: pageStage(d, "lines", func() func(*filter.Page) *lines.Page {
			return b.lines(linebuilder.NewWorker(linebuilder.Options{StreamOrder: o.Mode == Legacy, MaxLines: d.pdf.Limits().PageLines}))
		}),
		Layout: pageStage(d, "layout", func() func(*lines.Page) *layout.Page {
			return layout.NewWorker(layout.Options{Lines: o.Lines, Blocks: layoutBlocks, Words: o.Words, TextOnly: d.textOnly}).Process
		}),
		LineBlocks: pageStage(d, "blocks", func() func(*lines.Page) *block.Page { return d.lineBlocks }),
		Assemble: enforce(b, pipeline.OrderedStage[*layout.Page, *block.Page]{
			Name: "assemble", NewWorker: d.newAssembler, Size: resultSize,
		}),
	}
}

// walkPages emits the pages to be read. It emits none if a selected range does not exist.
func (d *Document) walkPages(_ context.Context, emit func(pdfobj.PageRef) bool) error {
	if err := d.checkSelection(); err != nil {
		return cmp.Or(d.pdf.Err(), err)
	}
	margin := assemble.Neighbours
	if d.options.Mode == Legacy {
		margin = 0
	}
	for _, r := range d.options.Pages.widened(margin) {
		for ref := range d.pdf.Pages(r.First) {
			if ref.Number <= r.Last && !emit(ref) {
				return nil
			}
			if ref.Number >= r.Last {
				break
			}
		}
	}
	return d.pdf.Err()
}

func (d *Document) checkSelection() error {
	furthest := 0
	for _, r := range d.options.Pages {
		if !r.valid() {
			return fmt.Errorf("%w: the range from %d to %d is empty", ErrNoSuchPage, r.First, r.Last)
		}
		furthest = max(furthest, r.First)
	}
	if furthest == 0 {
		return nil
	}
	for range d.pdf.Pages(furthest) {
		return nil
	}
	return d.noSuchPage(furthest)
}

func (d *Document) lineBlocks(in *lines.Page) *block.Page {
	page := d.blocksOfLines(in)
	if d.options.Lines {
		page.Lines = in.Geometry()
	}
	linebuilder.Release(in)
	return page
}

// A pagePointer points to a stage's result, whose zero value is an empty page.
type pagePointer[Page any] interface {
	*Page
	Info() *block.PageInfo
}

// pageStage makes a parallel stage of a function that consumes one page and gives another.
func pageStage[In, Page any, Out pagePointer[Page]](d *Document, name string, newProcess func() func(In) Out) pipeline.Stage[In, Out] {
	newWorker := func(ctx context.Context) pipeline.Worker[In, Out] {
		process := newProcess()
		var info block.PageInfo // a copy, since the input may have been released before a panic
		return pipeline.Worker[In, Out]{
			Process: func(in In) (Out, error) {
				info = infoOf(in)
				tracePage(ctx, info.Number)
				out := process(in)
				return out, d.pdf.Err() // a page is not sound if the file was closed meanwhile
			},
			Recover: func(_ In, e *pipeline.PanicError) Out {
				out := Out(new(Page))
				*out.Info() = lostTo(e, info)
				return out
			},
		}
	}
	return pipeline.Stage[In, Out]{Name: name, NewWorker: newWorker, Size: func(out Out) int { return sizeOf(out) }}
}

func sizeOf(page any) int {
	if result, ok := page.(*block.Page); ok {
		return resultSize(result)
	}
	return page.(interface{ Size() int }).Size()
}

// resultSize counts a finished page by its text and words.
func resultSize(page *block.Page) int {
	size := 0
	for i := range page.Blocks {
		size += len(page.Blocks[i].Text) + recycle.Bytes(page.Blocks[i].Words)
	}
	return size
}

func infoOf[In any](in In) block.PageInfo {
	if ref, ok := any(in).(pdfobj.PageRef); ok {
		return block.PageInfo{Number: ref.Number}
	}
	return *any(in).(interface{ Info() *block.PageInfo }).Info()
}

// tracePage names the page in the current region of an execution trace.
func tracePage(ctx context.Context, number int) {
	if trace.IsEnabled() {
		trace.Log(ctx, "page", strconv.Itoa(number))
	}
}

// lostTo returns what remains of a page after a panic.
func lostTo(e *pipeline.PanicError, info block.PageInfo) block.PageInfo {
	info.Verdict = block.Undecodable
	info.Diagnostics = slices.Clip(info.Diagnostics)
	info.Report(pdfobj.Diagnostic{Severity: pdfobj.Lost, Cause: pdfobj.Internal, Message: e.Error()})
	return info
}
