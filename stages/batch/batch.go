// Package batch reads whole collections of documents. A document that cannot be read costs only itself.
//
// [Paths], [List] and [Tar] give the inputs, and [Run] gives a [Record] for each:
//
//	for record, err := range batch.Run(ctx, batch.Paths("papers", "more.zip"), batch.Options{}) {
//
// Documents travel through one pipeline, and the pages of each through the standard one, so the cores
// are shared between documents and within them.
package batch

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"time"

	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages"
)

// Options say how a collection is read. The zero value puts each document's plain text in its record.
type Options struct {
	// Document applies to every document, but for its Progress and Engine.Timing, which are not used.
	Document stages.Options
	// Dir, if set, is a folder that gets a file for each document in place of [Record.Text]. Documents
	// that it holds already, from the same input, options and program, are skipped. It serves one run at a time.
	Dir string
	// Timeout, if set, is how long one document may take.
	Timeout time.Duration
}

const (
	// recordsPerWorker is how far the workers may run ahead of one slow document. The engine also
	// bounds the bytes of the records that wait.
	recordsPerWorker = 256
	// inputsPerWorker bounds the inputs that are held, since those from a stream are held in memory.
	inputsPerWorker = 4
	// maxLongDocuments is how many long documents are read at once. One keeps all cores busy, and
	// the second covers its start and its end.
	maxLongDocuments = 2
)

// Run reads the inputs, and yields a record for each in their order. A document that fails is a record
// like any other. An error ends the stream: ctx was cancelled, or Dir cannot be written.
//
// A page cannot be stopped half-way. After a timeout the record is yielded at once, and the work on the
// pages in hand ends in the background, possibly after Run has.
func Run(ctx context.Context, inputs iter.Seq[Input], o Options) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		r, err := newRunner(o)
		if err != nil {
			yield(nil, err)
			return
		}
		if r.tree != nil {
			defer r.tree.close()
		}
		for j, err := range r.flow(inputs).All(ctx, pipeline.Config{Workers: r.workers, MaxItems: recordsPerWorker * r.workers}) {
			if err == nil && r.tree != nil {
				err = r.tree.log(j.destination, j.record)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if !yield(j.record, nil) {
				return
			}
		}
	}
}

// A runner is the state of one run.
type runner struct {
	Options
	workers int
	tree    *tree // nil without Dir
	paths   pathSet

	heldInputs, longDocuments, stragglers semaphore
}

func newRunner(o Options) (r *runner, err error) {
	o.Document.Progress, o.Document.Engine.Timing = nil, nil
	workers := cmp.Or(max(o.Document.Engine.Workers, 0), runtime.GOMAXPROCS(0))
	r = &runner{
		Options: o, workers: workers, paths: pathSet{},
		heldInputs:    make(semaphore, inputsPerWorker*workers),
		longDocuments: make(semaphore, maxLongDocuments),
		stragglers:    make(semaphore, workers),
	}
	if o.Dir != "" {
		r.tree, err = openTree(o.Dir, o.Document)
	}
	return r, err
}

// A job is one document on its way through a run.
type job struct {
	Input
	// take makes the caller the one to release the content. It fails if the run has ended and done so.
	take        func() bool
	destination *destination // nil without Dir
	record      *Record
}

func (r *runner) flow(inputs iter.Seq[Input]) pipeline.Flow[*job] {
	jobs := pipeline.Source("inputs", func(ctx context.Context, emit func(*job) bool) error {
		for in := range inputs {
			if !r.heldInputs.acquire(ctx) || !emit(r.newJob(ctx, in)) {
				break
			}
		}
		return nil
	})
	return pipeline.Parallel(jobs, pipeline.Stage[*job, *job]{
		Name: "documents",
		NewWorker: func(ctx context.Context) pipeline.Worker[*job, *job] {
			return pipeline.Worker[*job, *job]{Process: func(j *job) (*job, error) { return j, r.process(ctx, j) }}
		},
		Size: func(j *job) int { return len(j.record.Text) },
	})
}

// newJob does what depends on the order of the inputs.
func (r *runner) newJob(ctx context.Context, in Input) *job {
	if in.content == nil {
		in = failed(in.Path, errNoContent)
	}
	if err := in.content.hold(); err != nil {
		in.content = failure{err: err}
	}
	j := &job{Input: in, take: context.AfterFunc(ctx, in.content.release)}
	if r.tree != nil {
		j.destination = r.tree.assign(in)
	}
	j.Path = r.paths.unique(in.Path)
	return j
}

// A semaphore admits as many holders as its capacity.
type semaphore chan struct{}

// acquire reports false if ctx ended first.
func (s semaphore) acquire(ctx context.Context) bool {
	select {
	case s <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (s semaphore) release() { <-s }
