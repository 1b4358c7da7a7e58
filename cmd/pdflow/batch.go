package main

import (
	"context"
	"errors"
	"iter"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/stages/batch"
	"github.com/pdflow/pdflow/stages/render"
)

func newBatchCommand() *cobra.Command {
	var flags batchFlags
	cmd := &cobra.Command{
		Use:   "batch [flags] PATH...",
		Short: "Read many documents at once",
		Long: `Read every PDF at the PATHs: files, folders, and zip or tar archives. "-" is a tar stream on
standard input. Write a line of JSON for each, or for each of its chunks, in order. With -o write a
file for each; running that again skips what is done. A document that was not fully read is named
on standard error, and makes the exit status 3.`,
		Example: `  pdflow batch papers > papers.jsonl
  pdflow batch -f markdown -o out --timeout 1m crawl.zip
  pdflow batch -f chunks --ocr papers > chunks.jsonl
  find . -name '*.pdf' -newer stamp | pdflow batch --files-from -`,
		Args: flags.check,
		RunE: action(flags.run),
	}
	flags.register(cmd)
	return cmd
}

type batchFlags struct {
	readFlags
	measureFlags
	dir, list string
	timeout   time.Duration
	json      bool
}

func (f *batchFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVarP(&f.dir, "output", "o", "", "write a file for each document into `folder`, mirroring the inputs")
	flags.StringVar(&f.list, "files-from", "", "also read the paths in `list`, one a line or separated by NULs")
	flags.DurationVar(&f.timeout, "timeout", 0, "give up on a document after a `duration` such as 30s (default: never)")
	flags.BoolVar(&f.json, "json", false, "write the records even with -o or -f chunks")
	registerStyle(cmd, &f.options, "text")
	f.readFlags.register(cmd)
	f.registerProfiles(cmd)
}

func (f *batchFlags) check(_ *cobra.Command, paths []string) error {
	switch {
	case len(paths) == 0 && f.list == "":
		return errors.New("no PATH given")
	case slices.Contains(paths, standardStream) && (len(paths) > 1 || f.list != ""):
		return errors.New(`"-" must be the only input`)
	case f.timeout < 0:
		return errors.New("the timeout is negative")
	}
	return checkStyle(&f.options)
}

// ballastPerCore is allocated and never touched, which spaces out collections. Little outlives a
// document, so the collector would otherwise run every few of them, and empty the stages' pools.
const ballastPerCore = 16 << 20

func (f *batchFlags) run(cmd *cobra.Command, paths []string) error {
	o := batch.Options{Document: f.prepare(), Timeout: f.timeout}
	o.Document.Password = f.chosenPassword()
	if !toStdout(f.dir) {
		o.Dir = f.dir
	}
	inputs, closeList, err := f.inputs(paths)
	if err != nil {
		return err
	}
	defer closeList()
	defer runtime.KeepAlive(make([]byte, ballastPerCore*runtime.GOMAXPROCS(0)))

	ctx, stop := interruptible(cmd.Context())
	defer stop()
	writesRecords := o.Dir == "" || f.json
	t := newTally(f.quiet, writesRecords)
	if isStream(f.list) || slices.ContainsFunc(paths, isStream) { // it can be neither read twice nor cancelled
		defer context.AfterFunc(ctx, exitAfterGrace)()
	} else if t.bar != nil {
		defer t.countInBackground(ctx, f.inputsAgain(paths))()
	}
	err = f.profiled(ctx, f.list, func(ctx context.Context) error {
		var line []byte
		for record, err := range batch.Run(ctx, inputs, o) {
			if err != nil {
				return aboutFile(o.Dir, err)
			}
			t.add(record)
			if writesRecords {
				line = f.appendRecord(line[:0], record)
				if _, err := os.Stdout.Write(line); err != nil {
					return aboutFile("standard output", err)
				}
			}
		}
		return nil
	})
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	return t.finish(err)
}

// appendRecord appends what standard output gets of a document. Chunks name their file, so they stand alone.
func (f *batchFlags) appendRecord(dst []byte, record *batch.Record) []byte {
	if f.options.Format == render.Chunks && !f.json {
		return append(dst, record.Text...)
	}
	return append(record.AppendJSON(dst), '\n')
}

// exitAfterGrace ends an interrupted run that waits for a stream, once the documents in hand have had
// time to stop and remove their drafts.
func exitAfterGrace() {
	const grace = time.Second
	time.Sleep(grace)
	os.Exit(exitInterrupted)
}

// inputs returns the documents at the paths and in the list, and a function that closes the list.
func (f *batchFlags) inputs(paths []string) (_ iter.Seq[batch.Input], closeList func(), err error) {
	switch {
	case slices.Contains(paths, standardStream):
		return batch.Tar(standardStream, os.Stdin), func() {}, nil
	case f.list == "":
		return batch.Paths(paths...), func() {}, nil
	}
	list := os.Stdin
	if f.list != standardStream {
		if list, err = os.Open(f.list); err != nil {
			return nil, nil, aboutFile(f.list, err)
		}
	}
	return func(yield func(batch.Input) bool) {
		for in := range batch.Paths(paths...) {
			if !yield(in) {
				return
			}
		}
		batch.List(f.list, list)(yield)
	}, func() { list.Close() }, nil
}

// inputsAgain gives the inputs a second time.
func (f *batchFlags) inputsAgain(paths []string) iter.Seq[batch.Input] {
	return func(yield func(batch.Input) bool) {
		if inputs, closeList, err := f.inputs(paths); err == nil {
			defer closeList()
			inputs(yield)
		}
	}
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return path == standardStream || err == nil && !info.IsDir() && !info.Mode().IsRegular()
}
