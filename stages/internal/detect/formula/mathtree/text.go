package mathtree

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

// Text returns some rows as a line of plain text. If their structure is unsure, that is their symbols in reading order.
func Text(rows ...Row) string {
	if !IsSure(rows...) {
		return symbolsOf(rows)
	}
	return plainOf(rows)
}

// plainOf returns some rows as one line of plain text, such as "τ = λ_n(X)/λ_2(X)".
func plainOf(rows []Row) string {
	var w plain
	for i, r := range rows {
		if i > 0 {
			before := rows[i-1].Nodes
			if last := before[len(before)-1].Role; !continues(r) && last != Punctuation && last != Relation && last != Binary {
				w.WriteByte(';')
			}
			w.WriteByte(' ')
		}
		w.row(r.Nodes)
	}
	return norm.NFC.String(w.String())
}

// symbolsOf returns the symbols of some rows in reading order, with nothing that claims a structure.
func symbolsOf(rows []Row) string {
	var text strings.Builder
	var last *Node
	for _, r := range rows {
		EachSymbol(r.Nodes, func(n *Node) {
			if last != nil && (n.baseline != last.baseline || !approx.Near(n.X0, last.X1, letterGap*n.Size)) {
				text.WriteByte(' ')
			}
			text.WriteString(n.Text)
			last = n
		})
	}
	return text.String()
}

type plain struct {
	strings.Builder
	depth int // of scripts
}

func (w *plain) row(nodes []*Node) {
	for i, n := range nodes {
		if i > 0 && w.spaced(nodes, i) {
			w.WriteByte(' ')
		}
		// A factor after a fraction would read as part of its denominator.
		enclosed := n.Kind == Fraction && (n.HasScripts() || i+1 < len(nodes) && isOperand(nodes[i+1]) || i > 0 && endsOperand(nodes[i-1]))
		if i > 0 && isMixedNumber(nodes[i-1], n) {
			enclosed = false
		}
		if enclosed {
			w.WriteByte('(')
		}
		if w.node(n); enclosed {
			w.WriteByte(')')
		}
		w.scripts(n)
	}
}

func isMixedNumber(whole, part *Node) bool {
	isNumber := func(nodes []*Node) bool {
		return !slices.ContainsFunc(nodes, func(n *Node) bool { return n.Role != Digit || n.HasScripts() })
	}
	return part.Kind == Fraction && !part.HasScripts() && isNumber(slices.Concat([]*Node{whole}, part.Body, part.Second))
}

func isOperand(n *Node) bool {
	return n.Role != Relation && n.Role != Binary && n.Role != Close && n.Role != Punctuation
}

func endsOperand(n *Node) bool { return n.Role == Letter || n.Role == Digit || n.Role == Close }

// spaced reports whether a space goes before a node of a row.
func (w *plain) spaced(nodes []*Node, i int) bool {
	a, b := nodes[i-1], nodes[i]
	switch {
	case isMixedNumber(a, b):
		return true
	case isRelation(a) && isRelation(b):
		return gapBetween(a, b) > letterGap
	case isInfix(nodes, i-1) || isInfix(nodes, i):
		return w.depth == 0
	case a.Role == Open || b.Role == Close || b.Role == Punctuation || a.Role == Binary:
		return false
	case b.Role == Open && a.Role == Letter && len(a.Under) == 0:
		return gapBetween(a, b) > textSpace
	case len(a.Sub) == 0 && primesOf(a.Sup) > 0:
	case a.HasScripts() && (b.Role == Letter || b.Role == Digit), a.Role == Large:
		return true
	}
	return gapBetween(a, b) > letterGap
}

func (w *plain) node(n *Node) {
	switch n.Kind {
	case Symbol, Word:
		if n.letterlike != 0 && n.Text == string(n.Char) {
			w.WriteRune(n.letterlike)
		} else {
			w.WriteString(n.Text)
		}
	case Fraction:
		w.part(n.Body, isProduct(n.Body))
		w.WriteByte('/')
		w.part(n.Second, isFactor(n.Second))
	case Root:
		if len(n.Second) > 0 {
			w.WriteByte('^')
			w.part(n.Second, isAtom(n.Second))
		}
		w.WriteString("√")
		w.part(n.Body, isAtom(n.Body))
	case Accented:
		w.part(n.Body, isAtom(n.Body))
		w.WriteRune(n.Char)
	case Matrix:
		w.matrix(n)
	}
}

func (w *plain) part(nodes []*Node, bare bool) {
	if bare {
		w.row(nodes)
		return
	}
	w.WriteByte('(')
	w.row(nodes)
	w.WriteByte(')')
}

func (w *plain) matrix(n *Node) {
	w.row(n.Body)
	for i, cells := range n.Cells {
		separator := "; "
		for j, cell := range cells {
			if len(cell) == 0 {
				continue
			}
			if i+j > 0 {
				w.WriteString(separator)
			}
			w.row(cell)
			if separator = ", "; cell[len(cell)-1].Role == Punctuation {
				separator = " "
			}
		}
	}
	w.row(n.Second)
}

func (w *plain) scripts(n *Node) {
	sub, sup := slices.Concat(n.Under, n.Sub), slices.Concat(n.Over, n.Sup)
	if primesOf(sup) > 0 {
		w.row(sup)
		sup = nil
	}
	if raised := raisedDigits(sup); raised != "" && len(sub) == 0 {
		w.WriteString(raised)
		return
	}
	w.depth++
	if len(sub) > 0 {
		w.WriteByte('_')
		w.part(sub, isAtom(sub) || isName(sub))
	}
	if len(sup) > 0 {
		w.WriteByte('^')
		w.part(sup, isAtom(sup))
	}
	w.depth--
}

// raisedDigits returns a superscript in raised digits, as prose has them, or "" if it is no whole number.
func raisedDigits(sup []*Node) string {
	var raised []rune
	for i, n := range sup {
		switch {
		case n.HasScripts() || n.Text != string(n.Char):
			return ""
		case n.Role == Digit:
			raised = append(raised, []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[n.Char-'0'])
		case n.Char == '−' && i == 0 && len(sup) > 1:
			raised = append(raised, '⁻')
		default:
			return ""
		}
	}
	return string(raised)
}
