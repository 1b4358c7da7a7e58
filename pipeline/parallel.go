package pipeline

import "context"

// A Stage turns each item into another, on several goroutines at once.
type Stage[In, Out any] struct {
	Name string
	// NewWorker is called by each goroutine before its first item, so the worker's functions may
	// share scratch memory. ctx is cancelled when the run ends.
	NewWorker func(ctx context.Context) Worker[In, Out]
	// Size returns the bytes that a result holds. If it is nil, results count as empty.
	Size func(Out) int
}

// A Worker is one goroutine's part of a [Stage].
type Worker[In, Out any] struct {
	Process func(In) (Out, error)
	// Recover, if not nil, gives the result for an item on which Process panicked. The worker is
	// then replaced, since its scratch may be in any state.
	Recover func(In, *PanicError) Out
}

// Func returns a stage that calls f, which must be safe for concurrent use.
func Func[In, Out any](name string, f func(In) (Out, error)) Stage[In, Out] {
	return Stage[In, Out]{
		Name:      name,
		NewWorker: func(context.Context) Worker[In, Out] { return Worker[In, Out]{Process: f} },
	}
}

// Parallel returns the flow of the stage's results for the items of in.
func Parallel[In, Out any](in Flow[In], stage Stage[In, Out]) Flow[Out] {
	return Flow[Out]{in.then(stage.Name), func(s *section, out func(item[Out])) {
		p := &pool[In, Out]{Stage: stage, section: s, index: len(in.stages), lanes: make([]chan item[In], s.Workers), out: out}
		s.closers = append(s.closers, p.closeLanes)
		in.start(s, p.take)
	}}
}

// A pool is a running parallel stage.
type pool[In, Out any] struct {
	Stage[In, Out]
	*section
	index int
	lanes []chan item[In] // each worker's; nil until it is started
	out   func(item[Out])
}

// take is called by whichever goroutine holds the item, and with it the only right to its lane.
func (p *pool[In, Out]) take(it item[In]) {
	if it.err != nil {
		p.out(item[Out]{seq: it.seq, lane: it.lane, size: it.size, err: it.err})
		return
	}
	// A worker is started for the first item in its lane, so a short run pays for few.
	if p.lanes[it.lane] == nil {
		queue := make(chan item[In], 1)
		p.lanes[it.lane] = queue
		p.spawn(p.index, func(ctx context.Context, m *meter) { p.work(ctx, m, queue) })
	}
	p.lanes[it.lane] <- it
}

func (p *pool[In, Out]) closeLanes() {
	for _, queue := range p.lanes {
		if queue != nil {
			close(queue)
		}
	}
}

func (p *pool[In, Out]) work(ctx context.Context, m *meter, queue <-chan item[In]) {
	var w Worker[In, Out]
	for it := range queue {
		result := item[Out]{seq: it.seq, lane: it.lane, err: ctx.Err()}
		if result.err == nil {
			m.begin()
			result.value, result.size, result.err = p.process(ctx, &w, it.value)
			m.end()
			m.Items++
			m.Bytes += int64(result.size)
		}
		if result.size != it.size {
			p.bytes.Add(int64(result.size - it.size))
		}
		p.out(result)
	}
}

func (p *pool[In, Out]) process(ctx context.Context, w *Worker[In, Out], in In) (out Out, size int, err error) {
	err = tryOr(p.Name, func() (err error) {
		if w.Process == nil {
			*w = p.NewWorker(ctx)
		}
		if out, err = w.Process(in); err == nil {
			size = sizeOf(p.Size, out)
		}
		return err
	}, func(e *PanicError) error {
		broken := *w
		*w = Worker[In, Out]{}
		if broken.Recover == nil {
			return e
		}
		out = broken.Recover(in, e)
		return nil
	})
	return out, size, err
}

func sizeOf[T any](size func(T) int, value T) int {
	if size == nil {
		return 0
	}
	return size(value)
}
