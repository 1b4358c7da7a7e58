// Package feature describes the shape of a glyph as numbers: which way its edges run in each part of
// it, and apart from that its size and place. The prototypes are made from the same description, so
// any change here calls for `go generate ./glyph`.
package feature

import (
	"image"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/vector"

	"github.com/pdflow/pdflow/glyph/internal/outline"
)

const (
	side       = 32 // of the bitmap, in pixels
	zones      = 6  // along each side
	directions = 8
	edges      = zones * zones * directions
)

// The features that follow those of the edges.
const (
	aspect = edges + iota
	lean
	darkness
	Count // how many features there are
)

// A Vector describes a shape, whatever its size and place. The values are about 0 to 1.
type Vector [Count]float32

// Lean returns how far the shape goes to the right for each unit that it rises.
func (v *Vector) Lean() float32 { return v[lean] }

// Solid reports whether the shape is a filled rectangle.
func (v *Vector) Solid() bool {
	const minCover = 0.98
	return v[darkness] > minCover
}

// A canvas is scratch memory for drawing.
type canvas struct {
	rasterizer vector.Rasterizer
	bitmap     *image.Alpha
}

var canvases = sync.Pool{New: func() any { return &canvas{bitmap: image.NewAlpha(image.Rect(0, 0, side, side))} }}

// Of describes a glyph, which must not be blank.
func Of(o *outline.Outline) (v Vector) {
	c := canvases.Get().(*canvas)
	defer canvases.Put(c)

	// A first drawing shows where the ink lies. The second is centred on it, upright and of one size.
	box := o.Bounds()
	fill := outline.Shift(-box.X0, -box.Y0).Then(outline.Scale(side/box.Width(), side/box.Height()))
	ink := momentsOf(c.draw(o, fill), box)
	upright, proportion, slope := ink.normalisation()
	v.addEdges(c.draw(o, upright))
	const aspectWeight = 0.5
	v[aspect], v[lean], v[darkness] = aspectWeight*float32(math.Log(float64(proportion))), slope, ink.cover
	return v
}

// draw returns the glyph's pixels, bottom row first.
func (c *canvas) draw(o *outline.Outline, m outline.Matrix) []uint8 {
	z := &c.rasterizer
	z.Reset(side, side)
	z.DrawOp = draw.Src
	for contour := range o.Contours() {
		z.MoveTo(clamp(m.Apply(contour[0])))
		for _, p := range contour[1:] {
			z.LineTo(clamp(m.Apply(p)))
		}
		z.ClosePath()
	}
	z.Draw(c.bitmap, c.bitmap.Rect, image.Opaque, image.Point{})
	return c.bitmap.Pix
}

// clamp keeps a point on the bitmap, even if it is not a number.
func clamp(p outline.Point) (x, y float32) {
	within := func(v float32) float32 {
		if v > 0 {
			return min(v, side)
		}
		return 0
	}
	return within(p.X), within(p.Y)
}

// moments are the centre, variances and covariance of ink, in ems.
type moments struct {
	x, y, xx, xy, yy float32
	cover            float32 // the share of the box that is ink
}

// momentsOf measures a bitmap that fills a box.
func momentsOf(pixels []uint8, box outline.Box) moments {
	var n, x, y, xx, xy, yy int
	for row := range side {
		var rowN, rowX int
		for column, p := range pixels[row*side:][:side] {
			rowN, rowX, xx = rowN+int(p), rowX+int(p)*column, xx+int(p)*column*column
		}
		n, x, y, xy, yy = n+rowN, x+rowX, y+rowN*row, xy+rowX*row, yy+rowN*row*row
	}
	mean := func(sum int) float32 { return float32(sum) / float32(max(n, 1)) }
	const pixelVariance = 1.0 / 12
	w, h := box.Width()/side, box.Height()/side
	return moments{
		x: box.X0 + (mean(x)+0.5)*w, y: box.Y0 + (mean(y)+0.5)*h,
		xx:    (mean(xx) - mean(x)*mean(x) + pixelVariance) * w * w,
		xy:    (mean(xy) - mean(x)*mean(y)) * w * h,
		yy:    (mean(yy) - mean(y)*mean(y) + pixelVariance) * h * h,
		cover: float32(n) / (math.MaxUint8 * side * side),
	}
}

// normalisation returns the matrix that puts the ink on the bitmap, with the ratio of width to height
// and the lean that it takes away. A thin shape stays thinner than a square one.
func (m moments) normalisation() (matrix outline.Matrix, proportion, slope float32) {
	const (
		steadying = 0.2 // keeps a dash, whose lean means nothing, from being sheared
		span      = 4.4 // the bitmap's side, in standard deviations
		thinnest  = 0.02
	)
	slope = m.xy / (m.yy + steadying*m.xx)
	width, height := sqrt(m.xx-2*slope*m.xy+slope*slope*m.yy), sqrt(m.yy)
	width, height = max(width, thinnest*height), max(height, thinnest*width)
	longer := max(width, height)
	scale := func(extent float32) float32 { return side / span / extent * sqrt(sqrt(extent/longer)) }
	matrix = outline.Shift(-m.x, -m.y).Then(outline.Matrix{1, 0, -slope, 1, 0, 0}).
		Then(outline.Scale(scale(width), scale(height))).Then(outline.Shift(side/2, side/2))
	return matrix, width / height, slope
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(max(v, 0)))) }

// addEdges sums the gradient at each corner between pixels into the four nearest zones.
func (v *Vector) addEdges(pixels []uint8) {
	var padded [side + 2][side + 2]int16
	for row := range side {
		for column, p := range pixels[row*side:][:side] {
			padded[row+1][column+1] = int16(p)
		}
	}
	var zoneAt [side + 1]int
	var nextAt [side + 1]float32
	for position := range zoneAt {
		zoneAt[position], nextAt[position] = zoneOf(position)
	}
	for row := range side + 1 {
		var sums [zones][directions]float32
		below, above := &padded[row], &padded[row+1]
		for column := range side + 1 {
			rising, falling := above[column+1]-below[column], below[column+1]-above[column]
			if rising|falling == 0 {
				continue
			}
			square, diagonal, squarePart, diagonalPart := resolve(rising+falling, rising-falling)
			zone, next := zoneAt[column], nextAt[column]
			sums[zone][square] += squarePart * (1 - next)
			sums[zone][diagonal] += diagonalPart * (1 - next)
			sums[zone+1][square] += squarePart * next
			sums[zone+1][diagonal] += diagonalPart * next
		}
		zone, next := zoneAt[row], nextAt[row]
		lower, upper := v[zone*zones*directions:], v[(zone+1)*zones*directions:]
		for i := range sums {
			for direction, sum := range &sums[i] {
				lower[i*directions+direction] += sum * (1 - next)
				upper[i*directions+direction] += sum * next
			}
		}
	}
	const fullEdge = 2 * math.MaxUint8 * side / zones // one that crosses a zone
	for i, sum := range v[:edges] {
		v[i] = sqrt(sum / fullEdge) // the root makes a feature's spread about the same for any size of it
	}
}

// zoneOf returns the zone before a position, and the share that goes to the one after.
func zoneOf(position int) (zone int, next float32) {
	const inset = 2 // of the outermost zones' centres, in pixels
	at := min(max(float32(position-inset)*(zones-1)/(side-2*inset), 0), zones-1)
	zone = min(int(at), zones-2)
	return zone, at - float32(zone)
}

// resolve splits a gradient between the nearest of four square directions and of four diagonal ones.
func resolve(dx, dy int16) (square, diagonal int, squarePart, diagonalPart float32) {
	const firstDiagonal = directions / 2
	var left, down int
	if dx < 0 {
		dx, left = -dx, 1
	}
	if dy < 0 {
		dy, down = -dy, 1
	}
	diagonal = firstDiagonal + 2*down + left
	if dx >= dy {
		return left, diagonal, float32(dx - dy), math.Sqrt2 * float32(dy)
	}
	return 2 + down, diagonal, float32(dy - dx), math.Sqrt2 * float32(dx)
}
