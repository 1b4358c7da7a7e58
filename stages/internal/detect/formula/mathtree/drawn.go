package mathtree

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// A bracket that is drawn as a path is at least shortestDrawn high, and at most widestDrawn wide.
	shortestDrawn = 1.15
	widestDrawn   = 0.8
	// The strokes of a double bar are at most this far apart, and edges within edgeSlack are one.
	doubleBarGap = 0.35
	edgeSlack    = 0.1
	// TeX's underscore is a rule of about this width.
	underscoreWidth = 0.33
	// An accent that is drawn as a path is at most flattestAccent high, and an arrow at most widestArrow wide.
	tallestAccent = 0.35
	widestArrow   = 0.5

	arrowAbove = '\u20D7'
)

// IsDrawnBracket reports whether a path or a rule has the proportions of a tall bracket in type of some size.
func IsDrawnBracket(b block.Box, em float32) bool {
	return b.Height() >= shortestDrawn*em && b.Height() <= 2*tallestPart*em && b.Width() <= widestDrawn*em
}

// addDrawn adds the symbols of a displayed formula that are paths or rules, as a browser's tall brackets are.
func (p *Parser) addDrawn(nodes []*Node, in *Input) []*Node {
	nodes = append(nodes, p.drawnBrackets(in)...)
	for _, b := range in.Bars {
		if beside := p.besideUnderscore(nodes, b); beside != nil {
			n := p.drawnSymbol('_', b)
			n.Axis, n.Size, n.baseline, n.Tall = beside.Axis, beside.Size, beside.baseline, false
			nodes = append(nodes, n)
		}
	}
	sortByStart(nodes)
	for _, b := range in.Drawings {
		if b.Height() > tallestAccent*p.em {
			continue
		}
		body := p.filter(nodes, func(n *Node) bool {
			return n.X0 < b.X1 && b.X0 < n.centre()+edgeSlack*p.em && approx.Near(n.Top, b.Y1, overlineGap*p.em)
		})
		if len(body) > 0 && b.Width() <= widestArrow*p.em {
			nodes = p.replace(nodes, p.accented(body[:1], arrowAbove, b.Y0), body[:1])
		} else if len(body) > 0 { // its bounds do not tell a hat from a tilde
			body[0].unsure = true
		}
	}
	return nodes
}

func (p *Parser) drawnSymbol(r rune, b block.Box) *Node {
	return &Node{
		Char: r, Text: string(r), Role: RoleOf(r), Glyph: -1, line: -1, Tall: true,
		X0: b.X0, X1: b.X1, Top: b.Y0, Bottom: b.Y1, Axis: (b.Y0 + b.Y1) / 2, Size: p.em,
	}
}

// besideUnderscore returns a symbol on whose baseline a short bar lies clear of all others, or nil.
func (p *Parser) besideUnderscore(nodes []*Node, b block.Box) *Node {
	const reach = 3
	var beside *Node
	for _, n := range p.filter(nodes, func(n *Node) bool { return approx.Near(n.baseline, b.Y1, closestRows*n.Size) }) {
		slack, gap := edgeSlack*n.Size, max(n.X0-b.X1, b.X0-n.X1)
		if gap < -slack || n.Role == Radical && gap < slack {
			return nil
		}
		if gap < reach*n.Size && approx.Near(b.Width(), underscoreWidth*n.Size, slack) && approx.Near(n.baseline, b.Y1, slack/2) {
			beside = n
		}
	}
	return beside
}

// drawnBrackets returns the paths and upright rules that are in pairs of one height.
func (p *Parser) drawnBrackets(in *Input) (brackets []*Node) {
	var found []*Node
	slack := edgeSlack * p.em
	for _, b := range in.Drawings {
		if !IsDrawnBracket(b, p.em) {
			continue
		}
		n := p.drawnSymbol('(', b)
		switch {
		case slices.ContainsFunc(in.Uprights, func(r block.Box) bool { return overlap(r, b) }):
			n.Char = '['
		case b.Width() < slack:
			n.Char = '|'
		case b.Width() < doubleBarGap*p.em:
			n.Char = '‖'
		}
		found = append(found, n)
	}
	for _, r := range in.Uprights {
		if !IsDrawnBracket(r, p.em) || slices.ContainsFunc(found, func(n *Node) bool { return n.Char != '|' && overlap(r, n.box()) }) {
			continue
		}
		wider := block.Box{X0: r.X0 - doubleBarGap*p.em, Y0: r.Y0, X1: r.X1 + doubleBarGap*p.em, Y1: r.Y1}
		if at := slices.IndexFunc(found, func(n *Node) bool { return n.Char == '|' && overlap(wider, n.box()) }); at < 0 {
			found = append(found, p.drawnSymbol('|', r))
		} else if first := found[at]; !overlap(r, first.box()) {
			first.Char = '‖'
			first.cover(p.drawnSymbol('|', r))
		}
	}
	sortByStart(found)
	for ; len(found) > 1; found = found[1:] {
		left := found[0]
		at := 1 + slices.IndexFunc(found[1:], func(n *Node) bool {
			return n.Char == left.Char && approx.Near(n.Top, left.Top, slack) && approx.Near(n.Bottom, left.Bottom, slack)
		})
		if at > 0 {
			closing := cmp.Or(map[rune]rune{'(': ')', '[': ']'}[left.Char], left.Char)
			brackets = append(brackets, p.drawnSymbol(left.Char, left.box()), p.drawnSymbol(closing, found[at].box()))
			found = slices.Delete(found, at, at+1)
		}
	}
	return brackets
}

func (n *Node) box() block.Box { return block.Box{X0: n.X0, Y0: n.Top, X1: n.X1, Y1: n.Bottom} }

func overlap(a, b block.Box) bool { return a.X0 <= b.X1 && b.X0 <= a.X1 && a.Y0 < b.Y1 && b.Y0 < a.Y1 }
