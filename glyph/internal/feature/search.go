package feature

import (
	"math"
	"slices"
)

// A Neighbour is one of some stored Points, with the square of its distance.
type Neighbour struct{ Index, Distance int32 }

// A Search is the scratch for finding the Points that are near another. The zero value is ready for use.
type Search struct {
	neighbours []Neighbour
	// For each dimension of a step and each byte that may be stored there, the square of the difference.
	// Looking that up is faster than working it out.
	squares [step][byteValues]int32
}

const (
	step       = 8 // dimensions
	byteValues = 1 << 8
)

// Near returns, in order, those of the Points in a string whose Distance is at most reach more than
// the least. The result is valid until the next call.
//
// It measures a few dimensions at a time, and after each step drops the Points that are too far already.
// The first dimensions differ most, so that few Points are left after two steps.
func (s *Search) Near(from *Point, stored string, reach int32) []Neighbour {
	n := len(stored) / Dimensions
	near := slices.Grow(s.neighbours[:0], n)[:n]
	for i := range near {
		near[i] = Neighbour{Index: int32(i)}
	}
	s.neighbours = near
	var squares [2 * byteValues]int32 // of the differences from -byteValues on
	for i := range squares {
		squares[i] = int32((i - byteValues) * (i - byteValues))
	}
	limit := int32(math.MaxInt32)
	for d := 0; d < Dimensions && n > 0; d += step {
		s.setSquares(from[d:d+step], &squares)
		nearest := s.advance(near, stored[d:])
		limit = min(limit, distance(from, stored[nearest*Dimensions:])+reach)
		near = within(near, limit)
	}
	return near
}

func (s *Search) setSquares(from []int8, squares *[2 * byteValues]int32) {
	for d, value := range from {
		const signBit = byteValues / 2
		zero := byteValues - int(value)
		copy(s.squares[d][:signBit], squares[zero:])
		copy(s.squares[d][signBit:], squares[zero-signBit:])
	}
}

// advance adds a step to the distances, and returns the Index that is nearest so far.
func (s *Search) advance(near []Neighbour, stored string) int {
	t, nearest := &s.squares, Neighbour{Distance: math.MaxInt32}
	for i := range near {
		n := &near[i]
		at := int(n.Index) * Dimensions
		p := stored[at : at+step]
		n.Distance += t[0][p[0]] + t[1][p[1]] + t[2][p[2]] + t[3][p[3]] + t[4][p[4]] + t[5][p[5]] + t[6][p[6]] + t[7][p[7]]
		if n.Distance < nearest.Distance {
			nearest = *n
		}
	}
	return int(nearest.Index)
}

// within keeps, in place, the neighbours up to a limit. A branch would be mispredicted, so it has none.
func within(near []Neighbour, limit int32) []Neighbour {
	kept := 0
	for _, n := range near {
		near[kept] = n
		kept += int(uint32(n.Distance-limit-1) >> 31)
	}
	return near[:kept]
}

func distance(from *Point, stored string) (sum int32) {
	for d, value := range from {
		difference := int32(int8(stored[d])) - int32(value)
		sum += difference * difference
	}
	return sum
}
