package mathtree

import (
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// The letters of a word are closer than this.
	letterGap = 0.12
	// Fewer italic letters than this are a product of variables.
	shortestItalicWord = 4
	// So many nodes of other rows may start between two letters of a word.
	mostBetween = 16
)

// LongestName is the length of the longest name of a function.
const LongestName = len("arcsin")

// isLimitName reports whether a word is a function that has a command in LaTeX, and takes limits.
func isLimitName(word string) bool {
	switch word {
	case "lim", "max", "min", "sup", "inf", "det", "gcd", "Pr", "liminf", "limsup":
		return true
	}
	return false
}

// hasCommand reports whether a word is a function that has a command in LaTeX.
func hasCommand(word string) bool {
	switch word {
	case "sin", "cos", "tan", "cot", "sec", "csc", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh", "coth",
		"exp", "log", "ln", "lg", "arg", "deg", "dim", "hom", "ker":
		return true
	}
	return isLimitName(word)
}

// IsFunction reports whether the node is the name of a well-known function.
func (n *Node) IsFunction() bool { return n.Kind == Word && IsFunctionName(n.Text) }

// IsFunctionName is the same for a word.
func IsFunctionName(word string) bool {
	return hasCommand(word) || word == "argmax" || word == "argmin"
}

// inWord reports whether the node is a letter of the kind that words are made of.
func (n *Node) inWord() bool {
	if n.Kind != Symbol || n.Role != Letter || n.Face&(Script|Blackboard|Fraktur) != 0 || n.Face&(Math|Italic) == Math|Italic {
		return false
	}
	if len(n.Text) > 1 {
		if last, _ := utf8.DecodeLastRuneInString(n.Text); last > unicode.MaxASCII && nameIn(accents, last) != "" {
			return false
		}
	}
	return n.Char < 'Α' || n.Face&Math == 0 && !unicode.Is(unicode.Greek, n.Char)
}

// joinWords makes words of the letters of text fonts. The nodes are in the order of their starts.
func (p *Parser) joinWords(nodes []*Node) []*Node {
	kept := nodes[:0]
	for i, n := range nodes {
		if n == nil {
			continue
		}
		if n.inWord() {
			p.letters = append(p.letters[:0], n)
			if length := takeLetters(&p.letters, nodes[i+1:]); length > 0 {
				n = p.wordOf(p.letters)
			}
		}
		kept = append(kept, n)
	}
	return kept
}

// takeLetters adds the rest of a word to its first letter, and clears their places. It returns how many it took.
func takeLetters(letters *[]*Node, rest []*Node) int {
	var room [mostBetween]int
	first, places := (*letters)[0], room[:0]
	for i, last, skipped := 0, first, 0; i < len(rest) && skipped < mostBetween; i++ {
		n := rest[i]
		if skipped++; n == nil || !approx.Near(n.Axis, first.Axis, letterGap*first.Size/2) {
			continue
		}
		if !n.inWord() || n.Face != first.Face || n.smallerThan(first.Size) || !follows(*letters, last, n) {
			break
		}
		*letters, places, last, skipped = append(*letters, n), append(places, i), n, 0
	}
	if first.Face&(Italic|Emphasis) == Italic && len(*letters) < shortestItalicWord {
		return 0
	}
	for _, i := range places {
		rest[i] = nil
	}
	return len(places)
}

// follows reports whether a letter carries on a word. "arg max" and "lim sup" have a thin space in them.
func follows(letters []*Node, last, n *Node) bool {
	const thinSpace, prefix = 0.2, len("arg")
	gap := (n.X0 - last.X1) / n.Size
	if gap > letterGap && gap < thinSpace && len(letters) == prefix {
		start := textOf(letters) + n.Text
		return start == "argm" || start == "lims" || start == "limi"
	}
	return gap <= letterGap
}

func textOf(nodes []*Node) string {
	text := make([]byte, 0, 32)
	for _, n := range nodes {
		if len(n.Text) == 1 {
			text = append(text, n.Text[0])
		} else {
			text = append(text, n.Text...)
		}
	}
	return string(text)
}

func (p *Parser) wordOf(letters []*Node) *Node {
	n, first := &p.words.take(1)[0], letters[0]
	*n = Node{}
	n.setBounds(letters)
	n.Kind, n.Role, n.Face, n.Text, n.Body = Word, Letter, first.Face, textOf(letters), p.lists.take(len(letters))
	copy(n.Body, letters)
	n.Axis, n.baseline, n.line = first.Axis, first.baseline, first.line
	return n
}

// ligatures are the symbols that TeX puts together from two which overlap.
var ligatures = [...]struct{ first, second, whole rune }{
	{'−', '→', '⟶'}, {'←', '−', '⟵'}, {'←', '→', '⟷'}, {'=', '⇒', '⟹'}, {'⇐', '=', '⟸'}, {'⇐', '⇒', '⟺'},
	{'−', '−', '−'}, {'↦', '→', '↦'}, {'↦', '−', '↦'}, {'|', '=', '⊨'}, {'↪', '→', '↪'}, {'∼', '=', '≅'}, {'=', '∼', '≅'},
	{'\u0338', '=', '≠'}, {'/', '=', '≠'}, {'=', unicode.ReplacementChar, '≠'}, {unicode.ReplacementChar, '=', '≠'},
	{'=', '/', '≠'}, {'/', '∈', '∉'}, {'∈', '/', '∉'}, {'\u0338', '∈', '∉'}, {'\u0338', '≡', '≢'},
}

// joinLigatures makes one symbol of those that overlap in a row, and of three dots.
func joinLigatures(row []*Node) []*Node {
	kept := row[:0]
	for i := 0; i < len(row); i++ {
		n := row[i]
		if whole := ellipsisAt(row[i:]); whole != 0 {
			n.absorb(row[i+1], whole)
			n.absorb(row[i+2], whole)
			i += 2
		}
		for ; i+1 < len(row) && ligatureOf(n, row[i+1]) != 0; i++ {
			n.absorb(row[i+1], ligatureOf(n, row[i+1]))
		}
		kept = append(kept, n)
	}
	return kept
}

func ellipsisAt(row []*Node) rune {
	const dots = 3
	if len(row) < dots || row[1].Char != row[0].Char || row[2].Char != row[0].Char || row[0].HasScripts() || row[1].HasScripts() {
		return 0
	}
	switch row[0].Char {
	case '.':
		return '…'
	case '·', '⋅':
		return '⋯'
	}
	return 0
}

func ligatureOf(a, b *Node) rune {
	const overlap = 0.08
	if touches := b.X0 < a.X1-overlap*a.Size || a.X1-a.X0 < overlap*a.Size; !touches || a.HasScripts() || a.Kind != Symbol || b.Kind != Symbol {
		return 0
	}
	for _, l := range ligatures {
		if l.first == a.Char && l.second == b.Char {
			return l.whole
		}
	}
	return 0
}

// absorb makes a symbol, which has no scripts, one with the next.
func (n *Node) absorb(next *Node, whole rune) {
	n.cover(next)
	n.Char, n.Text, n.Role, n.Pieces = whole, string(whole), RoleOf(whole), append(n.Pieces, next)
	n.Sub, n.Sup, n.Under, n.Over = next.Sub, next.Sup, next.Under, next.Over
	next.Sub, next.Sup, next.Under, next.Over = nil, nil, nil, nil
}
