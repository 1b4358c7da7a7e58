package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/pdflow/pdflow/glyph/internal/feature"
)

const n = feature.Count

type (
	vector [n]float64
	matrix [n]vector
)

// discriminate does a linear discriminant analysis. It finds the directions in which the forms differ
// most, as measured by how much the glyphs of one form differ.
func discriminate(forms []*form) *feature.Projection {
	within, between, centre := scatter(forms)
	const floor = 0.004 // keeps directions that these fonts hardly use from counting for much
	for i := range n {
		within[i][i] += floor
	}
	variances, whitening := eigen(within)
	for i := range n {
		whitening[i].scale(1 / math.Sqrt(variances[i]))
	}
	_, axes := eigen(whitening.times(between).times(whitening.transposed()))
	axes = axes.times(whitening)

	var p feature.Projection
	weights := make([]byte, n*feature.Dimensions)
	for d := range feature.Dimensions {
		axes[d].scale(feature.Unit)
		step := max(slices.Max(axes[d][:]), -slices.Min(axes[d][:])) / math.MaxInt8
		for i, weight := range axes[d] {
			weights[i*feature.Dimensions+d] = byte(int8(math.Round(weight / step)))
		}
		p.Scales[d], p.Origin[d] = float32(step), float32(axes[d].dot(&centre))
	}
	p.Weights = string(weights)
	return &p
}

// scatter returns the covariances within the forms and between them, and their mean.
func scatter(forms []*form) (within, between *matrix, centre vector) {
	within, between = new(matrix), new(matrix)
	means, total := make([]vector, len(forms)), 0
	for i, f := range forms {
		for _, v := range f.vectors {
			means[i].add(widen(&v), 1/float64(len(f.vectors)))
		}
		centre.add(&means[i], 1/float64(len(forms)))
		total += len(f.vectors)
	}
	for i, f := range forms {
		for _, v := range f.vectors {
			within.addSquare(widen(&v), &means[i], 1/float64(total))
		}
		between.addSquare(&means[i], &centre, 1/float64(len(forms)))
	}
	for i := range n {
		for j := range i {
			within[j][i], between[j][i] = within[i][j], between[i][j]
		}
	}
	return within, between, centre
}

func widen(v *feature.Vector) (w *vector) {
	w = new(vector)
	for i, value := range v {
		w[i] = float64(value)
	}
	return w
}

func (v *vector) add(other *vector, times float64) {
	for i := range v {
		v[i] += times * other[i]
	}
}

func (v *vector) scale(by float64) {
	for i := range v {
		v[i] *= by
	}
}

func (v *vector) dot(other *vector) (sum float64) {
	for i := range v {
		sum += v[i] * other[i]
	}
	return sum
}

// addSquare adds the lower half of the outer product of a difference with itself.
func (m *matrix) addSquare(v, from *vector, weight float64) {
	d := *v
	d.add(from, -1)
	for i := range m {
		row, factor := m[i][:i+1], weight*d[i]
		for j := range row {
			row[j] += factor * d[j]
		}
	}
}

func (m *matrix) times(other *matrix) *matrix {
	product := new(matrix)
	for i := range m {
		for k, factor := range m[i] {
			product[i].add(&other[k], factor)
		}
	}
	return product
}

func (m *matrix) transposed() *matrix {
	t := new(matrix)
	for i := range m {
		for j := range m {
			t[j][i] = m[i][j]
		}
	}
	return t
}

// eigen returns the eigenvalues of a symmetric matrix that has no negative ones, largest first, and
// its eigenvectors as rows. It rotates pairs of rows until all are at right angles (one-sided Jacobi).
func eigen(m *matrix) (values vector, vectors *matrix) {
	const sweeps = 12
	vectors = new(matrix)
	*vectors = *m
	for range sweeps {
		for i := range n {
			for j := range i {
				makeOrthogonal(&vectors[i], &vectors[j])
			}
		}
	}
	slices.SortStableFunc(vectors[:], func(a, b vector) int { return cmp.Compare(b.dot(&b), a.dot(&a)) })
	for i := range vectors {
		values[i] = math.Sqrt(vectors[i].dot(&vectors[i]))
		vectors[i].scale(1 / values[i])
	}
	return values, vectors
}

func makeOrthogonal(a, b *vector) {
	sin, cos := math.Sincos(math.Atan(2*a.dot(b)/(a.dot(a)-b.dot(b))) / 2)
	if math.IsNaN(sin) {
		return
	}
	for i := range a {
		a[i], b[i] = cos*a[i]+sin*b[i], cos*b[i]-sin*a[i]
	}
}
