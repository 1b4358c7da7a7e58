package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pipeline"
)

// The tests run in synctest bubbles. There a delay takes no time, a deadlock fails the test, and so
// does a goroutine that outlives it.

func count(n int) pipeline.Flow[int] {
	return pipeline.From("count", func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	})
}

func upTo(n int) []int {
	var numbers []int
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}

func collect[T any](ctx context.Context, f pipeline.Flow[T], c pipeline.Config) (values []T, _ error) {
	for v, err := range f.All(ctx, c) {
		if err != nil {
			return values, err
		}
		values = append(values, v)
	}
	return values, nil
}

// delays passes items on, each after a random time.
func delays(rng *rand.Rand, n int) pipeline.Stage[int, int] {
	times := make([]time.Duration, n)
	for i := range times {
		times[i] = time.Duration(rng.ExpFloat64() * rng.ExpFloat64() * float64(time.Millisecond))
	}
	return pipeline.Func("delay", func(i int) (int, error) {
		time.Sleep(times[i])
		return i, nil
	})
}

// batches holds items back until it has size of them.
func batches(size int) pipeline.OrderedStage[int, int] {
	return pipeline.OrderedStage[int, int]{Name: "batch", NewWorker: func(context.Context) pipeline.OrderedWorker[int, int] {
		var held []int
		return pipeline.OrderedWorker[int, int]{
			Add: func(i int) (ready []int, _ error) {
				if held = append(held, i); len(held) == size {
					ready, held = held, held[:0]
				}
				return ready, nil
			},
			Flush: func() ([]int, error) { return held, nil },
		}
	}}
}

func randomConfig(rng *rand.Rand) pipeline.Config {
	return pipeline.Config{Workers: 1 + rng.IntN(8), MaxItems: rng.IntN(20), MaxBytes: rng.IntN(300)}
}

// randomFlow gives 0 to n-1 through stages of both kinds, with random delays, sizes and widths.
func randomFlow(rng *rand.Rand, n int) pipeline.Flow[int] {
	f := count(n)
	for range rng.IntN(7) {
		sizes := rng.Perm(n)
		size := func(i int) int { return 3 * sizes[i] }
		if rng.IntN(4) == 0 {
			stage := batches(1 + rng.IntN(30))
			stage.Size = size
			f = pipeline.InOrder(f, stage)
		} else {
			stage := delays(rng, n)
			stage.Size = size
			if rng.IntN(3) == 0 {
				stage.Workers = 1 + rng.IntN(12)
			}
			f = pipeline.Parallel(f, stage)
		}
	}
	return f
}

func property(t *testing.T, check func(t *testing.T, rng *rand.Rand)) {
	for seed := range uint64(150) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { check(t, rand.New(rand.NewPCG(seed, 1))) })
		})
	}
}

func TestItemsComeOutInOrder(t *testing.T) {
	property(t, func(t *testing.T, rng *rand.Rand) {
		n := rng.IntN(80)
		f := randomFlow(rng, n)
		for range 2 { // a flow can be run again
			got, err := collect(t.Context(), f, randomConfig(rng))
			require.NoError(t, err)
			assert.Equal(t, upTo(n), got)
		}
	})
}

func TestStoppingEarlyEndsEveryGoroutine(t *testing.T) {
	property(t, func(t *testing.T, rng *rand.Rand) {
		stop := rng.IntN(80)
		var got []int
		for i, err := range randomFlow(rng, 80).All(context.Background(), randomConfig(rng)) {
			require.NoError(t, err)
			if i == stop {
				break
			}
			got = append(got, i)
		}
		assert.Equal(t, upTo(stop), got)
	})
}

func TestCancellingGivesAPrefixAndTheCause(t *testing.T) {
	property(t, func(t *testing.T, rng *rand.Rand) {
		ctx, cancel := context.WithCancel(context.Background())
		defer time.AfterFunc(time.Duration(rng.IntN(20))*time.Millisecond, cancel).Stop()
		got, err := collect(ctx, randomFlow(rng, 80), randomConfig(rng))
		assert.Equal(t, upTo(len(got)), got)
		if len(got) < 80 {
			assert.ErrorIs(t, err, context.Canceled)
		}
	})
}

func TestTheFirstErrorInOrderEndsTheRun(t *testing.T) {
	property(t, func(t *testing.T, rng *rand.Rand) {
		first := rng.IntN(80)
		f := pipeline.Parallel(randomFlow(rng, 80), pipeline.Func("fail", func(i int) (int, error) {
			if i >= first {
				return 0, fmt.Errorf("item %d", i)
			}
			return i, nil
		}))
		f = pipeline.InOrder(pipeline.Parallel(f, delays(rng, 80)), batches(1))
		got, err := collect(context.Background(), f, randomConfig(rng))
		assert.Equal(t, upTo(first), got)
		assert.EqualError(t, err, fmt.Sprint("item ", first))
	})
}

func TestItemsInFlightAreBounded(t *testing.T) {
	property(t, func(t *testing.T, rng *rand.Rand) {
		c := pipeline.Config{Workers: 1 + rng.IntN(8), MaxItems: 1 + rng.IntN(20)}
		var started atomic.Int64
		f := pipeline.Parallel(count(80), pipeline.Func("note", func(i int) (int, error) {
			started.Add(1)
			return i, nil
		}))
		for i := range pipeline.Parallel(f, delays(rng, 80)).All(t.Context(), c) {
			time.Sleep(time.Hour)
			assert.Equal(t, min(i+1+c.MaxItems, 80), int(started.Load()))
		}
	})
}

func TestBytesInFlightAreBounded(t *testing.T) {
	property(t, func(t *testing.T, rng *rand.Rand) {
		const size = 100
		c := pipeline.Config{Workers: 1 + rng.IntN(4), MaxItems: 60, MaxBytes: 1 + rng.IntN(5*size)}
		var made atomic.Int64
		grow := pipeline.Func("grow", func(i int) (int, error) {
			made.Add(1)
			return i, nil
		})
		grow.Size = func(int) int { return size }
		for i := range pipeline.Parallel(pipeline.Parallel(count(80), delays(rng, 80)), grow).All(t.Context(), c) {
			time.Sleep(time.Hour)
			// Each worker may have started on an item while there was room, and the oldest is exempt.
			assert.LessOrEqual(t, int(made.Load())-(i+1), c.MaxBytes/size+c.Workers+1)
		}
		assert.EqualValues(t, 80, made.Load())
	})
}

func TestASlowItemDoesNotIdleTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		f := pipeline.Parallel(count(16), pipeline.Func("work", func(i int) (int, error) {
			time.Sleep(time.Second)
			if i == 0 {
				time.Sleep(14 * time.Second)
			}
			return i, nil
		}))
		_, err := collect(t.Context(), f, pipeline.Config{Workers: 2})
		require.NoError(t, err)
		assert.Equal(t, 15*time.Second, time.Since(start))
	})
}

func TestAllStagesWorkAtTheSameTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Each step holds one item until all the steps do, the last step the first item.
		const parallel, steps = 3, 6
		var together sync.WaitGroup
		together.Add(steps)
		meet := func(step, i int) {
			if i == steps-1-step {
				together.Done()
				together.Wait()
			}
		}
		f := pipeline.From("source", func(yield func(int) bool) {
			for i := range steps {
				meet(0, i)
				yield(i)
			}
		})
		for step := 1; step <= parallel; step++ {
			f = pipeline.Parallel(f, pipeline.Func("parallel", func(i int) (int, error) {
				meet(step, i)
				return i, nil
			}))
		}
		f = pipeline.InOrder(f, pipeline.OrderedStage[int, int]{Name: "in order", NewWorker: func(context.Context) pipeline.OrderedWorker[int, int] {
			return pipeline.OrderedWorker[int, int]{Add: func(i int) ([]int, error) {
				meet(parallel+1, i)
				return []int{i}, nil
			}}
		}})
		var got []int
		for i, err := range f.All(t.Context(), pipeline.Config{Workers: parallel}) {
			require.NoError(t, err)
			meet(steps-1, i)
			got = append(got, i)
		}
		assert.Equal(t, upTo(steps), got)
	})
}

func TestStoppingCancelsCallsUnderWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wait := pipeline.Stage[int, int]{Name: "wait", NewWorker: func(ctx context.Context) pipeline.Worker[int, int] {
			return pipeline.Worker[int, int]{Process: func(i int) (int, error) {
				if i > 0 {
					<-ctx.Done()
				}
				return i, nil
			}}
		}}
		f := pipeline.InOrder(pipeline.Parallel(count(1<<30), wait), batches(1))
		assert.PanicsWithValue(t, "in the loop", func() {
			for range f.All(context.Background(), pipeline.Config{}) {
				panic("in the loop")
			}
		})
	})
}

func TestAPanicCostsItsItemAndTheWorkersScratch(t *testing.T) {
	stage := pipeline.Stage[int, string]{Name: "fragile", NewWorker: func(context.Context) pipeline.Worker[int, string] {
		seen := 0
		return pipeline.Worker[int, string]{
			Process: func(i int) (string, error) {
				if seen++; i == 2 {
					panic("boom")
				}
				return fmt.Sprint(seen), nil
			},
			Recover: func(i int, e *pipeline.PanicError) string { return fmt.Sprint(i, ": ", e) },
		}
	}}
	got, err := collect(t.Context(), pipeline.Parallel(count(5), stage), pipeline.Config{Workers: 1})
	require.NoError(t, err)
	assert.Equal(t, []string{"1", "2", "2: panic in stage fragile: boom", "1", "2"}, got)
}

func fragileInOrder(recovery func(*pipeline.PanicError) []int) pipeline.Flow[int] {
	return pipeline.InOrder(count(3), pipeline.OrderedStage[int, int]{
		Name: "fragile",
		NewWorker: func(context.Context) pipeline.OrderedWorker[int, int] {
			return pipeline.OrderedWorker[int, int]{Recover: recovery, Add: func(i int) ([]int, error) { return []int{6 / (1 - i)}, nil }}
		},
	})
}

func TestAnInOrderStageRecovers(t *testing.T) {
	got, err := collect(t.Context(), fragileInOrder(func(*pipeline.PanicError) []int { return []int{0} }), pipeline.Config{})
	require.NoError(t, err)
	assert.Equal(t, []int{6, 0, -6}, got)
}

func TestAPanicThatNothingRecoversIsAnError(t *testing.T) {
	for name, f := range map[string]pipeline.Flow[int]{
		"source":     pipeline.From("fragile", func(func(int) bool) { panic("boom") }),
		"parallel":   pipeline.Parallel(count(3), pipeline.Func("fragile", func(int) (int, error) { panic("boom") })),
		"no worker":  pipeline.Parallel(count(3), pipeline.Stage[int, int]{Name: "fragile"}),
		"in order":   fragileInOrder(nil),
		"in Recover": fragileInOrder(func(*pipeline.PanicError) []int { panic("again") }),
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				_, err := collect(context.Background(), f, pipeline.Config{})
				var e *pipeline.PanicError
				require.ErrorAs(t, err, &e)
				assert.Equal(t, "fragile", e.Stage)
				assert.NotEmpty(t, e.Stack)
			})
		})
	}
}

func TestASourcesErrorFollowsItsItems(t *testing.T) {
	failure := errors.New("no more")
	got, err := collect(t.Context(), pipeline.Source("two", func(_ context.Context, emit func(int) bool) error {
		emit(0)
		emit(1)
		return failure
	}), pipeline.Config{MaxItems: 1})
	assert.Equal(t, []int{0, 1}, got)
	assert.ErrorIs(t, err, failure)
}

func TestTiming(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := pipeline.Func("slow", func(i int) (int, error) {
			time.Sleep(time.Second)
			return i, nil
		})
		slow.Size = func(int) int { return 7 }
		var timing pipeline.Timing
		f := pipeline.InOrder(pipeline.Parallel(count(10), slow), batches(1))
		_, err := collect(t.Context(), f, pipeline.Config{Workers: 1, MaxItems: 2, Timing: &timing})
		require.NoError(t, err)
		assert.Equal(t, pipeline.Timing{Wall: 10 * time.Second, Stages: []pipeline.StageTiming{
			{Name: "count", Workers: 1, Items: 10, Blocked: 8 * time.Second},
			{Name: "slow", Workers: 1, Items: 10, Bytes: 70, Busy: 10 * time.Second},
			{Name: "batch", Workers: 1, Items: 10, Starved: 10 * time.Second},
			{Name: "output", Workers: 1, Items: 10, Starved: 10 * time.Second},
		}}, timing)
		assert.Equal(t, "slow", timing.Bottleneck())
	})
}

func TestFlowsMayBranch(t *testing.T) {
	same := func(i int) (int, error) { return i, nil }
	trunk := pipeline.Parallel(pipeline.Parallel(count(1), pipeline.Func("a", same)), pipeline.Func("b", same))
	left := pipeline.Parallel(trunk, pipeline.Func("left", same))
	pipeline.Parallel(trunk, pipeline.Func("right", same))
	var timing pipeline.Timing
	_, err := collect(t.Context(), left, pipeline.Config{Timing: &timing})
	require.NoError(t, err)
	assert.True(t, slices.ContainsFunc(timing.Stages, func(s pipeline.StageTiming) bool { return s.Name == "left" }))
}
