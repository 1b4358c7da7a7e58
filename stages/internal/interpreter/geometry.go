package interpreter

import (
	"math"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
)

// maxCoordinate bounds every position and size that the stage emits, in points.
const maxCoordinate = 1e7

// A matrix is the transformation [a b c d e f] of ISO 32000-2 §8.3.4.
type matrix struct{ a, b, c, d, e, f float64 }

var identity = matrix{a: 1, d: 1}

// matrixOf reads an array of six numbers. Anything else is the identity.
func matrixOf(v pdfobj.Value) matrix {
	var o operands
	for item := range v.Items() {
		o.numbers[o.count] = item.Float()
		if o.count++; o.count == 6 {
			return o.matrix()
		}
	}
	return identity
}

// then returns the transformation that is m followed by n.
func (m matrix) then(n *matrix) matrix {
	a, b := n.vector(m.a, m.b)
	c, d := n.vector(m.c, m.d)
	e, f := n.apply(m.e, m.f)
	return matrix{a, b, c, d, e, f}
}

// vector transforms a difference between points.
func (m *matrix) vector(x, y float64) (float64, float64) { return x*m.a + y*m.c, x*m.b + y*m.d }

func (m *matrix) apply(x, y float64) (float64, float64) {
	return x*m.a + y*m.c + m.e, x*m.b + y*m.d + m.f
}

func (m *matrix) determinant() float64 { return m.a*m.d - m.b*m.c }

// isSquare reports whether m keeps the sides of a rectangle level and upright.
func (m *matrix) isSquare() bool {
	const maxSlope = 1e-3
	straight, turned := math.Abs(m.a)+math.Abs(m.d), math.Abs(m.b)+math.Abs(m.c)
	return turned <= maxSlope*straight || straight <= maxSlope*turned
}

// inverse returns the transformation that undoes m, or the identity if there is none.
func (m *matrix) inverse() matrix {
	d := m.determinant()
	if d == 0 {
		return identity
	}
	return matrix{m.d / d, -m.b / d, -m.c / d, m.a / d, (m.c*m.f - m.d*m.e) / d, (m.b*m.e - m.a*m.f) / d}
}

func (m *matrix) point(x, y float64) point {
	x, y = m.apply(x, y)
	return point{float32(x), float32(y)}
}

// box returns the bounds of a transformed rectangle.
func (m *matrix) box(r pdfobj.Rect) box {
	b := boxAt(m.point(r.X0, r.Y0))
	b.include(m.point(r.X1, r.Y0))
	b.include(m.point(r.X0, r.Y1))
	b.include(m.point(r.X1, r.Y1))
	return b
}

// outline returns the corners of a transformed rectangle.
func (m *matrix) outline(r pdfobj.Rect) []vertex {
	return []vertex{{point: m.point(r.X0, r.Y0)}, {point: m.point(r.X1, r.Y0)}, {point: m.point(r.X1, r.Y1)}, {point: m.point(r.X0, r.Y1)}}
}

type point struct{ x, y float32 }

// A box is a [block.Box] whose numbers need not be finite until it has been through within.
type box block.Box

func boxAt(p point) box { return box{p.x, p.y, p.x, p.y} }

// include grows b to hold p. It branches, because min and max must check for NaN and cost more.
func (b *box) include(p point) {
	if p.x < b.X0 {
		b.X0 = p.x
	} else if p.x > b.X1 {
		b.X1 = p.x
	}
	if p.y < b.Y0 {
		b.Y0 = p.y
	} else if p.y > b.Y1 {
		b.Y1 = p.y
	}
}

func (b *box) add(c box) {
	b.include(point{c.X0, c.Y0})
	b.include(point{c.X1, c.Y1})
}

// within returns the part of b that is inside clip, and whether there is one.
func (b box) within(clip box) (box, bool) {
	b = box{max(b.X0, clip.X0), max(b.Y0, clip.Y0), min(b.X1, clip.X1), min(b.Y1, clip.Y1)}
	return b, b.X0 <= b.X1 && b.Y0 <= b.Y1
}

func (b box) overlaps(c box) bool { return b.X0 < c.X1 && c.X0 < b.X1 && b.Y0 < c.Y1 && c.Y0 < b.Y1 }

func (b box) rect() pdfobj.Rect {
	return pdfobj.Rect{X0: float64(b.X0), Y0: float64(b.Y0), X1: float64(b.X1), Y1: float64(b.Y1)}
}

func (b box) area() float32 { return (b.X1 - b.X0) * (b.Y1 - b.Y0) }

func (b box) widened(by float32) box { return box{b.X0 - by, b.Y0 - by, b.X1 + by, b.Y1 + by} }

// sides returns the lengths of the shorter and the longer side.
func (b box) sides() (short, long float32) {
	width, height := b.X1-b.X0, b.Y1-b.Y0
	if width < height {
		return width, height
	}
	return height, width
}
