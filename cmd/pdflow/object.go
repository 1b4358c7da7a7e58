package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/export"
)

func newRefsCommand() *cobra.Command {
	return newQuery(&cobra.Command{
		Use:   "refs FILE",
		Short: "List the pages' object numbers",
		Long:  "List the object number of each page, one a line. A page that is lost has 0.",
		Example: `  pdflow refs book.pdf
  pdflow object -r "$(pdflow refs book.pdf | sed -n 3p)" book.pdf`,
	}, func(q *query) error {
		pages, lost := export.PageObjects(q.doc)
		q.summary.Add(lost...)
		var text []byte
		for _, page := range pages {
			text = fmt.Appendln(text, page.Object)
		}
		return q.answer(pages, text)
	})
}

func newTrailerCommand() *cobra.Command {
	return newQuery(&cobra.Command{
		Use:   "trailer FILE",
		Short: "Show the trailer",
		Long:  "Show the newest trailer dictionary, in PDF syntax. Its /Root leads to all other objects.",
		Example: `  pdflow trailer book.pdf
  pdflow trailer --json book.pdf | jq -r '."/Root"'`,
	}, func(q *query) error {
		trailer := q.doc.PDF().Trailer()
		if trailer.IsNull() {
			return errors.New("the file has lost its trailer")
		}
		text, err := export.AppendObject(nil, trailer)
		q.lose(err)
		return q.answer(export.JSONValue(trailer), text)
	})
}

// lose notes that part of the answer is missing, unless err is nil.
func (q *query) lose(err error) {
	if err != nil {
		q.summary.Add(pdfobj.AsDiagnostic(err))
	}
}

func newObjectCommand() *cobra.Command {
	var (
		number int
		output string
	)
	cmd := &cobra.Command{
		Use:   "object -r N [-o DATA] FILE",
		Short: "Show one object, with its stream decoded",
		Long: `Show an object in PDF syntax, decrypted, with its stream decoded. Bytes that are not
printable are shown in octal, like \033; -o gives a stream's data exactly. An image
stays in its own compression, such as JPEG.`,
		Example: `  pdflow object -r 12 book.pdf
  pdflow object -r 31 -o font.ttf book.pdf`,
	}
	newQuery(cmd, func(q *query) error {
		object := q.doc.PDF().Object(number)
		if err := object.Err(); err != nil {
			return err
		}
		if output != "" {
			return q.saveStream(cmd.Context(), object, output)
		}
		return q.showObject(number, object)
	})
	cmd.Flags().IntVarP(&number, "ref", "r", 0, "the object's `number`")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write only the stream's decoded data, to `file`")
	cmd.MarkFlagsMutuallyExclusive("output", "json")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if number < 1 {
			return errors.New("choose an object with -r, counting from 1")
		}
		return nil
	}
	return cmd
}

func (q *query) showObject(number int, object pdfobj.Value) error {
	record := map[string]any{"object": number, "value": export.JSONValue(object)}
	text, err := export.AppendObject(nil, object)
	q.lose(err)
	if object.Kind() == pdfobj.Stream {
		data, codec, err := object.AppendImage([]byte{})
		q.lose(err)
		if record["data"] = data; codec.Name != "" {
			record["codec"] = codec.Name
			text = fmt.Appendf(text, "%% %d bytes of %s data, which -o writes\n", len(data), codec.Name)
		} else if !q.json {
			text = export.AppendReadable(append(text, "stream\n"...), data)
			text = append(bytes.TrimSuffix(text, []byte("\n")), "\nendstream\n"...)
		}
	}
	return q.answer(record, text)
}

func (q *query) saveStream(ctx context.Context, object pdfobj.Value, path string) error {
	if object.Kind() != pdfobj.Stream {
		return fmt.Errorf("object %d is not a stream", object.Object())
	}
	data, _, err := object.AppendImage(nil)
	q.lose(err)
	return writeOutput(ctx, path, q.path, func(_ context.Context, w io.Writer) error {
		if file, ok := w.(namedWriter).Writer.(*os.File); ok && isTerminal(file) {
			data = export.AppendReadable(nil, data)
		}
		_, err := w.Write(data)
		return err
	})
}
