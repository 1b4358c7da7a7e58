package region

import (
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
)

// KindOfElement returns the kind of block that an element stands for, and a heading's level if it has one.
func KindOfElement(e *pdfobj.Element) (block.Kind, int) {
	if e == nil {
		return block.Paragraph, 0
	}
	switch e.Role {
	case "H":
		return block.Heading, 0
	case "Title":
		return block.Heading, 1
	case "H1", "H2", "H3", "H4", "H5", "H6":
		return block.Heading, int(e.Role[1] - '0')
	case "Caption":
		return block.Caption, 0
	}
	return block.Paragraph, 0
}
