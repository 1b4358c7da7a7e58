package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/render"
)

func newTextCommand() *cobra.Command {
	var flags textFlags
	cmd := &cobra.Command{
		Use:   "text [flags] FILE",
		Short: "Write the text, a paragraph a line",
		Long: `Write the text of FILE, a paragraph a line with a blank line between paragraphs, or in
another format. "-" is standard input. The exit status is 3 if not everything could be read.`,
		Example: `  pdflow text book.pdf
  pdflow text -p 3-10 --footnotes book.pdf
  pdflow text -o book.md --images figures book.pdf
  pdflow text -f chunks --chunk-size 1000 book.pdf
  pdflow text -f jsonl - < book.pdf`,
		Args: oneFile,
		RunE: action(flags.run),
	}
	flags.register(cmd)
	return cmd
}

// textFlags are the flags of "text" and of the bare form.
type textFlags struct {
	readFlags
	measureFlags
	output string
}

func (f *textFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write to `file`, whole or not at all")
	registerStyle(cmd, &f.options, "by the extension of -o")
	f.readFlags.register(cmd)
	f.measureFlags.register(cmd)
	cmd.PreRunE = f.check
}

// registerStyle adds the flags that say how text is written.
func registerStyle(cmd *cobra.Command, o *stages.Options, defaultFormat string) {
	flags := cmd.Flags()
	flags.FuncP("format", "f", "`format`: text, markdown (md), chunks, json, jsonl or layout (default: "+defaultFormat+")", func(s string) (err error) {
		o.Format, err = render.ParseFormat(s)
		return err
	})
	flags.Func("chunk-size", fmt.Sprintf("the most `characters` in a chunk (default: %d)", render.DefaultChunkSize), func(s string) (err error) {
		if o.ChunkSize, err = strconv.Atoi(s); err != nil || o.ChunkSize < render.MinChunkSize {
			return fmt.Errorf("not a number of %d or more", render.MinChunkSize)
		}
		return nil
	})
	flags.StringVar(&o.Images, "images", "", "write the pictures of figures into `folder`, and link them from Markdown or chunks")
	_ = cmd.MarkFlagDirname("images") // it fails only for an unknown flag
	flags.BoolVar(&o.Footnotes, "footnotes", false, "replace each note's mark with <footnote>the note</footnote>")
	flags.BoolVar(&o.Ruby, "ruby", false, "give ruby readings in Aozora notation")
	flags.BoolVar(&o.Comments, "comments", false, "add reviewers' notes and highlights, with their authors and the text that they mark")
	flags.BoolVar(&o.Words, "words", false, "give each JSON block its words, with their boxes and fonts")
	flags.BoolVar(&o.KeepHeaders, "keep-headers", false, "keep running heads, feet, page numbers and repeats of what is written once")
	flags.BoolVar(&o.PageBreaks, "page-breaks", false, "join nothing across pages, and mark the end of each")
}

// checkStyle refuses a flag that the format would ignore.
func checkStyle(o *stages.Options) error {
	switch {
	case o.ChunkSize != 0 && o.Format != render.Chunks:
		return errors.New("--chunk-size needs -f chunks")
	case o.Images != "" && o.Format != render.Chunks && o.Format != render.Markdown:
		return errors.New("--images needs -f markdown or -f chunks")
	case o.Words && o.Format != render.JSON && o.Format != render.JSONL:
		return errors.New("--words needs -f json or -f jsonl")
	}
	return nil
}

func (f *textFlags) check(cmd *cobra.Command, _ []string) error {
	if !cmd.Flags().Changed("format") {
		f.options.Format = formatForFile(f.output)
	}
	return checkStyle(&f.options)
}

func (f *textFlags) run(cmd *cobra.Command, args []string) error {
	path := args[0]
	o := f.prepare()
	if !toStdout(f.output) {
		o.OutputDir = filepath.Dir(f.output)
	}
	bar := newProgress(f.quiet, f.output)
	o.Progress = bar.callback()
	o.Engine.Timing = f.timingTarget()

	return f.profiled(cmd.Context(), path, func(ctx context.Context) error {
		doc, err := f.openContext(ctx, path, o)
		if err != nil {
			return err
		}
		defer doc.Close()
		var summary *stages.Summary
		err = writeOutput(ctx, f.output, path, func(ctx context.Context, w io.Writer) (err error) {
			defer bar.clear()
			summary, err = doc.Write(ctx, w)
			return aboutFile(displayName(path), err)
		})
		if err != nil {
			return err
		}
		defer f.printTiming(doc, summary)
		return report(displayName(path), summary, f.quiet)
	})
}

// formatForFile returns the format that a file name's extension stands for, or else text.
func formatForFile(path string) render.Format {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".md", ".markdown":
		return render.Markdown
	case ".json":
		return render.JSON
	case ".jsonl", ".ndjson":
		return render.JSONL
	}
	return render.Text
}
