package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/pprof"
	"runtime/trace"
	"time"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages"
)

// measureFlags are the flags that time, trace and profile a run.
type measureFlags struct {
	timingFormat      string // "" if off
	timing            pipeline.Timing
	trace, cpuProfile string
}

func (f *measureFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Func("timing", "report each stage's work on stderr, in a `form`: table or json", func(s string) error {
		if s != "table" && s != "json" {
			return errors.New("not table or json")
		}
		f.timingFormat = s
		return nil
	})
	flags.Lookup("timing").NoOptDefVal = "table"
	f.registerProfiles(cmd)
}

func (f *measureFlags) registerProfiles(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.trace, "trace", "", "write an execution trace to `file`, with a region for each stage and page")
	flags.StringVar(&f.cpuProfile, "cpuprofile", "", "write a CPU profile to `file`, labelled by stage")
}

// timingTarget returns where the engine should record its timing; nil if that is off.
func (f *measureFlags) timingTarget() *pipeline.Timing {
	if f.timingFormat == "" {
		return nil
	}
	return &f.timing
}

// profiled does the work under the profile and the trace that were asked for.
func (f *measureFlags) profiled(ctx context.Context, input string, work func(context.Context) error) error {
	return recorded(ctx, f.cpuProfile, input, pprof.StartCPUProfile, pprof.StopCPUProfile, func(ctx context.Context) error {
		return recorded(ctx, f.trace, input, trace.Start, trace.Stop, work)
	})
}

// recorded keeps the recording even if the work fails.
func recorded(ctx context.Context, path, input string, start func(io.Writer) error, stop func(), work func(context.Context) error) error {
	if path == "" {
		return work(ctx)
	}
	var workErr error
	err := writeOutput(ctx, path, input, func(ctx context.Context, w io.Writer) error {
		if err := start(w); err != nil {
			return err
		}
		defer stop()
		workErr = work(ctx)
		return ctx.Err()
	})
	return cmp.Or(err, workErr)
}

// A timingReport is what --timing=json writes. Times are in milliseconds.
type timingReport struct {
	Stages         []stageReport `json:"stages"`
	Wall           float64       `json:"wall_ms"`
	Pages          int           `json:"pages"`
	PagesPerSecond float64       `json:"pages_per_second"`
	CacheHits      int           `json:"cache_hits"`
	CacheMisses    int           `json:"cache_misses"`
	Bottleneck     string        `json:"bottleneck"`
}

type stageReport struct {
	Name    string  `json:"name"`
	Workers int     `json:"workers"`
	Items   int     `json:"items"`
	Bytes   int64   `json:"bytes"`
	Busy    float64 `json:"busy_ms"`
	Starved float64 `json:"starved_ms"`
	Blocked float64 `json:"blocked_ms"`
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func (f *measureFlags) printTiming(doc *stages.Document, summary *stages.Summary) {
	if f.timingFormat == "" {
		return
	}
	r := timingReport{
		Wall: milliseconds(f.timing.Wall), Pages: summary.Pages, Bottleneck: f.timing.Bottleneck(),
		PagesPerSecond: float64(summary.Pages) / max(f.timing.Wall, time.Microsecond).Seconds(),
	}
	r.CacheHits, r.CacheMisses = doc.CacheStats()
	for _, s := range f.timing.Stages {
		r.Stages = append(r.Stages, stageReport{
			s.Name, s.Workers, s.Items, s.Bytes, milliseconds(s.Busy), milliseconds(s.Starved), milliseconds(s.Blocked),
		})
	}
	if f.timingFormat == "json" {
		_ = json.NewEncoder(os.Stderr).Encode(r) // there is nowhere to report that stderr failed
		return
	}
	fmt.Fprintf(os.Stderr, "%-10s %7s %7s %11s %10s %10s %10s\n", "stage", "workers", "items", "bytes", "busy ms", "starved ms", "blocked ms")
	for _, s := range r.Stages {
		fmt.Fprintf(os.Stderr, "%-10s %7d %7d %11d %10.1f %10.1f %10.1f\n", s.Name, s.Workers, s.Items, s.Bytes, s.Busy, s.Starved, s.Blocked)
	}
	fmt.Fprintf(os.Stderr, "wall %.1f ms, %.0f pages/s, cache hits %d of %d, bottleneck %s\n",
		r.Wall, r.PagesPerSecond, r.CacheHits, r.CacheHits+r.CacheMisses, r.Bottleneck)
}
