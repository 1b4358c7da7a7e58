package mathtree

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// The bar of a root starts within radicalSlack of the end of its sign, which is at most tallestRadical high.
	radicalSlack   = 0.3
	tallestRadical = 3.2
	// A radical sign that is drawn as a path is at least this wide.
	narrowestRadical = 0.45
)

// radicalOf returns the sign that a bar is the top of, or nil. One that is drawn as a path is a node without text.
func (p *Parser) radicalOf(nodes []*Node, b bar, body []*Node, drawings []block.Box) *Node {
	slack, bounds := radicalSlack*p.em, boundsOf(body)
	if b.drawn {
		fills := bounds.X0-b.x0 >= narrowestRadical*bounds.Size && b.x1-bounds.X1 < slack
		if fills && p.isMath(body) && approx.Near(bounds.Bottom, b.box.Y1, barMargin*p.em) {
			return &Node{X0: b.x0, X1: bounds.X0, Top: b.y, Bottom: b.box.Y1, Glyph: -1}
		}
		return nil
	}
	signs := p.filter(nodes, func(n *Node) bool {
		isUnder := n.baseline > b.y-slack && n.baseline < b.y+tallestRadical*p.em
		return n.Role == Radical && approx.Near(n.X1, b.x0, slack) && isUnder && !slices.Contains(body, n)
	})
	if len(signs) > 0 {
		return slices.MinFunc(signs, func(m, n *Node) int { return cmp.Compare(m.baseline, n.baseline) })
	}
	for _, d := range drawings {
		if approx.Near(d.X1, b.x0, slack) && approx.Near(d.Y0, b.y, slack) && d.Y1 > bounds.Top {
			return &Node{X0: d.X0, X1: d.X1, Top: d.Y0, Bottom: d.Y1, Glyph: -1}
		}
	}
	return nil
}

// isTopOf reports whether one of the wider bars, which is over b, fits a radical sign better.
func (p *Parser) isTopOf(sign *Node, b bar, wider []bar) bool {
	return !b.drawn && slices.ContainsFunc(wider, func(w bar) bool {
		isOver := w.y < b.y && w.y > b.y-tallestRadical*p.em && w.x1 >= b.x1
		return isOver && approx.Abs(w.x0-sign.X1) < approx.Abs(b.x0-sign.X1)-edgeSlack*p.em/2
	})
}

func (p *Parser) makeRoot(nodes []*Node, sign *Node, b bar, body []*Node) []*Node {
	const indexOverlap = 0.15
	inSign := func(n *Node) bool { return n.X1 <= sign.X1-indexOverlap*p.em && n.X1 > sign.X0+indexOverlap*p.em }
	n, row := boundsOf(body), p.oneRow(slices.Clone(body))
	n.Kind, n.Body, n.Axis, n.Size, n.line = Root, row.Nodes, row.Axis, row.Size, body[0].line
	n.X0, n.X1, n.Top, n.bar = min(n.X0, sign.X0), max(n.X1, b.x1), b.y, b.box
	index := p.filter(nodes, func(m *Node) bool {
		return m != sign && inSign(m) && m.smallerThan(n.Size) && m.Bottom > b.y && m.Axis < n.Axis && !slices.Contains(body, m)
	})
	if len(index) > 0 {
		n.cover(index...)
		n.Second = p.oneRow(slices.Clone(index)).Nodes
	}
	if sign.Glyph >= 0 {
		n.Pieces = []*Node{sign}
	}
	return p.replace(nodes, &n, body, index, n.Pieces)
}
