package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages"
)

func newStagesCommand() *cobra.Command {
	var runs int
	cmd := &cobra.Command{
		Use:     "stages [flags] PATH...",
		Short:   "Measure in this process what a page costs in each stage",
		Example: "  go run ./benchmarks stages manuals",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			costs, err := measureEach(cmd, paths, func(file string) (stageCosts, error) {
				best, err := measureStages(cmd.Context(), file)
				for run := 1; run < runs && err == nil; run++ {
					var c stageCosts
					if c, err = measureStages(cmd.Context(), file); c.total < best.total {
						best = c
					}
				}
				return best, err
			})
			if err == nil {
				printStageCosts(cmd.OutOrStdout(), costs)
			}
			return err
		},
	}
	cmd.Flags().IntVar(&runs, "runs", 5, "runs on each file, of which the fastest is shown")
	return cmd
}

// stageCosts are what reading a document took.
type stageCosts struct {
	name        string
	pages       int
	stages      []pipeline.StageTiming
	total       time.Duration
	allocations uint64
}

// inOrder reports whether a stage's work cannot be shared among cores.
func inOrder(stage string) bool {
	return slices.Contains([]string{"open", "source", "assemble", "output"}, stage)
}

// measureStages must run on one core. With one page in flight no stage then waits for the core
// while it is busy, so its elapsed time is its CPU time.
func measureStages(ctx context.Context, file string) (stageCosts, error) {
	var timing pipeline.Timing
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	doc, err := stages.Open(file, stages.Options{Engine: pipeline.Config{Workers: 1, MaxItems: 1, Timing: &timing}})
	if err != nil {
		return stageCosts{}, err
	}
	defer doc.Close()
	opening := pipeline.StageTiming{Name: "open", Busy: time.Since(start)}
	summary, err := doc.Write(ctx, io.Discard)
	total := time.Since(start)
	runtime.ReadMemStats(&after)
	return stageCosts{
		name: filepath.Base(file), pages: summary.Pages, total: total,
		stages:      slices.Insert(timing.Stages, 0, opening),
		allocations: after.Mallocs - before.Mallocs,
	}, err
}

func printStageCosts(w io.Writer, costs []stageCosts) {
	head := []string{"file", "pages"}
	all := stageCosts{name: "all"}
	for _, stage := range costs[0].stages {
		head = append(head, stage.Name)
		all.stages = append(all.stages, pipeline.StageTiming{Name: stage.Name})
	}
	t := newTable(w, "Microseconds a page, on one core", append(head, "between", "total", "in order", "allocations")...)
	defer t.end()
	for _, c := range costs {
		t.row(c.cells()...)
		all.pages, all.total, all.allocations = all.pages+c.pages, all.total+c.total, all.allocations+c.allocations
		for i, stage := range c.stages {
			all.stages[i].Busy += stage.Busy
		}
	}
	t.row(all.cells()...)
}

func (c stageCosts) cells() []string {
	pages := float64(max(c.pages, 1))
	perPage := func(d time.Duration) string { return fmt.Sprintf("%.1f", float64(d)/float64(time.Microsecond)/pages) }
	cells := []string{c.name, strconv.Itoa(c.pages)}
	var busy, ordered time.Duration
	for _, stage := range c.stages {
		cells = append(cells, perPage(stage.Busy))
		busy += stage.Busy
		if inOrder(stage.Name) {
			ordered += stage.Busy
		}
	}
	return append(cells, perPage(max(c.total-busy, 0)), perPage(c.total),
		fmt.Sprintf("%.1f%%", 100*float64(ordered)/float64(c.total)), fmt.Sprintf("%.0f", float64(c.allocations)/pages))
}
