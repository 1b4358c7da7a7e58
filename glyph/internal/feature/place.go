package feature

import (
	"math"

	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// CapHeight is the height of capitals, in ems, to which a font is scaled before its glyphs are placed.
const CapHeight = 0.68

// The measures of a Place.
const (
	Top = iota
	Bottom
	LogWidth
	LogHeight
	Bearings // the room on both sides of the ink
	Lean     // beyond that of the font
	Measures // how many there are
)

// A Place is where a glyph's ink lies, which is all that tells o from O and °, or a comma from a quote.
type Place [Measures]float32

// PlaceOf measures a glyph by its box and advance, both times scale.
func PlaceOf(box outline.Box, advance, scale, lean float32) Place {
	const stroke = 0.08 // added so that the weight of a thin glyph counts for little
	log := func(v float32) float32 { return float32(math.Log(float64(v*scale + stroke))) }
	return Place{box.Y1 * scale, box.Y0 * scale, log(box.Width()), log(box.Height()), (advance - box.Width()) * scale, lean}
}

// Dimensions is the length of a Point.
const Dimensions = 48

// A Point is a Vector projected to where the shapes of one character lie close together, and those
// of different characters far apart.
type Point [Dimensions]int8

// A Projection turns Vectors into Points.
type Projection struct {
	Weights string // for each feature, a signed byte for each dimension
	Scales  [Dimensions]float32
	Origin  [Dimensions]float32
}

// Apply projects a vector.
func (p *Projection) Apply(v *Vector) (point Point) {
	var sums [Dimensions]int32
	const precision = 256
	for i, value := range v {
		if n := int32(value * precision); n != 0 {
			weights := p.Weights[i*Dimensions:][:Dimensions]
			for d := 0; d < Dimensions; d += 4 {
				sums[d] += n * int32(int8(weights[d]))
				sums[d+1] += n * int32(int8(weights[d+1]))
				sums[d+2] += n * int32(int8(weights[d+2]))
				sums[d+3] += n * int32(int8(weights[d+3]))
			}
		}
	}
	for d, sum := range sums {
		value := float32(sum)/precision*p.Scales[d] - p.Origin[d]
		point[d] = int8(math.Round(float64(min(max(value, math.MinInt8), math.MaxInt8))))
	}
	return point
}

// Unit is the standard deviation, along any dimension, of the Points of one character.
const Unit = 6

// A Ruler measures distances from one Point. For each dimension and each byte that may be stored there, it
// holds the square of the difference, since looking that up is faster than working it out.
type Ruler [Dimensions][byteValues]int32

const byteValues = 1 << 8

// Set makes the ruler measure from a point.
func (r *Ruler) Set(from *Point) {
	var squares [2 * byteValues]int32 // of the differences from -byteValues on
	for i := range squares {
		squares[i] = int32((i - byteValues) * (i - byteValues))
	}
	for d, value := range from {
		const signBit = byteValues / 2
		zero := byteValues - int(value)
		copy(r[d][:signBit], squares[zero:])
		copy(r[d][signBit:], squares[zero-signBit:])
	}
}

// Distance returns the square of the distance to a Point that is stored as a string. Once that
// passes the limit it returns early; the first dimensions are those that differ most.
func (r *Ruler) Distance(stored string, limit int32) (sum int32) {
	const step = 8
	stored = stored[:Dimensions]
	for d := 0; d <= Dimensions-step && sum <= limit; d += step {
		t, s := (*[step][byteValues]int32)(r[d:]), stored[d:d+step]
		sum += t[0][s[0]] + t[1][s[1]] + t[2][s[2]] + t[3][s[3]] + t[4][s[4]] + t[5][s[5]] + t[6][s[6]] + t[7][s[7]]
	}
	return sum
}
