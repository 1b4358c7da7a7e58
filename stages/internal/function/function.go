// Package function evaluates the functions that turn tints into colours (ISO 32000-2 §7.10).
package function

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
)

// A Func appends its results for the inputs. It may change them, and is not safe for concurrent use.
type Func func(out, in []float64) []float64

// Bounds on the work for one colour, far above what a tint transform needs.
const (
	maxParts         = 256 // functions stitched together, which may refer to one another
	maxSampledInputs = 8
	maxOutputs       = 32
)

// Parse returns a function of the given number of inputs, or nil if v is none.
func Parse(v pdfobj.Value, inputs int) Func {
	p := parser{parts: maxParts, bytes: maxStreamBytes}
	return p.parse(v, inputs)
}

const maxStreamBytes = 32 << 20

// A parser holds what is left of the bounds.
type parser struct{ parts, bytes int }

func (p *parser) parse(v pdfobj.Value, inputs int) Func {
	domain, bounds := Numbers(v.Get("Domain")), Numbers(v.Get("Range"))
	if p.parts--; p.parts < 0 || inputs < 1 || len(domain) < 2*inputs {
		return nil
	}
	data, _ := v.AppendDecoded(nil) // what is cut short is refused below
	if p.bytes -= len(data); p.bytes < 0 {
		return nil
	}
	var f Func
	switch v.Get("FunctionType").Int() {
	case 0:
		f = sampled(v, data, domain[:2*inputs], bounds)
	case 2:
		f = exponential(v)
	case 3:
		f = p.stitched(v, domain)
	case 4:
		f = calculator(data, len(bounds)/2)
	}
	if f == nil {
		return nil
	}
	return func(out, in []float64) []float64 {
		start := len(out)
		out = f(out, clip(in, domain))
		clip(out[start:], bounds)
		return out
	}
}

// Numbers returns the items of an array of numbers or, if it has none, the fallback.
func Numbers(array pdfobj.Value, fallback ...float64) []float64 {
	var numbers []float64
	for item := range array.Items() {
		numbers = append(numbers, item.Float())
	}
	if numbers == nil {
		return fallback
	}
	return numbers
}

// Clamp returns the nearest number from low to high; for NaN, low.
func Clamp(x, low, high float64) float64 {
	if x > low {
		return min(x, high)
	}
	return low
}

func clip(values, bounds []float64) []float64 {
	for i := range min(len(values), len(bounds)/2) {
		values[i] = Clamp(values[i], bounds[2*i], bounds[2*i+1])
	}
	return values
}

// interpolate maps x from the interval that from begins with to the one that to begins with.
func interpolate(x float64, from, to []float64) float64 {
	if from[0] == from[1] {
		return to[0]
	}
	return to[0] + (x-from[0])*(to[1]-to[0])/(from[1]-from[0])
}

func exponential(v pdfobj.Value) Func {
	c0, c1, n := Numbers(v.Get("C0"), 0), Numbers(v.Get("C1"), 1), v.Get("N").Float()
	if len(c0) != len(c1) || len(c0) > maxOutputs {
		return nil
	}
	return func(out, in []float64) []float64 {
		x := math.Pow(in[0], n)
		for i := range c0 {
			out = append(out, c0[i]+x*(c1[i]-c0[i]))
		}
		return out
	}
}

func (p *parser) stitched(v pdfobj.Value, domain []float64) Func {
	var parts []Func
	for item := range v.Get("Functions").Items() {
		part := p.parse(item, 1)
		if part == nil {
			return nil
		}
		parts = append(parts, part)
	}
	edges, encode := slices.Concat(domain[:1], Numbers(v.Get("Bounds")), domain[1:2]), Numbers(v.Get("Encode"))
	if len(edges) != len(parts)+1 || len(encode) < 2*len(parts) {
		return nil
	}
	return func(out, in []float64) []float64 {
		i := 0
		for i < len(parts)-1 && in[0] >= edges[i+1] {
			i++
		}
		in[0] = interpolate(in[0], edges[i:], encode[2*i:])
		return parts[i](out, in[:1])
	}
}

// Sample returns item i of a table of packed unsigned numbers, each of the given size in bits.
func Sample(data []byte, i, bits int) uint32 {
	if bits == 8 {
		return uint32(data[i])
	}
	end := (i + 1) * bits
	var window uint64
	for _, c := range data[i*bits/8 : (end+7)/8] {
		window = window<<8 | uint64(c)
	}
	return uint32(window >> (-end & 7) & (1<<bits - 1))
}

// sampled interpolates between the corners of the table's cell that the inputs fall in.
func sampled(v pdfobj.Value, table []byte, domain, bounds []float64) Func {
	sizes, bits, outputs := Numbers(v.Get("Size")), v.Get("BitsPerSample").Int(), len(bounds)/2
	if len(sizes) != len(domain)/2 || len(sizes) > maxSampledInputs || bits < 1 || bits > 32 || outputs < 1 || outputs > maxOutputs {
		return nil
	}
	var whole []float64
	tableBits := float64(outputs * bits)
	for i := range sizes {
		sizes[i] = max(math.Trunc(sizes[i]), 1)
		whole, tableBits = append(whole, 0, sizes[i]-1), tableBits*sizes[i]
	}
	encode, decode := Numbers(v.Get("Encode"), whole...), Numbers(v.Get("Decode"), bounds...)
	if tableBits > float64(8*len(table)) || len(encode) < len(domain) || len(decode) < 2*outputs {
		return nil
	}
	levels := []float64{0, math.Exp2(float64(bits)) - 1}
	return func(out, in []float64) []float64 {
		for i := range sizes {
			in[i] = Clamp(interpolate(in[i], domain[2*i:], encode[2*i:]), 0, sizes[i]-1)
		}
		var sums [maxOutputs]float64
		for corner := range 1 << len(sizes) {
			weight, index, stride := 1.0, 0, outputs
			for i, size := range sizes {
				at := int(in[i]) + corner>>i&1
				weight *= 1 - math.Abs(in[i]-float64(at))
				index, stride = index+at*stride, stride*int(size)
			}
			for j := 0; j < outputs && weight > 0; j++ { // a corner outside the table has no weight
				sums[j] += weight * float64(Sample(table, index+j, bits))
			}
		}
		for j := range outputs {
			out = append(out, interpolate(sums[j], levels, decode[2*j:]))
		}
		return out
	}
}
