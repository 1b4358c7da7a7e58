package formula

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
)

const (
	// A table has gaps wider than cellGap. A row of a formula has no more than mostBareCells that state nothing.
	cellGap       = 1.5
	mostBareCells = 2
	// The labels of a diagram are further apart than this.
	labelGap = 0.8

	// The common elements whose symbols are one letter, which an author may leave in italics.
	elementLetters = "HCNOS"
)

// isFormula reports whether some rows state mathematics, and are no label, sentence or table.
func isFormula(rows []mathtree.Row, numbered bool) bool {
	all, words := censusOfRows(rows), 0
	for _, r := range rows {
		if isTableRow(r.Nodes) {
			return false
		}
		words += measureOf(r.Nodes).prose
	}
	operations := all.relations + all.signs + all.built
	switch {
	case all.built == 0 && isChemical(rows...):
		return false
	case all.variables == 0:
		equates := all.relations > all.arrows && words <= operations
		return all.built > 0 && operations > 1 || equates && (numbered || all.vectors > 1 && words == 0)
	case numbered || all.relations+all.built > 0:
		return words <= all.variables+operations
	}
	isExpression := operations > 0 || all.typeset > 1 && all.symbols > all.variables && words == 0
	return isExpression && words <= operations && len(rows) == 1 && len(cellsOf(rows[0].Nodes, labelGap)) == 1
}

// isChemical reports whether some rows count atoms, as "H₂" does, and have no italics but states such as "(g)" and
// the elements that have those.
func isChemical(rows ...mathtree.Row) bool {
	counts := false
	for _, r := range rows {
		for i := 0; i < len(r.Nodes); i++ {
			n, state := r.Nodes[i], stateLength(r.Nodes[i+1:])
			if n.IsVariable() && (state == 0 || !strings.ContainsRune(elementLetters, n.Char)) {
				return false
			}
			isElement := n.Role == mathtree.Letter && n.Face&mathtree.Bold == 0 && !n.IsVariable() && !n.IsFunction()
			counts = counts || isElement && len(n.Sub) > 0 && n.Sub[0].Role == mathtree.Digit
			i += state
		}
	}
	return counts
}

// isInChemistry reports whether a stretch of a row is chemistry, or a part of a row that is.
func isInChemistry(row mathtree.Row, stretch []*mathtree.Node) bool {
	return isChemical(mathtree.Row{Nodes: stretch}) || isChemical(row)
}

// stateLength returns how many nodes the state of matter has that some nodes start with, or 0.
func stateLength(nodes []*mathtree.Node) int {
	const longest = len("(aq)")
	if len(nodes) == 0 || nodes[0].Char != '(' {
		return 0
	}
	var text []byte
	for i, n := range nodes[:min(len(nodes), longest)] {
		switch text = append(text, n.Text...); string(text) {
		case "(g)", "(l)", "(s)", "(aq)":
			return i + 1
		}
	}
	return 0
}

// cellsOf parts a row at the gaps that are wider than some ems, and not beside a relation.
func cellsOf(row []*mathtree.Node, gap float32) (cells [][]*mathtree.Node) {
	from := 0
	for i := 1; i < len(row); i++ {
		if gapBefore(row, i) >= gap && row[i].Role != mathtree.Relation && row[i-1].Role != mathtree.Relation {
			cells, from = append(cells, row[from:i]), i
		}
	}
	return append(cells, row[from:])
}

// isTableRow reports whether wide gaps part a row into cells, of which several state nothing.
func isTableRow(row []*mathtree.Node) bool {
	bare := slices.DeleteFunc(cellsOf(row, cellGap), func(cell []*mathtree.Node) bool {
		c := censusOf(cell)
		return c.relations+c.built > 0 || isSign(cell[0])
	})
	return len(bare) > mostBareCells
}

// hasComment reports whether text has the marks of a program's comment. Listings are often set in italics.
func hasComment(text string) bool {
	return strings.Contains(text, "//") || strings.Contains(text, "/∗") || strings.Contains(text, "/*")
}
