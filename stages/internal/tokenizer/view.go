package tokenizer

import (
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// The sides of a believable page, in points. On a longer one a float32 could not place a glyph.
const (
	minSide = 1
	maxSide = 500_000
)

const letterWidth, letterHeight = 612, 792

func viewOf(p *pdfobj.Page) tokenize.View {
	v := tokenize.View{Box: p.MediaBox, Rotate: p.Rotate, UserUnit: p.UserUnit}
	if !believable(v.Box, v.UserUnit) {
		v.UserUnit = 1
	}
	crop := p.CropBox
	if believable(v.Box, v.UserUnit) { // ISO 32000-2 §14.11.2
		crop = pdfobj.Rect{
			X0: max(crop.X0, v.Box.X0), Y0: max(crop.Y0, v.Box.Y0),
			X1: min(crop.X1, v.Box.X1), Y1: min(crop.Y1, v.Box.Y1),
		}
	}
	switch {
	case believable(crop, v.UserUnit):
		v.Box, v.Cropped = crop, crop != v.Box
	case !believable(v.Box, v.UserUnit):
		v.Box, v.Boxless = pdfobj.Rect{X1: letterWidth, Y1: letterHeight}, true
	}
	return v
}

func believable(r pdfobj.Rect, unit float64) bool {
	width, height := (r.X1-r.X0)*unit, (r.Y1-r.Y0)*unit
	return unit > 0 && min(width, height) >= minSide && max(width, height) <= maxSide
}

// displayedSize returns the size of the displayed page in points.
func displayedSize(v *tokenize.View) (width, height float32) {
	width, height = float32((v.Box.X1-v.Box.X0)*v.UserUnit), float32((v.Box.Y1-v.Box.Y0)*v.UserUnit)
	if v.Rotate%180 != 0 {
		return height, width
	}
	return width, height
}
