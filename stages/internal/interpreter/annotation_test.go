package interpreter_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/interpret"
)

// annotated interprets a page whose one annotation has an appearance, unless its content is empty.
func annotated(t *testing.T, b *pdftest.Builder, entries, formEntries, content string) *interpret.Page {
	if content != "" {
		entries += fmt.Sprintf("/AP<</N %d 0 R>>", b.AddStream("/BBox[0 0 100 20]"+formEntries, content))
	}
	return stagetest.OnePage(t, b, pdftest.Page{Entries: "/Annots[<</Rect[100 700 200 720]" + entries + ">>]"}).Interpret(1)
}

func TestTextInAnyAppearanceIsDrawn(t *testing.T) {
	const content = "BT /F1 10 Tf 2 5 Td (Area)Tj ET"
	for _, subtype := range []string{"Square", "Circle", "Polygon", "PolyLine", "Ink", "Caret", "Highlight", "Unheard"} {
		p := annotated(t, pdftest.New(), "/Subtype/"+subtype, "", content)
		require.Equal(t, []string{"Area"}, stagetest.Texts(p), subtype)
		assert.Equal(t, glyph.Annotated, p.Runs[0].Flags, subtype)
	}
	assert.Empty(t, annotated(t, pdftest.New(), "/Subtype/Popup", "", content).Runs)
}

func TestWhatAnnotationsPaint(t *testing.T) {
	const fill = "0 0 100 20 re f"
	whole := []block.Box{{X0: 100, Y0: 72, X1: 200, Y1: 92}}
	for _, c := range []struct {
		entries, content string
		want             []block.Box
	}{
		{"/Subtype/Square", fill, whole},
		{"/Subtype/Square/CA 0", fill, nil},
		{"/Subtype/Highlight", fill, nil},
		{"/Subtype/Square/IC[0 0 0]", "", whole},
		{"/Subtype/Square/IC[0]/RD[1 2 3 4]", "", []block.Box{{X0: 101, Y0: 74, X1: 197, Y1: 88}}},
		{"/Subtype/Square/IC[]", "", nil},
	} {
		assert.ElementsMatch(t, c.want, annotated(t, pdftest.New(), c.entries, "", c.content).Fills, c.entries)
	}
}

func TestAnnotationsAreNoFigures(t *testing.T) {
	assert.Empty(t, annotated(t, pdftest.New(), "/Subtype/Ink", "", "0 0 m 30 20 60 20 100 0 c S").Drawings)
}

func TestWidgetsUseTheFormsFonts(t *testing.T) {
	for _, resources := range []string{"", "/Resources<</ProcSet[/PDF]>>"} {
		b := pdftest.New()
		b.Catalog = "/AcroForm<</DR<</Font<</F1<</Subtype/Type1/BaseFont/Symbol>>>>>>>>"
		p := annotated(t, b, "/Subtype/Widget/FT/Tx", resources, "BT /F1 10 Tf 2 5 Td (ab)Tj ET")
		assert.Equal(t, []string{"αβ"}, stagetest.Texts(p), resources)
		assert.Empty(t, p.Diagnostics, resources)
	}
}
