package mathtree

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// Brackets of a pair have their axes within pairSlack.
	pairSlack = 0.15
	// The rows of a matrix have their axes within its brackets' height, or within matrixReach of the middle.
	matrixReach = 0.9
	// columnGap is the least gap between columns.
	columnGap = 0.6
	// The rows of a binomial coefficient are further apart than those of a matrix.
	binomialStep = 1.3
)

// reduceMatrices makes a matrix of each pair of brackets that hold several rows, and of a brace with its cases.
func (p *Parser) reduceMatrices(nodes []*Node) []*Node {
	brackets := p.filter(nodes, func(n *Node) bool {
		return n.Kind == Symbol && (n.Role == Open || n.Role == Close || n.Role == Fence && n.Tall)
	})
	var open []*Node
	for _, b := range brackets {
		at := len(open) - 1
		for ; at >= 0 && !pairs(open[at], b); at-- {
			p.spend(1)
		}
		switch {
		case at >= 0:
			nodes, open = p.reduceMatrix(nodes, open[at], b), slices.Delete(open, at, at+1)
		case b.Role != Close:
			open = append(open, b)
		case b.Char == '}' && b.Tall && p.display:
			nodes = p.reduceMatrix(nodes, nil, b)
		}
	}
	for _, b := range slices.Backward(open) {
		if b.Char == '{' && p.display {
			nodes = p.reduceMatrix(nodes, b, nil)
		}
	}
	return nodes
}

func pairs(left, right *Node) bool {
	alike := approx.Near(left.Axis, right.Axis, pairSlack*left.Size) && approx.Near(left.Top, right.Top, pairSlack*left.Size)
	if right.Role == Fence {
		return alike && left.Char == right.Char
	}
	return alike && left.Role == Open && right.Role == Close && (left.Char == '{') == (right.Char == '}')
}

// reduceMatrix makes a matrix of what stands between two brackets, if that is several rows. One of them may be nil.
func (p *Parser) reduceMatrix(nodes []*Node, left, right *Node) []*Node {
	n := &Node{Kind: Matrix, line: -1}
	from, to, bracket := float32(-anyGap), float32(anyGap), left
	if left != nil {
		from, n.Body = left.centre(), []*Node{left}
	}
	if right != nil {
		to, n.Second, bracket = right.centre(), []*Node{right}, right
	}
	if !bracket.Tall && !p.display {
		return nodes
	}
	reach := max(matrixReach*bracket.Size, (bracket.Bottom-bracket.Top)/2)
	rows := p.splitRows(p.filter(nodes, func(m *Node) bool {
		return from < m.centre() && m.centre() < to && approx.Near(m.Axis, bracket.Axis, reach)
	}), anyGap)
	if right == nil {
		rows = withoutTail(rows)
	}
	brackets := slices.Concat(n.Body, n.Second)
	if len(rows) < 2 || slices.ContainsFunc(brackets, func(b *Node) bool { return !slices.Contains(nodes, b) }) {
		return nodes
	}
	inside := slices.Concat(rows...)
	n.X0, n.X1, n.Top, n.Bottom, n.Size = bracket.X0, bracket.X1, bracket.Top, bracket.Bottom, bracket.Size
	n.cover(inside...)
	n.cover(brackets...)
	p.fillCells(n, rows, columnStarts(inside))
	return p.replace(nodes, n, inside, brackets)
}

// withoutTail leaves out a row that starts after all others have ended: it follows the cases, and is none of them.
func withoutTail(rows [][]*Node) [][]*Node {
	for i, row := range rows {
		if others := slices.Delete(slices.Clone(rows), i, i+1); len(others) > 0 && row[0].X0 >= boundsOf(slices.Concat(others...)).X1 {
			return others
		}
	}
	return rows
}

// columnStarts returns where each column but the first starts.
func columnStarts(nodes []*Node) (starts []float32) {
	sortByStart(nodes)
	all, end := boundsOf(nodes), nodes[0].X1
	for _, n := range nodes[1:] {
		if n.X0-end >= columnGap*all.Size {
			starts = append(starts, n.X0)
		}
		end = max(end, n.X1)
	}
	return starts
}

func (p *Parser) fillCells(n *Node, rows [][]*Node, starts []float32) {
	first, size := anchorOf(rows[0])
	last, _ := anchorOf(rows[len(rows)-1])
	n.Axis, n.unsure = (first+last)/2, last-first < closestRows*size*float32(len(rows)-1)
	n.binomial = len(rows) == 2 && len(starts) == 0 && (last-first > binomialStep*size || size < ScriptSize*n.Size)
	p.spend(len(rows) * len(starts))
	for _, row := range rows {
		cells := make([][]*Node, len(starts)+1)
		for _, m := range row {
			column, found := slices.BinarySearch(starts, m.X0)
			if found {
				column++
			}
			cells[column] = append(cells[column], m)
		}
		for i, cell := range cells {
			if len(cell) > 0 {
				cells[i] = p.row(cell).Nodes
			}
		}
		n.Cells = append(n.Cells, cells)
	}
}
