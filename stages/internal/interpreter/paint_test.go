package interpreter_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/interpret"
)

const (
	pageCell  = "/BBox[0 0 612 792]/XStep 612/YStep 792"
	smallCell = "/BBox[0 0 50 50]/XStep 50/YStep 50"
	fillPage  = "/Pattern cs /P scn 0 0 612 792 re f "
	cellText  = "BT /F3 10 Tf 10 10 Td (a)Tj ET "
	cellImage = "BI /W 1/H 1/BPC 8/CS/G ID x EI "
)

// withPaint offers one stream as the pattern /P, and as the soft mask of /Masked.
func withPaint(t *testing.T, entries, stream, content string) *interpret.Page {
	b := pdftest.New()
	resources := fmt.Sprintf("/Pattern<</P %[1]d 0 R>>/ExtGState<</Masked<</SMask<</G %[1]d 0 R>>>>>>", b.AddStream(entries, stream))
	return stagetest.OnePage(t, b, pdftest.Page{Content: content, Resources: resources}).Interpret(1)
}

func TestAPatternOfOneCellIsContent(t *testing.T) {
	p := withPaint(t, pageCell, cellText+cellImage, "2 0 0 2 0 0 cm "+fillPage+fillPage)
	require.Equal(t, []string{"a"}, stagetest.Texts(p))
	assertLastAt(t, p, 10, 782, "a pattern ignores the page's transformations")
	assert.Zero(t, p.Runs[0].Flags)
	assert.Len(t, p.Images, 1)
}

func TestTheCellInThePaintedAreaIsDrawn(t *testing.T) {
	assertLastAt(t, withPaint(t, smallCell, cellText, "/Pattern cs /P scn 200 100 50 50 re f"), 210, 682, "")
}

func TestARepeatedCellIsAWatermark(t *testing.T) {
	p := withPaint(t, smallCell, cellText+cellImage+fillPage, fillPage)
	require.Equal(t, []string{"a"}, stagetest.Texts(p))
	assert.Equal(t, glyph.Watermark, p.Runs[0].Flags)
	assert.Empty(t, p.Images)
	assert.Empty(t, p.Diagnostics)
}

func TestAPatternThatPaintsNothingIsNotRead(t *testing.T) {
	assert.Empty(t, withPaint(t, pageCell, cellText, "/Pattern cs /P scn 0 g 0 0 612 792 re f").Runs)
}

func TestTextInASoftMaskIsInvisible(t *testing.T) {
	p := withPaint(t, "/Subtype/Form", cellText+cellImage, "1 0 0 1 100 0 cm /Masked gs 0 0 612 792 re f")
	require.Equal(t, []string{"a"}, stagetest.Texts(p))
	assertLastAt(t, p, 110, 782, "")
	assert.Equal(t, glyph.Invisible, p.Runs[0].Flags)
	assert.Empty(t, p.Images)
}

func FuzzPaint(f *testing.F) {
	f.Add(smallCell+"/Matrix[0 1 -1 0 9 9]", cellText+cellImage+fillPage, fillPage+"/Masked gs")
	f.Add("/BBox[0 0 0 0]/XStep -.0000001/Matrix[0 0 0 99999999999999999999 0 0]", cellText+"/Masked gs", fillPage)
	f.Fuzz(func(t *testing.T, entries, stream, content string) {
		p := withPaint(t, entries, stream, content)
		for _, r := range p.Runs {
			require.InDelta(t, 0, r.Baseline, 1e7)
			require.InDelta(t, 0, p.Glyphs[r.From].Start, 1e7)
		}
	})
}
