package region

import "github.com/pdflow/pdflow/stages/block"

// A Picture is a figure that becomes a block. The assembler gives it the text of its caption.
type Picture struct {
	*block.Picture
	Box block.Box
	// CaptionLine is where its caption opens, or the zero value.
	CaptionLine block.Box
	// Labelled is set if a region holds its labels. Otherwise it has none, since a region has text.
	Labelled bool
}
