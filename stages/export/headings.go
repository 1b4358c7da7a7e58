package export

import (
	"context"
	"errors"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
)

// Headings returns the headings found in the text, for a document that has no [Outline]. The summary says
// what could not be read.
func Headings(ctx context.Context, doc *stages.Document) ([]OutlineEntry, *stages.Summary, error) {
	entries := []OutlineEntry{}
	summary, err := doc.Each(ctx, func(page *block.Page) error {
		for i := range page.Blocks {
			if b := &page.Blocks[i]; b.Kind == block.Heading {
				entries = append(entries, OutlineEntry{Title: b.Text, Level: b.Level, Page: b.Page, Label: doc.PDF().PageLabel(b.Page)})
			}
		}
		return nil
	})
	return entries, summary, err
}

// TitlePages is how far in a title may stand, after a cover that is a picture and blank pages.
const TitlePages = 5

var errPastTitle = errors.New("past the title's page")

// TitleHeading returns the first of the highest headings on the first page with text, or "", for a document
// whose metadata has no title. It reads only the first few pages.
func TitleHeading(ctx context.Context, doc *stages.Document) (string, *stages.Summary, error) {
	title, level := "", 0
	summary, err := doc.Each(ctx, func(page *block.Page) error {
		hasText := false
		for i := range page.Blocks {
			b := &page.Blocks[i]
			hasText = hasText || !b.Kind.Furniture() && b.Kind != block.Figure
			if b.Kind == block.Heading && (title == "" || b.Level < level) {
				title, level = b.Text, b.Level
			}
		}
		if hasText || page.Number >= TitlePages {
			return errPastTitle
		}
		return nil
	})
	if errors.Is(err, errPastTitle) {
		err = nil
	}
	return title, summary, err
}
