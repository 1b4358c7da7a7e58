package glyphfilter_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
)

func TestWarningsQuoteTheWordsAround(t *testing.T) {
	const unknown = " BT /Blind 10 Tf 260 700 Td <0001> Tj ET "
	p := draw(t, at(100, 720, "the line above")+at(100, 700, "The mixture was then held at 37 ")+unknown+
		at(270, 700, "C for two hours, and then cooled")+at(100, 680, "the line below"))
	require.Len(t, p.Diagnostics, 1)
	assert.Equal(t, "then held at 37 ⟦\uFFFD⟧C for two hours,", p.Diagnostics[0].Quote)
	assert.Contains(t, p.Diagnostics[0].Error(), `(1), as in "then held`)

	assert.Equal(t, "⟦\uFFFD⟧", draw(t, at(100, 720, "above")+unknown+at(400, 700, "far off")).Diagnostics[0].Quote)
}

func TestWarningsPointAtTheDoubtfulGlyph(t *testing.T) {
	quotes := func(shown string) (all []string) {
		page := pdftest.Page{
			Fonts:   "/D<</Subtype/Type1/BaseFont/Odd/Encoding<</Differences[66/uniE000 88/uni05D0/uni05D1]>>>>",
			Content: "BT /D 10 Tf 100 700 Td " + shown + " ET",
		}
		for _, d := range glyphfilter.NewWorker(glyphfilter.Options{}).Process(stagetest.OnePage(t, pdftest.New(), page).Interpret(1)).Diagnostics {
			all = append(all, d.Quote)
		}
		return all
	}
	assert.Equal(t, []string{"one A⟦\uE000⟧C"}, quotes("[(one)-300(ABC)] TJ"))
	assert.Equal(t, []string{"\u05D0⟦\uE000⟧\u05D1 25"}, quotes("(25 YBX) Tj"), "from right to left")
	assert.Empty(t, quotes("(A) Tj /Span<</ActualText(b)>> BDC (B) Tj EMC (C) Tj"), "the file says what it is")
}
