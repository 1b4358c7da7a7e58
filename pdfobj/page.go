package pdfobj

import "cmp"

// A PageRef is a page's place in the document. It costs next to nothing until it is loaded.
type PageRef struct {
	Number int // from 1

	doc     *Document
	dict    Value
	parent  *pageNode
	guessed bool // dict is not known yet; the page is the one at index under parent
	index   int
}

// A Rect is a rectangle with X0 ≤ X1 and Y0 ≤ Y1.
type Rect struct{ X0, Y0, X1, Y1 float64 }

// A Page is a page's dictionary, with what it inherits from the page tree.
type Page struct {
	Number            int
	Dict, Resources   Value
	MediaBox, CropBox Rect    // zero if missing
	Rotate            int     // clockwise: 0, 90, 180 or 270
	UserUnit          float64 // 1 if missing
}

// residentPages is how many pages of a long file are read before their bytes are let go.
const residentPages = 256

// Load reads the page. The error is a [Diagnostic] or [ErrClosed].
func (r PageRef) Load() (Page, error) {
	page := Page{Number: r.Number, UserUnit: 1}
	fail := func(d Diagnostic) (Page, error) {
		d.Page = page.Number
		return page, cmp.Or[error](r.doc.Err(), d)
	}
	if r.Number%residentPages == 0 {
		r.doc.releaseResident()
	}
	if r.guessed {
		leaves := r.doc.checkedLeaves(r.parent)
		if r.index >= len(leaves) {
			return fail(lost(r.parent.dict.Object(), "the page tree counts a page that it does not contain"))
		}
		r = leaves[r.index]
	}
	if err := r.dict.Err(); err != nil {
		return fail(lost(r.dict.Object(), "the page is missing from the file"))
	}
	node := readPageNode(r.dict, r.parent)
	if r.dict.kind != Dict || node.foreign {
		return fail(lost(r.dict.Object(), "the page tree lists something that is not a page"))
	}
	page.Dict = r.dict
	page.Resources = node.inherit(inheritResources)
	page.MediaBox = node.inherit(inheritMediaBox).Rect()
	page.CropBox = node.inherit(inheritCropBox).Rect()
	if rotate := node.inherit(inheritRotate).Int(); rotate%90 == 0 {
		page.Rotate = (rotate%360 + 360) % 360
	}
	if unit := node.userUnit.Resolve().Float(); unit > 0 {
		page.UserUnit = unit
	}
	return page, r.doc.Err()
}

func (n *pageNode) inherit(attribute int) Value {
	for ; n != nil; n = n.parent {
		if v := n.inherited[attribute].Resolve(); !v.IsNull() {
			return v
		}
	}
	return Value{}
}

// Rect returns the rectangle that an array of four numbers describes, or else zero.
func (v Value) Rect() Rect {
	var c [4]float64
	n := 0
	for item := range v.Items() {
		c[n] = item.Float()
		if n++; n == len(c) {
			return Rect{min(c[0], c[2]), min(c[1], c[3]), max(c[0], c[2]), max(c[1], c[3])}
		}
	}
	return Rect{}
}
