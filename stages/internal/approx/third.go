package approx

import (
	"math/bits"
	"slices"
)

// LowerThird returns the length that a third of some lengths are below, and reorders them. It is the usual one where
// most strays are too long, as among the steps between lines.
func LowerThird(lengths []float32) float32 {
	// Quickselect. Most lengths are equal, so a round or two is enough; an unlucky order ends in a sort.
	rank := len(lengths) / 3
	for range 2 * bits.Len(uint(len(lengths))) {
		pivot := lengths[len(lengths)/2]
		below := moveToFront(lengths, func(length float32) bool { return length < pivot })
		if rank < below {
			lengths = lengths[:below]
			continue
		}
		upTo := below + moveToFront(lengths[below:], func(length float32) bool { return length == pivot })
		if rank < upTo {
			return pivot
		}
		lengths, rank = lengths[upTo:], rank-upTo
	}
	slices.Sort(lengths)
	return lengths[rank]
}

// moveToFront puts the lengths that pass a test first, with no branch to mispredict, and counts them.
func moveToFront(lengths []float32, test func(float32) bool) (n int) {
	for i, length := range lengths {
		lengths[i], lengths[n] = lengths[n], length
		n += Count(test(length))
	}
	return n
}
