package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/pdfobj"
)

func newSpeedCommand() *cobra.Command {
	var s speedTest
	cmd := &cobra.Command{
		Use:   "speed [flags] PATH...",
		Short: "Time whole processes, on all of each document and on its middle page",
		Example: `  go run ./benchmarks speed manuals
  go run ./benchmarks speed --one-core --peers mutool manuals
  go run ./benchmarks speed --quick --worst 20 --slower-than 20ms papers`,
		Args: cobra.MinimumNArgs(1),
		RunE: s.execute,
	}
	s.register(cmd)
	flags := cmd.Flags()
	flags.IntVar(&s.runs, "runs", 5, "timed runs of each tool on each file")
	flags.BoolVar(&s.oneCore, "one-core", false, "hold every tool to one core, with taskset")
	flags.BoolVar(&s.quick, "quick", false, "time only the default mode, on whole documents")
	flags.IntVar(&s.minPages, "min-pages", 1, "leave out documents with fewer pages")
	flags.IntVar(&s.worst, "worst", 0, "in place of every file, list this many with pdflow's worst ratios")
	flags.DurationVar(&s.slowerThan, "slower-than", 0, "among the worst, list only files that take the peer longer than this")
	flags.StringVar(&s.json, "json", "", "save every run to `file`")
	return cmd
}

type speedTest struct {
	lineup
	runs, minPages, worst int
	oneCore, quick        bool
	slowerThan            time.Duration
	json                  string
}

// speedResults are what --json saves.
type speedResults struct {
	Cores int         `json:"cores"`
	Modes []string    `json:"modes"` // of pdflow, the default first
	Peers []string    `json:"peers"`
	Files []fileSpeed `json:"files"`
}

type fileSpeed struct {
	Name    string `json:"name"`
	Pages   int    `json:"pages"`
	Whole   race   `json:"whole"`
	OnePage race   `json:"one_page,omitempty"`
}

// A race holds the results of one job by tool. A tool that failed has none.
type race map[string]*samples

type samples struct {
	Wall       []time.Duration `json:"wall_ns"`
	CPU        []time.Duration `json:"cpu_ns"`
	Peak       int64           `json:"peak_bytes,omitempty"`
	Characters int             `json:"characters"` // other than white space
}

func (s *speedTest) execute(cmd *cobra.Command, paths []string) (err error) {
	if s.runs < 1 {
		return errors.New("--runs must be at least 1")
	}
	defer s.close()
	if err := s.prepare(cmd); err != nil {
		return err
	}
	results := speedResults{Cores: runtime.NumCPU()}
	if s.oneCore {
		results.Cores = 1
		// Children inherit the choice, so no run pays for starting taskset.
		pin := exec.CommandContext(cmd.Context(), "taskset", "--all-tasks", "--cpu-list", "--pid", "0", strconv.Itoa(os.Getpid()))
		if err := pin.Run(); err != nil {
			return fmt.Errorf("taskset: %w", err)
		}
	}
	results.Modes, results.Peers = names(s.modes()), names(s.peers)
	results.Files, err = measureEach(cmd, paths, func(file string) (fileSpeed, error) { return s.measure(cmd.Context(), file) })
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "Median of %d interleaved runs; cores: %d\n", s.runs, results.Cores)
	if s.worst > 0 {
		results.printWorst(out, s.worst, s.slowerThan)
	} else {
		results.printFiles(out)
	}
	results.printSummary(out)
	return saveJSON(s.json, results)
}

func (s *speedTest) modes() []tool {
	if s.quick {
		return []tool{s.pdflow("")}
	}
	return []tool{s.pdflow(""), s.pdflow("--geom"), s.pdflow("--legacy")}
}

func names(tools []tool) (list []string) {
	for _, t := range tools {
		list = append(list, t.name)
	}
	return list
}

func (s *speedTest) measure(ctx context.Context, file string) (f fileSpeed, err error) {
	doc, err := pdfobj.Open(file, pdfobj.Options{})
	if err != nil {
		return f, err
	}
	f = fileSpeed{Name: filepath.Base(file), Pages: doc.PageCount()}
	doc.Close()
	if f.Pages < s.minPages {
		return f, fmt.Errorf("fewer than %d pages", s.minPages)
	}
	if f.Whole, err = s.race(ctx, slices.Concat(s.modes(), s.peers), file, 0); err != nil || s.quick {
		return f, err
	}
	f.OnePage, err = s.race(ctx, append([]tool{s.pdflow("")}, s.peers...), file, (f.Pages+1)/2)
	return f, err
}

// race times tools on one job. A peer that fails drops out; it is an error if pdflow does.
func (s *speedTest) race(ctx context.Context, tools []tool, file string, page int) (race, error) {
	results := race{}
	// Round 0 is not timed: it fills the caches, and measures what would disturb the timing.
	for round := range s.runs + 1 {
		// Each round starts with another tool, so that none always follows the same one.
		for i := range tools {
			t := tools[(i+round)%len(tools)]
			var err error
			if round == 0 {
				results[t.name], err = s.survey(ctx, t, file, page)
			} else if r := results[t.name]; r != nil {
				var c cost
				c, err = s.run(ctx, t, t.command(file, page), nil)
				r.Wall, r.CPU = append(r.Wall, c.wall), append(r.CPU, c.cpu)
			}
			if err != nil && t.program == s.binary {
				return nil, err
			} else if err != nil {
				delete(results, t.name)
			}
		}
	}
	return results, nil
}

// survey measures the amount of text and, for a whole document, the memory.
func (s *speedTest) survey(ctx context.Context, t tool, file string, page int) (*samples, error) {
	text, err := s.text(ctx, t, file, page)
	if err != nil {
		return nil, err
	}
	r := new(samples)
	for _, c := range text {
		if !unicode.IsSpace(c) {
			r.Characters++
		}
	}
	if page == 0 {
		r.Peak = s.peakMemory(ctx, t, file)
	}
	return r, nil
}
