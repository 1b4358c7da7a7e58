package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/conc"

	"github.com/pdflow/pdflow/stages/batch"
)

// A tally tells on stderr how a batch goes.
type tally struct {
	quiet   bool
	bar     *progress
	started time.Time
	total   atomic.Int64 // 0 while it is not known

	documents, pages, needOCR, skipped int
	statuses                           [batch.TimedOut + 1]int
	// Skipped documents take no time, so the rate is measured from the last of them.
	pace struct {
		since     time.Time
		documents int
	}
}

func newTally(quiet, writesRecords bool) *tally {
	output := os.DevNull
	if writesRecords {
		output = standardStream
	}
	t := &tally{quiet: quiet, bar: newProgress(quiet, output), started: time.Now()}
	t.pace.since = t.started
	return t
}

// countInBackground finds the total, without holding up the run. It returns the function that ends it.
func (t *tally) countInBackground(ctx context.Context, inputs iter.Seq[batch.Input]) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var counting conc.WaitGroup
	counting.Go(func() {
		var n int64
		for range inputs {
			if n++; ctx.Err() != nil {
				return
			}
		}
		t.total.Store(n)
	})
	return func() {
		cancel()
		counting.Wait()
	}
}

// add counts a record. Losses are told even if quiet.
func (t *tally) add(r *batch.Record) {
	t.documents++
	t.pages += r.Pages
	for _, pages := range r.NeedOCR {
		t.needOCR += pages.Last - pages.First + 1
	}
	t.statuses[r.Status]++
	if t.pace.documents++; r.Skipped {
		t.skipped++
		t.pace.since, t.pace.documents = time.Now(), 0
	}
	switch {
	case r.Err != nil:
		t.bar.clear()
		complain("%v", aboutFile(r.Path, r.Err))
	case r.Status == batch.Incomplete:
		t.bar.clear()
		complain("%s: %s: %s", r.Path, r.Diagnostics[0].Severity, r.Diagnostics[0])
	}
	t.bar.show(func() string {
		rate := float64(t.pace.documents) / max(time.Since(t.pace.since), time.Millisecond).Seconds()
		return batchProgressLine(t.documents, int(t.total.Load()), rate)
	})
}

// batchProgressLine is given the documents a second, and a total of 0 if that is not known.
func batchProgressLine(done, total int, rate float64) string {
	if total < done {
		return fmt.Sprintf("%s, %.1f/s", pluralize(done, "document"), rate)
	}
	line := fmt.Sprintf("%s %d of %d", progressBar(done, total), done, total)
	if rate == 0 {
		return line
	}
	left := time.Duration(float64(total-done) / rate * float64(time.Second))
	return fmt.Sprintf("%s, %.1f/s, %v left", line, rate, left.Round(time.Second))
}

// finish writes the summary of a run that ended with err, and returns the error for its exit status.
func (t *tally) finish(err error) error {
	t.bar.clear()
	if !t.quiet && t.documents > 0 && !closedPipe(err) {
		complain("%s", t.summary())
	}
	switch {
	case err != nil:
		return err
	case t.documents == 0:
		return errors.New("found no PDF to read")
	case t.statuses[batch.OK] < t.documents:
		return &exitError{status: exitIncomplete}
	}
	return nil
}

func (t *tally) summary() string {
	var statuses []string
	for status, n := range t.statuses {
		if n > 0 {
			statuses = append(statuses, fmt.Sprintf("%d %s", n, batch.Status(status)))
		}
	}
	line := fmt.Sprintf("%s, %s in %v: %s", pluralize(t.documents, "document"), pluralize(t.pages, "page"),
		time.Since(t.started).Round(time.Millisecond), strings.Join(statuses, ", "))
	if t.needOCR > 0 {
		line += fmt.Sprintf("; OCR needed for %s", pluralize(t.needOCR, "page"))
	}
	if t.skipped > 0 {
		line += fmt.Sprintf("; %d done before", t.skipped)
	}
	return line
}

func pluralize(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
