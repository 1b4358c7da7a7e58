package pipeline

import (
	"context"
	"iter"
)

// Source returns the flow of the items that produce passes to emit. Each run calls produce on a
// goroutine of its own. emit blocks while the section is full; once it returns false, or ctx is
// cancelled, produce should return. Only produce's own goroutine may call emit.
func Source[T any](name string, produce func(ctx context.Context, emit func(T) bool) error) Flow[T] {
	return Flow[T]{[]string{name}, func(s *section, out func(item[T])) {
		s.spawn(0, func(ctx context.Context, m *meter) {
			h := newHead(s, out)
			emit := func(value T) bool {
				m.Items++
				m.lap(&m.Busy)
				defer m.lap(&m.Blocked)
				return h.emit(value, 0)
			}
			tryThen(name, func() error { return produce(ctx, emit) }, func(err error) {
				m.lap(&m.Busy)
				h.end(err)
			})
		})
	}}
}

// From returns the flow of the items of seq.
func From[T any](name string, seq iter.Seq[T]) Flow[T] {
	return Source(name, func(_ context.Context, emit func(T) bool) error {
		seq(emit)
		return nil
	})
}
