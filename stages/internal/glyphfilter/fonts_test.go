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
	page := pdftest.Page{
		Fonts:   "/D<</Subtype/Type1/BaseFont/Odd/Encoding<</Differences[66/uniE000]>>>>",
		Content: "BT /D 10 Tf 100 700 Td [(one)-300(ABC)] TJ ET",
	}
	p := glyphfilter.NewWorker(glyphfilter.Options{}).Process(stagetest.OnePage(t, pdftest.New(), page).Interpret(1))
	require.Len(t, p.Diagnostics, 1)
	assert.Equal(t, "one A⟦\uE000⟧C", p.Diagnostics[0].Quote)
}
