package stages

import (
	"context"
	"io"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/assemble"
	"github.com/pdflow/pdflow/stages/internal/picture"
	"github.com/pdflow/pdflow/stages/render"
)

// Write streams the selected pages to w in the options' format. The error is nil if the run came to
// its end; the summary says whether everything was read.
func (d *Document) Write(ctx context.Context, w io.Writer) (*Summary, error) {
	o := d.options
	style := render.Options{
		Format: o.Format, Ruby: o.Ruby, Footnotes: o.Footnotes, KeepHeaders: o.KeepHeaders,
		PageBreaks: o.PageBreaks, Lines: o.Mode == Legacy, ChunkSize: o.ChunkSize, File: d.Name,
	}
	if o.Format == render.JSON {
		style.Metadata = d.pdf.Metadata()
	}
	o.IgnoreOutline = o.IgnoreOutline || o.Format == render.Text || o.Format == render.Layout
	view := d.With(o)
	private := len(d.inserted) == 0 // no stage of the caller's reads the pages, or keeps them
	view.noPaths = private && (o.Format == render.Markdown || o.Format == render.Text)
	view.textOnly = private && o.Format == render.Text && !o.Ruby && !o.Footnotes
	if o.Images != "" && (o.Format == render.Markdown || o.Format == render.Chunks) {
		album := picture.NewAlbum(d.pdf, d.shared, o.Images, o.OutputDir)
		view, style.ImageLink = withInsertion(view, album.Add), album.Link
	}
	out := render.NewWriter(w, style)
	summary, err := view.Each(ctx, func(page *block.Page) error {
		err := out.WritePage(page)
		if private && o.Format != render.Chunks && o.Mode != Legacy {
			assemble.Release(page)
		}
		return err
	})
	if err != nil {
		return summary, err
	}
	return summary, out.Close(d.pdf.Diagnostics())
}

// withFormatNeeds turns on what the format is written from.
func (o Options) withFormatNeeds() Options {
	switch o.Format {
	case render.Markdown:
		o.Links = true
	case render.JSON, render.JSONL, render.Chunks:
		o.Links, o.Labels = true, true
	case render.Layout:
		o.Lines = true
	}
	return o
}
