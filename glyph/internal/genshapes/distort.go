package main

import (
	"math"
	"math/rand/v2"

	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// distort returns a glyph as another designer might have drawn it: in another weight, width and slope,
// and with its middle elsewhere.
func distort(o *outline.Outline, random *rand.Rand) *outline.Outline {
	const maxWeight, maxStretch, maxSlope, bend = 0.6, 0.2, 0.08, 0.09
	upTo := func(limit float64) float32 { return float32(limit * (2*random.Float64() - 1)) }
	box := o.Bounds()
	weight := outline.Point{X: upTo(maxWeight), Y: upTo(maxWeight)}
	stretch, slope := 1+upTo(maxStretch), upTo(maxSlope)
	bendX, bendY, taperX, taperY := upTo(bend), upTo(bend), upTo(2*bend), upTo(bend)
	out := new(outline.Outline)
	for contour := range thicken(o, weight).Contours() {
		moved := make([]outline.Point, len(contour))
		for i, p := range contour {
			x, y := (p.X-box.X0)/box.Width()-0.5, (p.Y-box.Y0)/box.Height()-0.5
			x, y = x+bendX*(1-4*x*x)+taperX*x*y, y+bendY*(1-4*y*y)+taperY*x*y
			moved[i] = outline.Point{X: x*box.Width()*stretch + slope*y*box.Height(), Y: y * box.Height()}
		}
		out.AddPolygon(outline.Scale(1, 1), moved...)
	}
	return out
}

// thicken moves each edge outwards, by shares of half the mean thickness of the strokes.
func thicken(o *outline.Outline, by outline.Point) *outline.Outline {
	var area, perimeter float32
	for contour := range o.Contours() {
		area += outline.Area(contour)
		for i, p := range contour {
			_, length := direction(p, contour[(i+1)%len(contour)])
			perimeter += length
		}
	}
	half := area / perimeter // its sign tells which side is outside
	out := new(outline.Outline)
	for contour := range o.Contours() {
		moved := make([]outline.Point, len(contour))
		for i, p := range contour {
			in, onward := heading(contour, i, -1), heading(contour, i, 1)
			const maxMitre = 2
			mitre := half * min(1/(1-in.X*onward.X-in.Y*onward.Y), maxMitre)
			moved[i] = outline.Point{X: p.X + by.X*mitre*(onward.Y-in.Y), Y: p.Y - by.Y*mitre*(onward.X-in.X)}
		}
		out.AddPolygon(outline.Scale(1, 1), moved...)
	}
	return out
}

// heading returns the direction from a point to the next, or the one before, that lies elsewhere.
func heading(contour []outline.Point, i, step int) outline.Point {
	n := len(contour)
	for k := 1; k < n; k++ {
		if unit, length := direction(contour[i], contour[(i+n+k*step)%n]); length > 0 {
			return unit
		}
	}
	return outline.Point{}
}

func direction(from, to outline.Point) (unit outline.Point, length float32) {
	length = float32(math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y)))
	return outline.Point{X: (to.X - from.X) / length, Y: (to.Y - from.Y) / length}, length
}
