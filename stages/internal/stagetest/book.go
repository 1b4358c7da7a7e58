package stagetest

import (
	"fmt"
	"strings"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

// A Book is a document that is typeset from prose. Pages count from 1 and are made as they are drawn on.
// Places are in points from the top left corner, as for [Put] and [Rule].
type Book struct {
	// Builder takes further objects, such as annotations.
	Builder *pdftest.Builder
	// Spaces draws a glyph between words, as word processors do. TeX leaves only a gap.
	Spaces bool

	width, height float64
	pages         []*bookPage
	open          []*element // from the root of the structure tree down; empty if there are no tags
}

type bookPage struct {
	content     strings.Builder
	annotations string
	marked      []*element // by MCID
}

// An element is a node of the structure tree: a tag with kids, or a piece of marked content.
type element struct {
	tag        string
	kids       []*element
	page, mcid int
	object     int
}

// NewBook returns an empty book with pages of the given size.
func NewBook(width, height float64) *Book {
	return &Book{Builder: pdftest.New(), width: width, height: height}
}

// NewTaggedBook returns a book with a structure tree. Text whose style has no tag is an artifact.
func NewTaggedBook(width, height float64) *Book {
	b := NewBook(width, height)
	b.Spaces, b.open = true, []*element{{tag: "Document"}}
	return b
}

func (b *Book) page(number int) *bookPage {
	for len(b.pages) < number {
		b.pages = append(b.pages, new(bookPage))
	}
	return b.pages[number-1]
}

// Pages returns the number of pages so far.
func (b *Book) Pages() int { return len(b.pages) }

// Draw adds operators to a page.
func (b *Book) Draw(page int, operators ...string) {
	b.page(page).content.WriteString(strings.Join(operators, ""))
}

// Annotate adds an annotation with the given entries to a page, and returns a reference to it.
func (b *Book) Annotate(page int, x, y, width, height float64, entries string) string {
	ref := fmt.Sprintf("%d 0 R ", b.Builder.Add(fmt.Sprintf("<</Type/Annot/Rect[%g %g %g %g]%s>>", x, 792-y-height, x+width, 792-y, entries)))
	b.page(page).annotations += ref
	return ref
}

// Outline returns the operators that draw the edges of a rectangle.
func Outline(x, y, width, height float64) string {
	return fmt.Sprintf("0.4 w %g %g %g %g re S\n", x, 792-y-height, width, height)
}

// Shade returns the operators that fill a rectangle with a grey, from 0 for black to 1 for white.
func Shade(grey, x, y, width, height float64) string {
	return fmt.Sprintf("q %g g %g %g %g %g re f Q\n", grey, x, 792-y-height, width, height)
}

// Group puts what set adds into an element of the structure tree, if the book has one.
func (b *Book) Group(tag string, set func()) {
	if len(b.open) == 0 || tag == "" {
		set()
		return
	}
	parent, e := b.open[len(b.open)-1], &element{tag: tag}
	parent.kids, b.open = append(parent.kids, e), append(b.open, e)
	set()
	b.open = b.open[:len(b.open)-1]
}

// drawTagged draws text as the content of the innermost group.
func (b *Book) drawTagged(page int, tag, operators string) {
	switch p := b.page(page); {
	case len(b.open) == 0:
		b.Draw(page, operators)
	case tag == "":
		b.Draw(page, "/Artifact BMC\n", operators, "EMC\n")
	default:
		parent := b.open[len(b.open)-1]
		parent.kids = append(parent.kids, &element{page: page, mcid: len(p.marked)})
		b.Draw(page, fmt.Sprintf("/%s <</MCID %d>> BDC\n", tag, len(p.marked)), operators, "EMC\n")
		p.marked = append(p.marked, parent)
	}
}

// Bytes finishes the book, and returns the file.
func (b *Book) Bytes() []byte {
	fonts := Fonts(b.Builder)
	var objects []int
	for i, p := range b.pages {
		// The top edge is where Put and Rule take it to be.
		entries := fmt.Sprintf("/MediaBox[0 %g %g 792]/Annots[%s]", 792-b.height, b.width, p.annotations)
		if len(p.marked) > 0 {
			entries += fmt.Sprintf("/StructParents %d", i)
		}
		objects = append(objects, b.Builder.AddPage(pdftest.Page{Content: p.content.String(), Fonts: fonts, Entries: entries}))
	}
	if len(b.open) > 0 {
		b.addStructureTree(objects)
	}
	return b.Builder.Bytes()
}

func (b *Book) addStructureTree(pageObjects []int) {
	var add func(e *element, parent int) string
	add = func(e *element, parent int) string {
		if e.tag == "" {
			return fmt.Sprintf("<</Type/MCR/Pg %d 0 R/MCID %d>>", pageObjects[e.page-1], e.mcid)
		}
		e.object = b.Builder.Add("")
		var kids strings.Builder
		for _, kid := range e.kids {
			kids.WriteString(add(kid, e.object))
		}
		b.Builder.Set(e.object, fmt.Sprintf("<</Type/StructElem/S/%s/P %d 0 R/K[%s]>>", e.tag, parent, &kids))
		return fmt.Sprintf("%d 0 R ", e.object)
	}
	root := b.Builder.Add("")
	document := add(b.open[0], root)
	var parents strings.Builder
	for i, p := range b.pages {
		fmt.Fprintf(&parents, "%d[", i)
		for _, e := range p.marked {
			fmt.Fprintf(&parents, "%d 0 R ", e.object)
		}
		parents.WriteString("]")
	}
	b.Builder.Set(root, fmt.Sprintf("<</Type/StructTreeRoot/K[%s]/ParentTree<</Nums[%s]>>>>", document, &parents))
	b.Builder.Catalog += fmt.Sprintf("/MarkInfo<</Marked true>>/StructTreeRoot %d 0 R", root)
}
