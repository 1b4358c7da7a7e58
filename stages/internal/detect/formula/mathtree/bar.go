package mathtree

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// The wider part of a fraction falls short of the bar by at most barMargin. Each part is centred within barCentring,
	// and has no gap wider than widestPartGap, as the rows of a table have.
	barMargin     = 0.75
	barCentring   = 0.25
	widestPartGap = 1.3
	// An overline is at most this far above its letters.
	overlineGap = 0.3
	// The parts of a fraction in running text are this share of the size of the type.
	textFraction = 0.7

	overline = '\u0305'
)

// A bar is a level rule, or the top of a drawing that may be a whole radical sign.
type bar struct {
	x0, x1, y float32
	drawn     bool
	box       block.Box
}

// reduceBars makes fractions, roots and overlines. The narrowest bar goes first, since it may be part of a wider one's.
func (p *Parser) reduceBars(nodes []*Node, in *Input) []*Node {
	var bars []bar
	for _, b := range in.Bars {
		bars = append(bars, bar{x0: b.X0, x1: b.X1, y: (b.Y0 + b.Y1) / 2, box: b})
	}
	for _, b := range in.Drawings {
		bars = append(bars, bar{x0: b.X0, x1: b.X1, y: b.Y0, drawn: true, box: b})
	}
	slices.SortStableFunc(bars, func(a, b bar) int { return cmp.Compare(a.x1-a.x0, b.x1-b.x0) })
	for i, b := range bars {
		nodes = p.reduceBar(nodes, b, bars[i+1:], in.Drawings)
	}
	return nodes
}

func (p *Parser) reduceBar(nodes []*Node, b bar, wider []bar, drawings []block.Box) []*Node {
	lower := p.gather(nodes, b, below, wider)
	if len(lower) == 0 {
		return nodes
	}
	if sign := p.radicalOf(nodes, b, lower, drawings); sign != nil && !p.isTopOf(sign, b, wider) {
		return p.makeRoot(nodes, sign, b, lower)
	}
	if b.drawn {
		return nodes
	}
	upper, body := p.gather(nodes, b, above, wider), boundsOf(lower)
	if p.isFraction(nodes, b, upper, lower) {
		return p.replace(nodes, p.fraction(b, upper, lower), upper, lower)
	}
	fits := approx.Near(body.X0, b.x0, barOverhang*body.Size) && approx.Near(body.X1, b.x1, barOverhang*body.Size)
	if fits && body.Top-b.y < overlineGap*body.Size && p.takesOverline(lower) {
		n := p.accented(lower, overline, b.y)
		n.bar = b.box
		return p.replace(nodes, n, lower)
	}
	lower[0].unsure = lower[0].unsure || p.display && len(upper) > 0
	return nodes
}

// takesOverline reports whether a rule over some nodes is their accent. In running text it may belong to the line above.
func (p *Parser) takesOverline(body []*Node) bool {
	return slices.ContainsFunc(body, func(n *Node) bool { return n.IsVariable() || p.display && isOperand(n) })
}

// isFraction tells a fraction's bar from an underline and from the rule of a table.
func (p *Parser) isFraction(nodes []*Node, b bar, upper, lower []*Node) bool {
	if len(upper) == 0 || p.isUnderlined(upper[0], b) {
		return false
	}
	widest, alone := float32(0), false
	for _, part := range [...][]*Node{upper, lower} {
		bounds := boundsOf(part)
		if !approx.Near(bounds.centre(), (b.x0+b.x1)/2, barCentring*p.em) || widestGap(part) > widestPartGap*p.em {
			return false
		}
		widest, alone = max(widest, bounds.X1-bounds.X0), alone || !p.hasNeighbour(nodes, part, &bounds)
	}
	return alone && widest >= b.x1-b.x0-barMargin*p.em && (p.isMath(upper) || p.isMath(lower) || p.hasSignBeside(nodes, b))
}

// isUnderlined reports whether a bar is closer under a letter of the text than it would be under a numerator.
func (p *Parser) isUnderlined(n *Node, b bar) bool {
	const underlineDrop = 0.2
	return n.Role == Letter && !n.IsVariable() && !n.smallerThan(p.em) && b.y-n.baseline < underlineDrop*n.Size
}

// isMath reports whether a part of a fraction has a variable or a structure, or is short and in small type.
func (p *Parser) isMath(part []*Node) bool {
	const widestSmallPart = 2
	if b := boundsOf(part); b.smallerThan(p.em) && b.X1-b.X0 < widestSmallPart*p.em {
		return true
	}
	return slices.ContainsFunc(part, func(n *Node) bool { return n.Kind > Word || n.Role == Digit && n.Face&Math != 0 || n.IsVariable() })
}

// hasSignBeside reports whether mathematics goes on at the height of a bar. Without that, two lines with a rule
// between them are a total, a heading or a pair of dimensions.
func (p *Parser) hasSignBeside(nodes []*Node, b bar) bool {
	return len(p.filter(nodes, func(n *Node) bool {
		isSymbol := n.Role == Relation || n.Role == Binary || n.loose() || n.IsVariable() || n.Kind == Fraction
		return isSymbol && !b.spans(n) && approx.Near(n.Axis, b.y, fullShift*n.Size) && max(n.X0-b.x1, b.x0-n.X1) < p.em
	})) > 0
}

func widestGap(nodes []*Node) (widest float32) {
	end := nodes[0].X1
	for _, n := range nodes[1:] {
		widest, end = max(widest, n.X0-end), max(end, n.X1)
	}
	return widest
}

// hasNeighbour reports whether some nodes are only a stretch of a line that goes on beside them.
func (p *Parser) hasNeighbour(nodes, part []*Node, bounds *Node) bool {
	const space = 0.7
	first := part[0]
	return len(p.filter(nodes, func(n *Node) bool {
		gap := max(bounds.X0-n.X1, n.X0-bounds.X1)
		isText := n.Kind == Symbol && n.Face&(Math|Italic) == 0 && n.Role == Letter && !n.smallerThan(p.em)
		return isText && n.baseline == first.baseline && gap < space*p.em && !slices.Contains(part, n)
	})) > 0
}

func (p *Parser) fraction(b bar, upper, lower []*Node) *Node {
	n := &Node{Kind: Fraction, X0: b.x0, X1: b.x1, Top: b.y, Bottom: b.y, Axis: b.y, line: -1, bar: b.box}
	n.cover(upper...)
	n.cover(lower...)
	numerator, denominator := p.oneRow(slices.Clone(upper)), p.oneRow(slices.Clone(lower))
	n.Body, n.Second = numerator.Nodes, denominator.Nodes
	n.Size = min(max(numerator.Size, denominator.Size)/textFraction, p.em)
	return n
}
