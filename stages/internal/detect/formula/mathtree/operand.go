package mathtree

import "slices"

// isAtom reports whether nodes are one symbol, word or number, or all within one pair of brackets.
func isAtom(nodes []*Node) bool {
	if len(nodes) == 1 {
		n := nodes[0]
		return n.Kind != Fraction && !n.HasScripts() && (n.Kind != Matrix || len(n.Second) > 0)
	}
	isNumber := !slices.ContainsFunc(nodes, func(n *Node) bool { return n.Role != Digit && n.Char != '.' || n.HasScripts() })
	return isNumber || bracketEnd(nodes) == len(nodes) && !nodes[len(nodes)-1].HasScripts()
}

// isName reports whether nodes are only letters and digits, as an index often is.
func isName(nodes []*Node) bool {
	return !slices.ContainsFunc(nodes, func(n *Node) bool { return n.Role != Digit && n.Role != Letter || n.HasScripts() })
}

// bracketEnd returns how many nodes the brackets that a row starts with take up, or 0.
func bracketEnd(nodes []*Node) int {
	depth := 0
	for i, n := range nodes {
		switch {
		case n.Role == Open:
			depth++
		case depth == 0:
			return 0
		case n.Role == Close:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// isFactor reports whether nodes are an atom, a power, or a function with its argument.
func isFactor(nodes []*Node) bool {
	if len(nodes) == 1 {
		return nodes[0].Kind != Fraction
	}
	isCall := nodes[0].Role == Letter && bracketEnd(nodes[1:]) == len(nodes)-1
	return isCall || isAtom(nodes) || bracketEnd(nodes) == len(nodes)
}

// isProduct reports whether nodes have no sign or fraction outside brackets.
func isProduct(nodes []*Node) bool {
	depth := 0
	for i, n := range nodes {
		switch {
		case n.Role == Open:
			depth++
		case n.Role == Close:
			depth--
		case depth == 0 && (isInfix(nodes, i) || n.Kind == Fraction || n.Role == Large || n.Role == Punctuation && n.Char != '.' || n.Char == '-'):
			return false
		}
	}
	return true
}
