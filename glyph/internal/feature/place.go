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
