// Package pipeline joins typed stages with bounded channels.
//
// A [Flow] describes a sequence of items and starts nothing. [Source] makes one, [Parallel] and
// [InOrder] add a stage to it, and ranging over [Flow.All] runs it. A wrong connection is a compile error.
//
// # Order
//
// Items overtake one another in parallel stages, and are put back in order only before an
// in-order stage and at the end. What comes out, errors included, is the same for any [Config].
//
// # Bounds
//
// A source or an in-order stage, with the parallel stages after it, forms a section. Each section
// holds a bounded number of items and bytes, and works on [Config.Workers] of them at once, in whichever
// stages they have reached. Within the bound, a slow item holds up only its own lane: one worker of each stage.
//
// A parallel stage with [Stage.Workers] is a section by itself, and the stages after it form another.
//
// # Failure
//
// An error from a stage ends the run, after the items before it have come out. So does a panic or a
// fault in mapped memory, unless the worker has a Recover function: then it costs only that item.
// A call of [runtime.Goexit] in a stage always ends the run with an error.
// However a run ends, all its goroutines have ended when the loop over it does.
//
// # Ownership
//
// An item belongs to the stage that was handed it. Items in flight when a run ends early are dropped.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"runtime/pprof"
	"slices"
)

// Config says how a flow is run. Zero fields mean defaults.
type Config struct {
	// Workers is the number of goroutines of each parallel stage, and of items that a section works
	// on at once, unless a stage has [Stage.Workers]. The default is GOMAXPROCS.
	Workers int
	// MaxItems bounds the items in a section. The default is 8 for each worker, and in the section of
	// a stage with [Stage.Workers] 2 more for each of those.
	MaxItems int
	// MaxBytes bounds the sum of their sizes: past it, work starts only on the section's oldest
	// item. The default is 16 MB for each worker.
	MaxBytes int
	// Timing, if not nil, is overwritten with the run's measurements by the time the run ends.
	Timing *Timing
}

// The default window is wide enough to ride out uneven items.
const (
	itemsPerWorker = 8
	bytesPerWorker = 16 << 20
	// A stage's own workers add less, since there may be many and each item holds memory.
	itemsPerOwnWorker = 2
)

// bounds are the limits of one section.
type bounds struct{ lanes, maxItems, maxBytes int }

// boundsFor fills in the defaults. ownWorkers is 0 but for the section of a stage with [Stage.Workers].
func (c Config) boundsFor(ownWorkers int) bounds {
	workers := cmp.Or(max(c.Workers, 0), runtime.GOMAXPROCS(0))
	return bounds{
		lanes:    cmp.Or(ownWorkers, workers),
		maxItems: cmp.Or(max(c.MaxItems, 0), itemsPerWorker*workers+itemsPerOwnWorker*ownWorkers),
		maxBytes: cmp.Or(max(c.MaxBytes, 0), bytesPerWorker*workers),
	}
}

// A Flow is a recipe for a sequence of items. It is immutable, and may be run any number of times.
type Flow[T any] struct {
	stages []string // names, from the source on
	// start sets the flow's last section going. It must hand every item that the section admits
	// to out, which never blocks, and last of all one whose error is errEnd.
	start func(s *section, out func(item[T]))
}

// An item is a value on its way, or the error that took its place.
type item[T any] struct {
	seq   int
	lane  int
	size  int
	value T
	err   error
}

var errEnd = errors.New("end of the flow")

// then returns the names of the stages with one more.
func (f Flow[T]) then(name string) []string { return append(slices.Clip(f.stages), name) }

// outputStage names the loop over [Flow.All] in timings, traces and profiles.
const outputStage = "output"

// All runs the flow and yields its items in order. If a stage fails or ctx is cancelled, the last
// pair holds the error. Leaving the loop early stops the run, and waits for calls under way.
func (f Flow[T]) All(ctx context.Context, c Config) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		r := newRun(c, f.then(outputStage))
		var err error
		pprof.Do(ctx, stageLabel(outputStage), func(ctx context.Context) {
			defer r.finish()
			m := r.meter(ctx, len(f.stages))
			defer m.close()
			err = f.collect(ctx, r, r.boundsFor(0), func(value T, _ int) bool {
				m.begin()
				defer m.end()
				m.Items++
				return yield(value, nil)
			})
		})
		if err != nil {
			var none T
			yield(none, err)
		}
	}
}

// collect runs the flow and passes its values to take, in order, until that returns false.
func (f Flow[T]) collect(ctx context.Context, r *run, b bounds, take func(value T, size int) bool) error {
	s := newSection(ctx, r, b)
	// Each item in flight has a slot to itself, so reading the slots in turn restores the order, and
	// an item that is early wakes nobody.
	slots := make([]chan item[T], s.maxItems)
	for i := range slots {
		slots[i] = make(chan item[T], 1)
	}
	f.start(s, func(it item[T]) {
		s.freeLane(it.lane)
		slots[it.seq%len(slots)] <- it // last, so that its receiver runs first, while the item is warm
	})

	seq, ended := 0, false
	next := func() item[T] {
		it := <-slots[seq%len(slots)]
		seq++
		s.retire(it.size)
		ended = it.err == errEnd //nolint:errorlint // never wrapped
		return it
	}
	// Items of a cancelled section still arrive, unprocessed. Waiting for them here spares every
	// hand-over a select on the context.
	defer func() {
		s.cancel()
		for !ended {
			next()
		}
		s.close()
	}()
	for {
		switch it := next(); {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case ended:
			return nil
		case it.err != nil:
			return it.err
		case !take(it.value, it.size):
			return nil
		}
	}
}
