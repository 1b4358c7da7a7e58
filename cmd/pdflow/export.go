package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/export"
)

// exportFlags are the flags of the commands that write parts of pages as files.
type exportFlags struct {
	pages  stages.PageSet
	folder string
}

func (f *exportFlags) register(cmd *cobra.Command, pageUsage string) {
	cmd.Flags().FuncP("page", "p", pageUsage, func(s string) (err error) {
		f.pages, err = stages.ParsePages(s)
		return err
	})
	cmd.Flags().StringVarP(&f.folder, "output", "o", ".", "write into `folder`, which is made if need be")
	_ = cmd.MarkFlagDirname("output") // it fails only for an unknown flag
}

// save writes a file into the folder and prints its path; with --json, beside the record's fields.
func (f *exportFlags) save(ctx context.Context, q *query, file export.File, record map[string]any) error {
	if err := os.MkdirAll(filepath.Clean(f.folder), 0o777); err != nil {
		return aboutFile(f.folder, err)
	}
	path := filepath.Join(f.folder, file.Name)
	err := writeOutput(ctx, path, q.path, func(_ context.Context, w io.Writer) error {
		_, err := w.Write(file.Data)
		return err
	})
	if err != nil {
		return err
	}
	record["path"] = path
	return q.answer(record, fmt.Appendln(nil, path))
}

func newImageCommand() *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:   "image [-p PAGES] [-o DIR] FILE",
		Short: "Write the images of pages as files",
		Long: `Write each image that the pages draw, in nested forms too, to a file named like
page3-001.png, and print the paths. JPEG and JPEG 2000 are written as stored. Others
become PNG, with their masks as alpha, and so does a JPEG that alone would look wrong.
What cannot be converted is written raw, with a description in JSON.`,
		Example: `  pdflow image -p 3 book.pdf
  pdflow image -o pictures book.pdf`,
	}
	flags.register(cmd, "`pages` to read: 3, 3-10, 5- or 1,3,7-9 (default: all)")
	return newQuery(cmd, func(q *query) error {
		found := false
		summary, err := export.Images(cmd.Context(), q.doc, flags.pages, func(image export.Image) error {
			found = true
			for _, file := range image.Files {
				if err := flags.save(cmd.Context(), q, file, map[string]any{"page": image.Page, "object": image.Object}); err != nil {
					return err
				}
			}
			return nil
		})
		if q.summary = *summary; err == nil && !found {
			q.notice("no images found")
		}
		return err
	})
}

type formFlags struct {
	exportFlags
	name       string
	named, all bool
}

func newFormCommand() *cobra.Command {
	var flags formFlags
	cmd := &cobra.Command{
		Use:   "form -p PAGE [-n NAME | --all] [-o DIR] FILE",
		Short: "List a page's form XObjects, or write one as a PDF",
		Long: `List the names of a page's form XObjects, which are often its figures. With -n, write
one as NAME.pdf, with the fonts and images that it needs, and print the path.`,
		Example: `  pdflow form -p 12 book.pdf
  pdflow form -p 12 -n Fm0 -o figures book.pdf`,
		PreRunE: func(cmd *cobra.Command, _ []string) error {
			flags.named = cmd.Flags().Changed("name")
			return onePage(flags.pages)
		},
	}
	flags.register(cmd, "the `page` whose forms are meant")
	cmd.Flags().StringVarP(&flags.name, "name", "n", "", "write the form of this `name`, as it is listed")
	cmd.Flags().BoolVar(&flags.all, "all", false, "write every form of the page")
	cmd.MarkFlagsMutuallyExclusive("name", "all")
	return newQuery(cmd, func(q *query) error { return flags.run(cmd.Context(), q) })
}

func onePage(pages stages.PageSet) error {
	if len(pages) != 1 || pages[0].First != pages[0].Last {
		return errors.New("choose one page with -p")
	}
	return nil
}

func (f *formFlags) run(ctx context.Context, q *query) error {
	page := f.pages[0].First
	forms, err := export.Forms(q.doc, page)
	if err != nil {
		return err
	}
	if f.named {
		if forms = slices.DeleteFunc(forms, func(form export.Form) bool { return form.Name != f.name }); len(forms) == 0 {
			return fmt.Errorf("page %d has no form %q; without -n its forms are listed", page, f.name)
		}
	}
	if len(forms) == 0 {
		q.notice("no forms found")
	}
	for _, form := range forms {
		record := map[string]any{"page": page, "name": form.Name, "object": form.Object}
		if f.named || f.all {
			file, diagnostics := form.Standalone()
			q.summary.Add(diagnostics...)
			err = f.save(ctx, q, file, record)
		} else {
			err = q.answer(record, fmt.Appendln(nil, form.Name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
