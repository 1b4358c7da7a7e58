// Package export gives what a PDF holds besides its text: its description and outline, its objects,
// and its images and forms as files of their own.
//
// Strings are as the file has them, and may hold control characters.
package export

import (
	"cmp"
	"fmt"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages"
)

// A File is a file to be written. Its name is safe on any system, and has no folder in it.
type File struct {
	Name string
	Data []byte
}

// loadPage returns one page. The error is [stages.ErrNoSuchPage], [pdfobj.ErrClosed] or a [pdfobj.Diagnostic].
func loadPage(pdf *pdfobj.Document, number int) (pdfobj.Page, error) {
	for ref := range pdf.Pages(number) {
		if ref.Number == number {
			return ref.Load()
		}
		break
	}
	return pdfobj.Page{}, cmp.Or(pdf.Err(), fmt.Errorf("%w: page %d", stages.ErrNoSuchPage, number))
}
