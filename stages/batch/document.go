package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/sourcegraph/conc/panics"
)

// ErrTimeout is the cause of failure of a document that took longer than [Options.Timeout].
var ErrTimeout = errors.New("timed out")

// longDocument is the number of pages from which a document is long: each fills a pipeline as wide as
// the machine, so one for every core would take memory as the square of their number.
const longDocument = 32

// An output is where a document is written, and the folder from which its links lead.
type output struct {
	io.Writer
	dir string
}

// process gives the job its record. An error ends the run.
func (r *runner) process(ctx context.Context, j *job) error {
	defer r.heldInputs.release()
	if !j.take() {
		return ctx.Err()
	}
	if r.tree != nil {
		return r.readToFile(ctx, j)
	}
	text := new(strings.Builder)
	if j.record = r.readInTime(ctx, j.Input, output{Writer: text, dir: r.Document.OutputDir}); j.record.Err == nil {
		j.record.Text, j.record.format = text.String(), r.Document.Format
	}
	return nil
}

func (r *runner) readToFile(ctx context.Context, j *job) error {
	if j.record = r.tree.finished(j.destination, j.Input); j.record != nil {
		j.content.release()
		return nil
	}
	d, err := r.tree.newTempFile()
	if err != nil {
		j.content.release()
		return err
	}
	j.record = r.readInTime(ctx, j.Input, output{d, filepath.Join(r.Dir, path.Dir(j.destination.name))})
	return r.tree.commit(d, j.destination, j.record)
}

// readInTime is like read, but returns as soon as the time is up. w may then still be written to.
func (r *runner) readInTime(ctx context.Context, in Input, w output) *Record {
	if r.Timeout <= 0 {
		return r.read(ctx, in, w, nil)
	}
	limited, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	clock := startClock(r.Timeout, func() { cancel(fmt.Errorf("%w after %v", ErrTimeout, r.Timeout)) })
	defer clock.timer.Stop()

	result := make(chan *Record, 1)
	go func() {
		debug.SetPanicOnFault(true)
		result <- r.read(limited, in, w, clock)
	}()
	select {
	case record := <-result:
		return record
	case <-limited.Done():
	}
	// Stragglers still hold memory, so past a number of them the run waits.
	if r.stragglers.acquire(ctx) {
		go func() {
			<-result
			r.stragglers.release()
		}()
	}
	return failedRecord(in.Path, context.Cause(limited))
}

// read writes a document to w, and releases its content.
func (r *runner) read(ctx context.Context, in Input, w output, clock *clock) (record *Record) {
	defer in.content.release()
	var err error
	if p := panics.Try(func() { record, err = r.extract(ctx, in, w, clock) }); p != nil {
		err = fmt.Errorf("internal error: %v", p.Value)
	}
	if err != nil {
		return failedRecord(in.Path, err)
	}
	return record
}

func (r *runner) extract(ctx context.Context, in Input, w output, clock *clock) (*Record, error) {
	o := r.Document
	o.OutputDir = w.dir
	doc, err := in.content.open(ctx, o)
	if err != nil {
		return nil, err
	}
	defer doc.Close()
	doc.Name = inUTF8(in.Path)
	record := &Record{Path: in.Path, Pages: doc.PDF().PageCount(), Metadata: doc.PDF().Metadata()}

	if record.Pages >= longDocument {
		if !clock.pausedFor(func() bool { return r.longDocuments.acquire(ctx) }) {
			return nil, context.Cause(ctx)
		}
		// The turn passes on at a timeout, too.
		turn, end := context.WithCancel(ctx)
		defer end()
		context.AfterFunc(turn, r.longDocuments.release)
	}
	summary, err := doc.Write(ctx, w)
	if err != nil {
		return nil, err
	}
	if len(r.Document.Pages) == 0 {
		record.Pages = summary.Pages // the count that the file states may be wrong
	}
	record.NeedOCR, record.Diagnostics = summary.NeedOCR, summary.Notices()
	if !summary.Complete() {
		record.Status = Incomplete
	}
	return record, nil
}

// A clock runs down a document's time. A nil one has no end.
type clock struct {
	timer    *time.Timer
	deadline time.Time
}

func startClock(limit time.Duration, expire func()) *clock {
	return &clock{time.AfterFunc(limit, expire), time.Now().Add(limit)}
}

// pausedFor calls wait, and does not count the time that it takes.
func (c *clock) pausedFor(wait func() bool) bool {
	if c != nil && c.timer.Stop() {
		defer c.timer.Reset(time.Until(c.deadline))
	}
	return wait()
}
