// Package ocr is the seam between pdflow and an engine that reads pictures of text. [Tesseract] is built in.
package ocr

import (
	"context"
	"errors"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
)

// ErrUnavailable says that an engine can read no page at all, as when a program is not installed.
var ErrUnavailable = errors.New("OCR is not available")

// An Engine reads pages. It must be safe for concurrent use.
type Engine interface {
	// Recognize returns what a page shows. An error costs that page, unless it is
	// [ErrUnavailable], which ends the run.
	Recognize(ctx context.Context, page Page) (Result, error)
	// Workers is how many pages of a document the engine should be given at once; 0 is one for each core.
	Workers() int
}

// A Page is a page to be read.
type Page struct {
	Number        int
	Width, Height float32 // in points, as the page is displayed
	// PDF is a file of this page alone. It is not encrypted, even if the document is.
	PDF []byte
	// Ruby says that readings are wanted. Without it an engine may save the time that they take.
	Ruby bool
}

// A Result is what a page shows. Its boxes are in points from the top left of the displayed page, after
// that has been turned about its centre to undo any Skew.
type Result struct {
	Lines []Line      // in any order
	Rules []block.Box // straight lines, such as those of tables
	Skew  float32     // degrees clockwise by which the scan lay askew
}

// A Line is a row of words, or a column of vertical writing.
type Line struct {
	Words []Word // in reading order
	// Angle is the direction of the line: [glyph.Right] if it is level, whichever way its script runs.
	Angle glyph.Angle
	// Vertical says that the characters stand upright in a column, whose Angle is normally [glyph.Down].
	Vertical bool
}

// A Word is what stands between spaces. Chinese and Japanese may be divided anywhere.
type Word struct {
	Text       string
	Box        block.Box // of its ink
	Confidence float32   // from 0 to 1
	Stroke     float32   // the thickness of its strokes in points, by which bold type is told; 0 if unknown
}

// Confidence returns the mean confidence of the characters of some lines, and their number.
func Confidence(lines ...Line) (mean float32, characters int) {
	var sum float32
	for _, line := range lines {
		for _, word := range line.Words {
			n := utf8.RuneCountInString(word.Text)
			sum, characters = sum+float32(n)*word.Confidence, characters+n
		}
	}
	return sum / float32(max(characters, 1)), characters
}
