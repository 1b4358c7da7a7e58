package main

import (
	"bufio"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/batch"
	"github.com/pdflow/pdflow/stages/search"
)

// The exit statuses of grep and diff, which follow their namesakes.
const (
	exitNoMatch, exitDifferent = 1, 1
	exitTrouble                = 2
)

// troubleAction is as [action], for a command whose every failure has the status exitTrouble.
func troubleAction(work func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := action(work)(cmd, args)
		if exit, ok := errors.AsType[*exitError](err); ok && exit.err != nil {
			exit.status = exitTrouble
		}
		return err
	}
}

const defaultContext = 40

func newGrepCommand() *cobra.Command {
	var f grepFlags
	cmd := &cobra.Command{
		Use:   "grep [flags] PATTERN PATH...",
		Short: "Search whole paragraphs",
		Long: `Search whole paragraphs for a regular expression, and print FILE:PAGE: and each match in its
context. A match may run over the end of a line, a hyphen or a page; PAGE is where it starts.
The exit status is 0 if there is a match, 1 if not, and 2 if something could not be read.`,
		Example: `  pdflow grep "low water" book.pdf
  pdflow grep -i -C 80 'colou?r' *.pdf
  pdflow grep -rlF 'C++' papers`,
		Args: f.checkArguments,
		RunE: troubleAction(f.run),
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.expression, "regexp", "g", "", "the `pattern`, in place of the first argument")
	flags.BoolVarP(&f.search.IgnoreCase, "ignore-case", "i", false, "let small and capital letters match each other")
	flags.BoolVarP(&f.search.Literal, "fixed-strings", "F", false, "take the pattern as plain text")
	flags.BoolVarP(&f.count, "count", "c", false, "print only the number of matches in each file")
	flags.BoolVarP(&f.list, "files-with-matches", "l", false, "print only the names of the files that match")
	flags.BoolVar(&f.json, "json", false, "write a line of JSON for each match")
	cmd.MarkFlagsMutuallyExclusive("count", "files-with-matches", "json")
	flags.BoolVarP(&f.recursive, "recursive", "r", false, "search the PDFs in folders")
	flags.UintVarP(&f.context, "context", "C", defaultContext, "`characters` to show on each side of a match")
	flags.BoolVar(&f.search.KeepHeaders, "keep-headers", false, "search running heads, feet, page numbers and repeats too")
	f.color.register(cmd)
	f.register(cmd)
	return cmd
}

type grepFlags struct {
	readFlags
	color                        colorFlag
	expression                   string
	search                       search.Options
	count, list, json, recursive bool
	context                      uint
}

func (f *grepFlags) checkArguments(cmd *cobra.Command, args []string) error {
	switch given := cmd.Flags().Changed("regexp"); {
	case len(args) == 0 && !given:
		return errors.New("no PATTERN given")
	case len(args) == 0 || len(args) == 1 && !given:
		return errors.New("no PATH given")
	}
	return nil
}

func (f *grepFlags) run(cmd *cobra.Command, paths []string) error {
	if !cmd.Flags().Changed("regexp") {
		f.expression, paths = paths[0], paths[1:]
	}
	pattern, err := search.Compile(f.expression, f.search)
	if err != nil {
		return err
	}
	troubled, matched := false, false
	trouble := func(err error) {
		troubled = true
		complain("%v", err)
	}
	f.options.IgnoreOutline = true
	o := f.prepare()
	open := func(path string) (*stages.Document, error) { return f.open(path, o) }
	out := matchPrinter{grepFlags: f, painter: f.color.painter(), out: bufio.NewWriterSize(namedWriter{os.Stdout, "standard output"}, outputBuffer)}
	for file := range pattern.Files(cmd.Context(), f.findFiles(paths, trouble), open) {
		name := displayName(file.Path)
		matches, summary, readErr := out.printFile(name, file)
		if err := out.out.Flush(); err != nil {
			return err
		}
		matched = matched || matches > 0
		if readErr != nil {
			trouble(aboutFile(name, readErr))
		} else if summary != nil && report(name, summary, f.quiet) != nil {
			troubled = true
		}
	}
	switch {
	case troubled:
		return &exitError{status: exitTrouble}
	case !matched:
		return &exitError{status: exitNoMatch}
	}
	return nil
}

var errFolder = errors.New("is a folder; search it with -r")

// findFiles replaces each folder with the PDFs under it, in order of name.
func (f *grepFlags) findFiles(paths []string, trouble func(error)) (files []string) {
	for _, root := range paths {
		if info, err := statInput(root); err != nil || !info.IsDir() {
			files = append(files, root)
			continue
		}
		if !f.recursive {
			trouble(aboutFile(root, errFolder))
			continue
		}
		for path, err := range batch.Walk(root) {
			if err != nil {
				trouble(aboutFile(path, err))
			} else {
				files = append(files, path)
			}
		}
	}
	return files
}
