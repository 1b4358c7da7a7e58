// Command pdflow turns a PDF into the text a person would read from it.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/sourcegraph/conc/panics"
	"github.com/spf13/cobra"
)

// version is set by release builds, with -ldflags "-X main.version=...".
var version string

func main() {
	deferFirstCollection()
	faultHeapInBulk()
	os.Exit(run(os.Args[1:]))
}

// commands lists the subcommands.
var commands = [...]struct {
	name  string
	build func() *cobra.Command
}{
	{"text", newTextCommand},
	{"grep", newGrepCommand},
	{"diff", newDiffCommand},
	{"tables", newTablesCommand},
	{"inspect", newInspectCommand},
	{"info", newInfoCommand},
	{"title", newTitleCommand},
	{"toc", newTOCCommand},
	{"image", newImageCommand},
	{"form", newFormCommand},
	{"attachments", newAttachmentsCommand},
	{"trailer", newTrailerCommand},
	{"object", newObjectCommand},
	{"refs", newRefsCommand},
	{"batch", newBatchCommand},
}

// addCommands gives root the subcommand that a command line starts with or, failing that, all of them. Building
// the others would cost a short document a few percent.
func addCommands(root *cobra.Command, args []string) {
	for _, c := range commands {
		if len(args) > 0 && args[0] == c.name {
			root.AddCommand(c.build())
			root.CompletionOptions.DisableDefaultCmd = true
			return
		}
	}
	for _, c := range commands {
		root.AddCommand(c.build())
	}
}

// run executes a command line and returns the exit status.
func run(args []string) int {
	signal.Ignore(syscall.SIGPIPE) // a closed pipe becomes an error from Write
	root := newRootCommand()
	addCommands(root, args)
	root.SetArgs(args)
	cmd, err := root.ExecuteC()
	if err == nil {
		return exitOK
	}
	exit, ok := errors.AsType[*exitError](err)
	if !ok { // it is from cobra or a PreRunE, and so about flags or arguments
		complain("%v (see %s --help)", err, cmd.CommandPath())
		return exitUsage
	}
	if exit.err != nil {
		complain("%v", exit.err)
	}
	return exit.status
}

func newRootCommand() *cobra.Command {
	var flags viewFlags
	root := &cobra.Command{
		Use:   "pdflow [flags] FILE",
		Short: "Turn a PDF into the text a person would read from it",
		Long: `pdflow turns a PDF into the text a person would read from it: whole paragraphs in
reading order, without running heads. With a FILE and no command it is "pdflow text",
or on a terminal a viewer with the keys of less.`,
		Example: `  pdflow book.pdf
  pdflow -p 3-10 -o chapter.md book.pdf`,
		Version:       versionString(),
		Args:          oneFile,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          action(flags.run),
	}
	flags.register(root)
	return root
}

func versionString() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// oneFile accepts a command line with a single argument.
func oneFile(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return errors.New("no FILE given")
	case len(args) == 1:
		return nil
	}
	if _, err := os.Stat(args[0]); err != nil && !cmd.HasParent() {
		return fmt.Errorf("unknown command %q", args[0])
	}
	return fmt.Errorf("one FILE expected, but %d given", len(args))
}

// action makes a command's RunE of its work, and gives each way of failing its exit status.
func action(work func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		debug.SetPanicOnFault(true) // a mapped file may be cut short while it is read
		if r := panics.Try(func() { err = work(cmd, args) }); r != nil {
			err = fmt.Errorf("internal error: %v", r.Value)
		}
		return withStatus(err)
	}
}
