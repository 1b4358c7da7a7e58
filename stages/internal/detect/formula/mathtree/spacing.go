package mathtree

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// A gap wider than textSpace was typed, and one wider than quadSpace parts two formulas.
	textSpace = 0.22
	quadSpace = 0.85
	// Rows are aligned at symbols that start within this of one another.
	alignSlack = 0.1
)

// gapBetween returns the space between two nodes, without the room that is left for the lean of an italic letter.
func gapBetween(a, b *Node) float32 {
	const italicCorrection = 0.14
	gap := (b.X0 - a.End()) / max(a.Size, b.Size)
	if a.IsVariable() && !a.HasScripts() && b.Role != Fence && strings.ContainsRune("FHKMNPTUVWXYf", a.Char) {
		return gap - italicCorrection
	}
	return gap
}

// isInfix reports whether a node of a row is a sign between two operands.
func isInfix(nodes []*Node, i int) bool {
	switch n := nodes[i]; {
	case n.Role == Binary || n.Char == '-' && i > 0 && gapBetween(nodes[i-1], n) > letterGap:
		return i > 0 && !slices.Contains([]Role{Relation, Binary, Open, Punctuation, Large}, nodes[i-1].Role) && !isSpacedFence(nodes, i-1)
	case n.Role == Fence:
		return isSpacedFence(nodes, i)
	}
	return nodes[i].Role == Relation
}

func isSpacedFence(nodes []*Node, i int) bool {
	n := nodes[i]
	if i == 0 || i+1 == len(nodes) || n.Char != '|' && n.Char != '∣' || n.HasScripts() {
		return false
	}
	return min(gapBetween(nodes[i-1], n), gapBetween(n, nodes[i+1])) > textSpace
}

// alignment returns where rows are aligned: at a relation of the first, or else at their start.
func alignment(rows []Row) (x float32, ok bool) {
	first := rows[0]
	for _, n := range append(slices.DeleteFunc(slices.Clone(first.Nodes), func(n *Node) bool { return n.Role != Relation }), first.Nodes[0]) {
		slack := alignSlack * first.Size
		strays := func(r Row) bool {
			if start := r.Nodes[0]; start.X0 > n.X0-slack && (continues(r) || !slices.ContainsFunc(r.Nodes, isRelation)) {
				return false
			}
			return !slices.ContainsFunc(r.Nodes, func(m *Node) bool { return approx.Near(m.X0, n.X0, slack) && isRelation(m) == isRelation(n) })
		}
		if !slices.ContainsFunc(rows[1:], strays) {
			return n.X0, true
		}
	}
	return 0, false
}

func isRelation(n *Node) bool { return n.Role == Relation }

// continues reports whether a row starts with a sign, and so carries on the row before.
func continues(r Row) bool { return r.Nodes[0].Role == Relation || r.Nodes[0].Role == Binary }
