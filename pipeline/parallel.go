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
	// Workers, if positive, is how many items the stage works on at once, in place of [Config.Workers]:
	// many for a stage that waits, or 1 for calls that must not overlap. The other stages keep their
	// width, and go on working while it waits. The bounds on items and bytes still hold.
	Workers int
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
	if stage.Workers > 0 {
		return endSection(inLanes(endSection(in, 0), stage), stage.Workers)
	}
	return inLanes(in, stage)
}

// endSection runs the last section of a flow with the given [Stage.Workers], and feeds its items in
// order to a new one.
func endSection[T any](in Flow[T], ownWorkers int) Flow[T] {
	return Flow[T]{in.stages, func(s *section, out func(item[T])) {
		s.goroutines.Go(func() {
			h := newHead(s, out)
			h.end(in.collect(s.ctx, s.run, s.boundsFor(ownWorkers), h.emit))
		})
	}}
}

// inLanes adds a stage to the last section of a flow.
func inLanes[In, Out any](in Flow[In], stage Stage[In, Out]) Flow[Out] {
	return Flow[Out]{in.then(stage.Name), func(s *section, out func(item[Out])) {
		p := &pool[In, Out]{Stage: stage, section: s, index: len(in.stages), queues: make([]chan item[In], s.lanes), out: out}
		s.closers = append(s.closers, p.closeLanes)
		in.start(s, p.take)
	}}
}

// A pool is a running parallel stage.
type pool[In, Out any] struct {
	Stage[In, Out]
	*section
	index  int
	queues []chan item[In] // each lane's; nil until it is started
	out    func(item[Out])
}

// take is called by whichever goroutine holds the item, and with it the only right to its lane.
func (p *pool[In, Out]) take(it item[In]) {
	if it.err != nil {
		p.fail(it, it.err)
		return
	}
	// A worker is started for the first item in its lane, so a short run pays for few.
	if p.queues[it.lane] == nil {
		queue := make(chan item[In], 1)
		p.queues[it.lane] = queue
		p.spawn(p.index, func(ctx context.Context, m *meter) { p.work(ctx, m, queue) })
	}
	p.queues[it.lane] <- it
}

// fail sends an error on in an item's place.
func (p *pool[In, Out]) fail(it item[In], err error) {
	p.out(item[Out]{seq: it.seq, lane: it.lane, size: it.size, err: err})
}

func (p *pool[In, Out]) closeLanes() {
	for _, queue := range p.queues {
		if queue != nil {
			close(queue)
		}
	}
}

func (p *pool[In, Out]) work(ctx context.Context, m *meter, queue <-chan item[In]) {
	var w Worker[In, Out]
	var it item[In]
	tryThen(p.Name, func() error {
		for it = range queue {
			p.step(ctx, m, &w, &it)
		}
		return nil
	}, func(err error) {
		// After a Goexit the lane must still be served until the section has drained.
		for open := err != nil; open; it, open = <-queue {
			p.fail(it, err)
		}
	})
}

// step processes an item and sends the result on.
func (p *pool[In, Out]) step(ctx context.Context, m *meter, w *Worker[In, Out], it *item[In]) {
	result := item[Out]{seq: it.seq, lane: it.lane, err: ctx.Err()}
	if result.err == nil {
		m.begin()
		result.value, result.size, result.err = p.process(ctx, w, it.value)
		m.end()
		m.Items++
		m.Bytes += int64(result.size)
	}
	if result.size != it.size {
		p.bytes.Add(int64(result.size - it.size))
	}
	p.out(result)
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
