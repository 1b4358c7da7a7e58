package charset

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestText(t *testing.T) {
	for name, want := range map[string]string{
		"A": "A", "eacute": "é", "f_l": "fl", "a.sc": "a", "T_h.liga": "Th", "uni00410301": "A\u0301", "u1D49C": "𝒜",
		"afii10032": "О", "Asmall": "a", "zerooldstyle": "0", "summationdisplay": "∑", "parenleftBigg": "(",
		"angbracketleft": "⟨", "H11002": "−", "LW010000": "w", "LW020000": "W", "ND100000": "0", "SP110000": ".",
		"": "", ".notdef": "", "g36": "", "a96": "", "uniD800": "", "u110000": "", "uni41": "", "union": "∪",
	} {
		assert.Equal(t, want, Text(name), name)
	}
	assert.Equal(t, "✓", DingbatText("a19"))
}

func TestEveryListedNameIsFound(t *testing.T) {
	for _, list := range []string{glyphList, dingbatList} {
		for line := range strings.Lines(list) {
			name, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
			require.Equal(t, text, search(list, name), name)
		}
	}
}

func TestEncodings(t *testing.T) {
	assert.Equal(t, "’€ÄﬁΓ−•μ✓", string([]rune{
		Standard['\''], WinAnsi[0x80], MacRoman[0x80], MacExpert['W'], TeXText[0], TeXMathSymbols[0], Symbol[0xB7], Symbol['m'], Wingdings[0xFC],
	}))
	assert.Equal(t, " Aaˇđ", string([]rune{MacGlyph(3), MacGlyph(36), MacGlyph(68), MacGlyph(225), MacGlyph(257)}))
	assert.Zero(t, MacGlyph(258))
}

func TestMetrics(t *testing.T) {
	assert.InDelta(t, 0.222, HelveticaMetrics.Width('i'), 1e-6)
	assert.InDelta(t, 0.944, TimesRomanMetrics.Width('W'), 1e-6)
	assert.InDelta(t, 0.631, SymbolMetrics.Width('α'), 1e-6)
	assert.Zero(t, CourierMetrics.Width('あ'))
}
