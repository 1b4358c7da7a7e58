package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/export"
)

// A query is a command that answers one question about a file, for people or as JSON.
type query struct {
	inputFlags
	json bool

	path             string
	doc              *stages.Document
	summary          stages.Summary
	readsAttachments bool // so a warning that they are not read would be wrong
}

// newQuery completes a command with the flags, opening and reporting that all queries share.
func newQuery(cmd *cobra.Command, ask func(*query) error) *cobra.Command {
	var q query
	q.register(cmd)
	cmd.Flags().BoolVar(&q.json, "json", false, "write JSON")
	cmd.Args = oneFile
	cmd.RunE = action(func(_ *cobra.Command, args []string) (err error) {
		q.path = args[0]
		if q.doc, err = q.open(q.path, stages.Options{}); err != nil {
			return err
		}
		defer q.doc.Close()
		if err := ask(&q); err != nil {
			return aboutFile(displayName(q.path), err)
		}
		for _, d := range q.doc.PDF().Diagnostics() {
			if d.Cause != pdfobj.Elsewhere || !q.readsAttachments {
				q.summary.Add(d)
			}
		}
		return report(displayName(q.path), &q.summary, false)
	})
	return cmd
}

// answer prints text or, with --json, value.
func (q *query) answer(value any, text []byte) error {
	out := namedWriter{os.Stdout, "standard output"}
	if q.json {
		return terminal.WriteJSON(out, value)
	}
	_, err := out.Write(text)
	return err
}

// notice says why an answer is empty, or is not the usual one.
func (q *query) notice(message string) {
	if !q.json {
		complain("%s: %s", displayName(q.path), message)
	}
}

// shownOnALine makes a document's string fit to print within a line.
func shownOnALine(s string) string {
	return terminal.Printable(strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r <= ' ' && unicode.IsSpace(r) }), " "))
}

func newInfoCommand() *cobra.Command {
	return newQuery(&cobra.Command{
		Use:   "info FILE",
		Short: "Show the metadata, pages, encryption and tags",
		Long: `Show the metadata, from the information dictionary and XMP, with dates in ISO 8601; the
number and size of the pages; the encryption; and whether the file is tagged.`,
		Example: `  pdflow info book.pdf
  pdflow info --json book.pdf | jq .pages`,
	}, func(q *query) error {
		info := export.Describe(q.doc)
		return q.answer(info, infoText(info))
	})
}

func infoText(info export.Info) (text []byte) {
	tagged := "no"
	if info.Tagged {
		tagged = "yes"
	}
	rows := [][2]string{
		{"Title", info.Title}, {"Author", info.Author}, {"Subject", info.Subject}, {"Keywords", info.Keywords},
		{"Creator", info.Creator}, {"Producer", info.Producer}, {"Created", info.Created}, {"Modified", info.Modified},
		{"Language", info.Language}, {"Pages", fmt.Sprint(info.Pages)}, {"Page size", pageSizesText(info.PageSizes)},
		{"Version", info.Version}, {"Encryption", cmp.Or(info.Encryption, "none")}, {"Tagged", tagged},
	}
	for _, name := range info.Attachments {
		rows = append(rows, [2]string{"Attachment", name})
	}
	for _, row := range rows {
		if row[1] != "" {
			text = fmt.Appendf(text, "%-12s%s\n", row[0]+":", shownOnALine(row[1]))
		}
	}
	return text
}

func pageSizesText(sizes []export.PageSize) string {
	const maxListed, millimetres = 3, 25.4 / 72
	if len(sizes) == 1 {
		s := sizes[0]
		return fmt.Sprintf("%g x %g pt (%.0f x %.0f mm)", s.Width, s.Height, s.Width*millimetres, s.Height*millimetres)
	}
	var parts []string
	for _, s := range sizes[:min(len(sizes), maxListed)] {
		parts = append(parts, fmt.Sprintf("%d of %g x %g pt", s.Pages, s.Width, s.Height))
	}
	if len(sizes) > maxListed {
		parts = append(parts, "and others")
	}
	return strings.Join(parts, ", ")
}

func newTitleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "title FILE",
		Short: "Show the title",
		Long: `Show the title that the metadata gives, on one line, or else the first of the highest headings
on the first page with text. Without either, nothing is written.`,
		Example: "  pdflow title book.pdf",
	}
	reading := withOCRFlag(cmd)
	return newQuery(cmd, func(q *query) (err error) {
		answer := struct {
			Title    string `json:"title"`
			Inferred bool   `json:"inferred,omitempty"`
		}{Title: q.doc.PDF().Metadata().Title}
		if answer.Title == "" {
			if reading.options.OCR != nil { // or it would be spent on the pages that are read ahead
				reading.options.Pages = stages.PageSet{{First: 1, Last: export.TitlePages}}
			}
			var summary *stages.Summary
			if answer.Title, summary, err = export.TitleHeading(cmd.Context(), q.doc.With(reading.prepare())); err != nil {
				return err
			}
			answer.Inferred = answer.Title != ""
			q.noticeOfHeadings("no title in the metadata", answer.Inferred, summary)
		}
		if answer.Title == "" {
			return q.answer(answer, nil)
		}
		return q.answer(answer, fmt.Appendln(nil, shownOnALine(answer.Title)))
	})
}

func newTOCCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "toc FILE",
		Short: "Show the outline, with page numbers",
		Long: `Show the outline or, if there is none, the headings found in the text, an entry a line: the
page as -p counts it, the title indented by its level and, in brackets, the number printed on
the page where that differs.`,
		Example: `  pdflow toc book.pdf
  pdflow toc --json book.pdf | jq '.[] | select(.level == 1)'`,
	}
	reading := withOCRFlag(cmd)
	return newQuery(cmd, func(q *query) (err error) {
		entries := export.Outline(q.doc)
		inferred := len(entries) == 0
		if inferred {
			var summary *stages.Summary
			if entries, summary, err = export.Headings(cmd.Context(), q.doc.With(reading.prepare())); err != nil {
				return err
			}
			q.noticeOfHeadings("no outline", len(entries) > 0, summary)
		}
		type record struct {
			export.OutlineEntry
			Inferred bool `json:"inferred,omitempty"`
		}
		records := make([]record, len(entries))
		for i, e := range entries {
			records[i] = record{e, inferred}
		}
		return q.answer(records, outlineText(entries))
	})
}

// withOCRFlag gives a command --ocr alone of the flags for reading.
func withOCRFlag(cmd *cobra.Command) *readFlags {
	f, all := new(readFlags), new(cobra.Command)
	f.register(all)
	cmd.Flags().AddFlag(all.Flags().Lookup("ocr"))
	cmd.PersistentPreRunE = all.PersistentPreRunE
	return f
}

// noticeOfHeadings says that the text was read in place of what is missing. That is a second best, so pages that
// cannot be read do not change the exit status.
func (q *query) noticeOfHeadings(missing string, found bool, summary *stages.Summary) {
	message := missing + ", and no heading in the text"
	if found {
		message = missing + "; going by the headings in the text"
	}
	if err := summary.Err(); err != nil { // JSON has no place for that
		complain("%s: %s; %v", displayName(q.path), message, err)
	} else {
		q.notice(message)
	}
}

func outlineText(entries []export.OutlineEntry) (text []byte) {
	last := 0
	for _, e := range entries {
		last = max(last, e.Page)
	}
	width := len(fmt.Sprint(last))
	for _, e := range entries {
		page := "-"
		if e.Page > 0 {
			page = fmt.Sprint(e.Page)
		}
		text = fmt.Appendf(text, "%*s%*s%s", width, page, 2*e.Level, "", shownOnALine(e.Title))
		if e.Label != "" && e.Label != page {
			text = fmt.Appendf(text, "  [%s]", shownOnALine(e.Label))
		}
		text = append(text, '\n')
	}
	return text
}
