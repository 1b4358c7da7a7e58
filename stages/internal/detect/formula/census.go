package formula

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
)

// A census counts what some mathematics is made of.
type census struct {
	symbols   int
	variables int // italic letters of a text font count once where they touch, since they may be a word
	vectors   int // bold letters that stand alone
	typeset   int // signs and Latin letters of fonts for mathematics
	scripted  int // variables and brackets with scripts, and accents
	stacked   int
	built     int // fractions, roots, matrices and large operators
	relations int
	arrows    int // of the relations
	signs     int // binary operators and the names of functions
	calls     int // brackets that follow a letter
	unknown   int
	code      int // monospaced symbols
	powers    int // digits with scripts

	last *mathtree.Node
}

func censusOf(nodes []*mathtree.Node) (c census) {
	mathtree.Walk(nodes, c.add)
	return c
}

func censusOfRows(rows []mathtree.Row) (c census) {
	for _, r := range rows {
		mathtree.Walk(r.Nodes, c.add)
	}
	return c
}

func (c *census) add(n *mathtree.Node) {
	switch c.symbols++; {
	case n.Face&mathtree.Monospace != 0:
		c.code++
	case n.Role == mathtree.Digit && n.HasScripts():
		c.powers++
	case isUnit(n):
	case n.Kind == mathtree.Fraction, n.Kind == mathtree.Root, n.Kind == mathtree.Matrix, n.Role == mathtree.Large:
		c.built++
	case n.Kind == mathtree.Accented, n.Role == mathtree.Close && n.HasScripts():
		c.scripted++
	case n.Role == mathtree.Open && c.last != nil && c.last.Role == mathtree.Letter:
		c.calls++
	case n.IsVariable():
		c.addVariable(n)
	case n.Kind == mathtree.Symbol && n.Role == mathtree.Letter && n.Face&mathtree.Bold != 0:
		c.vectors++
	case isSign(n) || n.IsFunction():
		c.addSign(n)
	case n.Char == unicode.ReplacementChar:
		c.unknown++
	}
	if c.last = n; isStacked(n) {
		c.stacked++
	}
}

// isUnit reports whether a node is one of the upright Greek letters that units have.
func isUnit(n *mathtree.Node) bool {
	return n.Char >= 'µ' && strings.ContainsRune("µμΩ\u2126", n.Char) && n.Face&mathtree.Italic == 0 && !n.HasScripts()
}

func (c *census) addVariable(n *mathtree.Node) {
	inMathFont := n.Face&mathtree.Math != 0
	if a := c.last; inMathFont || a == nil || !a.IsVariable() || a.Axis != n.Axis || n.X0-a.X1 > touching*n.Size {
		c.variables++
	}
	if inMathFont && (n.Char < unicode.MaxASCII || n.Face&mathtree.Italic != 0) {
		c.typeset++
	}
	if len(n.Sub) > 0 || n.HasScripts() && (inMathFont || unicode.IsLower(n.Char)) {
		c.scripted++
	}
}

// isStacked reports whether a node has scripts over one another, or on one another.
func isStacked(n *mathtree.Node) bool {
	nested := slices.ContainsFunc(n.Sub, (*mathtree.Node).HasScripts) || slices.ContainsFunc(n.Sup, (*mathtree.Node).HasScripts)
	return nested || len(n.Sub) > 0 && len(n.Sup) > 0
}

func (c *census) addSign(n *mathtree.Node) {
	if n.Face&mathtree.Math != 0 {
		c.typeset++
	}
	if n.Role != mathtree.Relation {
		c.signs++
		return
	}
	if c.relations++; strings.ContainsRune("→←↔⇄⇆⇌⇋⟶⟵⟷", n.Char) {
		c.arrows++
	}
}

// isTwoDimensional reports whether the mathematics cannot be read from left to right.
func (c *census) isTwoDimensional() bool {
	return c.built > 0 && c.symbols > 1 || c.stacked > 0 && c.variables > 0
}

// needsLaTeX reports whether mathematics in a line is more than styles show well. A lone variable, a statistic such
// as "p < 0.05", a unit and a chemical formula are not.
func (c *census) needsLaTeX() bool {
	switch {
	case c.isTwoDimensional():
		return true
	case c.unknown > 0 || c.variables == 0:
		return false
	case c.variables+c.vectors > 1:
		return c.typeset > 0 && c.symbols > c.variables || c.relations+c.signs+c.scripted+c.calls > 0
	}
	return c.typeset > 0 && c.scripted > 0 || c.typeset > 1 && (c.powers > 0 || c.relations+c.signs > 1)
}

// formOf says how to write some mathematics that has this census.
func (c *census) formOf(nodes []*mathtree.Node) form {
	switch last := nodes[len(nodes)-1]; {
	case !c.isTwoDimensional():
		return copied
	case c.variables+c.typeset+c.relations+c.signs == 0 && c.built == 1 && last.Kind == mathtree.Fraction:
		return plainNumber
	}
	return linearised
}
