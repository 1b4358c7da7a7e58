package stages

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/decode"
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/internal/decoder"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	"github.com/pdflow/pdflow/stages/internal/tokenizer"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/lines"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// lineWork is what a line costs the later stages, in content bytes.
const lineWork = 512

// A budget holds a run to [pdfobj.Document.WorkLimit]. Parallel stages note what each page costs. An
// ordered stage adds that up and empties the pages past the limit, whether or not they had been begun,
// so the number of workers does not show. All runs of one flow note the same, and can share a budget.
type budget struct {
	limit int64
	last  atomic.Int64 // the page that used it up; 0 until that is known

	mu    sync.Mutex
	costs map[int][meters]int // by page number
}

// The stages that note costs.
const (
	decodeMeter = iota
	interpretMeter
	linesMeter
	meters
)

func (b *budget) note(page, meter, work int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	costs := b.costs[page]
	costs[meter] = work
	b.costs[page] = costs
}

func (b *budget) cost(page int) (work int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, part := range b.costs[page] {
		work += int64(part)
	}
	return work
}

// tokenize skips the pages that are known to lie past the limit.
func (b *budget) tokenize(w *tokenizer.Worker) func(pdfobj.PageRef) *tokenize.Page {
	return func(ref pdfobj.PageRef) *tokenize.Page {
		if last := b.last.Load(); last > 0 && int64(ref.Number) > last {
			return &tokenize.Page{PageInfo: block.PageInfo{Number: ref.Number}}
		}
		return w.Process(ref)
	}
}

// decode charges for content that was decoded only to be refused.
func (b *budget) decode(in *tokenize.Page) *decode.Page {
	earlier := len(in.Diagnostics)
	p := decoder.Process(in)
	if slices.ContainsFunc(p.Diagnostics[earlier:], func(d pdfobj.Diagnostic) bool { return d.Cause == pdfobj.OverLimit }) {
		b.note(p.Number, decodeMeter, p.Limits.DecodedBytes)
	}
	return p
}

func (b *budget) interpret(w *interpreter.Worker) func(*decode.Page) *interpret.Page {
	return func(in *decode.Page) *interpret.Page {
		comments, work := w.Comments(in)
		p := w.Process(in)
		p.Comments = comments
		b.note(p.Number, interpretMeter, p.Work+work)
		return p
	}
}

func (b *budget) lines(w *linebuilder.Worker) func(*filter.Page) *lines.Page {
	return func(in *filter.Page) *lines.Page {
		p := w.Process(in)
		b.note(p.Number, linesMeter, lineWork*len(p.Lines))
		return p
	}
}

// enforce makes an ordered stage add up the costs of its pages, and see those past the limit as lost.
func enforce[Page any, In pagePointer[Page]](b *budget, stage pipeline.OrderedStage[In, *block.Page]) pipeline.OrderedStage[In, *block.Page] {
	newWorker := stage.NewWorker
	stage.NewWorker = func(ctx context.Context) pipeline.OrderedWorker[In, *block.Page] {
		w, left := newWorker(ctx), b.limit
		add := w.Add
		w.Add = func(page In) ([]*block.Page, error) {
			number := page.Info().Number
			if left < 0 {
				page = new(Page)
				*page.Info() = b.lost(number)
			} else if left -= b.cost(number); left < 0 {
				b.last.Store(int64(number))
			}
			return add(page)
		}
		return w
	}
	return stage
}

func (b *budget) lost(number int) block.PageInfo {
	info := block.PageInfo{Number: number, Verdict: block.Undecodable}
	info.Report(pdfobj.Diagnostic{
		Severity: pdfobj.Lost, Cause: pdfobj.OverLimit,
		Message: fmt.Sprintf("not read: the pages before are over the document's limit of %d bytes of work", b.limit),
	})
	return info
}

// passOn is the ordered stage of a flow that needs no other.
func passOn() pipeline.OrderedStage[*block.Page, *block.Page] {
	add := func(page *block.Page) ([]*block.Page, error) { return []*block.Page{page}, nil }
	return pipeline.OrderedStage[*block.Page, *block.Page]{
		Name: "limit", Size: resultSize,
		NewWorker: func(context.Context) pipeline.OrderedWorker[*block.Page, *block.Page] {
			return pipeline.OrderedWorker[*block.Page, *block.Page]{Add: add}
		},
	}
}
