package figure

import "github.com/pdflow/pdflow/stages/block"

func area(b block.Box) float32 { return b.Width() * b.Height() }

func longSide(b block.Box) float32 { return max(b.Width(), b.Height()) }

func shortSide(b block.Box) float32 { return min(b.Width(), b.Height()) }

func middle(b block.Box) (x, y float32) { return (b.X0 + b.X1) / 2, (b.Y0 + b.Y1) / 2 }

// gaps returns the blank space between two boxes in each direction. It is negative where they overlap.
func gaps(a, b block.Box) (x, y float32) { return max(a.X0-b.X1, b.X0-a.X1), max(a.Y0-b.Y1, b.Y0-a.Y1) }

// distance returns the larger of the gaps between two boxes.
func distance(a, b block.Box) float32 {
	x, y := gaps(a, b)
	return max(x, y)
}

// isNear reports whether two boxes are within reach of each other. It is quicker than distance.
func isNear(a, b block.Box, reach float32) bool {
	return a.Y0 <= b.Y1+reach && b.Y0 <= a.Y1+reach && a.X0 <= b.X1+reach && b.X0 <= a.X1+reach
}

// holds reports whether inner lies within outer, but for some slack.
func holds(outer, inner block.Box, slack float32) bool {
	return outer.X0-slack <= inner.X0 && inner.X1 <= outer.X1+slack && outer.Y0-slack <= inner.Y0 && inner.Y1 <= outer.Y1+slack
}

// extended returns the union of two boxes, of which the first may be the zero value.
func extended(b, more block.Box) block.Box {
	if b == (block.Box{}) {
		return more
	}
	return b.Union(more)
}

// transposed swaps the axes of a box, so that a rule about level things serves upright ones.
func transposed(b block.Box) block.Box { return block.Box{X0: b.Y0, Y0: b.X0, X1: b.Y1, Y1: b.X1} }
