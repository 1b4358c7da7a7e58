package pipeline

import (
	"context"
	"runtime/debug"
	"runtime/pprof"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc"
)

// A section is a running source or in-order stage with the parallel stages after it. It admits items
// at its head, retires them in order at its tail, and bounds what is in between.
//
// The nth workers of its stages form a lane, which holds one item at a time. A worker that hands an item
// on therefore has nothing else to do, and the runtime gives its core to the next worker: the item
// stays in that core's cache, and only the head ever waits to send.
type section struct {
	*run
	bounds
	ctx        context.Context
	cancel     context.CancelFunc
	goroutines conc.WaitGroup
	closers    []func() // close the stages' channels

	bytes atomic.Int64 // the sizes of the items in flight

	// send hands a waiting item to the first stage. It never blocks: the lane is empty, and its
	// channels have room for one.
	send func(seq, lane int)

	mu   sync.Mutex
	room sync.Cond
	// The items in flight have the sequence numbers oldest to next-1. Those from dispatched on wait for a lane.
	oldest, dispatched, next int
	idle                     []int // lanes
}

func newSection(ctx context.Context, r *run, b bounds) *section {
	s := &section{run: r, bounds: b, idle: make([]int, b.lanes)}
	for i := range s.idle {
		s.idle[i] = b.lanes - 1 - i
	}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.room.L = &s.mu
	return s
}

// spawn starts a goroutine of the given stage.
func (s *section) spawn(stage int, work func(context.Context, *meter)) {
	s.goroutines.Go(func() {
		growStack(0)
		debug.SetPanicOnFault(true) // goroutines do not inherit it
		ctx := pprof.WithLabels(s.ctx, stageLabel(s.stages[stage]))
		pprof.SetGoroutineLabels(ctx)
		m := s.meter(ctx, stage)
		defer m.close()
		work(ctx, m)
	})
}

// growStack gives a new goroutine the stack that a stage needs, while it has few frames to copy. Growing by
// doubling, deep inside the stage, costs a short run several percent.
//
//go:noinline
func growStack(at int) byte {
	if at == 0 {
		return 0
	}
	var frame [12 << 10]byte
	return frame[at]
}

// close ends the goroutines of a section that has no items left.
func (s *section) close() {
	for _, closeChannel := range s.closers {
		closeChannel()
	}
	s.goroutines.Wait()
}

func (s *section) isOverMaxBytes() bool { return s.bytes.Load() > int64(s.maxBytes) }

// retire makes room by removing the oldest item.
func (s *section) retire(size int) {
	s.mu.Lock()
	s.bytes.Add(-int64(size))
	s.oldest++
	s.room.Signal()
	s.dispatchAndUnlock()
}

// freeLane frees the lane of an item that has passed the section's last stage.
func (s *section) freeLane(lane int) {
	s.mu.Lock()
	s.idle = append(s.idle, lane)
	s.dispatchAndUnlock()
}

// dispatchAndUnlock starts waiting items down idle lanes. The oldest item is exempt from the bound on
// bytes, so that the section always drains.
func (s *section) dispatchAndUnlock() {
	for len(s.idle) > 0 && s.dispatched < s.next && (s.dispatched == s.oldest || !s.isOverMaxBytes()) {
		// The lane that was freed last is warm, and was freed on this core.
		lane, seq := s.idle[len(s.idle)-1], s.dispatched
		s.idle, s.dispatched = s.idle[:len(s.idle)-1], seq+1
		s.mu.Unlock()
		s.send(seq, lane)
		s.mu.Lock()
	}
	s.mu.Unlock()
}

// A head feeds items into a section.
type head[T any] struct {
	*section
	waiting []item[T] // for a lane, by sequence number
}

func newHead[T any](s *section, out func(item[T])) head[T] {
	h := head[T]{s, make([]item[T], s.maxItems)}
	s.send = func(seq, lane int) {
		slot := &h.waiting[seq%len(h.waiting)]
		it := *slot
		*slot, it.lane = item[T]{}, lane
		out(it)
	}
	return h
}

// admit waits until there is room for an item, and adds it.
func (h head[T]) admit(it item[T]) {
	h.mu.Lock()
	for h.next-h.oldest >= h.maxItems || h.isOverMaxBytes() {
		h.room.Wait()
	}
	h.bytes.Add(int64(it.size))
	it.seq = h.next
	h.waiting[it.seq%len(h.waiting)] = it
	h.next++
	h.dispatchAndUnlock()
}

// emit sends a value on, and reports whether more are wanted.
func (h head[T]) emit(value T, size int) bool {
	h.admit(item[T]{size: size, value: value})
	return h.ctx.Err() == nil
}

// end sends the error, if any, and the end of the flow.
func (h head[T]) end(err error) {
	if err != nil {
		h.admit(item[T]{err: err})
	}
	h.admit(item[T]{err: errEnd})
}
