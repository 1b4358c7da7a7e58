package export

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
)

// standalone exports the first form of a file's first page, and opens the result.
func standalone(t *testing.T, data []byte) (File, *stages.Document, pdfobj.Page) {
	t.Helper()
	forms, err := Forms(open(t, data), 1)
	require.NoError(t, err)
	file, diagnostics := forms[0].Standalone()
	assert.Empty(t, diagnostics)
	doc := open(t, file.Data)
	page, err := loadPage(doc.PDF(), 1)
	require.NoError(t, err)
	return file, doc, page
}

func textOf(t *testing.T, doc *stages.Document) string {
	t.Helper()
	var text strings.Builder
	summary, err := doc.Write(t.Context(), &text)
	require.NoError(t, err)
	assert.Empty(t, summary.Notices())
	return strings.Join(strings.Fields(text.String()), " ")
}

func TestAFormTakesWhatItUsesAndNoMore(t *testing.T) {
	b := pdftest.New()
	b.AddStream("/Subtype/Form/BBox[0 0 200 100]/Resources<</XObject<</In#20ner 8 0 R/Unused 9 0 R>>>>/Stray 11 0 R",
		pdftest.Text("F1", 10, 10, 60, "outer")+"/In#20ner Do")
	b.AddStream("/Subtype/Form/BBox[0 0 200 100]", pdftest.Text("F3", 10, 10, 20, "inner"))
	b.AddStream("/Subtype/Form/BBox[0 0 1 1]/Private true", "")
	require.Equal(t, 11, b.AddPage(pdftest.Page{Resources: "/XObject<</Fm0 7 0 R/Other 9 0 R>>", Entries: "/Private true"}))
	file, doc, _ := standalone(t, b.Bytes())
	assert.Equal(t, "Fm0.pdf", file.Name)
	assert.Equal(t, "outer inner", textOf(t, doc))
	assert.Contains(t, string(file.Data), "Courier")
	assert.NotContains(t, string(file.Data), "Private")
	assert.NotContains(t, string(file.Data), "Helvetica-Bold")
}

func TestPatternsAndType3FontsInheritResources(t *testing.T) {
	b := pdftest.New()
	b.AddStream("/Subtype/Form/BBox[0 0 9 9]", "/Pattern cs /P scn /T 9 Tf")
	b.AddStream("/PatternType 1", "/F3 9 Tf")
	b.AddStream("", "/F4 9 Tf")
	b.AddPage(pdftest.Page{Fonts: "/T<</Subtype/Type3/CharProcs<</a 9 0 R>>>>", Resources: "/XObject<</X 7 0 R>>/Pattern<</P 8 0 R>>"})
	_, _, page := standalone(t, b.Bytes())
	resources := page.Resources.Get("XObject").Get("Form").Get("Resources")
	font := func(owner pdfobj.Value, name string) string {
		return owner.Get("Resources").Get("Font").Get(name).Get("BaseFont").Name()
	}
	assert.Equal(t, "Courier", font(resources.Get("Pattern").Get("P"), "F3"))
	assert.Equal(t, "Helvetica-Oblique", font(resources.Get("Font").Get("T"), "F4"))
}

func TestALayerThatIsOffStaysOff(t *testing.T) {
	b := pdftest.New()
	b.AddStream("/Subtype/Form/BBox[0 0 200 100]", pdftest.Text("F1", 10, 10, 60, "on")+"/OC/L BDC "+pdftest.Text("F1", 10, 10, 20, "off")+"EMC")
	b.Add("<</Type/OCG/Name(L)>>")
	b.Catalog = "/OCProperties<</OCGs[8 0 R]/D<</OFF[8 0 R]>>>>"
	b.AddPage(pdftest.Page{Resources: "/XObject<</X 7 0 R>>/Properties<</L 8 0 R>>"})
	_, doc, _ := standalone(t, b.Bytes())
	var text strings.Builder
	_, err := doc.Write(t.Context(), &text)
	require.NoError(t, err)
	assert.Equal(t, "on", strings.TrimSpace(text.String()))
}

// The file was encrypted with: qpdf --encrypt "" owner 256. Its form draws text, and an image whose palette is a string.
func TestTheFormOfAnEncryptedFile(t *testing.T) {
	data, err := os.ReadFile("testdata/encrypted-form.pdf")
	require.NoError(t, err)
	file, doc, _ := standalone(t, data)
	assert.Empty(t, Describe(doc).Encryption)
	assert.Equal(t, "A figure", textOf(t, doc))
	images, _, _ := exported(t, file.Data)
	assert.Equal(t, "444444", pixels(t, images[0]))
}

func TestThePageFitsTheForm(t *testing.T) {
	for entries, want := range map[string]pdfobj.Rect{
		"/BBox[10 20 110 70]":                      {X0: 10, Y0: 20, X1: 110, Y1: 70},
		"/BBox[0 0 100 50]/Matrix[0 2 -2 0 100 0]": {X1: 100, Y1: 200},
		"/BBox[-32768 -32768 32767 32767]":         {X1: 612, Y1: 792},
		"":                                         {X1: 612, Y1: 792},
	} {
		_, _, page := standalone(t, showing(pdftest.Stream("/Subtype/Form"+entries, "/I Do")))
		assert.Equal(t, want, page.MediaBox, entries)
	}
}

func TestWhatIsMissingIsReported(t *testing.T) {
	doc := open(t, showing(pdftest.Stream("/Subtype/Form/Resources<</Font<</G 99 0 R>>>>", "/G 9 Tf")))
	forms, err := Forms(doc, 1)
	require.NoError(t, err)
	_, diagnostics := forms[0].Standalone()
	require.Len(t, diagnostics, 1)
	assert.EqualError(t, diagnostics[0], "page 1: object 99: the object is missing from the file")

	_, err = Forms(doc, 2)
	assert.ErrorIs(t, err, stages.ErrNoSuchPage)
}

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	long := strings.Repeat("x", 120)
	cases := [][2]string{
		{"Fm0", "Fm0"}, {"FM0", "FM0+2"}, {"Fm0+2", "Fm0#2B2"}, {"Form.a-b", "Form.a-b"},
		{"..#2F..#2Fup", "#2E.#2F..#2Fup"}, {`C:\x`, "C#3A#5Cx"}, {"-rf", "#2Drf"}, {"#1B#5B2J", "#1B#5B2J"},
		{"nul", "#6Eul"}, {"COM1.x", "#43OM1.x"}, {"COM10", "COM10"}, {"#E5#9B#B3", "#E5#9B#B3"},
		{"", "_"}, {"_", "_+2"}, {long + "a", long}, {long + "b", long + "+2"},
	}
	var list strings.Builder
	for _, c := range cases {
		fmt.Fprintf(&list, "/%s 7 0 R", c[0])
	}
	b := pdftest.New()
	b.AddStream("/Subtype/Form", "")
	b.AddPage(pdftest.Page{Resources: "/XObject<<" + list.String() + ">>"})
	forms, err := Forms(open(t, b.Bytes()), 1)
	require.NoError(t, err)
	require.Len(t, forms, len(cases))
	for i, c := range cases {
		file, _ := forms[i].Standalone()
		assert.Equal(t, []string{c[0], c[1] + ".pdf"}, []string{forms[i].Name, file.Name})
	}
}

func FuzzStandalone(f *testing.F) {
	f.Add("/BBox[0 0 9 9]/Matrix[1 0 0 1 0 0]/Resources<</Font<</G 8 0 R>>>>", "/G 9 Tf /I Do", "<</Subtype/Type3/CharProcs<</a 7 0 R>>>>")
	f.Fuzz(func(t *testing.T, entries, content, other string) {
		forms, _ := Forms(open(t, showing(pdftest.Stream("/Subtype/Form"+entries, content), other)), 1)
		for _, form := range forms {
			file, _ := form.Standalone()
			copied := open(t, file.Data)
			assert.Equal(t, 1, Describe(copied).Pages)
			assert.Empty(t, copied.PDF().Diagnostics())
		}
	})
}

func TestAFormTakesOnlyItsOwnLayers(t *testing.T) {
	b := pdftest.New()
	b.Add("<</Type/OCG/Name(Own)>>")
	b.Add("<</Type/OCG/Name(Other)>>")
	b.AddStream("/Subtype/Form/BBox[0 0 1 1]/OC 7 0 R", "")
	b.Catalog = "/OCProperties<</OCGs[7 0 R 8 0 R]/D<</BaseState/OFF/ON[7 0 R 8 0 R]/AS[<</Event/View/Category[/View]/OCGs[8 0 R 7 0 R]>>]>>>>"
	b.AddPage(pdftest.Page{Resources: "/XObject<</Fm0 9 0 R>>"})
	file, doc, _ := standalone(t, b.Bytes())
	assert.NotContains(t, string(file.Data), "Other")
	config := doc.PDF().Catalog().Get("OCProperties").Get("D")
	assert.Equal(t, "OFF", config.Get("BaseState").Name())
	assert.Equal(t, "Own", config.Get("ON").Index(0).Get("Name").Text())
	assert.Equal(t, "View", config.Get("AS").Index(0).Get("Event").Name())
	assert.Equal(t, "Own", config.Get("AS").Index(0).Get("OCGs").Index(0).Get("Name").Text())
}
