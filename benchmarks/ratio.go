package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"time"
)

// fairShare is how much of pdflow's text a peer must write for the two times to be of equal work.
const fairShare = 0.85

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// equalWork reports whether a file counts in the comparison with a peer.
func (f *fileSpeed) equalWork(peer string) bool {
	theirs := f.Whole[peer]
	return theirs != nil && float64(theirs.Characters) >= fairShare*float64(f.Whole[pdflow].Characters)
}

// A clock picks a tool's times from a file's results. It gives none if the tool failed.
type clock func(f *fileSpeed, tool string) []time.Duration

func wallTime(f *fileSpeed, tool string) []time.Duration    { return f.Whole.of(tool).Wall }
func cpuTime(f *fileSpeed, tool string) []time.Duration     { return f.Whole.of(tool).CPU }
func onePageTime(f *fileSpeed, tool string) []time.Duration { return f.OnePage.of(tool).Wall }

func (r race) of(tool string) *samples { return cmp.Or(r[tool], new(samples)) }

// A ratio says how many times as long as pdflow a peer took on a file.
type ratio struct {
	file         *fileSpeed
	ours, theirs time.Duration
}

func (r ratio) value() float64 { return float64(r.theirs) / float64(r.ours) }

// ratios returns those of the files that count, the worst first.
func (s *speedResults) ratios(mode, peer string, times clock) []ratio {
	var list []ratio
	for i := range s.Files {
		f := &s.Files[i]
		if ours, theirs := times(f, mode), times(f, peer); f.equalWork(peer) && len(ours) > 0 && len(theirs) > 0 {
			// A coarse CPU clock can read zero.
			list = append(list, ratio{f, max(median(ours), time.Microsecond), max(median(theirs), time.Microsecond)})
		}
	}
	slices.SortStableFunc(list, func(a, b ratio) int { return cmp.Compare(a.value(), b.value()) })
	return list
}

func geometricMean(list []ratio) float64 {
	sum := 0.0
	for _, r := range list {
		sum += math.Log(r.value())
	}
	return math.Exp(sum / float64(len(list)))
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f", d.Seconds()*1000) }

// printFiles prints a table for each thing measured, with a row for each file.
func (s *speedResults) printFiles(w io.Writer) {
	everyone := slices.Concat(s.Modes, s.Peers)
	s.printByTool(w, "Whole document: ms (times pdflow's; * the peer wrote too little for it to count)", everyone, s.timeCell(wallTime))
	if s.Files[0].OnePage != nil {
		s.printByTool(w, "Middle page: ms (times pdflow's)", append([]string{pdflow}, s.Peers...), s.timeCell(onePageTime))
	}
	s.printByTool(w, "Peak resident memory: MiB", everyone, func(f *fileSpeed, tool string) string {
		if peak := f.Whole.of(tool).Peak; peak > 0 {
			return fmt.Sprintf("%.1f", float64(peak)/(1<<20))
		}
		return "-"
	})
	s.printByTool(w, "Text written: characters other than white space", everyone, func(f *fileSpeed, tool string) string {
		return strconv.Itoa(f.Whole.of(tool).Characters)
	})
}

func (s *speedResults) timeCell(times clock) func(*fileSpeed, string) string {
	return func(f *fileSpeed, tool string) string {
		if len(times(f, tool)) == 0 {
			return "failed"
		}
		r := ratio{f, median(times(f, pdflow)), median(times(f, tool))}
		switch {
		case slices.Contains(s.Modes, tool):
			return milliseconds(r.theirs)
		case !f.equalWork(tool):
			return milliseconds(r.theirs) + " (*)"
		}
		return fmt.Sprintf("%s (%.1fx)", milliseconds(r.theirs), r.value())
	}
}

func (s *speedResults) printByTool(w io.Writer, title string, tools []string, cell func(*fileSpeed, string) string) {
	t := newTable(w, title, append([]string{"file", "pages"}, tools...)...)
	defer t.end()
	for i := range s.Files {
		f := &s.Files[i]
		row := []string{f.Name, strconv.Itoa(f.Pages)}
		for _, tool := range tools {
			row = append(row, cell(f, tool))
		}
		t.row(row...)
	}
}

func (s *speedResults) printWorst(w io.Writer, count int, slowerThan time.Duration) {
	for _, peer := range s.Peers {
		list := slices.DeleteFunc(s.ratios(pdflow, peer, wallTime), func(r ratio) bool { return r.theirs <= slowerThan })
		t := newTable(w, "Worst files against "+peer, "file", "pages", "pdflow ms", peer+" ms", "ratio")
		for _, r := range list[:min(count, len(list))] {
			t.row(r.file.Name, strconv.Itoa(r.file.Pages), milliseconds(r.ours), milliseconds(r.theirs), fmt.Sprintf("%.2fx", r.value()))
		}
		t.end()
	}
}

func (s *speedResults) printSummary(w io.Writer) {
	t := newTable(w, "How many times as fast pdflow is", "peer", "measure", "geometric mean", "files", "worst")
	defer t.end()
	for _, peer := range s.Peers {
		row := func(measure string, list []ratio) {
			if len(list) > 0 {
				t.row(peer, measure, fmt.Sprintf("%.2fx", geometricMean(list)), fmt.Sprintf("%d of %d", len(list), len(s.Files)),
					fmt.Sprintf("%.2fx %s", list[0].value(), list[0].file.Name))
			}
		}
		for _, mode := range s.Modes {
			row(mode, s.ratios(mode, peer, wallTime))
		}
		row("pdflow, CPU time", s.ratios(pdflow, peer, cpuTime))
		row("pdflow, one page", s.ratios(pdflow, peer, onePageTime))
	}
}
