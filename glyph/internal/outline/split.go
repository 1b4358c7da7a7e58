package outline

import (
	"cmp"
	"slices"
)

// SplitAccent parts a glyph at the lowest level gap that has a body below it and something smaller
// above, as an accented letter has. It returns nil if there is none.
func (o *Outline) SplitAccent() (body, accent *Outline) {
	const (
		minBody = 0.55  // of the glyph's height
		minGap  = 0.004 // likewise; the rows of a bitmap touch, but for rounding
	)
	var boxes []Box
	for contour := range o.Contours() {
		boxes = append(boxes, BoundsOf(contour))
	}
	slices.SortFunc(boxes, func(a, b Box) int { return cmp.Compare(a.Y0, b.Y0) })
	whole := o.Bounds()
	top := whole.Y0
	for _, box := range boxes {
		if box.Y0-top > minGap*whole.Height() && top-whole.Y0 > minBody*whole.Height() {
			return o.splitAt(box.Y0)
		}
		top = max(top, box.Y1)
	}
	return nil, nil
}

func (o *Outline) splitAt(y float32) (below, above *Outline) {
	below, above = &Outline{Advance: o.Advance}, &Outline{Advance: o.Advance}
	for contour := range o.Contours() {
		part := below
		if contour[0].Y >= y {
			part = above
		}
		part.AddPolygon(Scale(1, 1), contour...)
	}
	if below.Blank() || above.Blank() {
		return nil, nil
	}
	return below, above
}
