package interpreter

import (
	"math"
)

// A vertex is a point of a subpath. A curve has two control points before its end.
type vertex struct {
	point
	control bool
}

// A regionID counts a page's regions from one.
type regionID int32

const (
	noRegion      regionID = 0  // nothing but a box bounds the paint
	unknownRegion regionID = -1 // its outline was not kept
)

// A region is the inside of one subpath, as far as it lies within another region, its clip.
type region struct {
	outline extent // of the vertices
	sides   extent // empty unless it is convex
	clip    regionID
	depth   uint8 // how many clips it has
	decided bool  // sides is set
}

// regions are the shapes of a page that may cover text. Each is worked out only when a glyph is held against it.
type regions struct {
	list     []region
	vertices []vertex
	sides    []side
	polygon  []point // scratch
	visits   int     // the work done, in boxes compared
}

// A side is an edge of a convex polygon.
type side struct{ from, inward point }

// depth is positive for a point on the inner side.
func (s *side) depth(x, y float32) float32 { return (x-s.from.x)*s.inward.x + (y-s.from.y)*s.inward.y }

func (g *regions) reset() {
	*g = regions{list: g.list[:0], vertices: g.vertices[:0], sides: g.sides[:0], polygon: g.polygon}
}

// add returns the region that an outline encloses within a clip.
func (g *regions) add(outline []vertex, clip regionID) regionID {
	const maxDepth = 16
	if len(outline) == 0 || clip == unknownRegion || len(g.vertices) >= maxBoxes {
		return unknownRegion
	}
	r := region{outline: extent{len(g.vertices), len(g.vertices) + len(outline)}, clip: clip}
	if clip != noRegion {
		if r.depth = g.list[clip-1].depth + 1; r.depth > maxDepth {
			return unknownRegion
		}
	}
	g.vertices, g.list = append(g.vertices, outline...), append(g.list, r)
	return regionID(len(g.list))
}

// sample returns those of the given points of a core that lie in a region: none, unless it and its clips are convex.
func (g *regions) sample(core box, points uint64, id regionID) uint64 {
	for ; id != noRegion && points != 0; id = g.list[id-1].clip {
		r := &g.list[id-1]
		if !r.decided {
			g.flatten(g.vertices[r.outline.start:r.outline.end])
			r.sides, r.decided = g.addSides(), true
		}
		sides := g.sides[r.sides.start:r.sides.end]
		if len(sides) == 0 {
			return 0
		}
		for i := 0; i < len(sides) && points != 0; i++ {
			points &= g.sampleSide(core, &sides[i])
		}
	}
	return points
}

// sampleSide returns a bit for each of the core's points that lies inside a side.
func (g *regions) sampleSide(core box, s *side) (points uint64) {
	g.visits++
	if min(s.depth(core.X0, core.Y0), s.depth(core.X1, core.Y0), s.depth(core.X0, core.Y1), s.depth(core.X1, core.Y1)) > 0 {
		return math.MaxUint64
	}
	g.visits += samples
	width, height := (core.X1-core.X0)/samples, (core.Y1-core.Y0)/samples
	for i := range samples * samples {
		if s.depth(core.X0+(float32(i%samples)+0.5)*width, core.Y0+(float32(i/samples)+0.5)*height) > 0 {
			points |= 1 << i
		}
	}
	return points
}

// flatten sets the polygon to points along an outline. If the outline is convex, the polygon lies within it.
func (g *regions) flatten(outline []vertex) {
	const chords = 6 // for a curve
	// The direction of an edge that is shorter than this, in points, is mostly rounding.
	const minEdge = 0.3
	near := func(p, q point) bool { return (p.x-q.x)*(p.x-q.x)+(p.y-q.y)*(p.y-q.y) < minEdge*minEdge }
	polygon := g.polygon[:0]
	for i := 0; i < len(outline); i++ {
		if outline[i].control {
			for step := 1; step < chords; step++ {
				polygon = append(polygon, onCurve(outline[i-1:i+3], float32(step)/chords))
			}
			i += 2
		}
		polygon = append(polygon, outline[i].point)
	}
	g.visits += samples * len(polygon)
	g.polygon = polygon[:1]
	for _, p := range polygon[1:] {
		if !near(p, g.polygon[len(g.polygon)-1]) {
			g.polygon = append(g.polygon, p)
		}
	}
	for n := len(g.polygon) - 1; n > 0 && near(g.polygon[n], g.polygon[0]); n-- {
		g.polygon = g.polygon[:n]
	}
}

// onCurve returns a point of the Bézier curve with four vertices (ISO 32000-2 §8.5.2.2).
func onCurve(v []vertex, t float32) point {
	u := 1 - t
	a, b, c, d := u*u*u, 3*t*u*u, 3*t*t*u, t*t*t
	return point{a*v[0].x + b*v[1].x + c*v[2].x + d*v[3].x, a*v[0].y + b*v[1].y + c*v[2].y + d*v[3].y}
}

// addSides records the polygon's sides if it is convex. Its turns, left and right alike, then add up to one
// full turn. Those of any other polygon add up to more.
func (g *regions) addSides() extent {
	const slack = 0.5 // radians, for rounded coordinates
	n, start := len(g.polygon), len(g.sides)
	var net, total float64
	for i, p := range g.polygon {
		q, r := g.polygon[(i+1)%n], g.polygon[(i+2)%n]
		x, y, nextX, nextY := q.x-p.x, q.y-p.y, r.x-q.x, r.y-q.y
		turn := math.Atan2(float64(x*nextY-y*nextX), float64(x*nextX+y*nextY))
		net, total = net+turn, total+math.Abs(turn)
		g.sides = append(g.sides, side{from: p, inward: point{-y, x}})
	}
	if convex := n > 2 && total <= 2*math.Pi+slack; !convex {
		g.sides = g.sides[:start]
	}
	for i := start; net < 0 && i < len(g.sides); i++ {
		s := &g.sides[i]
		s.inward = point{-s.inward.x, -s.inward.y}
	}
	return extent{start, len(g.sides)}
}
