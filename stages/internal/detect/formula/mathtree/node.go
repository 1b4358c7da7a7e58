// Package mathtree reads the structure of mathematics from where its glyphs and bars stand, and writes it as LaTeX
// or as a line of plain text.
//
// It works from the inside out. The pieces of tall brackets become one symbol; each bar, narrowest first, takes what
// stands above and below it; operators take their limits, and brackets their matrices. What remains is sorted into
// rows, where all that is off the axis is a script. Lengths are in ems unless they say otherwise.
package mathtree

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
)

// A Glyph is one drawn character. The y axis points down.
type Glyph struct {
	Text           string
	X0, X1         float32
	Baseline, Size float32
	Face           Face
	// Above and Below are how far its ink reaches from the baseline, if it was Measured.
	Above, Below float32
	Measured     bool
	// Line is the same for glyphs that are known to stand in one line.
	Line int32
}

// A Face is a set of properties of a glyph's font.
type Face uint16

// The faces.
const (
	Italic Face = 1 << iota
	Bold
	Monospace
	Script
	Blackboard
	Fraktur
	Math     // the font is for mathematics only
	Emphasis // the italic of prose, where variables have another
	Hanging  // its brackets and operators hang from the baseline, as in TeX's extension font
)

// A Kind says what a node is.
type Kind uint8

// The kinds of node.
const (
	Symbol   Kind = iota
	Word          // Body holds its letters
	Fraction      // Body over Second
	Root          // of Body, with the index Second
	Accented      // Body under the combining mark Char
	Matrix        // Cells between the brackets Body and Second, either of which may be missing
)

// A Node is a symbol, or a structure of other nodes, with its scripts.
type Node struct {
	Kind Kind
	Role Role
	Face Face
	Char rune   // of a symbol: the plain form of its first character
	Text string // of a symbol or word
	// Glyph is the index of a symbol's glyph. Pieces holds the other symbols that it was put together from.
	Glyph  int
	Pieces []*Node

	Body, Second []*Node
	Cells        [][][]*Node // by row and column
	Sub, Sup     []*Node
	Under, Over  []*Node // limits

	// X0, X1, Top and Bottom bound its ink, as far as that can be told, with its limits.
	X0, X1, Top, Bottom float32
	// Axis is the height of a minus sign beside it, and Size that of the type that it belongs in.
	Axis, Size float32
	// Tall is set on a bracket or operator that is larger than the type. Its axis is only an estimate.
	Tall bool

	line       int32
	baseline   float32
	letterlike rune      // such as ℝ, if the font gave it so
	bar        block.Box // of a fraction, root or overline
	binomial   bool
	measured   bool // its bounds are those of its outline
	unsure     bool
}

const (
	// AxisHeight is how far the axis is above the baseline.
	AxisHeight = 0.25
	// ScriptSize is the largest share of the size of its base that a script has.
	ScriptSize = 0.87
)

func (n *Node) centre() float32 { return (n.X0 + n.X1) / 2 }

func (n *Node) smallerThan(size float32) bool { return n.Size < ScriptSize*size }

// loose reports whether the node may stand well off its row's axis.
func (n *Node) loose() bool { return n.Tall || n.Kind == Matrix || n.Role == Large }

// HasScripts reports whether the node has a script or a limit.
func (n *Node) HasScripts() bool { return len(n.Sub)+len(n.Sup)+len(n.Under)+len(n.Over) > 0 }

// End returns where the node ends, with its scripts.
func (n *Node) End() float32 {
	end := n.X1
	if len(n.Sub) > 0 {
		end = max(end, n.Sub[len(n.Sub)-1].End())
	}
	if len(n.Sup) > 0 {
		end = max(end, n.Sup[len(n.Sup)-1].End())
	}
	return end
}

// cover widens the node's bounds to hold others.
func (n *Node) cover(others ...*Node) {
	x0, x1, top, bottom := n.X0, n.X1, n.Top, n.Bottom
	for _, o := range others {
		x0, x1, top, bottom = min(x0, o.X0), max(x1, o.X1), min(top, o.Top), max(bottom, o.Bottom)
	}
	n.X0, n.X1, n.Top, n.Bottom = x0, x1, top, bottom
}

// boundsOf returns a node that only has the bounds of some others, of which there is at least one.
func boundsOf(nodes []*Node) (b Node) {
	b.setBounds(nodes)
	return b
}

func (n *Node) setBounds(nodes []*Node) {
	first := nodes[0]
	n.X0, n.X1, n.Top, n.Bottom, n.Size = first.X0, first.X1, first.Top, first.Bottom, largestSize(nodes)
	n.cover(nodes[1:]...)
}

func largestSize(nodes []*Node) float32 {
	size := nodes[0].Size
	for _, n := range nodes[1:] {
		if n.Size > size {
			size = n.Size
		}
	}
	return size
}

func byStart(a, b *Node) int { return cmp.Compare(a.X0, b.X0) }

func sortByStart(nodes []*Node) {
	for i := 1; i < len(nodes); i++ {
		if nodes[i].X0 < nodes[i-1].X0 { // most lists are in order already
			slices.SortStableFunc(nodes, byStart)
			return
		}
	}
}
