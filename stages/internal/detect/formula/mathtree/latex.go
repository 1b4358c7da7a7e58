package mathtree

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Style is a way to spell LaTeX.
type Style uint8

// The styles.
const (
	Displayed Style = iota // with a command for each symbol, which any TeX reads
	Inline                 // with the page's own characters where KaTeX takes them, so that the sentence can be searched for
)

// LaTeX returns the LaTeX of some rows whose structure is sure. It is one line, and holds no dollar sign but in `{\$}`.
func LaTeX(style Style, rows ...Row) string {
	w := latex{style: style}
	if len(rows) == 1 {
		w.row(rows[0].Nodes)
		return string(w.text)
	}
	x, aligned := alignment(rows)
	name := "gathered"
	if aligned {
		name = "aligned"
	}
	cells := make([][][]*Node, len(rows))
	for i, r := range rows {
		if cells[i] = [][]*Node{r.Nodes}; aligned {
			at := max(0, slices.IndexFunc(r.Nodes, func(n *Node) bool { return n.X0 > x-alignSlack*r.Size }))
			cells[i] = [][]*Node{r.Nodes[:at], r.Nodes[at:]}
		}
	}
	w.environment(name, cells)
	return string(w.text)
}

type latex struct {
	style   Style
	text    []byte
	command bool // the text ends with the name of a command
	depth   int  // of scripts
	// alphabet is the command of the last symbol that had one, and alphabetEnd where that ended.
	alphabet    string
	alphabetEnd int
}

func (w *latex) add(parts ...string) {
	for _, part := range parts {
		if part == "" {
			continue
		}
		if first, _ := utf8.DecodeRuneInString(part); w.command && (unicode.IsLetter(first) || unicode.IsDigit(first)) {
			w.text = append(w.text, ' ')
		}
		w.text = append(w.text, part...)
		w.command = part[0] == '\\' && unicode.IsLetter(rune(part[len(part)-1]))
	}
}

func (w *latex) space() {
	if len(w.text) > 0 && w.text[len(w.text)-1] != ' ' {
		w.add(" ")
	}
}

func (w *latex) group(nodes []*Node) {
	w.add("{")
	w.row(nodes)
	w.add("}")
}

func (w *latex) row(nodes []*Node) {
	var paired []string
	if w.style == Displayed {
		paired = pairTall(nodes)
	}
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		if i > 0 {
			w.between(nodes, i)
		}
		switch {
		case paired != nil && paired[i] != "":
			w.add(paired[i])
			w.symbol(n)
		case n.Role == Fence && isSpacedFence(nodes, i) && w.style == Displayed:
			w.add(`\mid`)
		case n.isText():
			i += w.phrase(nodes[i:]) - 1
		default:
			w.limited(n)
		}
		w.scripts(nodes[i])
	}
}

// between writes the space before a node of a row.
func (w *latex) between(nodes []*Node, i int) {
	a, b := nodes[i-1], nodes[i]
	gap := gapBetween(a, b)
	switch {
	case b.Role == Punctuation, isRelation(a) && isRelation(b) && gap < letterGap && a.Char != '<':
	case gap > quadSpace && a.Role != Relation && b.Role != Relation:
		w.add(" ", `\quad`, " ")
	case isInfix(nodes, i-1) || isInfix(nodes, i):
		// In HTML, a letter must not follow "<".
		if w.depth == 0 || a.Char == '<' {
			w.space()
		}
	case a.IsFunction() && b.Role != Open:
		w.space()
	case gap > textSpace && needsTypedSpace(a, b):
		w.add(`\ `)
	case gap > letterGap && w.depth == 0 && !touchAtBracket(a, b):
		w.space()
	}
}

// needsTypedSpace reports whether TeX would set no space of its own between two nodes.
func needsTypedSpace(a, b *Node) bool {
	alike := a.Role == b.Role && a.Role != Large && a.Kind != Fraction
	return alike || a.isText() || b.isText()
}

func touchAtBracket(a, b *Node) bool { return a.Role == Open || b.Role == Close || b.Role == Open }

// pairTall returns `\left` or `\right` for each tall bracket that has a partner, or nil if there is none.
func pairTall(nodes []*Node) (sides []string) {
	var open []int
	for i, n := range nodes {
		if n.Kind != Symbol || !n.Tall || !strings.ContainsRune("()[]{}⟨⟩⌊⌋⌈⌉|‖", n.Char) || n.Text != string(n.Char) {
			continue
		}
		last := len(open) - 1
		if last >= 0 && (n.Role == Close && nodes[open[last]].Role == Open || n.Role == Fence && nodes[open[last]].Char == n.Char) {
			if sides == nil {
				sides = make([]string, len(nodes))
			}
			sides[open[last]], sides[i], open = `\left`, `\right`, open[:last]
		} else if n.Role != Close && !n.HasScripts() {
			open = append(open, i)
		}
	}
	return sides
}

// isText reports whether the node is a word of prose.
func (n *Node) isText() bool {
	return n.Kind == Word && n.Face&Bold == 0 && !n.IsFunction() && len(n.Under)+len(n.Over) == 0
}

// phrase writes the words that a row starts with, and returns how many there are.
func (w *latex) phrase(nodes []*Node) int {
	words := []string{nodes[0].Text}
	for i := 1; i < len(nodes) && nodes[i].isText() && !nodes[i-1].HasScripts() && gapBetween(nodes[i-1], nodes[i]) < quadSpace; i++ {
		words = append(words, nodes[i].Text)
	}
	command := `\text`
	if nodes[0].Face&Italic != 0 {
		command = `\textit`
	}
	text := strings.Map(asText, norm.NFC.String(strings.Join(words, " ")))
	if w.style == Inline && !strings.ContainsFunc(text, func(r rune) bool { return r == ' ' || r >= utf8.RuneSelf }) {
		w.add(text)
	} else {
		w.add(command, "{"+text+"}")
	}
	return len(words)
}

// asText keeps from a word what is no letter: a glyph may stand for any text.
func asText(r rune) rune {
	if r == ' ' || unicode.IsLetter(r) || unicode.IsDigit(r) || r > 0x36F && unicode.IsMark(r) {
		return r
	}
	return utf8.RuneError
}

// limited writes a node with its limits, unless those are written as scripts.
func (w *latex) limited(n *Node) {
	if n.limitsAreScripts() {
		w.node(n)
		return
	}
	open := 0
	for _, limit := range [...]struct {
		command string
		nodes   []*Node
	}{{`\overset`, n.Over}, {`\underset`, n.Under}} {
		if len(limit.nodes) > 0 {
			w.add(limit.command)
			w.depth++
			w.group(limit.nodes)
			w.depth--
			w.add("{")
			open++
		}
	}
	w.node(n)
	w.add(strings.Repeat("}", open))
}

func (n *Node) limitsAreScripts() bool {
	return n.Role == Large || n.Kind == Word && isLimitName(n.Text)
}

func (w *latex) scripts(n *Node) {
	sub, sup := n.Sub, n.Sup
	if n.limitsAreScripts() {
		sub, sup = slices.Concat(n.Under, sub), slices.Concat(n.Over, sup)
	}
	if primes := primesOf(sup); primes > 0 {
		w.add(strings.Repeat("'", primes))
		sup = nil
	}
	w.depth++
	w.script("_", sub)
	w.script("^", sup)
	w.depth--
}

// primesOf returns how many primes a superscript is, or 0 if it has anything else.
func primesOf(sup []*Node) (count int) {
	for _, n := range sup {
		if n.Role != Prime || n.HasScripts() {
			return 0
		}
		count += int(n.Char-'′') + 1
	}
	return count
}

func (w *latex) script(sign string, nodes []*Node) {
	if len(nodes) == 0 {
		return
	}
	w.add(sign)
	start := len(w.text)
	w.group(nodes)
	if inner := w.text[start+1 : len(w.text)-1]; utf8.RuneCount(inner) == 1 && bytes.ContainsFunc(inner, isAlphanumeric) {
		w.text = append(w.text[:start], inner...)
		w.command = true // a letter or digit after it is kept apart
	}
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
