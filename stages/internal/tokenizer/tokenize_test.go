package tokenizer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/tokenizer"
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
	for _, entries := range []string{"/Contents 99 0 R", "/Contents[99 0 R]", "/Contents(text)", "/Contents 99"} {
		assert.Equal(t, []string{"lost damaged"}, stagetest.Problems(withEntries(t, entries).Info()), entries)
	}
	for _, entries := range []string{"/Contents null", "/Contents[]"} {
		assert.Empty(t, withEntries(t, entries).Diagnostics, entries)
	}
}

func TestStrayItemsInContents(t *testing.T) {
	b := pdftest.New()
	entries := fmt.Sprintf("/Contents[null %[1]d 0 R 42 0 0 R 1.5 %[1]d 0 R]", b.AddStream("", "q Q"))
	p := stagetest.OnePage(t, b, pdftest.Page{Entries: entries}).Tokenize(1)
	assert.Len(t, p.Contents, 2)
	assert.Empty(t, p.Diagnostics)
}

func TestADamagedContentsKey(t *testing.T) {
	lost := []string{"lost damaged"}
	for key, want := range map[string][]string{"/Conten s": lost, "/Contenxs": lost, "         ": lost, "/Thumb   ": nil} {
		file := strings.Replace(string(pdftest.Pages("text")), "/Contents", key, 1)
		assert.Equal(t, want, stagetest.Problems(stagetest.Open(t, []byte(file), pdfobj.Limits{}).Tokenize(1).Info()), key)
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
		"/Subtype/Widget/FT/Btn/AS/B/AP<</N<</A<<>>>>>>":      "",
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
	shows := func(value string) []tokenize.Annotation { return []tokenize.Annotation{{Value: value, Opacity: 1}} }
	for field, want := range map[string][]tokenize.Annotation{
		"/FT/Tx/V(new)":           shows("new"),
		"/FT/Ch/Ff 131072/V(new)": shows("new"),
		"/FT/Tx/V()":              nil,
		"/FT/Tx":                  nil,
		"/FT/Ch/Ff 131072":        nil,
	} {
		b := pdftest.New()
		b.Catalog = "/AcroForm<</NeedAppearances true>>"
		widget := fmt.Sprintf("/Annots[<</Subtype/Widget%s/AP<</N %d 0 R>>>>]", field, b.AddStream("", "(old)Tj"))
		assert.Equal(t, want, stagetest.OnePage(t, b, pdftest.Page{Entries: widget}).Tokenize(1).Annotations, field)
	}
}

func TestOpacity(t *testing.T) {
	for entries, opaque := range map[string]bool{
		"/Subtype/Square/IC[0]":                true,
		"/Subtype/Square/IC[0]/CA 1/BM/Normal": true,
		"/Subtype/Square/IC[0]/CA .5":          false,
		"/Subtype/Square/IC[0]/BM/Multiply":    false,
		"/Subtype/StrikeOut":                   false,
	} {
		assert.Equal(t, opaque, withEntries(t, "/Annots[<<"+entries+">>]").Annotations[0].Opacity == 1, entries)
	}
}

const link = "<</Type/Annot/Border[0 0 0]/Rect[1 2 3 4]/Subtype/Link/A<</S/URI/URI(https://example.com/)>>>>"

func TestLinksOnlyOnRequest(t *testing.T) {
	b := pdftest.New()
	file := stagetest.OnePage(t, b, pdftest.Page{Entries: "/Annots[" + link + "<</Subtype/Link/Dest/There>>]"})
	want := tokenize.Link{Rect: pdfobj.Rect{X0: 1, Y0: 2, X1: 3, Y1: 4}, URI: "https://example.com/"}
	assert.Equal(t, []tokenize.Link{want}, file.Tokenize(1).Links)

	doc, err := pdfobj.OpenBytes(b.Bytes(), pdfobj.Options{})
	require.NoError(t, err)
	assert.Empty(t, tokenizer.NewWorker(doc, tokenizer.Options{}).Process(file.Refs[0]).Links)
}

func TestLinkTargets(t *testing.T) {
	for uri, want := range map[string]string{
		"(a.html#top)":            "https://example.org/docs/a.html#top",
		"(../b?x=1)":              "https://example.org/b?x=1",
		"(mailto:a@example.com)":  "mailto:a@example.com",
		"(http://a.example/Köln)": "http://a.example/Köln",
		`(http://a.example/\366)`: "http://a.example/ö",
		"<FEFF0078003A00F6>":      "x:ö",
	} {
		b := pdftest.New()
		b.Catalog = "/URI<</Base(https://example.org/docs/)>>"
		p := stagetest.OnePage(t, b, pdftest.Page{Entries: "/Annots[<</Subtype/Link/A<</URI" + uri + ">>>>]"}).Tokenize(1)
		assert.Equal(t, []tokenize.Link{{URI: want}}, p.Links, uri)
	}
}

func TestLinkAreas(t *testing.T) {
	whole := []pdfobj.Rect{{X1: 9, Y1: 9}}
	for quads, want := range map[string][]pdfobj.Rect{
		"5 9 9 9 5 5 9 5 0 0 3 0 3 4 0 4": {{X0: 5, Y0: 5, X1: 9, Y1: 9}, {X1: 3, Y1: 4}},
		"0 9 4 9 0 5 4 5 4 9 8 9 4 5 8 5": {{Y0: 5, X1: 8, Y1: 9}},
		"50 90 90 90 50 50 90 50":         whole,
		"1 2 3":                           whole,
	} {
		var got []pdfobj.Rect
		for _, l := range withEntries(t, "/Annots[<</Subtype/Link/Rect[0 0 9 9]/A<</URI(x:y)>>/QuadPoints["+quads+"]>>]").Links {
			got = append(got, l.Rect)
		}
		assert.Equal(t, want, got, quads)
	}
}

func TestSharedLinksAreReadOnce(t *testing.T) {
	b := pdftest.New()
	overlong := "<</Subtype/Link/A<</URI(" + strings.Repeat("x", 1<<20) + ")>>>>"
	entries := fmt.Sprintf("/Annots %d 0 R", b.Add("["+link+overlong+"]"))
	b.AddPage(pdftest.Page{Entries: entries})
	file := stagetest.OnePage(t, b, pdftest.Page{Entries: entries})
	first, second := file.Tokenize(1), file.Tokenize(2)
	require.Len(t, first.Links, 1)
	assert.Same(t, &first.Links[0], &second.Links[0])
	assert.Equal(t, []string{"warning limit"}, stagetest.Problems(second.Info()))
}

func TestSharedQuadPointsAreBounded(t *testing.T) {
	b := pdftest.New()
	quads := b.Add("[" + strings.Repeat("0 0 1 0 0 1 1 1 ", 1024) + "]")
	strike := fmt.Sprintf("<</Subtype/StrikeOut/Rect[0 0 9 9]/QuadPoints %d 0 R>>", quads)
	p := stagetest.OnePage(t, b, pdftest.Page{Entries: "/Annots[" + strings.Repeat(strike, 100) + "]"}).Tokenize(1)
	assert.Len(t, p.Annotations, 64)
	assert.Equal(t, []string{"warning limit"}, stagetest.Problems(p.Info()))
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
	w := tokenizer.NewWorker(doc, tokenizer.Options{})
	b.ReportAllocs()
	for b.Loop() {
		tokenizer.Release(w.Process(file.Refs[0]))
	}
}
