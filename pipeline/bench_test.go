package pipeline_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pipeline"
)

// sevenStages has the shape of the standard composition, with the given work in each parallel stage.
func sevenStages(items, work int) pipeline.Flow[int] {
	f := count(items)
	for range 6 {
		f = pipeline.Parallel(f, pipeline.Func("work", func(i int) (int, error) {
			for range work {
				i = i*i + 1
			}
			return i, nil
		}))
	}
	return pipeline.InOrder(f, batches(1))
}

func drain(b *testing.B, f pipeline.Flow[int], c pipeline.Config) {
	for _, err := range f.All(b.Context(), c) {
		require.NoError(b, err)
	}
}

// BenchmarkItem gives the cost of one item's way through seven stages.
func BenchmarkItem(b *testing.B) {
	b.Run("no work", func(b *testing.B) { drain(b, sevenStages(b.N, 0), pipeline.Config{}) })
	b.Run("no work, timed", func(b *testing.B) { drain(b, sevenStages(b.N, 0), pipeline.Config{Timing: new(pipeline.Timing)}) })
	b.Run("a page's work", func(b *testing.B) { drain(b, sevenStages(b.N, 10_000), pipeline.Config{}) })
}

// BenchmarkStartUp gives the cost of a run with one item.
func BenchmarkStartUp(b *testing.B) {
	for b.Loop() {
		drain(b, sevenStages(1, 0), pipeline.Config{})
	}
}
