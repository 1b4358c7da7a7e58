// Package stages turns a PDF into the text a person would read from it.
//
// [Text] does so in one call. A [Document] streams its pages or blocks, or writes them in any format.
// [Insert] adds a stage of one's own. [Document.Stages] gives the standard stages, to be composed in other
// ways by package pipeline.
package stages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
)

// ErrNoSuchPage is the cause of failure when a selected range starts past the end of the document.
var ErrNoSuchPage = errors.New("no such page")

// A Document is an open PDF with the options for reading it. It is safe for concurrent use.
type Document struct {
	// Name is the file's name in the JSON formats. [Open] sets it to the path.
	Name string

	pdf       *pdfobj.Document
	shared    *interpreter.Shared
	options   Options
	inserted  insertions
	explained int // the page that is to have its Reasons, or 0
	// noPaths is set if nothing reads the headings above a block, and textOnly if nothing reads more than its text.
	noPaths, textOnly bool
}

// Text returns the text of the file at path, in the options' format. If some of it could not be read,
// Text returns the rest, and an error that is [ErrIncomplete].
func Text(ctx context.Context, path string, o Options) (string, error) {
	doc, err := OpenContext(ctx, path, o)
	if err != nil {
		return "", err
	}
	defer doc.Close()
	var text strings.Builder
	summary, err := doc.Write(ctx, &text)
	if err != nil {
		return "", err
	}
	return text.String(), summary.Err()
}

// With returns a view of the document that is read with other options. It shares the open file, with
// its password, limits and caches; closing either closes both.
func (d *Document) With(o Options) *Document {
	view := *d
	view.options = o.withFormatNeeds()
	return &view
}

// Close releases the file. A run that is under way or starts later ends with [pdfobj.ErrClosed]. Pages
// and blocks already received stay valid. A second call does nothing.
func (d *Document) Close() error { return d.pdf.Close() }

// PDF returns the file's objects.
func (d *Document) PDF() *pdfobj.Document { return d.pdf }

// Pages streams the selected pages in order, each with all the blocks that start on it. What could not
// be read is in each page's diagnostics, which a [Summary] adds up. An error ends the stream.
func (d *Document) Pages(ctx context.Context) iter.Seq2[*block.Page, error] {
	pages := d.Flow().All(ctx, d.options.Engine)
	return func(yield func(*block.Page, error) bool) {
		done := 0
		for page, err := range pages {
			// Pages that were ready at Close are not given either, since their number depends on the workers.
			if err = cmp.Or(d.pdf.Err(), err); err != nil {
				yield(nil, err)
				return
			}
			if !yield(page, nil) {
				return
			}
			if done++; d.options.Progress != nil {
				d.options.Progress(done, max(done, d.options.Pages.count(d.pdf.PageCount())))
			}
		}
	}
}

// Each calls visit for each selected page, in order, until that returns an error. The summary says
// what could not be read.
func (d *Document) Each(ctx context.Context, visit func(*block.Page) error) (*Summary, error) {
	summary := new(Summary)
	for page, err := range d.Pages(ctx) {
		if err != nil {
			return summary, err
		}
		summary.AddPage(&page.PageInfo)
		if err := visit(page); err != nil {
			return summary, err
		}
	}
	summary.Add(d.pdf.Diagnostics()...)
	return summary, d.pdf.Err()
}

var errStopped = errors.New("the caller stopped early")

// Blocks streams the blocks of the selected pages in reading order. An error ends the stream; it is
// [ErrIncomplete] if all that could be read has been given, but some could not.
func (d *Document) Blocks(ctx context.Context) iter.Seq2[*block.Block, error] {
	return func(yield func(*block.Block, error) bool) {
		summary, err := d.Each(ctx, func(page *block.Page) error {
			for i := range page.Blocks {
				b := &page.Blocks[i]
				if (d.options.KeepHeaders || !b.Omitted()) && !yield(b, nil) {
					return errStopped
				}
			}
			return nil
		})
		if err == nil {
			err = summary.Err()
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, err)
		}
	}
}

func (d *Document) noSuchPage(number int) error {
	count := 0
	for range d.pdf.Pages(1) { // the count that the file states may be wrong
		count++
	}
	return fmt.Errorf("%w: page %d is past the last page, %d", ErrNoSuchPage, number, count)
}
