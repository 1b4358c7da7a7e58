package block

// A Box is a rectangle in points. The origin is the top left corner of the page as it is displayed,
// after cropping and rotation, and y grows downward.
type Box struct{ X0, Y0, X1, Y1 float32 }

// Width returns the box's extent along x.
func (b Box) Width() float32 { return b.X1 - b.X0 }

// Height returns the box's extent along y.
func (b Box) Height() float32 { return b.Y1 - b.Y0 }

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box {
	return Box{min(b.X0, c.X0), min(b.Y0, c.Y0), max(b.X1, c.X1), max(b.Y1, c.Y1)}
}

// Contains reports whether the point is in the box or on its edge.
func (b Box) Contains(x, y float32) bool {
	return b.X0 <= x && x <= b.X1 && b.Y0 <= y && y <= b.Y1
}
