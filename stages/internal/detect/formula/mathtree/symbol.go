package mathtree

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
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
	for _, set := range roles {
		if strings.ContainsRune(set.chars, r) {
			return set.role
		}
	}
	switch {
	case '←' <= r && r <= '⇿', '∼' <= r && r <= '⊒', '⟵' <= r && r <= '⟿':
		return Relation
	case unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r):
		return Letter
	}
	return Ordinary
}

var roles = [...]struct {
	role  Role
	chars string
}{
	{Punctuation, ",.;"},
	{Open, "([{⟨〈〈⌊⌈⟦⎛⎜⎝⎡⎢⎣⎧⎨⎩"},
	{Close, ")]}⟩〉〉⌋⌉⟧⎞⎟⎠⎤⎥⎦⎫⎬⎭"},
	{Relation, "=<>:∶∈∉∋∝⊢⊣⊨⩽⩾⪯⪰⊲⊳"},
	{Binary, "+−±∓×÷·⋅∗∘∩∪∧∨⊕⊖⊗⊘⊙⊎⊓⊔∖⋆"},
	{Large, "∑∏∐⋀⋁⋂⋃⨀⨁⨂⨄⨆" + integrals},
	{Fence, "|∣‖∥⏐⎪⎮"},
	{Radical, "√⎷"},
	{Prime, "′″‴"},
}

// TeX's extension font often has the names of the small operators for its large ones.
const binaryForms, largeForms = "∪∩∨∧⊕⊗⊙⊎⊔", "⋃⋂⋁⋀⨁⨂⨀⨄⨆"

const integrals = "∫∬∭∮∯⌠⌡"

func (n *Node) isIntegral() bool { return strings.ContainsRune(integrals, n.Char) }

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
	*n = Node{
		Text: g.Text, Face: g.Face, Glyph: index, X0: g.X0, X1: g.X1, Size: g.Size,
		Axis: g.Baseline - AxisHeight*g.Size, baseline: g.Baseline, line: g.Line,
	}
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

// MayStretch reports whether a character of some width may come in several heights, so that its ink should be measured.
func MayStretch(r rune, width float32, face Face) bool {
	const widestPlainBracket = 0.42
	switch role := RoleOf(r); {
	case role == Letter || role == Digit:
	case role == Large || role == Radical || IsPiece(r):
		return true
	case role == Open || role == Close || role == Fence:
		return face&Math != 0 || width > widestPlainBracket && face&Monospace == 0 && r < '\u3000'
	}
	return face&Hanging != 0
}

// setInk sets the bounds of a symbol that was measured. Brackets and operators are centred on the axis.
func (n *Node) setInk(above, below float32) {
	const tallestPlain, highestHanging = 1.15, 0.15
	n.Top, n.Bottom, n.measured = n.baseline-above*n.Size, n.baseline+below*n.Size, true
	if above < highestHanging && n.Role != Radical {
		n.Face |= Hanging | Math
	}
	if n.Tall = above+below > tallestPlain || n.Face&Hanging != 0; n.Tall || n.Role == Large {
		n.Axis = (n.Top + n.Bottom) / 2
	}
}

// plainLetter parts one of Unicode's mathematical letters into a plain one and a face. The face is 0 for other characters.
func plainLetter(r rune) (rune, Face) {
	const firstLatin, firstGreek, firstDigit, end, latinLetters, greekLetters = 0x1D400, 0x1D6A8, 0x1D7CE, 0x1D800, 52, 58
	latin := [...]Face{Bold, Italic, Bold | Italic, Script, Bold | Script, Fraktur, Blackboard, Bold | Fraktur, 0, Bold, Italic, Bold | Italic, 0, Italic}
	greek := [...]Face{Bold, Italic, Bold | Italic, Bold, Bold | Italic, Bold}
	var face Face
	switch {
	case r < 'ℂ' || r >= end:
		return r, 0
	case r >= firstDigit:
	case r >= firstGreek:
		// Each alphabet ends with variants, which normalisation would make the usual letters.
		variants, place := []rune("ϵϑϰϕϱϖ"), int(r-firstGreek)%greekLetters
		if face = greek[(r-firstGreek)/greekLetters]; place >= greekLetters-len(variants) {
			return variants[place-greekLetters+len(variants)], face | Math
		}
	case r >= firstLatin:
		face = latin[(r-firstLatin)/latinLetters]
	case r == 'ℎ':
		face = Italic
	case strings.ContainsRune("ℂℍℕℙℚℝℤ", r):
		face = Blackboard
	case strings.ContainsRune("ℬℰℱℋℐℒℳℛℯℊℴ", r):
		face = Script
	case strings.ContainsRune("ℭℌℨ", r):
		face = Fraktur
	default:
		return r, 0
	}
	plain, _ := utf8.DecodeRuneInString(norm.NFKC.String(string(r)))
	return plain, face | Math
}

// The ink of letters, from the baseline.
const (
	tallLetter  = 0.7
	shortLetter = 0.45
	descender   = 0.2
)

// inkOf estimates how far a character's ink reaches above and below the baseline.
func inkOf(r rune) (above, below float32) {
	const dot, upperSign, lowerSign = 0.1, 0.4, -0.1
	switch r {
	case 'a', 'c', 'e', 'm', 'n', 'o', 'r', 's', 'u', 'v', 'w', 'x', 'z', 'α', 'ε', 'ϵ', 'ι', 'κ', 'ν', 'π', 'σ', 'τ', 'υ', 'ω', '∞':
		return shortLetter, 0
	case 'g', 'p', 'q', 'y', 'γ', 'η', 'μ', 'µ', 'ρ', 'χ', 'φ':
		return shortLetter, descender
	case 'f', 'j', 'Q', 'β', 'ζ', 'ξ', 'ϕ', 'ψ', '/':
		return tallLetter, descender
	case '.':
		return dot, 0
	case ',':
		return dot, descender
	case '=', '−', '-', '∼', '·', '⋅', '→', '←':
		return upperSign, lowerSign
	}
	return tallLetter, 0
}

// measureStretch sets the bounds of a symbol that comes in several sizes. The wider it is, the taller.
func (n *Node) measureStretch() {
	height := n.stretchedHeight((n.X1 - n.X0) / n.Size)
	if n.Face&Hanging != 0 {
		n.Axis = n.baseline + height*n.Size/2
	}
	n.Top, n.Bottom = n.Axis-height*n.Size/2, n.Axis+height*n.Size/2
	n.Tall = height > 1 || n.Face&Hanging != 0
}

// stretchedHeight goes by the sizes that TeX has, which other programs have copied.
func (n *Node) stretchedHeight(width float32) float32 {
	const big, step, displaySum, displayIntegral, hangingFence = 1.2, 0.6, 1.4, 2.2, 0.6
	hangs := n.Face&Hanging != 0
	var widths [4]float32 // from which each size starts
	switch n.Char {
	case '(', ')', '⟨', '⟩':
		widths = [...]float32{0.44, 0.53, 0.67, 0.77}
	case '[', ']':
		widths = [...]float32{0.4, 0.445, 0.5, 0.555}
	case '⌊', '⌋', '⌈', '⌉':
		widths = [...]float32{0.46, 0.5, 0.555, 0.61}
	case '{', '}':
		widths = [...]float32{0.54, 0.625, 0.71, 0.78}
	default:
		switch {
		case n.isIntegral() && width > 0.52 && (hangs || width > 0.75):
			return displayIntegral
		case n.Role == Large && width > 1.1:
			return displaySum
		case n.Role == Fence && hangs:
			return hangingFence
		}
		return 1
	}
	if !hangs && (width < widths[0] || n.Face&Math == 0) {
		return 1
	}
	height := float32(big)
	for _, from := range widths[1:] {
		if width >= from {
			height += step
		}
	}
	return height
}

// IsSign reports whether a character is a relation or a binary operator.
func IsSign(r rune) bool { role := RoleOf(r); return role == Relation || role == Binary }
