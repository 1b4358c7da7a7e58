package formula

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Operands that are further apart than wordSpace have a word space between them. No gap beside a sign is
	// wider than signSpace.
	wordSpace = 0.21
	signSpace = 0.7
	// A thin space may come to this with the room that a script or an italic letter leaves after it.
	operandSpace = 0.32
	// Symbols that are closer than this touch.
	touching = 0.1
)

// A stretch is the nodes of a row from one index up to another.
type stretch struct {
	from, to int
	form     form
}

// A form is a way to write mathematics in a line.
type form uint8

const (
	copied      form = iota // as LaTeX, with the text that it has in its line
	linearised              // as LaTeX, with text that spells its structure out
	plainNumber             // as text only, such as "7 3/8"
)

func gapBefore(row []*mathtree.Node, i int) float32 {
	return (row[i].X0 - row[i-1].End()) / max(row[i].Size, row[i-1].Size)
}

func isSign(n *mathtree.Node) bool { return n.Role == mathtree.Relation || n.Role == mathtree.Binary }

func isEllipsis(n *mathtree.Node) bool { return n.Char == '…' || n.Char == '⋯' }

// isProse reports whether a node of a row is no part of mathematics. A word is one if it is applied as a function,
// or has a variable as its script.
func isProse(row []*mathtree.Node, i int) bool {
	n := row[i]
	switch {
	case n.Face&mathtree.Monospace != 0 || script.IsWide(n.Char):
		return true
	case n.Kind == mathtree.Symbol:
		return n.Face&mathtree.Math == 0 && n.Role == mathtree.Ordinary && strings.ContainsRune("-‐–—“”‘’\"'?$•", n.Char) || n.Char == '•'
	case n.Kind != mathtree.Word || n.IsFunction():
		return false
	}
	applied := i+1 < len(row) && row[i+1].Role == mathtree.Open && gapBefore(row, i+1) < touching
	hasVariable := func(script []*mathtree.Node) bool { return slices.ContainsFunc(script, (*mathtree.Node).IsVariable) }
	return !applied && !hasVariable(n.Sub) && !hasVariable(n.Sup) && !hasVariable(n.Under)
}

// stretchesOf returns the stretches of a row that are mathematics.
func stretchesOf(row []*mathtree.Node) (all []stretch) {
	for from := 0; from < len(row); {
		to, depth := from, 0
		for ; to < len(row) && !isProse(row, to) && (to == from || goesOn(row, to, depth)); to++ {
			switch row[to].Role {
			case mathtree.Open:
				depth++
			case mathtree.Close:
				depth--
			}
		}
		if s := trimmed(row, stretch{from: from, to: to}); s.from < s.to {
			all = append(all, s)
		}
		from = max(to, from+1)
	}
	return all
}

// goesOn reports whether a node carries on the mathematics before it, in which so many brackets are open.
func goesOn(row []*mathtree.Node, i, depth int) bool {
	a, b, gap := row[i-1], row[i], gapBefore(row, i)
	switch {
	case a.Role == mathtree.Punctuation && a.HasScripts(): // the mark of a note
		return false
	case gap < wordSpace:
		return true
	case a.Char == ':' && (i == 1 || gapBefore(row, i-1) < touching): // it is the sentence's
		return false
	case gap > signSpace:
		return false
	case a.Role == mathtree.Punctuation:
		return depth > 0 && a.Char != '.' || a.Face&mathtree.Math != 0 || isEllipsis(b) || i > 1 && isEllipsis(row[i-2])
	case gap < operandSpace && (a.HasScripts() || a.Face&mathtree.Math != 0) && opensOperand(b):
		return true
	}
	return haveSpaceBetween(a, b) || depth > 0 && b.Role != mathtree.Open
}

// haveSpaceBetween reports whether mathematics sets a space between two nodes.
func haveSpaceBetween(a, b *mathtree.Node) bool {
	isSpaced := func(n *mathtree.Node) bool { return isSign(n) || n.Role == mathtree.Fence || isEllipsis(n) }
	return isSpaced(a) || isSpaced(b) || a.Role == mathtree.Large || a.IsFunction()
}

// opensOperand reports whether a node is a bracket, or what only mathematics has.
func opensOperand(n *mathtree.Node) bool {
	return n.Role == mathtree.Open || n.Kind == mathtree.Fraction || n.Role == mathtree.Large || n.IsVariable() && n.Face&mathtree.Math != 0
}

// trimmed leaves out of a stretch the punctuation and brackets of the sentence around it.
func trimmed(row []*mathtree.Node, s stretch) stretch {
	excess := 0 // of opening brackets
	for _, n := range row[s.from:s.to] {
		switch n.Role {
		case mathtree.Open:
			excess++
		case mathtree.Close:
			excess--
		}
	}
	for s.from < s.to {
		switch first, last := row[s.from], row[s.to-1]; {
		case last.Role == mathtree.Punctuation || last.Char == ':':
			s.to--
		case last.Role == mathtree.Close && excess < 0 && !last.HasScripts():
			s.to, excess = s.to-1, excess+1
		case last.Role == mathtree.Open:
			s.to, excess = s.to-1, excess-1
		case first.Role == mathtree.Open && excess > 0:
			s.from, excess = s.from+1, excess-1
		case first.Role == mathtree.Close && !first.HasScripts():
			s.from, excess = s.from+1, excess+1
		case first.Role == mathtree.Punctuation || first.Char == ':':
			s.from++
		default:
			return s
		}
	}
	return s
}
