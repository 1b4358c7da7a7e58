package interpreter

import "github.com/pdflow/pdflow/stages/internal/approx"

// A segment is level or upright if it strays by no more than this share of its length. One that is
// shorter than minRuleSide, in points, is a dot.
const maxRuleSlope, minRuleSide = 0.02, 1.5

const rectangleEdges = 4

// maxBoxes bounds each list of boxes, and the parts of one path. Text is never lost by it.
const maxBoxes = 1 << 19

// maxVertices bounds the outlines that are kept of one path.
const maxVertices = 1 << 11

// A path is the path under construction, reduced to boxes on the page.
type path struct {
	bounds   box
	subpaths []subpath // the finished ones
	edges    []box     // the level and upright segments
	dots     []point   // the subpaths that are a single point, which only a stroke's cap paints
	vertices []vertex  // of the subpaths, up to maxVertices
	current  subpath
	first    point // of the current subpath
	last     point
	open     bool // current has a point
	clips    bool // W has been given
	evenOdd  bool // it is filled by that rule
}

type subpath struct {
	bounds         box
	area           float32 // signed by the way that it runs; of its straight edges only
	straight       float32 // the length of its level and upright edges
	edges          int
	from, to       int32 // its vertices
	curved, sloped bool
	closed         bool
}

// isRectangle reports whether filling s fills its bounds.
func (s *subpath) isRectangle() bool {
	const tolerance = 0.01
	return !s.curved && !s.sloped && s.edges <= rectangleEdges && approx.Alike(approx.Abs(s.area), s.bounds.area(), tolerance)
}

// isFrame reports whether s runs along its bounds, but for its corners.
func (s *subpath) isFrame() bool {
	const mostEdges, leastStraight = 8, 0.5 // the latter is a share of the bounds' length
	short, long := s.bounds.sides()
	return !s.sloped && s.edges <= mostEdges && s.straight >= leastStraight*2*(short+long) && (s.closed || s.edges > 1)
}

// standsApart reports whether a subpath is known to overlap no other.
func (p *path) standsApart(i int) bool {
	const maxCompared, touch = 256, 0.1 // subpaths, and points
	if len(p.subpaths) > maxCompared {
		return false
	}
	inside := p.subpaths[i].bounds.widened(-touch)
	for j := range p.subpaths {
		if j != i && p.subpaths[j].bounds.overlaps(inside) {
			return false
		}
	}
	return true
}

// outline returns the vertices of a subpath, or none if some may be missing.
func (p *path) outline(i int) []vertex {
	if s := &p.subpaths[i]; s.to < maxVertices {
		return p.vertices[s.from:s.to]
	}
	return nil
}

func (p *path) addVertex(at point, control bool) {
	if len(p.vertices) < maxVertices {
		p.vertices = append(p.vertices, vertex{at, control})
	}
}

func (p *path) reset() {
	p.subpaths, p.edges, p.dots, p.vertices = p.subpaths[:0], p.edges[:0], p.dots[:0], p.vertices[:0]
	p.open, p.clips, p.evenOdd = false, false, false
}

func (p *path) moveTo(to point) {
	p.finish()
	p.current, p.first, p.last, p.open = subpath{bounds: boxAt(to), from: int32(len(p.vertices))}, to, to, true
	p.addVertex(to, false)
}

// finish ends the current subpath.
func (p *path) finish() {
	if c := &p.current; p.open && (c.edges > 0 || c.curved || c.sloped) {
		if len(p.subpaths) == 0 {
			p.bounds = c.bounds
		}
		p.bounds.add(c.bounds)
		c.to, c.closed = int32(len(p.vertices)), p.last == p.first
		if len(p.subpaths) < maxBoxes {
			p.subpaths = append(p.subpaths, *c)
		}
	} else if p.open && len(p.dots) < maxBoxes {
		p.dots = append(p.dots, p.last)
	}
	p.open = false
}

func (p *path) lineTo(to point) {
	if !p.open {
		p.moveTo(to)
	}
	edge := boxAt(p.last)
	edge.include(to)
	p.current.bounds.include(to)
	p.current.area += ((p.last.x-p.first.x)*(to.y-p.first.y) - (to.x-p.first.x)*(p.last.y-p.first.y)) / 2
	p.last = to
	p.addVertex(to, false)
	switch short, long := edge.sides(); {
	case long == 0:
	case short <= maxRuleSlope*long:
		p.current.edges++
		p.current.straight += long
		if long >= minRuleSide && len(p.edges) < maxBoxes {
			p.edges = append(p.edges, edge)
		}
	default:
		p.current.sloped = true
	}
}

// curveTo takes the bounds of the control points for those of the curve, which lies within them.
func (p *path) curveTo(a, b, to point) {
	if !p.open {
		p.moveTo(a)
	}
	p.current.bounds.include(a)
	p.current.bounds.include(b)
	p.current.bounds.include(to)
	p.current.curved, p.last = true, to
	p.addVertex(a, true)
	p.addVertex(b, true)
	p.addVertex(to, false)
}

// curveOn adds a curve whose first control point is the current point.
func (p *path) curveOn(b, to point) {
	if !p.open {
		p.moveTo(b)
	}
	p.curveTo(p.last, b, to)
}

func (p *path) close() {
	if p.open {
		p.lineTo(p.first)
	}
}

func (w *Worker) rectangle(x, y, width, height float64) {
	ctm := &w.state.ctm
	w.path.moveTo(ctm.point(x, y))
	w.path.lineTo(ctm.point(x+width, y))
	w.path.lineTo(ctm.point(x+width, y+height))
	w.path.lineTo(ctm.point(x, y+height))
	w.path.close()
}

// paint ends the path (ISO 32000-2 §8.5.3), and clips to it if W was given.
func (w *Worker) paint(fill, stroke bool) {
	p, s := &w.path, &w.state
	begun := p.open
	if p.finish(); fill {
		w.patchFill()
	}
	if stroke {
		w.patchStroke()
	}
	if len(p.subpaths) > 0 {
		if fill && w.shows(s.fill) {
			w.fillPath()
			w.usePaint(s.pattern, &w.base, p.bounds)
		}
		if stroke && w.shows(s.stroke) {
			w.strokePath()
		}
		if p.clips {
			w.clipToPath()
		}
	} else if begun && p.clips { // to a point
		s.clippedOut, w.pen.ready = true, false
	}
	p.reset()
}

func (w *Worker) clipToPath() {
	p, s := &w.path, &w.state
	if w.clipTo(p.bounds); len(p.subpaths) > 1 {
		s.clipRegion = unknownRegion
	} else if !p.subpaths[0].isRectangle() {
		s.clipRegion = w.canvas.regions.add(p.outline(0), s.clipRegion)
	}
}

// shows reports whether painting with an ink would leave a mark on white paper.
func (w *Worker) shows(ink ink) bool {
	return !ink.colour.matches(white) && ink.colour != untinted && w.paintsAt(ink.alpha)
}
