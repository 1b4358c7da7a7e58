package mathtree

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var formulas = []struct {
	name        string
	sketch      *sketch
	latex, text string
}{
	{"scripts", draw().at(0, 0, text, "x").at(5, 2.5, script, "i").at(5, -4, script, "n").at(11, 0, text, "= y").at(23.5, -4, script, "2"), `x_i^n = y^2`, "x_i^n = y²"},
	{"script of a script", draw().at(0, 0, text, "e").at(5, -4, script, "a").at(8.5, -3, tiny, "k"), `e^{a_k}`, "e^(a_k)"},
	{"prime", draw().at(0, 0, text, "f").at(5, -4, script, "′"), `f'`, "f′"},
	{"fraction", draw().at(0, 0, text, "τ =").at(16, -7, text, "a + b").at(23.5, 7, text, "c").bar(16, 36, -2.5), `\tau = \frac{a + b}{c}`, "τ = (a + b)/c"},
	{"nested fraction", draw().at(10, -7, text, "1").bar(0, 25, -2.5).at(0, 9, text, "x +").at(19, 5, script, "1").at(19, 12.5, script, "y").bar(18.5, 24, 6.5), `\frac{1}{x + \frac{1}{y}}`, "1/(x + 1/y)"},
	{"mixed number", draw().at(0, 0, text, "7").at(6, -4, script, "3").at(6, 3.5, script, "8").bar(6, 9.5, -2.5), `7\frac{3}{8}`, "7 3/8"},
	{"root with an index", draw().at(2, -5, tiny, "3").tall("√", 0, 8, -8, 0.04, 0.96).bar(8, 18, -8).at(8, 0, text, "ab"), `\sqrt[3]{ab}`, "^3√(ab)"},
	{"root of a fraction", draw().tall("√", 0, 10, 0, 0.85, 0.35).bar(10, 17.5, -16).at(11.2, -7, text, "t").bar(11.2, 16.2, -2.5).at(11.2, 7, text, "k"), `\sqrt{\frac{t}{k}}`, "√(t/k)"},
	{"root that is a path", draw().path(0, -9, 13, 1).at(8, 0, text, "x"), `\sqrt{x}`, "√x"},
	{"overline", draw().at(0, 0, text, "zw").bar(0, 10, -6), `\overline{zw}`, "(zw)̅"},
	{"limits", draw().tall("∑", 0, 14, 0, 0.95, 0.45).at(1.75, 11.5, script, "i=1").at(5.25, -12, script, "n").at(16, 0, text, "x"), `\sum_{i=1}^n x`, "∑_(i=1)^n x"},
	{"limit with a script", draw().in(0, 0, 0, text, "min").at(4.5, 7, script, "w").at(8, 9, tiny, "j").at(17, 0, text, "f"), `\min_{w_j} f`, "min_(w_j) f"},
	{"limit of two rows", draw().tall("∑", 0, 14, 0, 0.95, 0.45).at(1.75, 11.5, script, "i>0").at(1.75, 18, script, "j>0").at(16, 0, text, "x"), `\sum_{\substack{i>0 \\ j>0}} x`, "∑_(i>0; j>0) x"},
	{"hanging union", draw().in(Math|Hanging, 0, -7.5, text, "∪").at(7, 0, text, "A"), `\bigcup A`, "⋃ A"},
	{"integral", draw().tall("∫", 0, 5.6, -13.6, 0, 2.2).at(5.6, 9, script, "0").at(11, -11, script, "1").at(17, 0, text, "x"), `\int_0^1 x`, "∫_0^1 x"},
	{"tall brackets", draw().tall("(", 0, 7, 0, 1.45, 0.95).at(7, 0, text, "x").tall(")", 12, 7, 0, 1.45, 0.95).at(19, -11, script, "n"), `\left(x\right)^n`, "(x)^n"},
	{"matrix", draw().tall("[", 0, 5, 0, 1.45, 0.95).grid(5, -6, "a b", "c d").tall("]", 25, 5, 0, 1.45, 0.95), `\begin{bmatrix} a & b \\ c & d \end{bmatrix}`, "[a, b; c, d]"},
	{"binomial", draw().tall("(", 0, 7, 0, 1.45, 0.95).at(7, -7, text, "n").at(7, 7, text, "k").tall(")", 12, 7, 0, 1.45, 0.95), `\binom{n}{k}`, "(n; k)"},
	{"brackets in pieces", draw().tall("⎛", 0, 8, -20, 0, 1.8).tall("⎝", 0, 8, -2, 0, 1.8).grid(8, -12, "a", "b", "c").tall("⎞", 13, 8, -20, 0, 1.8).tall("⎠", 13, 8, -2, 0, 1.8), `\begin{pmatrix} a \\ b \\ c \end{pmatrix}`, "(a; b; c)"},
	{"brackets that are paths", draw().path(0, -14, 3.5, 9).upright(0, -14, 9).grid(5, -6, "a", "c").path(11, -14, 14.5, 9).upright(14, -14, 9), `\begin{bmatrix} a \\ c \end{bmatrix}`, "[a; c]"},
	{"bars that are rules", draw().upright(0, -14, 9).grid(2, -6, "a b", "c d").upright(24, -14, 9), `\begin{vmatrix} a & b \\ c & d \end{vmatrix}`, "|a, b; c, d|"},
	{"cases", draw().at(0, 0, text, "y =").tall("{", 15, 7, 0, 1.45, 0.95).grid(23, -6, "1 x>0", "0 x<0"), `y = \begin{cases} 1 & x > 0 \\ 0 & x < 0 \end{cases}`, "y = {1, x > 0; 0, x < 0"},
	{"brace of which only the foot has text", draw().at(0, 0, text, "y =").tall("{", 15, 7, 16, 0.75, 0).grid(23, -12, "a", "b", "c"), `y = \begin{cases} a \\ b \\ c \end{cases}`, "y = {a; b; c"},
	{"aligned", draw().at(0, 0, text, "a = b").at(7.5, 15, text, "= c"), `\begin{aligned} a & = b \\ & = c \end{aligned}`, "a = b = c"},
	{"words", draw().in(0, 0, 0, text, "log").at(17, 0, text, "x").in(0, 26, 0, text, "if odd"), `\log x\ \text{if odd}`, "log x if odd"},
	{"alphabets", draw().in(Bold, 0, 0, text, "v").at(7.5, 0, text, "∈ ℝ").in(Math|Script, 20, 0, text, "L"), `\mathbf{v} \in \mathbb{R}\mathcal{L}`, "v ∈ ℝL"},
	{"accent that leans", draw().in(Italic, 0, 0, text, "f(p)").mark("(", "\u0304"), `\bar{f}(p)`, "f̄(p)"},
	{"stroke before its sign", draw().at(0, 0, text, "i=j").mark("i", "\u0338"), `i \ne j`, "i ≠ j"},
	{"arrow that is a path", draw().at(0, 0, text, "v").path(0.5, -7, 5, -5), `\vec{v}`, "v⃗"},
	{"underscore that is a rule", draw().at(0, 0, text, "a").bar(5.5, 8.5, -0.2).at(9, 0, text, "b"), `a\_b`, "a_b"},
	{"two primes", draw().at(0, 0, text, "f").at(5, -4, script, "′′"), `f''`, "f′′"},
	{"typed prime in smaller type", draw().at(0, 0, 12, "x =").in(0, 20, 0, text, "e' > 0"), `x = \mathrm{e}' > 0`, "x = e′ > 0"},
	{"prime of a subscript", draw().at(0, 0, text, "x").in(Italic, 5, 2.5, script, "i'"), `x_{i'}`, "x_(i′)"},
	{"plus on a minus", draw().at(0, 0, text, "a").at(7.5, -1, text, "+").at(7.5, 2, text, "−").at(15, 0, text, "b"), `a \pm b`, "a ± b"},
	{"relation of two signs", draw().at(0, 0, text, "a := b"), `a := b`, "a := b"},
	{"rows that align at no relation", draw().at(0, 0, text, "ab = c").at(2.5, 15, text, "def = g"), `\begin{gathered} ab = c \\ def = g \end{gathered}`, "ab = c; def = g"},
	{"diagram", draw().at(0, 0, text, "A").bar(10, 40, -2.5).at(45, 0, text, "B"), "", "A B"},
	{"unknown symbols", draw().at(0, 0, text, "f\uFFFDx\uFFFD"), "", "f\uFFFDx\uFFFD"},
	{"typed marks", draw().in(Italic, 0, 0, text, "M’x – P*(t)"), `M'x - P^{\ast}(t)`, "M′x − P^*(t)"},
	{"long script in full type", draw().at(0, 0, text, "x").at(5, -4, text, "a+b+c"), "", "x a+b+c"},
	{"script before its base", draw().at(0, -7, text, "a").bar(0, 5, -2.5).at(0, 7, text, "b").at(6, 2, script, "2").at(10, 0, text, "F"), `\frac{a}{b}{}_2 F`, "(a/b)_2 F"},
	{"tilde of the keyboard", draw().at(0, 0, text, "k").in(Math, 0, -5.5, text, "~"), `\tilde{k}`, "k̃"},
	{"foot with the ink of a whole bracket", draw().at(0, 0, text, "v =").tall("(", 15, 9, 23, 1.75, 1.25).grid(24, -18, "a", "b", "c", "d").tall(")", 30, 9, 23, 1.75, 1.25), `v = \begin{pmatrix} a \\ b \\ c \\ d \end{pmatrix}`, "v = (a; b; c; d)"},
	{"underscore that stands alone", draw().bar(0, 3, -0.2).at(6, 0, text, "= b"), `\_ = b`, "_ = b"},
	{"ellipsis", draw().at(0, 0, text, "a,..."), `a,\ldots`, "a,…"},
	{"markup stays text", draw().in(0, 0, 0, text, `\x{$%#&}`), `\backslash\mathrm{x}\lbrace{\$}\%\#\&\rbrace`, `\x{$%#&}`},
	{"unsure", draw().at(0, 0, text, "ab = c").at(0, 6.5, text, "de"), "", "ab = c de"},
}

func TestDisplay(t *testing.T) {
	for _, tc := range formulas {
		t.Run(tc.name, func(t *testing.T) {
			text, latex := write(Displayed, new(Parser).Display(&tc.sketch.Input)...)
			assert.Equal(t, tc.latex, latex)
			assert.Equal(t, tc.text, text)
		})
	}
}

func TestInlineKeepsItsCharacters(t *testing.T) {
	for want, s := range map[string]*sketch{
		`γ_0 ≤ β`:  draw().at(0, 0, text, "γ").at(5, 2, script, "0").at(11, 0, text, "≤ β"),
		`𝐯 ∈ ℝ𝕀𝒜`:  draw().in(Bold, 0, 0, text, "v").at(7.5, 0, text, "∈").in(Math|Blackboard, 15, 0, text, "RI").in(Math|Script, 25, 0, text, "A"),
		`t - 1`:    draw().in(Italic, 0, 0, text, "t – 1"),
		`v_{rot}`:  draw().at(0, 0, text, "v").in(0, 5, 2, script, "rot"),
		`A^{\top}`: draw().at(0, 0, text, "A").at(5, -4, script, "⊤"),
	} {
		_, latex := write(Inline, new(Parser).Lines(&s.Input)...)
		assert.Equal(t, want, latex)
	}
}

func TestRuleBetweenPlainLinesIsNoFraction(t *testing.T) {
	total := draw().in(0, 0, -7, text, "1200").bar(0, 20, -2.5).in(0, 0, 7, text, "3400")
	assert.Len(t, new(Parser).Lines(&total.Input), 2)
	assert.Len(t, new(Parser).Lines(&total.in(0, -8, 0, text, "=").Input), 1)
}

func TestUnderlineIsNoFraction(t *testing.T) {
	heading := draw().in(0, 0, 0, text, "Wave").in(Math, 20, 0, text, "1").bar(0, 25, 1.2).in(0, 2.5, 13, text, "Town")
	assert.Len(t, new(Parser).Lines(&heading.Input), 2)
}

func TestBounds(t *testing.T) {
	long := draw().at(0, 0, text, strings.Repeat("x", mostGlyphs+1))
	assert.Empty(t, new(Parser).Display(&long.Input))

	tower := draw()
	for i, x, y, size := 0, float32(0), float32(0), float32(1000); i < 2*deepestScript; i++ {
		tower.at(x, y, size, "x")
		x, y, size = x+size/2, y-0.4*size, 0.8*size
	}
	text, latex := write(Displayed, new(Parser).Display(&tower.Input)...)
	assert.Empty(t, latex)
	assert.Equal(t, 2*deepestScript, strings.Count(text, "x"))

	var p Parser
	p.spend(pageWork)
	assert.Empty(t, p.Display(&formulas[0].sketch.Input))
	p.StartPage()
	assert.Len(t, p.Display(&formulas[0].sketch.Input), 1)
}

// fuzzed returns a sketch with something for each four bytes: what it is, where, and how large.
func fuzzed(data []byte) *sketch {
	symbols := []rune("xyf12=+−.,()[]{}|‖√∑∫⎛⎜⎝⎞⎠⎧⎨⎩′ˆ\u0338\\$&#%_^~<'`minlog→ℝ∪\uFFFD")
	faces := [...]Face{0, Math | Italic, Math | Hanging, Bold, Italic, Math | Script, Math, Italic | Emphasis}
	s := draw()
	for ; len(data) >= 4; data = data[4:] {
		x, y, extent := float32(data[1])/2, float32(data[2])/4, float32(data[3])
		switch kind := int(data[0]) % (len(symbols) + 6); kind - len(symbols) {
		case 0, 1, 2:
			s.bar(x, x+extent/4, y)
		case 3:
			s.path(x, y, x+float32(data[3]%16), y+extent/8)
		case 4:
			s.upright(x, y, y+extent/4)
		case 5:
			s.tall(string(symbols[10+data[3]%19]), x, 6, y, extent/128, float32(data[3]%4)/2)
		default:
			s.in(faces[data[3]/32], x, y, [...]float32{text, text, script, tiny}[data[3]%4], string(symbols[kind]))
		}
	}
	return s
}

// FuzzParse checks that every glyph is in the result once, and that the LaTeX is balanced and stays within its dollars.
func FuzzParse(f *testing.F) {
	f.Add([]byte("\x00\x00\x28\x20\x03\x0a\x18\x22\x05\x14\x28\x00"), true)
	f.Add([]byte("\x00\x00\x0c\x20\x01\x00\x44\x20\x37\x00\x1e\x14\x12\x20\x10\x40"), false)
	f.Add([]byte("0\x0000 072 0000\x00007$ 0\x12 00"), true)
	f.Fuzz(func(t *testing.T, data []byte, display bool) {
		s := fuzzed(data)
		rows := new(Parser).parse(&s.Input, display)
		if len(rows) == 0 {
			return
		}
		var glyphs []int
		for _, r := range rows {
			glyphs = AppendGlyphs(glyphs, r.Nodes)
		}
		slices.Sort(glyphs)
		require.Len(t, glyphs, len(s.Glyphs))
		require.Len(t, slices.Compact(glyphs), len(s.Glyphs))

		text, latex := write(Style(len(data)%2), rows...)
		require.True(t, utf8.ValidString(text+latex))
		require.NotContains(t, strings.ReplaceAll(latex, `{\$}`, ""), "$")
		require.Equal(t, strings.Count(latex, "{"), strings.Count(latex, "}"))
	})
}

func write(style Style, rows ...Row) (text, latex string) {
	if IsSure(rows...) {
		latex = LaTeX(style, rows...)
	}
	return Text(rows...), latex
}
