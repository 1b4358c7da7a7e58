package tokenize

import (
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
)

// A Comment is a reviewer's annotation. Positions are in default user space.
type Comment struct {
	block.Remark // without the marked text, which is not known yet
	Rect         pdfobj.Rect
	Areas        []pdfobj.Rect // those whose text it marks
	Layer        pdfobj.Value  // the optional content that it belongs to, or null
	// Depth is 0 for a comment that answers none. The replies to a comment follow it, one deeper.
	Depth int
}
