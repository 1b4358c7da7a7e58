package mathtree

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// An accent's baseline is at most this far above that of its base.
	accentRise = 0.7
	negation   = '\u0338'
)

// moveMarks corrects marks that take no room, and were given to a neighbour of their base: an accent leans to the
// right of an italic letter, and the stroke of "≠" starts before its sign. The symbols are in the order of their lines.
func moveMarks(symbols []Node) {
	for i := range symbols {
		n := &symbols[i]
		if len(n.Text) == 1 {
			continue
		}
		mark, size := utf8.DecodeLastRuneInString(n.Text)
		if size == len(n.Text) || !unicode.IsMark(mark) {
			continue
		}
		rest, to := n.Text[:len(n.Text)-size], i-1
		switch {
		case mark == negation && n.Role != Relation && i+1 < len(symbols) && symbols[i+1].Role == Relation:
			to = i + 1
		case i == 0 || mark == negation || symbols[to].Role != Letter:
			continue
		case (n.Role == Letter || n.Role == Digit) && !strings.ContainsRune(rest, mark):
			continue
		}
		n.Text, symbols[to].Text = rest, norm.NFC.String(symbols[to].Text+string(mark))
	}
}

// joinAccents puts the accents that no letter has taken over the symbols that they cover.
func (p *Parser) joinAccents(nodes []*Node) []*Node {
	isAccent := func(n *Node) bool { return n.Role == Ordinary && markOf(n.Char) != 0 }
	for _, accent := range p.filter(nodes, isAccent) {
		body := p.filter(nodes, func(n *Node) bool {
			drop := (n.baseline - accent.baseline) / accent.Size
			covered := accent.X0 < n.centre() && n.centre() < accent.X1 || n.X0 < accent.centre() && accent.centre() < n.X1
			return covered && !isAccent(n) && drop > -pieceSlack && drop < accentRise
		})
		if len(body) > 0 {
			whole := p.accented(body, markOf(accent.Char), accent.Top)
			whole.Pieces = []*Node{accent}
			nodes = p.replace(nodes, whole, body, whole.Pieces)
		}
	}
	return nodes
}

// markOf returns the combining mark that a character is when it stands over another, or 0.
func markOf(r rune) rune {
	if r == '~' {
		r = '˜'
	}
	return glyph.CombiningForm(r)
}

// accented returns some nodes under a mark.
func (p *Parser) accented(body []*Node, mark rune, top float32) *Node {
	n, row := boundsOf(body), p.oneRow(slices.Clone(body))
	n.Kind, n.Char, n.Body, n.Axis, n.Size, n.Top = Accented, mark, row.Nodes, row.Axis, row.Size, min(n.Top, top)
	n.baseline, n.line = row.Axis+AxisHeight*row.Size, body[0].line
	return &n
}

// joinPlusMinus makes one symbol of a plus that is set on a minus.
func (p *Parser) joinPlusMinus(nodes []*Node) []*Node {
	for i := 1; i < len(nodes); i++ {
		plus, minus := nodes[i-1], nodes[i]
		if plus.Char != '+' {
			plus, minus = minus, plus
		}
		isUnder := minus.Axis > plus.Axis && minus.Axis < plus.Axis+rowSlack*plus.Size && approx.Near(minus.X0, plus.X0, pieceSlack*plus.Size)
		if plus.Char == '+' && minus.Char == '−' && isUnder {
			plus.absorb(minus, '±')
			plus.Axis = (plus.Axis + minus.Axis) / 2
			nodes = slices.Replace(nodes, i-1, i+1, plus)
		}
	}
	return nodes
}

// isTypedAfter reports whether a symbol of a text font stands right after an operand.
func isTypedAfter(n, before *Node) bool {
	typed := n.Role == Ordinary && n.Face&Math == 0
	return typed && endsOperand(before) && approx.Near(n.X0, before.X1, textSpace*n.Size)
}

// readTyped gives the characters of a keyboard the meaning that they have in mathematics: a dash is a minus, and an
// apostrophe or asterisk after a symbol is its superscript. The symbols are in the order of their lines.
func (p *Parser) readTyped(symbols []Node) {
	var nothing Node
	for i := range symbols {
		before, n, next := &nothing, &symbols[i], &nothing
		if i > 0 {
			before = &symbols[i-1]
		}
		if i+1 < len(symbols) {
			next = &symbols[i+1]
		}
		switch {
		case n.Text == "–" && (p.display || isSubtracted(n, next)):
			n.Char, n.Text, n.Role = '−', "−", Binary
		case !isTypedAfter(n, before):
		case p.display && (n.Text == "'" || n.Text == "’") && (next.Char != 's' || next.IsVariable()):
			n.Char, n.Text, n.Role = '′', "′", Prime
		case n.Text == "*" && before.Role == Letter && (next.Role == Open || p.display && !endsOperand(next)):
			n.Axis, n.Size = n.Axis-rowSlack*n.Size, textFraction*n.Size
		}
	}
}

// isSubtracted reports whether a space and then a digit or a letter of mathematics follow a dash.
func isSubtracted(dash, next *Node) bool {
	return next.X0-dash.X1 > letterGap*dash.Size && (next.Role == Digit || next.IsVariable() || next.Face&Bold != 0)
}
