// Package outline holds the shape of a glyph as polygons, whatever kind of font it came from, and
// measures the weight and slant of letters.
package outline

import (
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"math"
	"slices"
)

// A Point has y upwards.
type Point struct{ X, Y float32 }

// A Box bounds some ink. The zero value stands for none.
type Box struct{ X0, Y0, X1, Y1 float32 }

// Width returns the box's extent along the baseline.
func (b Box) Width() float32 { return b.X1 - b.X0 }

// Height returns the box's extent across the baseline.
func (b Box) Height() float32 { return b.Y1 - b.Y0 }

// A Matrix is an affine transformation, in the order of PDF's.
type Matrix [6]float32

// Scale returns the matrix that scales about the origin.
func Scale(x, y float32) Matrix { return Matrix{x, 0, 0, y, 0, 0} }

// Shift returns the matrix that moves every point.
func Shift(x, y float32) Matrix { return Matrix{1, 0, 0, 1, x, y} }

// Apply transforms a point.
func (m Matrix) Apply(p Point) Point {
	return Point{m[0]*p.X + m[2]*p.Y + m[4], m[1]*p.X + m[3]*p.Y + m[5]}
}

// Then returns the matrix that does m and then next.
func (m Matrix) Then(next Matrix) Matrix {
	origin := next.Apply(Point{m[4], m[5]})
	return Matrix{
		m[0]*next[0] + m[1]*next[2], m[0]*next[1] + m[1]*next[3],
		m[2]*next[0] + m[3]*next[2], m[2]*next[1] + m[3]*next[3], origin.X, origin.Y,
	}
}

// An Outline is closed polygons, filled by the nonzero rule. The zero value is blank.
type Outline struct {
	Advance float32 // as the font program gives it

	points []Point
	starts []int32 // the first point of each contour
}

// MaxPoints bounds an outline. Points beyond it are dropped.
const MaxPoints = 1 << 14

// usualPoints is enough for most glyphs.
const usualPoints = 160

// MoveTo starts a contour.
func (o *Outline) MoveTo(p Point) {
	if o.points == nil {
		o.points = make([]Point, 0, usualPoints)
	}
	if n := len(o.starts); n > 0 && int(o.starts[n-1]) == len(o.points)-1 {
		o.points[len(o.points)-1] = p // the contour before has no edge
	} else if len(o.points) < MaxPoints {
		o.starts, o.points = append(o.starts, int32(len(o.points))), append(o.points, p)
	}
}

// LineTo adds an edge.
func (o *Outline) LineTo(p Point) {
	if len(o.points) == 0 {
		o.MoveTo(p)
	} else if len(o.points) < MaxPoints {
		o.points = append(o.points, p)
	}
}

// Pen returns the latest point.
func (o *Outline) Pen() Point {
	if len(o.points) == 0 {
		return Point{}
	}
	return o.points[len(o.points)-1]
}

// Between returns the point at the share t of the way from a to b.
func Between(a, b Point, t float32) Point { return Point{a.X + t*(b.X-a.X), a.Y + t*(b.Y-a.Y)} }

// QuadTo adds a quadratic Bézier curve.
func (o *Outline) QuadTo(control, end Point) {
	const steps = 3
	start := o.Pen()
	for i := 1; i < steps; i++ {
		t := float32(i) / steps
		o.LineTo(Between(Between(start, control, t), Between(control, end, t), t))
	}
	o.LineTo(end)
}

// CubeTo adds a cubic Bézier curve.
func (o *Outline) CubeTo(first, second, end Point) {
	const steps = 5
	start := o.Pen()
	for i := 1; i < steps; i++ {
		t := float32(i) / steps
		a, b, c := Between(start, first, t), Between(first, second, t), Between(second, end, t)
		o.LineTo(Between(Between(a, b, t), Between(b, c, t), t))
	}
	o.LineTo(end)
}

// AddPolygon adds a contour, transformed.
func (o *Outline) AddPolygon(m Matrix, points ...Point) {
	for i, p := range points {
		if i == 0 {
			o.MoveTo(m.Apply(p))
		} else {
			o.LineTo(m.Apply(p))
		}
	}
}

// Add adds the contours of another outline, transformed.
func (o *Outline) Add(m Matrix, other *Outline) {
	for contour := range other.Contours() {
		o.AddPolygon(m, contour...)
	}
}

// Transformed returns a copy, as [Outline.Transform] leaves it.
func (o *Outline) Transformed(m Matrix) *Outline {
	return (&Outline{o.Advance, slices.Clone(o.points), slices.Clone(o.starts)}).Transform(m)
}

// Transform changes o, and returns it. It is blank if a point would lie absurdly far away, so that those who
// measure it need not fear infinities.
func (o *Outline) Transform(m Matrix) *Outline {
	const maxCoordinate = 1e6
	sane := func(v float32) bool { return v >= -maxCoordinate && v <= maxCoordinate }
	for i, p := range o.points {
		if p = m.Apply(p); !sane(p.X) || !sane(p.Y) {
			*o = Outline{}
			return o
		}
		o.points[i] = p
	}
	if o.Advance *= m[0]; !sane(o.Advance) {
		o.Advance = 0
	}
	return o
}

// Contours yields the polygons that have an edge.
func (o *Outline) Contours() iter.Seq[[]Point] {
	return func(yield func([]Point) bool) {
		for i, start := range o.starts {
			end := len(o.points)
			if i+1 < len(o.starts) {
				end = int(o.starts[i+1])
			}
			if end-int(start) > 1 && !yield(o.points[start:end]) {
				return
			}
		}
	}
}

// Points returns how many points the contours have.
func (o *Outline) Points() int { return len(o.points) }

// Hash returns a key that only equal outlines share.
func (o *Outline) Hash() [sha256.Size]byte {
	var room [16 * usualPoints]byte
	data := binary.LittleEndian.AppendUint32(room[:0], math.Float32bits(o.Advance))
	for contour := range o.Contours() {
		data = binary.LittleEndian.AppendUint16(data, uint16(len(contour)))
		for _, p := range contour {
			data = binary.LittleEndian.AppendUint64(data, uint64(math.Float32bits(p.X))<<32|uint64(math.Float32bits(p.Y)))
		}
	}
	return sha256.Sum256(data)
}

// Blank reports whether the outline paints nothing.
func (o *Outline) Blank() bool {
	b := o.Bounds()
	return b.Width() <= 0 || b.Height() <= 0
}

// Bounds returns the box of the ink.
func (o *Outline) Bounds() (b Box) {
	first := true
	for contour := range o.Contours() {
		c := BoundsOf(contour)
		if first {
			b, first = c, false
		}
		b = Box{min(b.X0, c.X0), min(b.Y0, c.Y0), max(b.X1, c.X1), max(b.Y1, c.Y1)}
	}
	return b
}

// BoundsOf returns the box of a contour.
func BoundsOf(contour []Point) Box {
	b := Box{contour[0].X, contour[0].Y, contour[0].X, contour[0].Y}
	for _, p := range contour[1:] {
		if p.X < b.X0 {
			b.X0 = p.X
		} else if p.X > b.X1 {
			b.X1 = p.X
		}
		if p.Y < b.Y0 {
			b.Y0 = p.Y
		} else if p.Y > b.Y1 {
			b.Y1 = p.Y
		}
	}
	return b
}

// Area returns the area of a contour, which is positive if it runs anticlockwise.
func Area(contour []Point) (area float32) {
	a := contour[len(contour)-1]
	for _, b := range contour {
		area += (a.X*b.Y - b.X*a.Y) / 2
		a = b
	}
	return area
}
