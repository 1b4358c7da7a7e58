package mathtree

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Role is the part that a symbol plays.
type Role uint8

// The roles.
const (
	Ordinary Role = iota
	Letter
	Digit
	Relation // and arrows
	Binary
	Large // an operator that takes limits, such as a sum
	Open
	Close
	Fence // a vertical bar
	Punctuation
	Radical
	Prime
)

// RoleOf returns the role of a character.
func RoleOf(r rune) Role {
	switch {
	case 'a' <= r|0x20 && r|0x20 <= 'z':
		return Letter
	case '0' <= r && r <= '9':
		return Digit
	}
	switch role := listedRole(r); {
	case role != Ordinary:
		return role
	case isIntegral(r):
		return Large
	case '←' <= r && r <= '⇿', '∼' <= r && r <= '⊒', '⟵' <= r && r <= '⟿':
		return Relation
	case unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r):
		return Letter
	}
	return Ordinary
}

// listedRole returns the role of a sign that is in no range of its kind, or Ordinary.
func listedRole(r rune) Role {
	switch r {
	case ',', '.', ';':
		return Punctuation
	case '∆':
		return Letter
	case '(', '[', '{', '⟨', '\u2329', '\u3008', '⌊', '⌈', '⟦', '⎛', '⎜', '⎝', '⎡', '⎢', '⎣', '⎧', '⎨', '⎩':
		return Open
	case ')', ']', '}', '⟩', '\u232A', '\u3009', '⌋', '⌉', '⟧', '⎞', '⎟', '⎠', '⎤', '⎥', '⎦', '⎫', '⎬', '⎭':
		return Close
	case '=', '<', '>', ':', '∶', '∈', '∉', '∋', '∝', '⊢', '⊣', '⊨', '⩽', '⩾', '⪯', '⪰', '⊲', '⊳':
		return Relation
	case '+', '−', '±', '∓', '×', '÷', '·', '⋅', '∗', '∘', '∩', '∪', '∧', '∨', '⊕', '⊖', '⊗', '⊘', '⊙', '⊎', '⊓', '⊔', '∖', '⋆':
		return Binary
	case '∑', '∏', '∐', '⋀', '⋁', '⋂', '⋃', '⨀', '⨁', '⨂', '⨄', '⨆':
		return Large
	case '|', '∣', '‖', '∥', '⏐', '⎪', '⎮':
		return Fence
	case '√', '⎷':
		return Radical
	case '′', '″', '‴':
		return Prime
	}
	return Ordinary
}

// TeX's extension font often has the names of the small operators for its large ones.
const binaryForms, largeForms = "∪∩∨∧⊕⊗⊙⊎⊔", "⋃⋂⋁⋀⨁⨂⨀⨄⨆"

func isIntegral(r rune) bool { return '∫' <= r && r <= '∯' || r == '⌠' || r == '⌡' }

func (n *Node) isIntegral() bool { return isIntegral(n.Char) }

func (n *Node) isBracket() bool { return n.Role == Open || n.Role == Close || n.Role == Fence }

// IsVariable reports whether the node is a letter in the type of mathematics.
func (n *Node) IsVariable() bool {
	if n.Kind != Symbol || n.Role != Letter || n.Face&(Monospace|Emphasis) != 0 {
		return false
	}
	return n.Face&Italic != 0 || n.Face&Math != 0 && (n.Face != Math || n.Char >= 'Α')
}

// setSymbol makes n the node of a glyph.
func (n *Node) setSymbol(g *Glyph, index int) {
	*n = Node{} // a literal would be built apart, and copied
	n.Text, n.Face, n.Glyph, n.X0, n.X1, n.Size = g.Text, g.Face, index, g.X0, g.X1, g.Size
	n.Axis, n.baseline, n.line = g.Baseline-AxisHeight*g.Size, g.Baseline, g.Line
	char, length := utf8.DecodeRuneInString(g.Text)
	if plain, face := plainLetter(char); face != 0 {
		if face&(Script|Blackboard|Fraktur) != 0 {
			n.letterlike = char
		}
		char, n.Text, n.Face = plain, string(plain)+g.Text[length:], n.Face&Bold|face
	}
	if char >= 'Α' {
		n.Face &^= Emphasis
		if unicode.Is(unicode.Co, char) {
			char = utf8.RuneError
		}
	}
	n.Char, n.Role = char, RoleOf(char)
	above, below := inkOf(char)
	n.Top, n.Bottom = g.Baseline-above*g.Size, g.Baseline+below*g.Size
	if length < len(g.Text) {
		n.Top = g.Baseline - tallLetter*g.Size
	}
	if g.Face&Hanging != 0 && strings.ContainsRune(binaryForms, char) {
		n.Char, _ = utf8.DecodeRuneInString(largeForms[strings.IndexRune(binaryForms, char):])
		n.Text, n.Role = string(n.Char), Large
	}
	switch {
	case g.Measured:
		n.setInk(g.Above, g.Below)
	case n.isBracket() || n.Role == Large || n.Role == Radical:
		n.measureStretch()
	}
}

// IsSign reports whether a character is a relation or a binary operator.
func IsSign(r rune) bool { role := RoleOf(r); return role == Relation || role == Binary }
