package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/diff"
)

func newDiffCommand() *cobra.Command {
	var f diffFlags
	cmd := &cobra.Command{
		Use:   "diff [flags] A B",
		Short: "Show the paragraphs that differ between two documents",
		Long: `Show the paragraphs that differ between A and B, with their pages, and mark words as
[-removed-] and {+added+}. Text that has only moved to other lines or pages is no change.
[…] stands for a long stretch of a paragraph that is the same in both.
The exit status is 0 if nothing differs, 1 if something does, and 2 if something could not be read.`,
		Example: `  pdflow diff draft.pdf final.pdf
  pdflow diff --json --ruby first.pdf second.pdf`,
		Args: twoFiles,
		RunE: troubleAction(f.run),
	}
	cmd.Flags().BoolVar(&f.json, "json", false, "write the changes as a JSON array")
	cmd.Flags().BoolVar(&f.diff.Ruby, "ruby", false, "compare ruby readings too")
	cmd.Flags().IntVarP(&f.context, "context", "C", defaultContext, "`characters` to keep on each side of a change; -1 for whole paragraphs")
	f.color.register(cmd)
	f.register(cmd)
	return cmd
}

func twoFiles(_ *cobra.Command, args []string) error {
	switch {
	case len(args) != 2:
		return fmt.Errorf("two files expected, but %d given", len(args))
	case args[0] == standardStream && args[1] == standardStream:
		return errors.New("only one of the files can be standard input")
	}
	return nil
}

type diffFlags struct {
	readFlags
	color   colorFlag
	diff    diff.Options
	json    bool
	context int
}

// An edition is one of the two documents.
type edition struct {
	name       string
	paragraphs []diff.Paragraph
	summary    *stages.Summary
}

func (f *diffFlags) read(ctx context.Context, path string) (e edition, err error) {
	doc, err := f.open(path, f.prepare())
	if err != nil {
		return e, err
	}
	defer doc.Close()
	e.name = displayName(path)
	e.paragraphs, e.summary, err = diff.Read(ctx, doc, f.diff)
	return e, aboutFile(e.name, err)
}

func (f *diffFlags) run(cmd *cobra.Command, paths []string) error {
	f.options.IgnoreOutline = true
	a, err := f.read(cmd.Context(), paths[0])
	if err != nil {
		return err
	}
	b, err := f.read(cmd.Context(), paths[1])
	if err != nil {
		return err
	}
	changes := diff.Compare(a.paragraphs, b.paragraphs)
	differ := len(changes) > 0 || a.summary.Pages != b.summary.Pages

	out := bufio.NewWriterSize(namedWriter{os.Stdout, "standard output"}, outputBuffer)
	if f.json {
		err = printChangesJSON(out, a, b, changes)
	} else if differ {
		err = f.printChanges(out, a, b, changes)
	}
	// A closed pipe must not make different documents pass for equal.
	if err = cmp.Or(err, out.Flush()); err != nil && !closedPipe(err) {
		return err
	}
	switch {
	case errors.Join(report(a.name, a.summary, f.quiet), report(b.name, b.summary, f.quiet)) != nil:
		return &exitError{status: exitTrouble}
	case differ:
		return &exitError{status: exitDifferent}
	}
	return nil
}

func (f *diffFlags) printChanges(w io.Writer, a, b edition, changes []diff.Change) error {
	p := f.color.painter()
	text := p.paint(nil, terminal.Bold, fmt.Sprintf("--- %s\tpages: %d\n+++ %s\tpages: %d",
		terminal.Printable(a.name), a.summary.Pages, terminal.Printable(b.name), b.summary.Pages))
	_, err := w.Write(append(text, '\n'))
	for i := 0; i < len(changes) && err == nil; i++ {
		c := changes[i]
		text = p.paint(text[:0], terminal.Cyan, "@@"+pageOf("-", c.Old)+pageOf("+", c.New)+" @@")
		text = append(text, '\n')
		for _, edit := range diff.Trim(c.Edits(), f.context) {
			text = append(text, terminal.PrintableLines(edit.Kept)...)
			text = p.paint(text, terminal.Red, enclosed("[-", edit.Removed, "-]"))
			text = p.paint(text, terminal.Green, enclosed("{+", edit.Added, "+}"))
		}
		text = append(text, '\n')
		_, err = w.Write(text)
	}
	return err
}

func pageOf(sign string, p *diff.Paragraph) string {
	if p == nil {
		return ""
	}
	return fmt.Sprintf(" %spage %d", sign, p.Page)
}

func enclosed(opening, text, closing string) string {
	if text == "" {
		return ""
	}
	return opening + terminal.PrintableLines(text) + closing
}

// These are the records of --json, as hpdft writes them.
type (
	pageCountMismatch struct {
		Type   string `json:"type"`
		PagesA int    `json:"pagesA"`
		PagesB int    `json:"pagesB"`
	}
	textChange struct {
		Type  string `json:"type"`
		PageA *int   `json:"pageA,omitempty"`
		PageB *int   `json:"pageB,omitempty"`
		ParaA *int   `json:"paraA,omitempty"`
		ParaB *int   `json:"paraB,omitempty"`
		Old   string `json:"old"`
		New   string `json:"new"`
	}
)

func printChangesJSON(w io.Writer, a, b edition, changes []diff.Change) error {
	records := make([]any, 0, len(changes)+1)
	if a.summary.Pages != b.summary.Pages {
		records = append(records, pageCountMismatch{"pageCountMismatch", a.summary.Pages, b.summary.Pages})
	}
	for _, c := range changes {
		r := textChange{Type: "textChange"}
		if p := c.Old; p != nil {
			r.PageA, r.ParaA, r.Old = &p.Page, &p.Index, p.Text
		}
		if p := c.New; p != nil {
			r.PageB, r.ParaB, r.New = &p.Page, &p.Index, p.Text
		}
		records = append(records, r)
	}
	return terminal.WriteJSON(w, records)
}
