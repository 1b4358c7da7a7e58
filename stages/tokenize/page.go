// Package tokenize holds the result of the first stage: a page's boxes, resources, annotations and
// still-encoded content streams.
package tokenize

import (
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

// A Page is a page's objects. Its memory is reused once it is passed on. Its values are views of
// the document, valid until that is closed.
type Page struct {
	block.PageInfo
	Setting
	Contents []pdfobj.Value // the content streams, in order
}

// A Setting is all that a page's content needs in order to be interpreted. It may be copied, and
// outlives the page that it came from. Its slices are read-only: other pages may share them.
type Setting struct {
	View
	Resources   pdfobj.Value
	Annotations []Annotation
	Links       []Link
	Comments    []Comment     // only if asked for
	Marks       []pdfobj.Mark // nil if the page is untagged or tags were not asked for
	Limits      pdfobj.Limits
}

// A View says which part of default user space is displayed, and how.
type View struct {
	Box      pdfobj.Rect // the crop box, within the media box
	Rotate   int         // 0, 90, 180 or 270 degrees, clockwise
	UserUnit float64     // points in a unit of user space
	Cropped  bool        // the crop box cuts something off
	// Boxless is set if the file gives no believable box. Box is then US Letter, as in viewers.
	Boxless bool
}

// An Annotation is a form field, a note, a stamp, a shape or a mark on text: anything that is drawn
// over the page's content. Positions are in default user space.
type Annotation struct {
	Rect       pdfobj.Rect
	Appearance pdfobj.Value  // the form that draws it in its current state, or null
	Content    []byte        // the operators that draw a filled shape that has no appearance
	Value      string        // what it says, should the appearance say nothing
	Name       string        // of a check box or a widget that has a value, its field's full name
	Check      bool          // it is a check box or a radio button
	Resources  pdfobj.Value  // of a widget, the interactive form's default ones
	Layer      pdfobj.Value  // the optional content that it belongs to, or null
	Strikes    []pdfobj.Rect // the areas whose text it strikes out
	Opacity    float32       // from 0 to 1; under 1 if what lies below shows through in any way
	Hidden     bool          // by its own flags
	MarksText  bool          // it is a highlight, an underline or a strike-out
}

// A Link is an area of default user space that leads to a URI.
type Link struct {
	Rect pdfobj.Rect
	URI  string
}

// Size returns the number of bytes that the page holds.
func (p *Page) Size() int {
	return recycle.Bytes(p.Contents) + recycle.Bytes(p.Annotations) + recycle.Bytes(p.Links) + recycle.Bytes(p.Marks) +
		recycle.Bytes(p.Comments)
}
