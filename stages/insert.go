package stages

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/decode"
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/layout"
	"github.com/pdflow/pdflow/stages/lines"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// Page is the set of types that the standard stages give. Each names a place for [Insert].
type Page interface {
	tokenize.Page | decode.Page | interpret.Page | filter.Page | lines.Page | layout.Page | block.Page
}

// Insert returns a view of the document in which stage runs after the standard stage that gives its
// type of page, and after any inserted there before. The view is as from [Document.With], which keeps
// the stage.
//
// The stage may edit the page or return another. What it puts into a page is handed over with it, and
// may be overwritten later. Unless its type is [block.Page], it also sees the neighbours of selected pages.
//
//   - A nil result empties the page, which keeps its number and diagnostics.
//   - An error ends the run.
//   - A panic costs that page and is reported, unless the worker has a Recover of its own.
//   - Without a Size, its pages count as the standard stage's do.
//
// The Legacy mode has no [layout.Page], so a run in that mode fails if a stage was inserted there.
func Insert[P Page](d *Document, stage pipeline.Stage[*P, *P]) *Document {
	guarded := stage
	guarded.Size = sizeOr(stage.Size)
	guarded.NewWorker = func(ctx context.Context) pipeline.Worker[*P, *P] {
		own := stage.NewWorker(ctx)
		var info block.PageInfo // a copy, since the stage may release or replace the page
		var before spelling
		return pipeline.Worker[*P, *P]{
			Process: func(in *P) (*P, error) {
				info = infoOf(in)
				tracePage(ctx, info.Number)
				before = spellingOf(in)
				out, err := own.Process(in)
				if err != nil {
					return nil, fmt.Errorf("stage %s: page %d: %w", stage.Name, info.Number, err)
				}
				return standIn(out, info, before), nil
			},
			Recover: func(in *P, e *pipeline.PanicError) *P {
				if own.Recover != nil {
					return standIn(own.Recover(in, e), info, before)
				}
				return standIn[P](nil, lostTo(e, info), nil)
			},
		}
	}
	return withInsertion(d, func(in pipeline.Flow[*P]) pipeline.Flow[*P] { return pipeline.Parallel(in, guarded) })
}

// InsertInOrder is like [Insert], for a stage that sees the pages in order. It may hold pages back or
// leave them out, but must keep their order; a nil among its results is left out. A panic ends the run
// unless the worker has a Recover, since only the stage knows which pages it held.
func InsertInOrder[P Page](d *Document, stage pipeline.OrderedStage[*P, *P]) *Document {
	guarded := stage
	guarded.Size = sizeOr(stage.Size)
	guarded.NewWorker = func(ctx context.Context) (w pipeline.OrderedWorker[*P, *P]) {
		own := stage.NewWorker(ctx)
		held := map[int]spelling{} // by the number of the page
		checked := func(pages []*P, err error) ([]*P, error) {
			if err != nil {
				err = fmt.Errorf("stage %s: %w", stage.Name, err)
			}
			return reconcileHeld(pages, held), err
		}
		w.Add = func(in *P) ([]*P, error) {
			if before := spellingOf(in); before != nil {
				held[infoOf(in).Number] = before
			}
			return checked(own.Add(in))
		}
		if own.Flush != nil {
			w.Flush = func() ([]*P, error) { return checked(own.Flush()) }
		}
		if own.Recover != nil {
			w.Recover = func(e *pipeline.PanicError) []*P {
				pages, _ := checked(own.Recover(e), nil)
				return pages
			}
		}
		return w
	}
	return withInsertion(d, func(in pipeline.Flow[*P]) pipeline.Flow[*P] { return pipeline.InOrder(in, guarded) })
}

// reconcileHeld reconciles the pages that a stage has let go, and forgets their spellings.
func reconcileHeld[P Page](pages []*P, held map[int]spelling) []*P {
	pages = slices.DeleteFunc(pages, func(page *P) bool { return page == nil })
	for _, page := range pages {
		number := infoOf(page).Number
		reconcile(page, held[number])
		delete(held, number)
	}
	return pages
}

func sizeOr[P Page](size func(*P) int) func(*P) int {
	if size != nil {
		return size
	}
	return func(page *P) int { return sizeOf(page) }
}

// standIn makes a stage's result fit to take the place of the page that had the given info.
func standIn[P Page](page *P, info block.PageInfo, before spelling) *P {
	if page == nil {
		page = new(P)
	}
	if own := any(page).(interface{ Info() *block.PageInfo }).Info(); own.Number == 0 {
		info.Diagnostics = slices.Concat(info.Diagnostics, own.Diagnostics)
		*own = info
	}
	reconcile(page, before)
	return page
}

// An insertion adds a user's stage to a flow of one type of page.
type insertion[P Page] func(pipeline.Flow[*P]) pipeline.Flow[*P]

// insertions holds an [insertion] for each inserted stage, in the order given.
type insertions []any

func withInsertion[P Page](d *Document, add insertion[P]) *Document {
	view := *d
	view.inserted = append(slices.Clip(d.inserted), add)
	return &view
}

// thenInserted adds the stages that were inserted for the flow's type of page.
func thenInserted[P Page](inserted insertions, flow pipeline.Flow[*P]) pipeline.Flow[*P] {
	for _, each := range inserted {
		if add, ok := each.(insertion[P]); ok {
			flow = add(flow)
		}
	}
	return flow
}

// afterLayout reports whether a user's stage stands between layout and the assembler.
func (inserted insertions) afterLayout() bool {
	return slices.ContainsFunc(inserted, func(each any) bool {
		_, ok := each.(insertion[layout.Page])
		return ok
	})
}

// errNoLayout is better than skipping the stage, which may be there to remove text.
var errNoLayout = errors.New("a stage was inserted for *layout.Page, which the Legacy mode does not have: use *block.Page")
