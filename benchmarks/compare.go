package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/pipeline"
)

func newCompareCommand() *cobra.Command {
	var c comparison
	cmd := &cobra.Command{
		Use:   "compare [flags] OLD NEW PATH... [-- flags of pdflow text]",
		Short: "Run two builds on each document, and show where their results differ",
		Example: `  go run ./benchmarks compare /tmp/old ./pdflow manuals
  go run ./benchmarks compare --diff 3 /tmp/old ./pdflow manuals papers -- -f markdown`,
		RunE: c.execute,
	}
	flags := cmd.Flags()
	flags.IntVar(&c.excerpts, "diff", 0, "show the first `N` differences in each document")
	flags.IntVarP(&c.workers, "workers", "j", 0, "documents to read at once (default: one a core)")
	flags.DurationVar(&c.timeout, "timeout", time.Minute, "give up on a run after this long")
	return cmd
}

type comparison struct {
	excerpts, workers int
	timeout           time.Duration

	builds [2]string // old and new
	flags  []string  // for both builds
}

// An outcome is all that one build made of one document.
type outcome struct{ status, stdout, stderr string }

const statusTimeout = "timeout"

// A change is how the outcomes for one document differ.
type change struct {
	file string
	// differs is also set if both runs timed out, since nothing then shows that they agree.
	differs      bool
	status       string
	text, stderr difference
}

var errChanged = errors.New("the builds differ")

func (c *comparison) execute(cmd *cobra.Command, args []string) (err error) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args, c.flags = args[:dash], args[dash:]
	}
	if len(args) <= len(c.builds) {
		return errors.New("compare needs two builds and at least one path")
	}
	for i := range c.builds {
		if c.builds[i], err = exec.LookPath(args[i]); err != nil {
			return err
		}
	}
	files, err := findPDFs(args[len(c.builds):])
	if err != nil {
		return err
	}
	compare := pipeline.Func("compare", func(file string) (change, error) { return c.compare(cmd.Context(), file) })
	results := pipeline.Parallel(pipeline.From("files", slices.Values(files)), compare)
	var changes []change
	failed := 0
	for result, err := range results.All(cmd.Context(), pipeline.Config{Workers: c.workers}) {
		switch {
		case err != nil:
			return err
		case result.differs:
			changes = append(changes, result)
		case result.status != "0" && result.status != strconv.Itoa(exitIncomplete):
			failed++
		}
	}
	c.print(cmd.OutOrStdout(), changes, len(files), failed)
	switch {
	case len(changes) > 0:
		return errChanged
	case failed == len(files): // as with a mistyped flag, which must not pass for agreement
		return errors.New("neither build could read any document")
	}
	return nil
}

func (c *comparison) compare(ctx context.Context, file string) (change, error) {
	before, err := c.run(ctx, c.builds[0], file)
	if err != nil {
		return change{}, err
	}
	after, err := c.run(ctx, c.builds[1], file)
	if err != nil {
		return change{}, err
	}
	result := change{
		file: file, status: before.status, differs: before != after || after.status == statusTimeout,
		text: differ(before.stdout, after.stdout), stderr: differ(before.stderr, after.stderr),
	}
	if after.status != before.status {
		result.status += " -> " + after.status
	}
	return result, nil
}

// run returns an error only if the build could not be started.
func (c *comparison) run(ctx context.Context, build, file string) (outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	file, _ = filepath.Abs(file) // so that no name is taken for a flag
	var stdout, stderr strings.Builder
	process := exec.CommandContext(ctx, build, slices.Concat([]string{"text"}, c.flags, []string{file})...)
	process.Stdout, process.Stderr = &stdout, &stderr
	err := process.Run()
	switch {
	case err != nil && ctx.Err() != nil:
		return outcome{status: statusTimeout}, nil
	case process.ProcessState == nil:
		return outcome{}, err
	}
	return outcome{strings.TrimPrefix(process.ProcessState.String(), "exit status "), stdout.String(), stderr.String()}, nil
}

func (c *comparison) print(out io.Writer, changes []change, files, failed int) {
	slices.SortStableFunc(changes, func(a, b change) int {
		return cmp.Or(b.text.words.total()-a.text.words.total(), b.text.blocks.total()-a.text.blocks.total())
	})
	var blocks, words tally
	if len(changes) > 0 {
		t := newTable(out, "Changed documents, most changed first", "status", "blocks", "words", "messages", "file")
		for _, ch := range changes {
			t.row(ch.status, ch.text.blocks.String(), ch.text.words.String(), ch.stderr.blocks.String(), printable(ch.file))
			blocks, words = blocks.plus(ch.text.blocks), words.plus(ch.text.words)
		}
		t.end()
		if c.excerpts > 0 {
			for _, ch := range changes {
				fmt.Fprintf(out, "\n%s\n", printable(ch.file))
				printExcerpts(out, slices.Concat(ch.text.excerpts, ch.stderr.excerpts), c.excerpts)
			}
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintf(out, "%d of %d documents changed: blocks %v, words %v", len(changes), files, blocks, words)
	if failed > 0 {
		fmt.Fprintf(out, "; both builds fail alike on %d", failed)
	}
	fmt.Fprintln(out)
}

func printExcerpts(out io.Writer, excerpts []excerpt, limit int) {
	for _, e := range excerpts[:min(limit, len(excerpts))] {
		fmt.Fprintf(out, "  - %s\n  + %s\n", printable(e.before), printable(e.after))
	}
	if len(excerpts) > limit {
		fmt.Fprintf(out, "  and %d more\n", len(excerpts)-limit)
	}
}

// printable escapes whatever a terminal would act on or would not show.
func printable(s string) string {
	quoted := strconv.Quote(s)
	return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(quoted[1 : len(quoted)-1])
}
