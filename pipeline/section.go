package pipeline

import (
	"context"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc"
)

// A section is a running source or in-order stage with the parallel stages after it. It admits items
// at its head, retires them in order at its tail, and bounds what is in between. Its channels have
// room for all that it admits, so only its head ever waits to send.
type section struct {
	*run
	ctx        context.Context
	cancel     context.CancelFunc
	goroutines conc.WaitGroup
	closers    []func() // close the stages' channels

	bytes atomic.Int64 // the sizes of the items in flight

	mu           sync.Mutex
	room         sync.Cond
	oldest, next int // the items in flight have the sequence numbers oldest to next-1
	parked       []parkedItem
}

// A parkedItem was set aside by a stage because the section held too many bytes.
type parkedItem struct {
	seq    int
	resume func() // puts it back in the stage's channel
}

func newSection(ctx context.Context, r *run) *section {
	s := &section{run: r}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.room.L = &s.mu
	return s
}

// spawn starts a goroutine of the given stage.
func (s *section) spawn(stage int, work func(context.Context, *meter)) {
	s.goroutines.Go(func() {
		debug.SetPanicOnFault(true) // goroutines do not inherit it
		ctx := pprof.WithLabels(s.ctx, stageLabel(s.stages[stage]))
		pprof.SetGoroutineLabels(ctx)
		m := s.meter(ctx, stage)
		defer m.close()
		work(ctx, m)
	})
}

// close ends the goroutines of a section that has no items left.
func (s *section) close() {
	for _, closeChannel := range s.closers {
		closeChannel()
	}
	s.goroutines.Wait()
}

func (s *section) overweight() bool { return s.bytes.Load() > int64(s.MaxBytes) }

// admit waits until there is room for an item, and returns its sequence number.
func (s *section) admit(size int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.next-s.oldest >= s.MaxItems || s.overweight() {
		s.room.Wait()
	}
	s.bytes.Add(int64(size))
	s.next++
	return s.next - 1
}

// retire makes room by removing the oldest item.
func (s *section) retire(size int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bytes.Add(-int64(size))
	s.oldest++
	s.room.Signal()
	s.parked = slices.DeleteFunc(s.parked, func(p parkedItem) bool {
		if s.mustWait(p.seq) {
			return false
		}
		p.resume()
		return true
	})
}

// mustWait exempts the oldest item from the bound on bytes, so that the section always drains.
func (s *section) mustWait(seq int) bool { return seq != s.oldest && s.overweight() }

// park sets an item aside if it must wait. A worker that waited with the item in hand could keep
// the oldest one from being taken up.
func (s *section) park(seq int, resume func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.mustWait(seq) {
		return false
	}
	s.parked = append(s.parked, parkedItem{seq, resume})
	return true
}

// A head feeds items into a section.
type head[T any] struct {
	*section
	out func(item[T])
}

// emit sends a value on, and reports whether more are wanted.
func (h head[T]) emit(value T, size int) bool {
	h.out(item[T]{seq: h.admit(size), size: size, value: value})
	return h.ctx.Err() == nil
}

// end sends the error, if any, and the end of the flow.
func (h head[T]) end(err error) {
	if err != nil {
		h.out(item[T]{seq: h.admit(0), err: err})
	}
	h.out(item[T]{seq: h.admit(0), err: errEnd})
}
