package pipeline

import "context"

// An OrderedStage sees all items in order, on one goroutine. It may hold items back, drop them or
// make more.
type OrderedStage[In, Out any] struct {
	Name string
	// NewWorker is called once a run. ctx is cancelled when the run ends.
	NewWorker func(ctx context.Context) OrderedWorker[In, Out]
	// Size returns the bytes that a result holds. If it is nil, results count as empty.
	Size func(Out) int
}

// An OrderedWorker is the state of an [OrderedStage] during one run. Its functions return the results
// that are ready; the slice may be reused by the next call.
type OrderedWorker[In, Out any] struct {
	Add func(In) ([]Out, error)
	// Flush, if not nil, is called after the last item of a run that has not failed.
	Flush func() ([]Out, error)
	// Recover, if not nil, is called after a panic in Add or Flush, and must leave the worker usable.
	Recover func(*PanicError) []Out
}

// InOrder returns the flow of the stage's results for the items of in.
func InOrder[In, Out any](in Flow[In], stage OrderedStage[In, Out]) Flow[Out] {
	return Flow[Out]{in.then(stage.Name), func(s *section, out func(item[Out])) {
		s.spawn(len(in.stages), func(ctx context.Context, m *meter) {
			q := sequencer[In, Out]{OrderedStage: stage, head: newHead(s, out), meter: m}
			tryThen(stage.Name, func() error { return q.run(ctx, in) }, q.head.end)
		})
	}}
}

// A sequencer is a running in-order stage: the tail of one section and the head of the next.
type sequencer[In, Out any] struct {
	OrderedStage[In, Out]
	head   head[Out]
	meter  *meter
	worker OrderedWorker[In, Out]
}

func (q *sequencer[In, Out]) run(ctx context.Context, in Flow[In]) error {
	q.worker = q.NewWorker(ctx)
	q.meter.lap(&q.meter.Busy)
	var failure error
	err := in.collect(ctx, q.head.run, q.head.boundsFor(0), func(value In, _ int) bool {
		q.meter.Items++
		failure = q.step(func() ([]Out, error) { return q.worker.Add(value) })
		return failure == nil
	})
	switch {
	case err != nil:
		return err
	case failure != nil || q.worker.Flush == nil:
		return failure
	}
	return q.step(q.worker.Flush)
}

// step calls one of the worker's functions and sends its results on.
func (q *sequencer[In, Out]) step(call func() ([]Out, error)) error {
	var results []Out
	q.meter.begin()
	err := tryOr(q.Name, func() (err error) {
		results, err = call()
		return err
	}, func(e *PanicError) error {
		if q.worker.Recover == nil {
			return e
		}
		results = q.worker.Recover(e)
		return nil
	})
	q.meter.end()
	for _, result := range results {
		size := sizeOf(q.Size, result)
		q.meter.Bytes += int64(size)
		q.head.emit(result, size)
	}
	q.meter.lap(&q.meter.Blocked)
	return err
}
