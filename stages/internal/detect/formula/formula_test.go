package formula_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
)

const prose = "the boats come in with the tide, and go out again at dawn to" // 300 points wide

// file returns a page whose italic font is one for mathematics.
func file(content string) []byte {
	return bytes.ReplaceAll(stagetest.Typeset(content), []byte("Plain-Italic"), []byte("MathItalic10"))
}

func roman(x, y float64, text string) string { return stagetest.Put(stagetest.Roman, 10, x, y, text) }
func math(x, y float64, text string) string  { return stagetest.Put(stagetest.Italic, 10, x, y, text) }
func small(x, y float64, text string) string { return stagetest.Put(stagetest.Italic, 7, x, y, text) }

// amid sets something between paragraphs, which end at 112 and start at a given height.
func amid(content string, next float64) string {
	return stagetest.Rows(stagetest.Roman, 100, 100, prose, prose) + content + stagetest.Rows(stagetest.Roman, 100, next, prose, prose)
}

// quotient is "y = a/b", which is 25 points wide.
func quotient(x, y float64) string {
	return math(x, y, "y =") + math(x+20, y-7, "a") + stagetest.Rule(x+20, x+25, y-2.5) + math(x+20, y+7, "b")
}

// formulasOf returns the LaTeX and number of each displayed formula.
func formulasOf(blocks []block.Block) (found []string) {
	for _, b := range blocks {
		if b.Kind == block.Formula {
			found = append(found, strings.TrimSpace(b.Math.LaTeX+" "+b.Math.Number))
		}
	}
	return found
}

func TestDisplayed(t *testing.T) {
	const over = `y = \frac{a}{b}`
	cells := math(150, 135, "a") + math(210, 135, "b + c") + math(270, 135, "d") + math(330, 135, "e")
	for _, tc := range []struct {
		name, content string
		want          []string
	}{
		{"centred", amid(quotient(238, 135), 160), []string{over}},
		{"numbered", amid(quotient(120, 135)+roman(375, 135, "(2.1)"), 160), []string{over + " (2.1)"}},
		{"numbered on the left", amid(roman(100, 135, "(4)")+quotient(238, 135), 160), []string{over + " (4)"}},
		{"a number with little room", amid(math(355, 130, "x = y")+roman(385, 130, "(3)"), 150), []string{"x = y (3)"}},
		{"indented, with space around", amid(math(130, 132, "x = y"), 152), []string{"x = y"}},
		{"indented, with little space", amid(math(135, 126, "x = y"), 140), []string{"x = y"}},
		{
			"a step with a remark", amid(math(110, 132, "a = b")+math(120, 147, "= c + d")+roman(170, 147, "as before"), 167),
			[]string{`\begin{aligned} a & = b \\ & = c + d \quad \text{as before} \end{aligned}`},
		},
		{"aligned rows", amid(math(235, 132, "a = b")+math(245, 147, "= c"), 167), []string{`\begin{aligned} a & = b \\ & = c \end{aligned}`}},
		{
			"a number to each row", amid(math(235, 132, "a = b")+roman(385, 132, "(1)")+math(235, 147, "c = d")+roman(385, 147, "(2)"), 167),
			[]string{"a = b (1)", "c = d (2)"},
		},
		{
			"only words", amid(roman(200, 135, "rate =")+roman(235, 128, "all the hits")+stagetest.Rule(235, 295, 132.5)+roman(252.5, 142, "tries"), 160),
			[]string{`\text{rate} = \frac{\text{all the hits}}{\text{tries}}`},
		},
		{"as wide as the text", amid(quotient(100, 130)+math(128, 130, "+ c")+math(145, 123, "f")+stagetest.Rule(145, 150, 127.5)+math(145, 137, "g"), 150), []string{over + ` + c \frac{f}{g}`}},
		{"not an exercise", amid(roman(200, 132, "12.")+math(225, 132, "x = y + z"), 152), nil},
		{"not a comment", amid(math(220, 132, "x = y // z"), 152), nil},
		{"not a diagram's labels", amid(math(200, 132, "x")+small(205, 134, "1")+math(290, 132, "x")+small(295, 134, "2"), 152), nil},
		{"not the last line of a paragraph", amid(math(100, 124, "x = y."), 148), nil},
		{"not a sentence", amid(roman(170, 132, "and so we see that")+math(265, 132, "x")+roman(275, 132, "is all it is"), 152), nil},
		{"not a list's item", amid(roman(120, 132, "•")+math(130, 132, "x = y"), 152), nil},
		{"not a table's row", amid(cells, 160), nil},
		{"not chemistry with states", amid(roman(220, 132, "H")+stagetest.Put(stagetest.Roman, 7, 225, 134, "2")+math(229, 132, "(g) =")+roman(260, 132, "2H")+roman(385, 132, "(1)"), 152), nil},
		{"not code", amid(stagetest.Put(stagetest.Mono, 10, 230, 132, "x = y +")+math(270, 132, "n"), 152), nil},
		{"not chemistry", amid(roman(220, 132, "C + O")+stagetest.Put(stagetest.Roman, 7, 245, 134, "2")+math(252, 132, "→")+roman(260, 132, "CO")+roman(385, 132, "(1)"), 152), nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			assert.Equal(t, tc.want, formulasOf(pagetest.Shown(t, file(tc.content))))
		})
	}
}

// determinant has two rows and two columns between bars that are rules. It is 35 points wide.
func determinant(x, y float64) string {
	return upright(x, y-16, y+12) + math(x+5, y-6, "a") + math(x+25, y-6, "b") + math(x+5, y+7, "c") + math(x+25, y+7, "d") + upright(x+35, y-16, y+12)
}

func upright(x, top, bottom float64) string {
	return fmt.Sprintf("0.4 w %g %g m %g %g l S\n", x, 792-top, x, 792-bottom)
}

func TestRuleBetweenColumnsIsNoBracket(t *testing.T) {
	const matrix = `\begin{vmatrix} a & b \\ c & d \end{vmatrix}`
	ruled := func(x float64) string { return determinant(x, 140) + upright(x+17, 125, 138) + upright(x+17, 138, 151) }
	blocks := pagetest.Shown(t, file(amid(math(200, 140, "y =")+ruled(220)+ruled(260), 175)))
	assert.Equal(t, []string{"y = " + matrix + `\ ` + matrix}, formulasOf(blocks))
}

func TestNumberCloseToARowWithoutSigns(t *testing.T) {
	sum := math(355, 135, "∑") + math(363, 135, "ab") + math(374, 135, "c")
	content := math(320, 135, "y =") + sum + roman(385, 135, "(1)") + math(330, 152, "= z") + roman(385, 152, "(2)")
	assert.Equal(t, []string{`y = \sum abc (1)`, "= z (2)"}, formulasOf(pagetest.Shown(t, file(amid(content, 175)))))
}

func TestChemistryHasNoLaTeX(t *testing.T) {
	hydrogen := func(x, y float64) string { return roman(x, y, "H") + stagetest.Put(stagetest.Roman, 7, x+5, y+2, "2") }
	for name, content := range map[string]string{
		"an element in italics": hydrogen(200, 132) + math(209, 132, "(l) + O") + math(247, 132, "(l) =") + roman(275, 132, "2OH") + roman(385, 132, "(1)"),
		"a solution":            hydrogen(200, 132) + math(209, 132, "(g) =") + hydrogen(237, 132) + math(246, 132, "(aq)") + roman(385, 132, "(1)"),
		"beside a variable":     math(100, 124, "x") + roman(110, 124, "is set by") + hydrogen(160, 124) + math(169, 124, "(g) =") + hydrogen(197, 124) + math(206, 124, "(l)"),
	} {
		t.Run(name, func(t *testing.T) {
			blocks := pagetest.Shown(t, file(amid(content, 152)))
			require.NotEmpty(t, blocks)
			assert.Empty(t, formulasOf(blocks))
			for _, b := range blocks {
				for _, s := range b.Spans {
					assert.Nil(t, s.Annotation)
				}
			}
		})
	}
}

func TestDisplayedText(t *testing.T) {
	blocks := pagetest.Shown(t, file(amid(quotient(238, 135)+roman(385, 135, "(1)"), 160)))
	require.Len(t, blocks, 3)
	assert.Equal(t, "y = a/b (1)", blocks[1].Text)
}

func TestUnsureFormulaHasItsSymbols(t *testing.T) {
	blocks := pagetest.Shown(t, file(amid(math(235, 132, "ab = c")+math(235, 138.5, "de")+roman(385, 132, "(1)"), 160)))
	require.Len(t, blocks, 3)
	assert.Equal(t, "ab = c de (1)", blocks[1].Text)
	assert.Equal(t, &block.Math{Number: "(1)"}, blocks[1].Math)
}

func TestInline(t *testing.T) {
	for _, tc := range []struct{ name, content, want string }{
		{"fraction", small(135, 120, "a") + stagetest.Rule(135, 138.5, 121.5) + small(135, 127.5, "b"), `⟦a/b|\frac{a}{b}⟧`},
		{"stacked scripts", math(133, 124, "x") + small(138, 120, "n") + small(138, 126.5, "i"), `⟦x_i^n|x_i^n⟧`},
		{"a script keeps its text", math(133, 124, "x") + small(138, 126, "i"), `⟦xi|x_i⟧`},
		{"a lone variable", math(135, 124, "x"), "x"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			blocks := pagetest.Shown(t, file(amid(roman(100, 124, "and so")+tc.content+roman(145, 124, prose[:51]), 136)))
			require.Len(t, blocks, 1)
			text := blocks[0].Text
			for _, s := range blocks[0].Spans {
				if s.Annotation != nil {
					text = fmt.Sprintf("%s⟦%s|%s⟧%s", text[:s.Start], text[s.Start:s.End], s.Annotation.LaTeX, text[s.End:])
				}
			}
			assert.Contains(t, text, "dawn to and so "+tc.want+" the boats")
		})
	}
}

func TestSentenceKeepsItsPunctuation(t *testing.T) {
	blocks := pagetest.Shown(t, file(amid(roman(100, 124, "so (as")+math(135, 124, "x = y")+roman(160, 124, "), "+prose[:45]), 136)))
	require.Len(t, blocks, 1)
	require.Len(t, blocks[0].Spans, 1)
	s := blocks[0].Spans[0]
	assert.Equal(t, "x = y", blocks[0].Text[s.Start:s.End])
	assert.Contains(t, blocks[0].Text, "so (as x = y), the")
}

func TestEllipsisIsNoLeader(t *testing.T) {
	blocks := pagetest.Shown(t, file(amid(roman(100, 124, prose[:44])+math(325, 124, "a, . . . , b = 1"), 136)))
	require.Len(t, blocks, 1)
	assert.Contains(t, blocks[0].Text, "a, …, b = 1 the boats")
}

func TestTallMathematicsPushesItsRow(t *testing.T) {
	p := pagetest.Regions(t, file(amid(roman(100, 128, "and so")+quotient(135, 128)+roman(165, 128, prose[:47]), 160)))
	require.Len(t, p.Rows, 5)
	assert.True(t, p.Rows[2].Pushed)
	assert.False(t, p.Rows[3].Pushed)
}

// FuzzPage checks that no letter is lost or repeated, wherever letters and bars stand.
func FuzzPage(f *testing.F) {
	f.Add([]byte("\x00\x10\x10\x01\x15\x0c\x07\x10\x14\x02\x10\x1b"))
	f.Fuzz(func(t *testing.T, data []byte) {
		content, want := "", "" // no letter comes twice, or it might be taken for overprinting
		for letter := 'a'; len(data) >= 3 && letter <= 'z'; data, letter = data[3:], letter+1 {
			x, y := 200+float64(data[1])/2, 130+float64(data[2])/4
			switch data[0] % 8 {
			case 7:
				content += stagetest.Rule(x, x+float64(data[0])/8, y)
				continue
			case 6:
				content += math(x, y, "=") + math(x+6, y, string(letter))
			case 5:
				content += roman(x, y, string(letter))
			case 4, 3:
				content += small(x, y, string(letter))
			default:
				content += math(x, y, string(letter))
			}
			want += string(letter)
		}
		var got strings.Builder
		for _, b := range pagetest.Shown(t, file(content)) {
			got.WriteString(strings.ToLower(b.Text))
		}
		for _, letter := range want {
			require.Equal(t, 1, strings.Count(got.String(), string(letter)), "%c in %q", letter, got.String())
		}
	})
}
