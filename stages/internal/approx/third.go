package approx

import "slices"

// LowerThird sorts some lengths, and returns the one that a third of them are below. It is the usual one where
// most strays are too long, as among the steps between lines.
func LowerThird(lengths []float32) float32 {
	slices.Sort(lengths)
	return lengths[len(lengths)/3]
}
