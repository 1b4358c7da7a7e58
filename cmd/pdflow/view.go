package main

import (
	"errors"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/cmd/pdflow/internal/viewer"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/render"
)

// viewFlags are the flags of the bare form.
type viewFlags struct {
	textFlags
	height paneHeight
}

// A paneHeight is a number of rows, or a percentage of the screen's.
type paneHeight struct {
	amount  int
	percent bool
}

// minPaneRows is a row of text and the status line.
const minPaneRows = 2

func (h paneHeight) rows(screenRows int) int {
	if h.percent {
		return max(screenRows*h.amount/100, minPaneRows)
	}
	return max(h.amount, minPaneRows)
}

func (f *viewFlags) register(cmd *cobra.Command) {
	f.textFlags.register(cmd)
	cmd.Long += `
There h lists the keys, and q quits; -p, -o, -f or --timing writes the text instead.`
	cmd.Example += "\n  pdflow --height 100% --ruby novel.pdf"
	f.height = paneHeight{50, true}
	cmd.Flags().Func("height", "`rows` of the viewer, as 20 or 80% (default 50%)", func(s string) error {
		digits, percent := strings.CutSuffix(s, "%")
		n, err := strconv.Atoi(digits)
		if err != nil || n < 1 || percent && n > 100 {
			return errors.New("not a number of rows, or a percentage from 1% to 100%")
		}
		f.height = paneHeight{n, percent}
		return nil
	})
}

// run opens the viewer on a terminal, and is otherwise "text".
func (f *viewFlags) run(cmd *cobra.Command, args []string) error {
	forText := []string{"page", "output", "format", "timing", "trace", "cpuprofile"}
	if slices.ContainsFunc(forText, cmd.Flags().Changed) || !terminal.Interactive() {
		return f.textFlags.run(cmd, args)
	}
	f.options.IgnoreOutline = true // the first page should not wait for it
	o := f.prepare()
	doc, err := f.open(args[0], o)
	if err != nil {
		return err
	}
	defer doc.Close()
	// These would otherwise end the process with the terminal still in raw mode.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	pane, err := terminal.OpenPane(f.height.rows)
	if err != nil {
		return err
	}
	name := displayName(args[0])
	style := render.Options{Ruby: o.Ruby, Footnotes: o.Footnotes, KeepHeaders: o.KeepHeaders, Lines: o.Mode == stages.Legacy}
	summary, err := viewer.Run(ctx, pane, name, doc, style)
	if summary == nil {
		return aboutFile(name, err)
	}
	return report(name, summary, f.quiet)
}
