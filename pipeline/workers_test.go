package pipeline_test

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pipeline"
)

func sleeper(name string, d time.Duration, workers int) pipeline.Stage[int, int] {
	stage := pipeline.Func(name, func(i int) (int, error) {
		time.Sleep(d)
		return i, nil
	})
	stage.Workers = workers
	return stage
}

func TestAStageHasItsOwnWidthAndTheOthersKeepTheirs(t *testing.T) {
	for _, workers := range []int{1, 32} {
		synctest.Test(t, func(t *testing.T) {
			f := pipeline.Parallel(count(96), sleeper("before", time.Millisecond, 0))
			f = pipeline.Parallel(f, sleeper("wait", time.Hour, workers))
			f = pipeline.Parallel(f, sleeper("after", time.Second, 0))
			var timing pipeline.Timing
			got, err := collect(t.Context(), f, pipeline.Config{Workers: 2, Timing: &timing})
			require.NoError(t, err)
			assert.Equal(t, upTo(96), got)
			assert.Equal(t, 96*time.Hour/time.Duration(workers), timing.Wall.Truncate(time.Minute))
			require.Len(t, timing.Stages, 5)
			before, wait, after := timing.Stages[1], timing.Stages[2], timing.Stages[3]
			assert.Equal(t, []int{2, workers, min(workers, 2)}, []int{before.Workers, wait.Workers, after.Workers})
			assert.Equal(t, 96*time.Hour, wait.Busy)
			assert.Equal(t, "wait", timing.Bottleneck())
		})
	}
}

func TestOneWorkerSeesItemsInOrder(t *testing.T) {
	property(t, func(t *testing.T, rng *rand.Rand) {
		var seen []int
		note := pipeline.Func("note", func(i int) (int, error) {
			seen = append(seen, i)
			return i, nil
		})
		note.Workers = 1
		_, err := collect(t.Context(), pipeline.Parallel(randomFlow(rng, 40), note), randomConfig(rng))
		require.NoError(t, err)
		assert.Equal(t, upTo(40), seen)
	})
}

func TestAWideStageKeepsWithinTheBounds(t *testing.T) {
	const size = 100
	for name, c := range map[string]struct {
		config        pipeline.Config
		waiting, made int
	}{
		"default": {pipeline.Config{Workers: 2}, 32, 16 + 1 + 16 + 2*32},
		"items":   {pipeline.Config{Workers: 2, MaxItems: 5}, 5, 5 + 1 + 5},
		"bytes":   {pipeline.Config{Workers: 2, MaxBytes: 4 * size}, 4, 4 + 2 + 1 + 4 + 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var made, waiting atomic.Int64
				grow := pipeline.Func("grow", func(i int) (int, error) {
					made.Add(1)
					return i, nil
				})
				grow.Size = func(int) int { return size }
				wait := pipeline.Stage[int, int]{Name: "wait", Workers: 32, NewWorker: func(ctx context.Context) pipeline.Worker[int, int] {
					return pipeline.Worker[int, int]{Process: func(i int) (int, error) {
						waiting.Add(1)
						<-ctx.Done()
						return i, nil
					}}
				}}
				ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
				defer cancel()
				time.AfterFunc(time.Minute, func() {
					assert.EqualValues(t, c.waiting, waiting.Load())
					assert.LessOrEqual(t, int(made.Load()), c.made)
				})
				_, err := collect(ctx, pipeline.Parallel(pipeline.Parallel(count(1000), grow), wait), c.config)
				assert.ErrorIs(t, err, context.DeadlineExceeded)
			})
		})
	}
}

func TestGoexitEndsTheRunAfterTheItemsBefore(t *testing.T) {
	property(t, func(t *testing.T, rng *rand.Rand) {
		first := rng.IntN(40)
		exit := func(i int) int {
			if i >= first {
				runtime.Goexit()
			}
			return i
		}
		parallel := pipeline.Stage[int, int]{Name: "exit", Workers: rng.IntN(3), NewWorker: func(context.Context) pipeline.Worker[int, int] {
			return pipeline.Worker[int, int]{
				Process: func(i int) (int, error) { return exit(i), nil },
				Recover: func(i int, _ *pipeline.PanicError) int { return i },
			}
		}}
		inOrder := pipeline.OrderedStage[int, int]{Name: "exit", NewWorker: func(context.Context) pipeline.OrderedWorker[int, int] {
			return pipeline.OrderedWorker[int, int]{Add: func(i int) ([]int, error) { return []int{exit(i)}, nil }}
		}}
		source := pipeline.From("exit", func(yield func(int) bool) {
			for i := range first {
				yield(i)
			}
			runtime.Goexit()
		})
		for _, f := range []pipeline.Flow[int]{source, pipeline.Parallel(randomFlow(rng, 40), parallel), pipeline.InOrder(randomFlow(rng, 40), inOrder)} {
			got, err := collect(t.Context(), pipeline.Parallel(f, delays(rng, 40)), randomConfig(rng))
			assert.Equal(t, upTo(first), got)
			require.EqualError(t, err, "stage exit called runtime.Goexit")
			var e *pipeline.PanicError
			require.ErrorAs(t, err, &e)
			assert.Contains(t, string(e.Stack), "workers_test.go")
		}
	})
}
