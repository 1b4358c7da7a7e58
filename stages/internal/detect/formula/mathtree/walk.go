package mathtree

import "github.com/pdflow/pdflow/stages/block"

// Walk calls visit for each node of a row and all that they hold, in reading order. It leaves out the letters of
// words, and the pieces of symbols.
func Walk(row []*Node, visit func(*Node)) {
	for _, n := range row {
		if visit(n); n.Kind != Symbol && n.Kind != Word {
			n.eachPart(func(part []*Node) { Walk(part, visit) })
		} else if n.HasScripts() {
			n.eachScript(func(part []*Node) { Walk(part, visit) })
		}
	}
}

func (n *Node) eachPart(visit func([]*Node)) {
	visit(n.Body)
	for _, cells := range n.Cells {
		for _, cell := range cells {
			visit(cell)
		}
	}
	if len(n.Second) > 0 {
		visit(n.Second)
	}
	if n.HasScripts() {
		n.eachScript(visit)
	}
}

func (n *Node) eachScript(visit func([]*Node)) {
	for _, part := range [...][]*Node{n.Under, n.Over, n.Sub, n.Sup} {
		if len(part) > 0 {
			visit(part)
		}
	}
}

// EachSymbol calls visit for each symbol that a reader sees, in reading order.
func EachSymbol(row []*Node, visit func(*Node)) {
	for _, n := range row {
		switch {
		case n.Kind != Symbol:
			EachSymbol(n.Pieces, visit)
		case n.Text != "":
			visit(n)
		}
		if n.Kind != Symbol || n.HasScripts() {
			n.eachPart(func(part []*Node) { EachSymbol(part, visit) })
		}
	}
}

// AppendGlyphs appends the indexes of all the glyphs of a row.
func AppendGlyphs(glyphs []int, row []*Node) []int {
	EachSymbol(row, func(n *Node) {
		if n.Glyph >= 0 {
			if glyphs = append(glyphs, n.Glyph); len(n.Pieces) > 0 {
				glyphs = AppendGlyphs(glyphs, n.Pieces)
			}
		}
	})
	return glyphs
}

// BarsOf returns the bars of a row's fractions, roots and overlines.
func BarsOf(row []*Node) (bars []block.Box) {
	Walk(row, func(n *Node) {
		if n.bar != (block.Box{}) {
			bars = append(bars, n.bar)
		}
	})
	return bars
}

// IsSure reports whether nothing in some rows contradicts the structure that they were given.
func IsSure(rows ...Row) bool {
	sure := true
	for _, row := range rows {
		Walk(row.Nodes, func(n *Node) { sure = sure && !n.unsure })
	}
	return sure
}
