package mathtree

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// node writes a node without its scripts and limits.
func (w *latex) node(n *Node) {
	switch n.Kind {
	case Symbol:
		w.symbol(n)
	case Word:
		w.word(n)
	case Fraction:
		w.add(`\frac`)
		w.group(n.Body)
		w.group(n.Second)
	case Root:
		if w.add(`\sqrt`); len(n.Second) > 0 {
			w.add("[")
			if len(n.Second) == 1 && n.Second[0].Role != Close && !n.Second[0].HasScripts() && n.Second[0].Kind == Symbol {
				w.row(n.Second)
			} else {
				w.group(n.Second)
			}
			w.add("]")
		}
		w.group(n.Body)
	case Accented:
		name := nameIn(accents, n.Char)
		if inner := n.Body[0]; len(n.Body) == 1 && n.Char == arrowAbove && inner.Char == n.Char { // a long arrow is many short ones
			name = ""
		}
		if len(n.Body) > 1 && (name == "hat" || name == "tilde") {
			name = "wide" + name
		}
		if name != "" {
			w.add(`\` + name)
		}
		w.group(n.Body)
	case Matrix:
		w.matrix(n)
	}
}

func (w *latex) word(n *Node) {
	switch {
	case hasCommand(n.Text):
		w.add(`\` + n.Text)
	case n.Face&Bold != 0:
		w.add(`\mathbf`, "{")
		for _, letter := range n.Body {
			w.characters(letter.Text, "")
		}
		w.add("}")
	default:
		w.add(`\mathrm`, "{"+strings.Map(asText, norm.NFC.String(n.Text))+"}")
	}
}

func (w *latex) symbol(n *Node) {
	if n.Text == "" {
		w.add("{}")
		return
	}
	text, alphabet := n.Text, n.alphabet()
	switch isPlain := text == string(n.Char); {
	case w.style == Displayed || alphabet == "":
	case alphabet == `\mathrm`:
		alphabet = ""
	case isPlain && styledLetter(n.Char, n.Face) != 0:
		w.add(string(styledLetter(n.Char, n.Face)))
		return
	}
	w.characters(text, alphabet)
}

// alphabet returns the command for a symbol's face, or "".
func (n *Node) alphabet() string {
	isLatin := n.Role == Letter && n.Char < 'Α'
	switch {
	case n.Role != Letter && n.Role != Digit:
		return ""
	case n.Face&Blackboard != 0 && isLatin:
		return `\mathbb`
	case n.Face&Script != 0 && isLatin:
		return `\mathcal`
	case n.Face&Fraktur != 0 && isLatin:
		return `\mathfrak`
	case n.Face&Bold != 0 && (n.Face&Italic != 0 || n.Role == Letter && !isLatin):
		return `\boldsymbol`
	case n.Face&Bold != 0:
		return `\mathbf`
	case n.Face&Italic == 0 && isLatin:
		return `\mathrm`
	}
	return ""
}

// characters writes the text of one glyph, with its marks as accents.
func (w *latex) characters(text, alphabet string) {
	first, _ := utf8.DecodeRuneInString(text)
	if unicode.IsLetter(first) && nameIn(commands, first) == "" {
		text = norm.NFD.String(text)
	}
	open := 0
	for i, r := range text {
		if r == negation {
			w.add(`\not`)
		} else if name := nameIn(accents, r); name != "" && !strings.ContainsRune(text[:i], r) {
			w.add(`\`+name, "{")
			open++
		}
	}
	if alphabet != "" {
		if alphabet == w.alphabet && w.alphabetEnd == len(w.text) && first < utf8.RuneSelf && unicode.IsDigit(first) {
			w.text = w.text[:len(w.text)-1] // a number is one group
		} else {
			w.add(alphabet, "{")
		}
		open++
	}
	plain := strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, text)
	for _, r := range plain {
		w.character(r)
	}
	if plain == "" {
		w.add("{}")
	}
	if w.add(strings.Repeat("}", open)); open == 1 && unicode.IsDigit(first) {
		w.alphabet, w.alphabetEnd = alphabet, len(w.text)
	}
}

func (w *latex) character(r rune) {
	switch name := nameIn(commands, r); {
	case name != "" && w.style == Inline && r >= utf8.RuneSelf && !strings.ContainsRune(onlyByCommand, r):
		w.add(string(r))
	case name != "":
		w.add(`\` + name)
	case spelling(r) != "":
		w.add(spelling(r))
	case r < utf8.RuneSelf && r >= ' ' || unicode.Is(unicode.Sm, r):
		w.add(string(r))
	case unicode.IsGraphic(r):
		w.add(`\text`, "{"+string(r)+"}")
	default:
		w.add(`\text`, "{\uFFFD}")
	}
}

func (w *latex) matrix(n *Node) {
	var left, right rune
	if len(n.Body) > 0 {
		left = n.Body[0].Char
	}
	if len(n.Second) > 0 {
		right = n.Second[0].Char
	}
	switch brackets := string([]rune{cmp.Or(left, '.'), cmp.Or(right, '.')}); {
	case brackets == "()" && n.binomial:
		w.add(`\binom`)
		w.group(n.Cells[0][0])
		w.group(n.Cells[1][0])
	case brackets == "..":
		w.add(`\substack`, "{")
		w.cells(n.Cells)
		w.add("}")
	case environmentOf(brackets) != "":
		w.environment(environmentOf(brackets), n.Cells)
	default:
		w.bracket(`\left`, left)
		w.environment("matrix", n.Cells)
		w.bracket(`\right`, right)
	}
}

func environmentOf(brackets string) string {
	switch brackets {
	case "()":
		return "pmatrix"
	case "[]":
		return "bmatrix"
	case "||":
		return "vmatrix"
	case "‖‖":
		return "Vmatrix"
	case "{.":
		return "cases"
	}
	return ""
}

func (w *latex) bracket(side string, r rune) {
	if w.add(side); strings.ContainsRune("()[]{}⟨⟩⌊⌋⌈⌉|‖", r) {
		w.character(r)
	} else {
		w.add(".")
	}
}

func (w *latex) environment(name string, cells [][][]*Node) {
	w.add(`\begin{`+name+"}", " ")
	w.cells(cells)
	w.add(" ", `\end{`+name+"}")
}

func (w *latex) cells(rows [][][]*Node) {
	for i, cells := range rows {
		if i > 0 {
			w.add(" ", `\\`, " ")
		}
		for j, cell := range cells {
			if j > 0 {
				w.space()
				w.add("&", " ")
			} else if len(cell) > 0 && cell[0].Char == '[' {
				w.add("{}") // or it would be read as an option
			}
			w.row(cell)
		}
	}
}
