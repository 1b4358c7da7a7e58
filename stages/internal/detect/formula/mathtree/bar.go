package mathtree

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// What belongs to a bar may reach this far beyond its ends, and starts within barReach of it.
	barOverhang = 0.2
	barReach    = 0.95
	tallestPart = 6
	// The wider part of a fraction falls short of the bar by at most barMargin. Each part is centred within barCentring,
	// and has no gap wider than widestPartGap, as the rows of a table have.
	barMargin     = 0.75
	barCentring   = 0.25
	widestPartGap = 1.3
	// An overline is at most this far above its letters.
	overlineGap = 0.3
	// The bar of a root starts within radicalSlack of the end of its sign, which is at most tallestRadical high.
	radicalSlack   = 0.3
	tallestRadical = 3.2
	// A radical sign that is drawn as a path is at least this wide.
	narrowestRadical = 0.45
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
	if fits && body.Top-b.y < overlineGap*body.Size && (p.display || slices.ContainsFunc(lower, (*Node).IsVariable)) {
		n := p.accented(lower, overline, b.y)
		n.bar = b.box
		return p.replace(nodes, n, lower)
	}
	lower[0].unsure = lower[0].unsure || p.display && len(upper) > 0
	return nodes
}

// gather returns the row of nodes on one side of a bar, from left to right.
func (p *Parser) gather(nodes []*Node, b bar, s side, wider []bar) []*Node {
	slack := barOverhang * p.em
	near := p.filter(nodes, func(n *Node) bool {
		distance := float32(s) * (n.Axis - b.y)
		if n.X0 < b.x0-slack || n.X1 > b.x1+slack || distance <= 0 || distance > tallestPart*p.em {
			return false
		}
		parts := func(w bar) bool { return w.x0 < n.centre() && n.centre() < w.x1 && (w.y-b.y)*(n.Axis-w.y) > 0 }
		return b.x0 < n.centre() && n.centre() < b.x1 && p.spend(len(wider)) && !slices.ContainsFunc(wider, parts)
	})
	slices.SortStableFunc(near, func(m, n *Node) int {
		first, _ := s.reach(m, b.y)
		second, _ := s.reach(n, b.y)
		return cmp.Compare(first, second)
	})
	const overlap, limitGap = 0.08, 0.35
	row, edge, size, hasLimits := near[:0], barReach*p.em, float32(0), false
	for _, n := range near {
		from, to := s.reach(n, b.y)
		isLimit := hasLimits && n.smallerThan(size) || n.Role == Large && size < ScriptSize*n.Size
		slack := float32(-overlap)
		if isLimit {
			slack = limitGap
		} else if n.smallerThan(size) { // a short script hardly reaches the height of its base
			slack = overlap
		} else if len(row) > 0 && size < ScriptSize*n.Size { // so far the row is only a script of this
			slack = scriptReach
		}
		if from > edge+slack*p.em {
			continue
		}
		if len(row) == 0 || to > edge {
			edge = to
		}
		row, size, hasLimits = append(row, n), max(size, n.Size), hasLimits || n.Role == Large
		if !n.loose() { // a sign or a short letter stands for its whole row
			edge = max(edge, float32(s)*(n.Axis-b.y)+AxisHeight*n.Size)
		}
	}
	sortByStart(row)
	return row
}

// isFraction tells a fraction's bar from an underline and from the rule of a table.
func (p *Parser) isFraction(nodes []*Node, b bar, upper, lower []*Node) bool {
	if len(upper) == 0 {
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

// isMath reports whether a part of a fraction has a variable, or is in small type.
func (p *Parser) isMath(part []*Node) bool {
	return boundsOf(part).Size < ScriptSize*p.em || slices.ContainsFunc(part, func(n *Node) bool { return n.Kind != Symbol || n.Face&Math != 0 || n.IsVariable() })
}

// hasSignBeside reports whether mathematics goes on at the height of a bar. Without that, two lines with a rule
// between them are a total, a heading or a pair of dimensions.
func (p *Parser) hasSignBeside(nodes []*Node, b bar) bool {
	return len(p.filter(nodes, func(n *Node) bool {
		isSymbol := n.Role == Relation || n.Role == Binary || n.loose() || n.IsVariable() || n.Kind == Fraction
		return isSymbol && approx.Near(n.Axis, b.y, fullShift*p.em) && max(n.X0-b.x1, b.x0-n.X1) < p.em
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
		return n.Role == Radical && approx.Near(n.X1, b.x0, slack) && n.baseline > b.y-slack && n.baseline < b.y+tallestRadical*p.em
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
