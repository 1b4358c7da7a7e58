// Package approx compares the lengths and sizes of a page, which are never exact.
package approx

import "math"

// Abs is [math.Abs] for a float32.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Alike reports whether two sizes differ by no more than the given share of the larger.
func Alike(a, b, share float32) bool { return Abs(a-b) <= share*max(a, b) }

// Near reports whether two positions are no further apart than slack.
func Near(a, b, slack float32) bool { return Abs(a-b) <= slack }

// Half reports whether a part is at least half of a whole.
func Half(part, whole int) bool { return 2*part >= whole }

// TwoThirds reports whether a part is at least two thirds of a whole.
func TwoThirds(part, whole int) bool { return 3*part >= 2*whole }

// Count returns 1 if a condition holds and 0 if not, for the tallies that [Half] and [TwoThirds] compare.
func Count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
