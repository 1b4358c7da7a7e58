package mathtree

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
