package scan

import "image"

// Cover returns the share of an area that is ink.
func (p *Page) Cover(area image.Rectangle) float64 {
	area = area.Intersect(p.bounds())
	ink := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, grey := range p.row(y)[area.Min.X:area.Max.X] {
			if grey < p.threshold {
				ink++
			}
		}
	}
	return float64(ink) / float64(max(area.Dx()*area.Dy(), 1))
}

// Ink returns the bounds of the ink in an area.
func (p *Page) Ink(area image.Rectangle) (ink image.Rectangle) {
	area = area.Intersect(p.bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if p.row(y)[x] < p.threshold {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return ink
}

// Stroke returns the mean thickness of the strokes in an area, in pixels: twice the ink over its outline.
func (p *Page) Stroke(area image.Rectangle) float64 {
	area = area.Intersect(p.bounds().Inset(1))
	var ink, outline int
	for y := area.Min.Y; y < area.Max.Y; y++ {
		above, row := p.row(y-1), p.row(y)
		for x := area.Min.X; x < area.Max.X; x++ {
			dark := row[x] < p.threshold
			if dark {
				ink++
			}
			if dark != (row[x-1] < p.threshold) {
				outline++
			}
			if dark != (above[x] < p.threshold) {
				outline++
			}
		}
	}
	return 2 * float64(ink) / float64(max(outline, 1))
}
