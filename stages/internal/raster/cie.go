package raster

import (
	"math"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/function"
)

// An illuminant converts XYZ to sRGB, so that a space's white is shown as white.
type illuminant struct {
	white  [3]float64
	matrix [3][3]float64 // to linear sRGB
}

// Lab is most often measured under D50, and screens under D65.
var (
	d50 = illuminant{[3]float64{0.96422, 1, 0.82521}, [3][3]float64{
		{3.1338561, -1.6168667, -0.4906146}, {-0.9787684, 1.9161415, 0.0334540}, {0.0719453, -0.2289914, 1.4052427},
	}}
	d65 = illuminant{[3]float64{0.95047, 1, 1.08883}, [3][3]float64{
		{3.2404542, -1.5371385, -0.4985314}, {-0.9692660, 1.8760108, 0.0415560}, {0.0556434, -0.2040259, 1.0572252},
	}}
)

// toRGB takes X, Y and Z as fractions of their values for white.
func (l *illuminant) toRGB(xyz [3]float64) (c rgb) {
	for i, row := range l.matrix {
		linear := 0.0
		for j := range xyz {
			linear += row[j] * l.white[j] * xyz[j]
		}
		if c[i] = 12.92 * linear; linear > 0.0031308 { // sRGB's curve
			c[i] = 1.055*math.Pow(linear, 1/2.4) - 0.055
		}
	}
	return c
}

// calibratedSpace is CalRGB (ISO 32000-2 §8.6.5.3). One that names no primaries is taken for the screen's.
func calibratedSpace(dict pdfobj.Value) *space {
	s := deviceSpace(3)
	gamma, matrix := function.Numbers(dict.Get("Gamma"), 1, 1, 1), function.Numbers(dict.Get("Matrix"))
	white := function.Numbers(dict.Get("WhitePoint"))
	if len(gamma) != 3 || len(matrix) != 9 || len(white) != 3 {
		return s
	}
	s.toRGB = func(components []float64) rgb {
		var xyz [3]float64
		for i, c := range components {
			c = math.Pow(c, gamma[i])
			for j := range xyz {
				xyz[j] += c * matrix[3*i+j] / white[j]
			}
		}
		return d65.toRGB(xyz)
	}
	return s
}

// labSpace is Lab (ISO 32000-2 §8.6.5.4), with the ranges of a* and b*.
func labSpace(ranges []float64) *space {
	if len(ranges) != 4 {
		return nil
	}
	g := func(x float64) float64 {
		if x >= 6.0/29 {
			return x * x * x
		}
		return 108.0 / 841 * (x - 4.0/29)
	}
	return &space{components: 3, ranges: append([]float64{0, 100}, ranges...), toRGB: func(lab []float64) rgb {
		m := (lab[0] + 16) / 116
		return d50.toRGB([3]float64{g(m + lab[1]/500), g(m), g(m - lab[2]/200)})
	}}
}
