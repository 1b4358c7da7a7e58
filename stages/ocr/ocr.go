// Package ocr is the seam between pdflow and an engine that reads pictures of text. [Tesseract] is built in.
package ocr

import (
	"context"
	"errors"

	"github.com/pdflow/pdflow/stages/block"
)

// ErrUnavailable says that an engine can read no page at all, as when a program is not installed.
var ErrUnavailable = errors.New("OCR is not available")

// An Engine reads pages. It must be safe for concurrent use.
type Engine interface {
	// Recognize returns the lines that a page shows, in any order. An error costs that page, unless it is
	// [ErrUnavailable], which ends the run.
	Recognize(ctx context.Context, page Page) ([]Line, error)
	// Workers is how many pages of a document the engine should be given at once; 0 is one for each core.
	Workers() int
}

// A Page is a page to be read.
type Page struct {
	Number        int
	Width, Height float32 // in points, as the page is displayed
	// PDF is a file of this page alone. It is not encrypted, even if the document is.
	PDF []byte
}

// A Line is a row of words, or a column of vertical writing.
type Line struct {
	Words []Word // in reading order
}

// A Word is what stands between spaces.
type Word struct {
	Text       string
	Box        block.Box // of its ink, in points from the top left of the page
	Confidence float32   // from 0 to 1
}
