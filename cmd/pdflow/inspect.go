package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/render"
)

func newInspectCommand() *cobra.Command {
	var flags inspectFlags
	cmd := &cobra.Command{
		Use:   "inspect -p PAGE [--explain] [-o page.svg] FILE",
		Short: "Draw what pdflow saw on a page as SVG, or explain it",
		Long: `Draw a page's text, its blocks coloured by kind and numbered in reading order, and what
was left out: running heads in dashed boxes, hidden text in red and ruby in green.
Resting the pointer on a row shows why it opens a block or carries one on.
--explain prints those reasons instead.`,
		Example: "  pdflow inspect -p 12 -o page.svg book.pdf\n  pdflow inspect --explain -p 12 book.pdf",
		Args:    oneFile,
		PreRunE: func(*cobra.Command, []string) error { return onePage(flags.options.Pages) },
		RunE:    action(flags.run),
	}
	flags.register(cmd)
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to `file`")
	cmd.Flags().BoolVar(&flags.explain, "explain", false, "print the rule behind each block and each break between rows")
	return cmd
}

type inspectFlags struct {
	readFlags
	output  string
	explain bool
}

func (f *inspectFlags) run(cmd *cobra.Command, args []string) error {
	path := args[0]
	doc, err := f.open(path, f.prepare())
	if err != nil {
		return err
	}
	defer doc.Close()
	page, err := doc.Inspect(cmd.Context(), f.options.Pages[0].First)
	if err != nil {
		return aboutFile(displayName(path), err)
	}
	err = writeOutput(cmd.Context(), f.output, path, func(_ context.Context, w io.Writer) error {
		if f.explain {
			return render.WriteReasons(w, page)
		}
		return render.WriteSVG(w, page)
	})
	if err != nil {
		return err
	}
	var summary stages.Summary
	summary.AddPage(&page.PageInfo)
	return report(displayName(path), &summary, f.quiet)
}
