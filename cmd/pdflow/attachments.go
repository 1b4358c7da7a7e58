package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/export"
)

type attachmentFlags struct {
	folder export.Folder
	name   string
}

func newAttachmentsCommand() *cobra.Command {
	var f attachmentFlags
	cmd := &cobra.Command{
		Use:   "attachments [-n NAME] [-o DIR] FILE",
		Short: "List or save the embedded files",
		Long: `List the files that a PDF carries, such as an invoice's XML or the documents of a portfolio:
the size in bytes, the name and, in brackets, the page and the description. With -o, save them
and print the paths. No file is replaced: if a.xml exists, a+2.xml is written.`,
		Example: `  pdflow attachments invoice.pdf
  pdflow attachments -o files portfolio.pdf
  pdflow attachments -n factur-x.xml -o - invoice.pdf | xmllint --format -`,
	}
	cmd.Flags().StringVarP(&f.folder.Path, "output", "o", "", "save into `folder`, which is made if need be; - writes one file to standard output")
	_ = cmd.MarkFlagDirname("output") // it fails only for an unknown flag
	cmd.Flags().StringVarP(&f.name, "name", "n", "", "take only the files of this `name`, as it is listed")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.folder.Path == standardStream && cmd.Flags().Changed("json") {
			return errors.New("--json and -o - both need standard output")
		}
		return nil
	}
	return newQuery(cmd, func(q *query) error { return f.run(cmd.Context(), q) })
}

func (f *attachmentFlags) run(ctx context.Context, q *query) error {
	q.readsAttachments = true
	files := q.doc.PDF().EmbeddedFiles()
	if f.name != "" {
		files = slices.DeleteFunc(files, func(file pdfobj.EmbeddedFile) bool { return file.Name != f.name && shownOnALine(file.Name) != f.name })
	}
	switch {
	case len(files) == 0 && f.name != "":
		return fmt.Errorf("no attachment is named %q; without -n they are listed", f.name)
	case len(files) == 0:
		q.notice("no attachments found")
	case len(files) > 1 && f.folder.Path == standardStream:
		return fmt.Errorf("%d attachments cannot share standard output; choose one with -n, or give -o a folder", len(files))
	}
	if !toStdout(f.folder.Path) { // an interrupt leaves no half of a file
		var stop context.CancelFunc
		ctx, stop = interruptible(ctx)
		defer stop()
	}
	summary, err := export.Attachments(ctx, q.doc, files, func(a export.Attachment) error { return f.give(q, a) })
	q.summary = *summary
	return err
}

func (f *attachmentFlags) give(q *query, a export.Attachment) error {
	switch {
	case f.folder.Path == "":
		return q.answer(a, attachmentLine(a))
	case f.folder.Path == standardStream:
		if isTerminal(os.Stdout) {
			return q.answer(nil, []byte(terminal.PrintableLines(strings.ReplaceAll(string(a.Content), "\r\n", "\n"))))
		}
		return q.answer(nil, a.Content)
	case a.Damaged && a.Size == 0:
		return nil
	}
	path, err := f.folder.Save(a)
	if err != nil {
		return aboutFile(f.folder.Path, err)
	}
	record := struct {
		export.Attachment
		Path string `json:"path"`
	}{a, path}
	// The other files are still wanted when no one reads the paths.
	if err := q.answer(record, fmt.Appendln(nil, path)); !closedPipe(err) {
		return err
	}
	return nil
}

func attachmentLine(a export.Attachment) []byte {
	line := fmt.Appendf(nil, "%9d  %s", a.Size, shownOnALine(a.Name))
	if a.Page > 0 {
		line = fmt.Appendf(line, "  [page %d]", a.Page)
	}
	if a.Description != "" && a.Description != a.Name {
		line = fmt.Appendf(line, "  [%s]", shownOnALine(a.Description))
	}
	return append(line, '\n')
}
