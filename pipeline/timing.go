package pipeline

import (
	"context"
	"runtime/pprof"
	"runtime/trace"
	"sync"
	"time"
)

// Timing holds the measurements of one run.
type Timing struct {
	// Stages are in the flow's order. The last, "output", is the body of the loop over [Flow.All].
	Stages []StageTiming
	Wall   time.Duration
}

// StageTiming is what one stage did. Times are elapsed time, summed over its workers.
type StageTiming struct {
	Name    string
	Workers int           // goroutines started
	Items   int           // taken in; for a source, given out
	Bytes   int64         // the sizes of its results
	Busy    time.Duration // working
	Starved time.Duration // waiting for an item
	Blocked time.Duration // waiting for room in a section, which only a source or an in-order stage does
}

// Bottleneck returns the name of the stage whose workers were busiest.
func (t *Timing) Bottleneck() string {
	name, most := "", time.Duration(-1)
	for _, s := range t.Stages {
		if each := s.Busy / time.Duration(max(s.Workers, 1)); each > most {
			name, most = s.Name, each
		}
	}
	return name
}

// A run is what the sections of a running flow share.
type run struct {
	Config
	stages   []string
	started  time.Time
	timingMu sync.Mutex
}

func newRun(c Config, stages []string) *run {
	if c.Timing != nil {
		*c.Timing = Timing{}
		for _, name := range stages {
			c.Timing.Stages = append(c.Timing.Stages, StageTiming{Name: name})
		}
	}
	return &run{Config: c, stages: stages, started: time.Now()}
}

// record adds to a stage's measurements.
func (r *run) record(stage int, t StageTiming) {
	if r.Timing == nil {
		return
	}
	r.timingMu.Lock()
	defer r.timingMu.Unlock()
	sum := &r.Timing.Stages[stage]
	sum.Workers += t.Workers
	sum.Items += t.Items
	sum.Bytes += t.Bytes
	sum.Busy += t.Busy
	sum.Starved += t.Starved
	sum.Blocked += t.Blocked
}

func (r *run) finish() {
	if r.Timing != nil {
		r.Timing.Wall = time.Since(r.started)
	}
}

func stageLabel(name string) pprof.LabelSet { return pprof.Labels("stage", name) }

// A meter measures and traces one goroutine. It reads the clock only if timing was asked for.
type meter struct {
	StageTiming
	run    *run
	ctx    context.Context
	stage  int
	last   time.Duration // since the run started
	region *trace.Region
}

func (r *run) meter(ctx context.Context, stage int) *meter {
	m := &meter{StageTiming: StageTiming{Workers: 1}, run: r, ctx: ctx, stage: stage}
	m.lap(new(time.Duration))
	return m
}

// lap adds the time since the last lap to an account.
func (m *meter) lap(account *time.Duration) {
	if m.run.Timing != nil {
		now := time.Since(m.run.started)
		*account += now - m.last
		m.last = now
	}
}

// begin marks the end of a wait and the start of work.
func (m *meter) begin() {
	m.lap(&m.Starved)
	m.region = trace.StartRegion(m.ctx, m.run.stages[m.stage])
}

func (m *meter) end() {
	m.region.End()
	m.lap(&m.Busy)
}

func (m *meter) close() { m.run.record(m.stage, m.StageTiming) }
