package interpreter_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
)

func TestActualText(t *testing.T) {
	for content, want := range map[string]struct {
		text       string
		start, end float32
	}{
		"(a)Tj /Span<</ActualText(one)>>BDC (xy)Tj EMC":                          {"aone", 106, 118},
		"/Span /Named BDC (xy)Tj EMC":                                            {"named", 100, 112},
		"/Span<</ActualText(out)>>BDC /Span<</ActualText(in)>>BDC (x)Tj EMC EMC": {"out", 100, 106},
		"/Span<</ActualText(two)>>BDC (x)Tj 0 -12 Td (yyy)Tj EMC":                {"two", 100, 106},
		"/Span<</ActualText<FEFFFB01>>>BDC (x)Tj":                                {"fi", 100, 106},
		"/Span<</ActualText<FEFFFFFD>>>BDC (x)Tj EMC":                            {"x", 100, 106},
		"/Span<</ActualText(logo)>>BDC 10 10 20 20 re f EMC":                     {"logo", 10, 30},
	} {
		p := run(t, pdftest.Page{Content: courier + content, Resources: "/Properties<</Named<</ActualText(named)>>>>"})
		require.Equal(t, []string{want.text}, stagetest.Texts(p), content)
		last := p.Glyphs[len(p.Glyphs)-1]
		assert.InDeltaSlice(t, []float32{want.start, want.end}, []float32{last.Start, last.End}, 0.01, content)
	}
}

func TestActualTextThatRepeatsItsGlyphsKeepsTheirLines(t *testing.T) {
	p := draw(t, courier+"/Span<</ActualText(one two)>>BDC (one )Tj 0 -12 Td (two)Tj EMC")
	assert.Equal(t, []string{"one ", "two"}, stagetest.Texts(p))
}

func TestEmptyActualTextHides(t *testing.T) {
	p := draw(t, courier+"(a)Tj /Span<</ActualText()>>BDC (12)Tj EMC (b)Tj")
	require.Equal(t, []string{"a", "12", "b"}, stagetest.Texts(p))
	assert.Equal(t, glyph.Hidden, p.Runs[1].Flags)
	assert.Zero(t, p.Runs[0].Flags|p.Runs[2].Flags)
}

func TestBlankActualTextErasesNoWords(t *testing.T) {
	for content, want := range map[string]string{
		"/Span<</ActualText( )>>BDC (Durban)Tj EMC":                                            "Durban",
		"/Span<</ActualText( )>>BDC (74)Tj EMC":                                                "74",
		"/Span<</ActualText()>>BDC (Durban)Tj EMC":                                             "Durban",
		"/Span<</ActualText()>>BDC (1,250.00)Tj EMC":                                           "1,250.00",
		"(a)Tj /Span<</ActualText( )>>BDC (....)Tj EMC":                                        "a ",
		"/Span<</ActualText(harbour)>>BDC (har-)Tj EMC /Span<</ActualText()>>BDC (bour)Tj EMC": "harbour[bour]",
	} {
		assert.Equal(t, want, bracketHidden(draw(t, courier+content)), content)
	}
}

func TestLayerStates(t *testing.T) {
	for properties, want := range map[string]string{
		"/OCGs[%[1]d 0 R]/D<</BaseState/OFF>>":                                       "[a]",
		"/OCGs[%[2]d 0 R]/D<</BaseState/OFF>>":                                       "a",
		"/OCGs[%[2]d 0 R]/D<</OFF[%[1]d 0 R]>>":                                      "a",
		"/OCGs[%[1]d 0 R]/D<</OFF[%[1]d 0 R]/AS[<</Event/View/OCGs[%[1]d 0 R]>>]>>":  "a",
		"/OCGs[%[1]d 0 R]/D<</OFF[%[1]d 0 R]/AS[<</Event/Print/OCGs[%[1]d 0 R]>>]>>": "[a]",
	} {
		b := pdftest.New()
		layer, other := b.Add("<</Type/OCG/Usage<</View<</ViewState/ON>>>>>>"), b.Add("<</Type/OCG>>")
		b.Catalog = fmt.Sprintf("/OCProperties<<"+properties+">>", layer, other)
		page := pdftest.Page{Content: "/OC /L BDC " + courier + "(a)Tj EMC", Resources: fmt.Sprintf("/Properties<</L %d 0 R>>", layer)}
		assert.Equal(t, want, bracketHidden(stagetest.OnePage(t, b, page).Interpret(1)), properties)
	}
}

func TestMarksAreKeyedByStreamAndElementsReplaceOnce(t *testing.T) {
	b := pdftest.New()
	root, plain, formula, inForm := b.Add(""), b.Add(""), b.Add(""), b.Add("")
	form := b.AddStream("/Subtype/Form/StructParents 1", "/P<</MCID 0>>BDC BT 100 600 Td (form)Tj ET EMC")
	b.Set(root, fmt.Sprintf("<</K[%d 0 R %d 0 R %d 0 R]/ParentTree<</Nums[0[%[1]d 0 R %[2]d 0 R %[2]d 0 R]1[%[3]d 0 R]]>>>>",
		plain, formula, inForm))
	page := b.AddPage(pdftest.Page{
		Entries: "/StructParents 0", Resources: fmt.Sprintf("/XObject<</X %d 0 R>>", form),
		Content: courier + "/P<</MCID 0>>BDC (plain)Tj EMC /P<</MCID 1>>BDC (x)Tj EMC /P<</MCID 2>>BDC (y)Tj EMC " +
			"/P<</MCID 9>>BDC (stray)Tj EMC ET /X Do",
	})
	b.Set(plain, fmt.Sprintf("<</S/P/P %d 0 R/Pg %d 0 R/K 0/ActualText( )>>", root, page))
	b.Set(formula, fmt.Sprintf("<</S/Formula/P %d 0 R/Pg %d 0 R/K[1 2]/ActualText(sum)>>", root, page))
	b.Set(inForm, fmt.Sprintf("<</S/H1/P %d 0 R/Pg %d 0 R/K<</Type/MCR/Stm %d 0 R/MCID 0>>>>", root, page, form))
	b.Catalog = fmt.Sprintf("/MarkInfo<</Marked true>>/StructTreeRoot %d 0 R", root)

	p := stagetest.Open(t, b.Bytes(), defaults).Interpret(1)
	require.Equal(t, []string{"plain", "sum", "stray", "form"}, stagetest.Texts(p))
	var roles []string
	for _, r := range p.Runs {
		if r.Mark >= 0 {
			roles = append(roles, p.Marks[r.Mark].Element.Role)
		}
	}
	assert.Equal(t, []string{"P", "Formula", "H1"}, roles)
	assert.InDelta(t, 142, p.Glyphs[p.Runs[1].From].End, 0.01)
}

func TestOptionalContent(t *testing.T) {
	for list, hidden := range map[string]bool{
		"%[1]d 0 R": false,
		"%[2]d 0 R": true,
		"%[3]d 0 R": true,
		"<</Type/OCMD/OCGs[%[1]d 0 R %[2]d 0 R]>>":          false,
		"<</Type/OCMD/OCGs[%[1]d 0 R %[2]d 0 R]/P/AllOn>>":  true,
		"<</Type/OCMD/OCGs %[2]d 0 R/P/AllOff>>":            false,
		"<</Type/OCMD/VE[/And %[1]d 0 R[/Not %[2]d 0 R]]>>": false,
		"<</Type/OCMD/VE[/Or %[2]d 0 R[/Not %[1]d 0 R]]>>":  true,
		"<</Type/OCMD/VE %[4]d 0 R>>":                       false,
	} {
		b := pdftest.New()
		on, off, printed := b.Add("<</Type/OCG>>"), b.Add("<</Type/OCG>>"), b.Add("<</Usage<</View<</ViewState/OFF>>>>>>")
		loop := b.Add(fmt.Sprintf("[/And %d 0 R %[1]d 0 R]", printed+1))
		b.Catalog = fmt.Sprintf("/OCProperties<</D<</OFF[%d 0 R]/AS[<</Event/View/OCGs[%d 0 R]>>]>>>>", off, printed)
		oc := fmt.Sprintf(list, on, off, printed, loop)
		form := b.AddStream("/Subtype/Form/OC "+oc, courier+"0 -20 Td (form)Tj")
		p := stagetest.OnePage(t, b, pdftest.Page{
			Content:   "/OC /L BDC " + courier + "(span)Tj 0 0 50 1 re f EMC /X Do",
			Resources: fmt.Sprintf("/Properties<</L %s>>/XObject<</X %d 0 R>>", oc, form),
		}).Interpret(1)
		require.Len(t, p.Runs, 2, list)
		assert.Equal(t, []bool{hidden, hidden, hidden},
			[]bool{p.Runs[0].Flags == glyph.Hidden, p.Runs[1].Flags == glyph.Hidden, len(p.Rules) == 0}, list)
	}
}
