package interpreter_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
)

func TestType3FontWithANegativeMatrix(t *testing.T) {
	p := stagetest.OnePage(t, pdftest.New(), pdftest.Page{
		Fonts: "/T<</Subtype/Type3/FontMatrix[-.001 0 0 -.001 0 0]/Encoding<</Differences[97/a/b/c]>>/FirstChar 97/Widths[600 600 600]>>",
		// Kerns and spacing are in text space, which runs against the glyphs.
		Content: "BT /T 10 Tf -1 0 0 -1 100 700 Tm -1 Tc [(a)200(b)]TJ (c)Tj ET",
	}).Interpret(1)
	require.Equal(t, []string{"abc"}, stagetest.Texts(p))
	assert.Equal(t, glyph.Right, p.Runs[0].Angle)
	assert.InDeltaSlice(t, []float32{100, 109, 116}, []float32{p.Glyphs[0].Start, p.Glyphs[1].Start, p.Glyphs[2].Start}, 0.01)
}
