package interpreter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/interpret"
)

var defaults pdfobj.Limits

func xObject(number int) string { return fmt.Sprintf("/XObject<</X %d 0 R>>", number) }

func withForm(t *testing.T, entries, form, content string) *interpret.Page {
	b := pdftest.New()
	resources := xObject(b.AddStream("/Subtype/Form"+entries, form)) + "/ExtGState<</Pale<</ca .3>>/Solid<</ca 1>>>>"
	return stagetest.OnePage(t, b, pdftest.Page{Content: content, Resources: resources}).Interpret(1)
}

func TestFormMatrixAndResources(t *testing.T) {
	p := withForm(t, "/Matrix[1 0 0 1 10 -10]/Resources<</Font<</F3<</Subtype/Type1/BaseFont/Times-Roman>>>>>>",
		courier+"(own)Tj /F2 10 Tf 0 -10 Td (p)Tj", courier+"(page)Tj ET /X Do")
	require.Equal(t, []string{"page", "own", "p"}, stagetest.Texts(p))
	for i, name := range []string{"Courier", "Times-Roman", "Helvetica-Bold"} {
		assert.Equal(t, name, p.Fonts[p.Runs[i].Font].Name)
	}
	assertLastAt(t, p, 110, 112, "")
}

func TestFormStateIsPrivate(t *testing.T) {
	p := withForm(t, "", "Q Q EMC q 2 0 0 2 0 0 cm 3 Tr /Artifact BMC BT 5 5 Td", "q 1 0 0 1 10 0 cm "+courier+"/X Do (a)Tj")
	assertLastAt(t, p, 110, 92, "")
	assert.Zero(t, p.Runs[0].Flags)
}

func TestFormClipsAndGroupsKeepTheirAlpha(t *testing.T) {
	assert.Equal(t, glyph.Hidden, withForm(t, "/BBox[0 0 50 50]", courier+"(a)Tj", "/X Do").Runs[0].Flags)
	assert.Equal(t, glyph.Faint, withForm(t, "/Group<<>>", "/Solid gs "+courier+"(a)Tj", "/Pale gs /X Do").Runs[0].Flags)
}

func TestFormThatDrawsItself(t *testing.T) {
	p := withForm(t, "", courier+"(once)Tj ET /X Do", "/X Do")
	assert.Equal(t, []string{"once"}, stagetest.Texts(p))
	assert.Equal(t, []string{"warning damaged"}, stagetest.Problems(p.Info()))
}

func TestEveryPageReplaysSharedDiagnostics(t *testing.T) {
	b := pdftest.New()
	page := pdftest.Page{
		Content: "/X Do /X Do BT /Gone 10 Tf 9 9 Td (a)Tj", Fonts: "/Gone 99 0 R",
		Resources: xObject(b.AddStream("/Subtype/Form/Filter/Unheard", "x")),
	}
	b.AddPage(page)
	b.AddPage(page)
	file := stagetest.Open(t, b.Bytes(), defaults)
	first, second := file.Interpret(1), file.Interpret(2)
	assert.Len(t, first.Diagnostics, 2)
	assert.Equal(t, stagetest.Problems(first.Info()), stagetest.Problems(second.Info()))
	assert.Equal(t, 2, second.Diagnostics[0].Page)
}

func TestLargeResourceDictionaries(t *testing.T) {
	var fonts, content strings.Builder
	for i := range 600 {
		fmt.Fprintf(&fonts, "/G%d<</Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/%c]>>>>", i, 'a'+i%26)
		fmt.Fprintf(&content, `/#47%d 1 Tf (\001)Tj `, i)
	}
	p := run(t, pdftest.Page{Fonts: fonts.String(), Content: "BT 9 9 Td " + content.String()})
	assert.Equal(t, strings.Repeat("abcdefghijklmnopqrstuvwxyz", 24)[:600], strings.Join(stagetest.Texts(p), ""))
}

func TestLimitsCostOnlyTheirPage(t *testing.T) {
	for name, limits := range map[string]pdfobj.Limits{
		"glyphs": {PageGlyphs: 1000}, "work": {PageWork: 100_000}, "depth": {FormDepth: 3},
	} {
		b := pdftest.New()
		form := b.AddStream("/Subtype/Form", courier+"(leaf)Tj ET")
		for range 12 {
			form = b.AddStream("/Subtype/Form/Resources<<"+xObject(form)+">>", strings.Repeat("/X Do ", 10))
		}
		b.AddPage(pdftest.Page{Content: "/X Do", Resources: xObject(form)})
		b.AddPage(pdftest.Page{Content: courier + "(next)Tj"})
		file := stagetest.Open(t, b.Bytes(), limits)
		assert.Equal(t, []string{"lost limit"}, stagetest.Problems(file.Interpret(1).Info()), name)
		next := file.Interpret(2)
		assert.Equal(t, []string{"next"}, stagetest.Texts(next), name)
		assert.Empty(t, next.Diagnostics, name)
	}
}

func TestSavesWithoutRestores(t *testing.T) {
	saves := strings.Repeat("q ", 10_000)
	p := draw(t, saves+"q 2 0 0 2 0 0 cm Q "+courier+"(a)Tj")
	assertLastAt(t, p, 100, 92, "")
	assert.Empty(t, p.Diagnostics)
	assert.Equal(t, []string{"lost limit"}, stagetest.Problems(draw(t, saves+strings.ToUpper(saves)).Info()))
}

func TestAnnotations(t *testing.T) {
	for entries, want := range map[string]struct {
		text  string
		flags glyph.RunFlags
	}{
		"/FT/Tx/V(stale)/AP<</N %[1]d 0 R>>":                     {"shown", glyph.Annotated},
		"/FT/Tx/V(value)/AP<</N %[2]d 0 R>>":                     {"value", glyph.Annotated},
		"/FT/Btn/AS/On/AP<</N<</Off %[2]d 0 R/On %[1]d 0 R>>>>":  {"shown", glyph.Annotated},
		"/FT/Btn/AS/Off/AP<</N<</Off %[2]d 0 R/On %[1]d 0 R>>>>": {"", 0},
		"/FT/Tx/F 2/AP<</N %[1]d 0 R>>":                          {"shown", glyph.Annotated | glyph.Hidden},
	} {
		b := pdftest.New()
		text, empty := b.AddStream("/BBox[0 0 50 10]", "BT /F3 5 Tf 0 3 Td (shown)Tj ET"), b.AddStream("", "")
		p := stagetest.OnePage(t, b, pdftest.Page{
			Content: "3 Tr 0 0 9 9 re W n 2 0 0 2 0 0 cm /Artifact BMC",
			Entries: "/Annots[<</Subtype/Widget/Rect[100 700 200 720]" + fmt.Sprintf(entries, text, empty) + ">>]",
		}).Interpret(1)
		assert.Equal(t, want.text, strings.Join(stagetest.Texts(p), "|"), entries)
		for _, r := range p.Runs {
			assert.Equal(t, want.flags, r.Flags, entries)
			assert.InDeltaSlice(t, []float32{100, 86, 10}, []float32{p.Glyphs[r.From].Start, r.Baseline, r.Size}, 0.5, entries)
		}
	}
}
