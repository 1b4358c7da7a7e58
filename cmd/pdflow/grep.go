package main

import (
	"bufio"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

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
  pdflow grep -iw -e colour -e color *.pdf
  pdflow grep -o --no-filename '[A-Z]{2}-\d+' report.pdf
  pdflow grep -rlF 'C++' papers`,
		Args: f.checkArguments,
		RunE: troubleAction(f.run),
	}
	f.registerMatching(cmd)
	f.registerOutput(cmd)
	f.registerWithoutQuiet(cmd)
	return cmd
}

type grepFlags struct {
	readFlags
	expressions []string
	search      search.Options
	recursive   bool
	maxCount    int // negative for no limit

	color                                   colorFlag
	count, listMatching, listOthers, json   bool
	onlyMatching, pageNumber, printedNumber bool
	noFilename, noMessages                  bool
	context                                 uint
}

func (f *grepFlags) registerMatching(cmd *cobra.Command) {
	flags := cmd.Flags()
	add := func(s string) error {
		f.expressions = append(f.expressions, s)
		return nil
	}
	flags.FuncP("regexp", "e", "a `pattern`, in place of the first argument; may be repeated", add)
	flags.FuncP("grep", "g", "a `pattern`, as with -e", add)
	flags.BoolVarP(&f.search.IgnoreCase, "ignore-case", "i", false, "let small and capital letters match each other")
	flags.BoolVarP(&f.search.Literal, "fixed-strings", "F", false, "take patterns as plain text")
	flags.BoolP("extended-regexp", "E", false, "take patterns as regular expressions, with (, | and + unescaped (default)")
	flags.BoolVarP(&f.search.WholeWords, "word-regexp", "w", false, "match only whole words")
	flags.BoolVarP(&f.search.Invert, "invert-match", "v", false, "select the paragraphs that have no match")
	flags.IntVarP(&f.maxCount, "max-count", "m", -1, "leave each file after this `number` of matches")
	flags.Lookup("max-count").DefValue = "0" // the help shows no default
	flags.BoolVarP(&f.recursive, "recursive", "r", false, "search the PDFs in folders; without a PATH, in this one")
	flags.BoolVar(&f.search.KeepHeaders, "keep-headers", false, "search running heads, feet, page numbers and repeats too")
}

func (f *grepFlags) registerOutput(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVarP(&f.count, "count", "c", false, "print only the number of matches in each file")
	flags.BoolVarP(&f.listMatching, "files-with-matches", "l", false, "print only the names of the files that match")
	flags.BoolVarP(&f.listOthers, "files-without-match", "L", false, "print only the names of the files that do not")
	flags.BoolVar(&f.json, "json", false, "write a line of JSON for each match, with its rectangles")
	cmd.MarkFlagsMutuallyExclusive("count", "files-with-matches", "files-without-match", "json")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print nothing, and exit with status 0 at the first match")
	flags.BoolVarP(&f.noMessages, "no-messages", "s", false, "say nothing of what cannot be read")
	flags.BoolVarP(&f.onlyMatching, "only-matching", "o", false, "print each match alone on its line")
	flags.UintVarP(&f.context, "context", "C", defaultContext, "`characters` to show on each side of a match")
	flags.Bool("help", false, "help for grep") // or cobra would take -h
	flags.BoolVarP(&f.noFilename, "no-filename", "h", false, "print no FILE, and no PAGE unless that is asked for")
	flags.BoolFuncP("with-filename", "H", "print FILE (default)", func(string) error {
		f.noFilename = false
		return nil
	})
	flags.BoolVarP(&f.pageNumber, "page-number", "n", false, "print PAGE, even with --no-filename")
	flags.BoolVar(&f.printedNumber, "page-label", false, "as -n, with the number printed on the page where the file gives it")
	f.color.register(cmd)
}

func (f *grepFlags) checkArguments(_ *cobra.Command, args []string) error {
	switch given := f.expressions != nil; {
	case len(args) == 0 && !given && f.noFilename: // -h alone
		return pflag.ErrHelp
	case len(args) > 0 && !given && f.password != "" && isPDFFile(args[0]):
		return errors.New("no PATTERN given: -P takes a password")
	case len(args) == 0 && !given:
		return errors.New("no PATTERN given")
	case !f.recursive && (len(args) == 0 || len(args) == 1 && !given):
		return errors.New("no PATH given")
	}
	return nil
}

// isPDFFile tells a file from a pattern, after grep's "-P PATTERN FILE..." has given its pattern for a password.
func isPDFFile(argument string) bool {
	_, err := os.Stat(argument)
	return err == nil && strings.EqualFold(filepath.Ext(argument), ".pdf")
}

func (f *grepFlags) run(cmd *cobra.Command, paths []string) error {
	if f.expressions == nil {
		f.expressions, paths = paths[:1], paths[1:]
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if f.onlyMatching {
		f.context = 0
	}
	f.search.Labels = f.printedNumber || f.json
	pattern, err := search.CompileAny(f.expressions, f.search)
	if err != nil {
		return err
	}
	troubled, matched := false, false
	trouble := func(err error) {
		if troubled = true; !f.noMessages {
			complain("%v", err)
		}
	}
	f.options.IgnoreOutline, f.options.Words = true, f.json
	o := f.prepare()
	// Leaving the loop waits for the files that are being opened ahead, so stop comes first.
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	open := func(path string) (*stages.Document, error) { return f.openContext(ctx, path, o) }
	out := matchPrinter{grepFlags: f, painter: f.color.painter(), out: bufio.NewWriterSize(namedWriter{os.Stdout, "standard output"}, outputBuffer)}
	for file := range pattern.Files(ctx, f.findFiles(paths, trouble), open) {
		name := displayName(file.Path)
		matches, summary, readErr := out.printFile(name, file)
		matched = matched || matches > 0
		if err := out.out.Flush(); err != nil || matched && f.quiet {
			stop()
			return err
		}
		if readErr != nil {
			trouble(aboutFile(name, readErr))
		} else if summary != nil && !f.reportComplete(name, summary) {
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

// reportComplete tells what could not be searched, and reports whether everything was.
func (f *grepFlags) reportComplete(name string, summary *stages.Summary) bool {
	if f.noMessages {
		return summary.Complete()
	}
	return report(name, summary, f.quiet) == nil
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
