package table

import (
	"bytes"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A caption starts no further than this above its table, or below it.
	maxCaptionAbove = 7
	maxCaptionBelow = 3
	// It has at most this many lines on its first baseline: its label and its text.
	maxCaptionLines = 2
)

// isCaption reports whether a text row opens a caption.
func (f *Finder) isCaption(row []line) bool {
	return len(row) <= maxCaptionLines && slices.ContainsFunc(row, func(l line) bool { return script.IsCaption(f.textOf(l.Line)) })
}

// isCaptioned reports whether the caption of a table, and not of a listing, stands just above or below a box.
func (f *Finder) isCaptioned(box block.Box) bool {
	em := f.page.BodySize
	above, below := box, box
	above.Y0, above.Y1, below.Y0, below.Y1 = box.Y0-maxCaptionAbove*em, box.Y0, box.Y1, box.Y1+maxCaptionBelow*em
	namesTable := func(l line) bool {
		text := f.textOf(l.Line)
		return script.CaptionOf(text) == script.TableFloat && !bytes.EqualFold(text[:min(len(text), len("list"))], []byte("list"))
	}
	return slices.ContainsFunc(f.linesIn(above), namesTable) || slices.ContainsFunc(f.linesIn(below), namesTable)
}
