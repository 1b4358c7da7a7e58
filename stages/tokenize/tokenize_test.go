package tokenize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/tokenize"
)

func withEntries(t *testing.T, entries string) *tokenize.Page {
	return stagetest.OnePage(t, pdftest.New(), pdftest.Page{Entries: entries}).Tokenize(1)
}

func TestDisplayedSize(t *testing.T) {
	for entries, want := range map[string]struct {
		width, height float32
		boxless       bool
	}{
		"/MediaBox[0 0 200 100]":                          {200, 100, false},
		"/MediaBox[0 0 200 100]/Rotate -90":               {100, 200, false},
		"/MediaBox[0 0 200 100]/UserUnit 2":               {400, 200, false},
		"/MediaBox[0 0 200 100]/CropBox[50 10 900 90]":    {150, 80, false},
		"/MediaBox[0 0 200 100]/CropBox[300 300 400 400]": {200, 100, false},
		"/MediaBox[0 0 0 0]/CropBox[0 0 30 40]":           {30, 40, false},
		"/MediaBox[0 0 0 0]":                              {612, 792, true},
		"/MediaBox[0 0 999999999 999999999]":              {612, 792, true},
	} {
		p := withEntries(t, entries)
		assert.Equal(t, []any{want.width, want.height, want.boxless}, []any{p.Width, p.Height, p.Boxless}, entries)
	}
}

func TestContentsThatCannotBeRead(t *testing.T) {
	for _, entries := range []string{"/Contents 99 0 R", "/Contents[99 0 R]", "/Contents(text)"} {
		assert.Equal(t, []string{"lost damaged"}, stagetest.Problems(withEntries(t, entries).Info()), entries)
	}
	for _, entries := range []string{"/Contents null", "/Contents[]"} {
		assert.Empty(t, withEntries(t, entries).Diagnostics, entries)
	}
}

func TestAnnotationValues(t *testing.T) {
	for dict, want := range map[string]string{
		"/Subtype/FreeText/Contents(A note)":                  "A note",
		"/Subtype/Text/Contents(In a closed pop-up)":          "",
		"/Subtype/Widget/FT/Tx/V(Ada)":                        "Ada",
		"/Subtype/Widget/Parent<</FT/Tx/V(Inherited)>>":       "Inherited",
		"/Subtype/Widget/FT/Tx/Ff 8192/V(secret)":             "",
		"/Subtype/Widget/FT/Btn/AS/Yes":                       "✓",
		"/Subtype/Widget/FT/Btn/V/Yes/AS/Off":                 "",
		"/Subtype/Widget/FT/Btn/Ff 65536/MK<</CA(Send)>>":     "Send",
		"/Subtype/Widget/FT/Ch/V(fr)/Opt[[(fr)(France)](UK)]": "France",
		"/Subtype/Widget/FT/Ch/V[(a)(b)]":                     "a\nb",
	} {
		var got string
		for _, a := range withEntries(t, "/Annots[<<"+dict+">>]").Annotations {
			got = a.Value
		}
		assert.Equal(t, want, got, dict)
	}
}

func TestValueOutranksAStaleAppearance(t *testing.T) {
	b := pdftest.New()
	b.Catalog = "/AcroForm<</NeedAppearances true>>"
	widget := fmt.Sprintf("/Annots[<</Subtype/Widget/FT/Tx/V(new)/AP<</N %d 0 R>>>>]", b.AddStream("", "(old)Tj"))
	p := stagetest.OnePage(t, b, pdftest.Page{Entries: widget}).Tokenize(1)
	assert.Equal(t, []tokenize.Annotation{{Value: "new", Opacity: 1}}, p.Annotations)
}

const link = "<</Type/Annot/Border[0 0 0]/Rect[1 2 3 4]/Subtype/Link/A<</S/URI/URI(https://example.com/)>>>>"

func TestLinksOnlyOnRequest(t *testing.T) {
	b := pdftest.New()
	file := stagetest.OnePage(t, b, pdftest.Page{Entries: "/Annots[" + link + "<</Subtype/Link/Dest/There>>]"})
	want := tokenize.Link{Rect: pdfobj.Rect{X0: 1, Y0: 2, X1: 3, Y1: 4}, URI: "https://example.com/"}
	assert.Equal(t, []tokenize.Link{want}, file.Tokenize(1).Links)

	doc, err := pdfobj.OpenBytes(b.Bytes(), pdfobj.Options{})
	require.NoError(t, err)
	assert.Empty(t, tokenize.NewWorker(doc, tokenize.Options{}).Process(file.Refs[0]).Links)
}

func BenchmarkProcess(b *testing.B) {
	builder := pdftest.New()
	var annots strings.Builder
	for range 20 {
		fmt.Fprintf(&annots, "%d 0 R ", builder.Add(link))
	}
	file := stagetest.OnePage(b, builder, pdftest.Page{Entries: "/Annots[" + annots.String() + "]"})
	doc, err := pdfobj.OpenBytes(builder.Bytes(), pdfobj.Options{})
	require.NoError(b, err)
	w := tokenize.NewWorker(doc, tokenize.Options{})
	b.ReportAllocs()
	for b.Loop() {
		w.Process(file.Refs[0]).Release()
	}
}
