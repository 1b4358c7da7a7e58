package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

func newTablesCommand() *cobra.Command {
	var flags tablesFlags
	cmd := &cobra.Command{
		Use:   "tables [-o DIR] FILE",
		Short: "Write each table as CSV",
		Long: `Write each table as CSV, with a blank line between tables; or, with -o, to files named like
page3-001.csv, and print their paths. Text that a spreadsheet would take for a formula
gets a leading apostrophe.`,
		Example: `  pdflow tables -p 7 report.pdf
  pdflow tables -o tables report.pdf`,
		Args: oneFile,
		RunE: action(flags.run),
	}
	flags.register(cmd)
	cmd.Flags().StringVarP(&flags.folder, "output", "o", "", "write a file for each table into `folder`")
	cmd.Flags().BoolVar(&flags.json, "json", false, "write a line of JSON for each table, with its page and rows")
	cmd.MarkFlagsMutuallyExclusive("output", "json")
	return cmd
}

type tablesFlags struct {
	readFlags
	folder string
	json   bool
}

func (f *tablesFlags) run(cmd *cobra.Command, args []string) error {
	path := args[0]
	doc, err := f.open(path, f.prepare())
	if err != nil {
		return err
	}
	defer doc.Close()
	out := tableWriter{tablesFlags: f, input: path, stdout: namedWriter{os.Stdout, "standard output"}}
	summary, err := doc.Each(cmd.Context(), func(page *block.Page) error { return out.writePage(cmd.Context(), page) })
	if err != nil {
		return aboutFile(displayName(path), err)
	}
	if out.total == 0 && !f.quiet {
		complain("%s: no tables found", displayName(path))
	}
	return report(displayName(path), summary, f.quiet)
}

type tableWriter struct {
	*tablesFlags
	input  string
	stdout io.Writer
	total  int
}

func (t *tableWriter) writePage(ctx context.Context, page *block.Page) (err error) {
	onPage := 0
	for i := 0; i < len(page.Blocks) && err == nil; i++ {
		table := &page.Blocks[i]
		if table.Grid == nil {
			continue
		}
		t.total++
		onPage++
		switch {
		case t.json:
			err = terminal.WriteJSON(t.stdout, map[string]any{"page": table.Page, "rows": render.Rows(table)})
		case toStdout(t.folder):
			err = t.print(table)
		default:
			err = t.save(ctx, table, fmt.Sprintf("page%d-%03d.csv", page.Number, onPage))
		}
	}
	return err
}

func (t *tableWriter) print(table *block.Block) error {
	if t.total > 1 && !table.Continued {
		if _, err := fmt.Fprintln(t.stdout); err != nil {
			return err
		}
	}
	return render.WriteCSV(t.stdout, table)
}

// byteOrderMark makes Excel read a CSV file as UTF-8.
const byteOrderMark = "\uFEFF"

func (t *tableWriter) save(ctx context.Context, table *block.Block, name string) error {
	if err := os.MkdirAll(t.folder, 0o777); err != nil {
		return aboutFile(t.folder, err)
	}
	path := filepath.Join(t.folder, name)
	err := writeOutput(ctx, path, t.input, func(_ context.Context, w io.Writer) error {
		if _, err := io.WriteString(w, byteOrderMark); err != nil {
			return err
		}
		return render.WriteCSV(w, table)
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(t.stdout, path)
	return err
}
