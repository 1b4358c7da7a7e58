package mathtree

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// What belongs to a bar may reach this far beyond its ends, and starts within barReach of it.
	barOverhang = 0.2
	barReach    = 0.95
	tallestPart = 6
	// The nodes of a row overlap across it by at least this much. A limit may stand limitGap clear of it.
	leastOverlap = 0.08
	limitGap     = 0.35
)

// A side is above or below, as the sign of y.
type side float32

const (
	above side = -1
	below side = 1
)

// reach returns how far the nearer and the further edge of a node are from y.
func (s side) reach(n *Node, y float32) (near, far float32) {
	if s == above {
		return y - n.Bottom, y - n.Top
	}
	return n.Top - y, n.Bottom - y
}

// gather returns the row of nodes on one side of a bar, from left to right.
func (p *Parser) gather(nodes []*Node, b bar, s side, wider []bar) []*Node {
	near := p.facing(nodes, b, s, wider)
	part, edge := gathered{nodes: near[:0]}, barReach*p.em
	for _, n := range near {
		from, to := s.reach(n, b.y)
		if !p.spend(len(part.nodes)) || from > edge+part.slackFor(n)*p.em {
			continue
		}
		if len(part.nodes) == 0 || to > edge {
			edge = to
		}
		part.nodes, part.size, part.hasLimits = append(part.nodes, n), max(part.size, n.Size), part.hasLimits || n.Role == Large
		if !n.loose() { // a sign or a short letter stands for its whole row
			edge = max(edge, float32(s)*(n.Axis-b.y)+AxisHeight*n.Size)
		}
	}
	row := onOneAxis(part.nodes)
	sortByStart(row)
	return row
}

// facing returns the nodes on one side of a bar that no wider one hides from it, from the nearest.
func (p *Parser) facing(nodes []*Node, b bar, s side, wider []bar) []*Node {
	slack := barOverhang * p.em
	near := p.filter(nodes, func(n *Node) bool {
		distance := float32(s) * (n.Axis - b.y)
		isWithin := n.X0 >= b.x0-slack && n.X1 <= b.x1+slack && b.spans(n)
		if !isWithin || distance <= 0 || distance > tallestPart*p.em {
			return false
		}
		hides := func(w bar) bool { return w.spans(n) && (w.y-b.y)*(n.Axis-w.y) > 0 }
		return p.spend(len(wider)) && !slices.ContainsFunc(wider, hides)
	})
	slices.SortStableFunc(near, func(m, n *Node) int {
		first, _ := s.reach(m, b.y)
		second, _ := s.reach(n, b.y)
		return cmp.Compare(first, second)
	})
	return near
}

func (b bar) spans(n *Node) bool { return b.x0 < n.centre() && n.centre() < b.x1 }

// gathered is what has been found of the row on one side of a bar.
type gathered struct {
	nodes     []*Node
	size      float32
	hasLimits bool
}

// slackFor returns how far beyond the row's far edge a node may start, and still be of it.
func (g *gathered) slackFor(n *Node) float32 {
	isLarger := g.size < ScriptSize*n.Size
	isScriptOfIt := func(m *Node) bool { return approx.Near(m.X0, n.X1, prescriptGap*n.Size) }
	switch {
	case g.hasLimits && n.smallerThan(g.size), isLarger && n.Role == Large:
		return limitGap
	case n.smallerThan(g.size): // a short script hardly reaches the height of its base
		return leastOverlap
	case isLarger && len(g.nodes) > 0 && isScriptOfIt(slices.MinFunc(g.nodes, byStart)):
		return scriptReach
	}
	return -leastOverlap
}

// onOneAxis leaves out of some nodes, which are in the order of their distance from a bar, those of further rows.
func onOneAxis(nodes []*Node) []*Node {
	var anchor *Node
	for _, n := range nodes {
		if n.Kind != Fraction && !n.loose() && (anchor == nil || anchor.smallerThan(n.Size)) {
			anchor = n
		}
	}
	if anchor == nil {
		return nodes
	}
	return slices.DeleteFunc(nodes, func(n *Node) bool {
		return !n.loose() && !n.smallerThan(anchor.Size) && !approx.Near(n.Axis, anchor.Axis, closestRows*anchor.Size)
	})
}
