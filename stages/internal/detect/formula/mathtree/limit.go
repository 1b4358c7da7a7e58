package mathtree

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// A limit starts within operatorReach of a large operator, and within limitReach of anything else or of the limit before it.
	operatorReach = 0.7
	limitReach    = 0.4
	// It is centred within this.
	limitCentring = 0.15
	// The limits of two operators are at least a thin space apart. No gap within one is wider than widestLimitGap.
	betweenLimits  = 0.12
	widestLimitGap = 0.6
	mostLimitRows  = 3
)

// attachLimits gives operators what is centred under and over them.
func (p *Parser) attachLimits(nodes []*Node) []*Node {
	if !slices.ContainsFunc(nodes, func(n *Node) bool { return n.smallerThan(p.em) }) {
		return nodes
	}
	for _, base := range p.filter(nodes, p.takesLimits) {
		if !slices.Contains(nodes, base) { // it has become part of a limit
			continue
		}
		operator := *base
		under, over := p.limitOf(nodes, &operator, below), p.limitOf(nodes, &operator, above)
		if len(under)+len(over) == 0 {
			continue
		}
		parts := slices.Concat(slices.Concat(under...), slices.Concat(over...))
		base.cover(parts...)
		nodes = p.replace(nodes, base, append(parts, base))
		slices.Reverse(over)
		base.Under, base.Over = p.stack(under), p.stack(over)
	}
	return nodes
}

func (p *Parser) takesLimits(n *Node) bool {
	switch {
	case n.HasScripts():
		return false
	case n.Kind == Word:
		return p.display || n.IsFunction()
	}
	return n.Role == Large || p.display && (n.Role == Relation || n.Face&Blackboard != 0)
}

// limitOf returns the rows of the limit on one side of an operator, from the nearest.
func (p *Parser) limitOf(nodes []*Node, base *Node, s side) (rows [][]*Node) {
	_, edge := s.reach(base, base.Axis)
	reach := float32(limitReach)
	if base.Role == Large {
		reach = operatorReach
	}
	for range mostLimitRows {
		near := p.filter(nodes, func(n *Node) bool {
			near, _ := s.reach(n, base.Axis)
			axis := float32(s) * (n.Axis - base.Axis)
			return axis > edge && min(near, axis-AxisHeight*n.Size) < edge+reach*base.Size && n.smallerThan(base.Size) && !n.HasScripts()
		})
		near = p.withScripts(near, p.filter(nodes, func(n *Node) bool { return float32(s)*(n.Axis-base.Axis) > edge }))
		row := centredOn(base, near, betweenLimits)
		if len(row) == 0 && base.Role == Large && !base.isIntegral() && p.display {
			row = centredOn(base, near, 0)
		}
		if len(row) == 0 {
			break
		}
		for _, n := range row {
			_, far := s.reach(n, base.Axis)
			edge = max(edge, far, float32(s)*(n.Axis-base.Axis))
		}
		rows, reach = append(rows, row), limitReach
	}
	return rows
}

// withScripts returns a row with those of the nodes that are its scripts.
func (p *Parser) withScripts(row, nodes []*Node) []*Node {
	if len(row) == 0 {
		return nil
	}
	var last *Node
	size := largestSize(row)
	return p.filter(nodes, func(n *Node) bool {
		if len(row) > 0 && n == row[0] {
			row = row[1:]
		} else if last == nil || !n.smallerThan(size) || n.X0-last.X1 > letterGap*size || distanceAcross(n, last) > letterGap*size {
			return false
		}
		last = n
		return true
	})
}

// centredOn returns the longest stretch of some nodes that is centred on a base, and ends at gaps.
func centredOn(base *Node, nodes []*Node, gap float32) []*Node {
	type stretch struct {
		from, to int
		x0, x1   float32
	}
	var parts []stretch
	for i, n := range nodes {
		if last := len(parts) - 1; last >= 0 && n.X0-parts[last].x1 < gap*base.Size {
			parts[last].to, parts[last].x1 = i+1, max(parts[last].x1, n.X1)
		} else {
			parts = append(parts, stretch{i, i + 1, n.X0, n.X1})
		}
	}
	middle, widest := base.centre(), widestLimitGap*base.Size
	first := slices.IndexFunc(parts, func(s stretch) bool { return s.x1 > middle-widest/2 })
	if first < 0 || parts[first].x0 > middle+widest/2 {
		return nil
	}
	var best []*Node
	for last := first; ; {
		offset := (parts[first].x0+parts[last].x1)/2 - middle
		if approx.Abs(offset) <= limitCentring*base.Size {
			best = nodes[parts[first].from:parts[last].to]
		}
		switch {
		case offset > 0 && first > 0 && parts[first].x0-parts[first-1].x1 < widest:
			first--
		case offset <= limitCentring*base.Size && last+1 < len(parts) && parts[last+1].x0-parts[last].x1 < widest:
			last++
		default:
			return best
		}
	}
}

// stack returns the nodes of a limit: those of its one row, or a matrix of several.
func (p *Parser) stack(rows [][]*Node) []*Node {
	switch len(rows) {
	case 0:
		return nil
	case 1:
		return p.row(rows[0]).Nodes
	}
	n := boundsOf(slices.Concat(rows...))
	n.Kind = Matrix
	for _, row := range rows {
		n.Cells = append(n.Cells, [][]*Node{p.row(row).Nodes})
	}
	return []*Node{&n}
}
