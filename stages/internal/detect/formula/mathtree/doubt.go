package mathtree

import (
	"slices"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
)

const (
	// The rows of a formula have at least this share of one another's size.
	smallestRow = 0.78
	// No more than one symbol in so many is unknown, or the structure is a guess as well.
	symbolsPerUnknown = 6
	// Among more paths than this, some are symbols that have no text.
	mostPaths = 24
)

// doubt marks a displayed formula as unsure if it has what its tree does not account for.
func (p *Parser) doubt(rows []Row, in *Input) {
	var all []*Node
	for _, r := range rows {
		all = append(all, r.Nodes...)
	}
	if len(all) > 0 && (areCrowded(rows) || hasStrayScript(rows) || isIllegible(all) || p.hasDiagram(all, in)) {
		all[0].unsure = true
	}
}

// areCrowded reports whether a row is too close to the one before it, or too small, to be a row of its own.
func areCrowded(rows []Row) bool {
	for i := 1; i < len(rows); i++ {
		a, b := &rows[i-1], &rows[i]
		if em := max(a.Size, b.Size); b.Axis-a.Axis < closestRows*em || min(a.Size, b.Size) < smallestRow*em {
			return true
		}
	}
	return false
}

// hasStrayScript reports whether there is a script with no base on either side.
func hasStrayScript(rows []Row) bool {
	for _, r := range rows {
		for i, n := range r.Nodes {
			if n.Kind == Symbol && n.Text == "" && (i+1 == len(r.Nodes) || r.Nodes[i+1].Role != Letter) {
				return true
			}
		}
	}
	return false
}

func isIllegible(nodes []*Node) bool {
	symbols, unknown := 0, 0
	EachSymbol(nodes, func(n *Node) {
		if symbols++; n.Char == utf8.RuneError {
			unknown++
		}
	})
	return unknown*symbolsPerUnknown > symbols
}

// hasDiagram reports whether a path or a rule that was not understood stands between the symbols.
func (p *Parser) hasDiagram(nodes []*Node, in *Input) bool {
	if len(in.Drawings) > mostPaths {
		return true
	}
	bounds := boundsOf(nodes)
	var symbols []*Node
	EachSymbol(nodes, func(n *Node) { symbols = append(symbols, n) })
	return slices.ContainsFunc(slices.Concat(in.Drawings, in.Bars), func(b block.Box) bool {
		x, y := (b.X0+b.X1)/2, (b.Y0+b.Y1)/2
		isAcross := func(n *Node) bool { return n.X0 < b.X1 && b.X0 < n.X1 }
		return bounds.box().Contains(x, y) && b.Width() > widestDrawn*p.em && p.spend(len(symbols)) && !slices.ContainsFunc(symbols, isAcross)
	})
}
