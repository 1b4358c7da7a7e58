package pdfobj

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

const samplePacket = `<?xpacket begin=""?><x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="http://purl.org/dc/elements/1.1/">
<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:ModifyDate="2024-05-01T10:00:00Z">
 <xmp:CreatorTool>Pen &amp; ink</xmp:CreatorTool>
 <dc:title><rdf:Alt><rdf:li xml:lang="de">Titel</rdf:li><rdf:li xml:lang="x-default">XMP title</rdf:li></rdf:Alt></dc:title>
 <dc:creator><rdf:Seq><rdf:li>Ann</rdf:li><rdf:li>Bo</rdf:li></rdf:Seq></dc:creator>
 <xmp:Pantry><rdf:Bag><rdf:li><rdf:Description dc:title="a placed image"/></rdf:li></rdf:Bag></xmp:Pantry>
</rdf:Description></rdf:RDF></x:xmpmeta>`

func described(modified string) string {
	b := pdftest.New()
	b.Trailer = fmt.Sprintf("/Info %d 0 R", b.Add("<</Title(Info title)/Subject<FEFF65E5>/ModDate("+modified+")>>"))
	b.Catalog = fmt.Sprintf("/Version/2.0/Lang(en)/Metadata %d 0 R", b.AddStream("/Type/Metadata", samplePacket))
	return string(b.Bytes())
}

func TestMetadataPrefersTheNewerSource(t *testing.T) {
	want := Metadata{
		Title: "XMP title", Author: "Ann; Bo", Subject: "日", Creator: "Pen & ink",
		Modified: "2024-05-01T10:00:00Z", Language: "en", Version: "2.0",
	}
	assert.Equal(t, want, open(t, described("D:20240501190000+09'00'")).Metadata())
	want.Title, want.Modified = "Info title", "2025"
	assert.Equal(t, want, open(t, described("D:2025")).Metadata())
}

func TestISODate(t *testing.T) {
	for input, want := range map[string]string{
		"D:20240131120005+09'30'": "2024-01-31T12:00:05+09:30",
		"D:20240131120005-05":     "2024-01-31T12:00:05-05:00",
		"D:20240131120005Z00'00'": "2024-01-31T12:00:05Z",
		"20240131120005":          "2024-01-31T12:00:05",
		"D:2024013112":            "2024-01-31T12:00",
		"D:202401":                "2024-01",
		"2024-01-31T12:00:05.5Z":  "2024-01-31T12:00:05.5Z",
		"D:20241301":              "",
		"last Tuesday":            "",
	} {
		assert.Equal(t, want, isoDate(input), input)
	}
}

func outlined() string {
	return numbered(
		"<</Pages 2 0 R/Outlines<</First 5 0 R>>/Dests<</old[4 0 R/Fit]>>/Names<</Dests<</Kids[<</Names[(new)<</D[3 0 R/Fit]>>]>>]>>>>>>",
		"<</Kids[3 0 R 4 0 R]/Count 2>>", "<</Type/Page>>", "<</Type/Page>>",
		"<</Title(Explicit)/Dest[4 0 R/Fit]/First 6 0 R/Next 8 0 R>>",
		"<</Title(Action)/A<</S/GoTo/D(new)>>/Next 7 0 R>>",
		"<</Title(Name)/Dest/old>>",
		"<</Title(Other file)/A<</S/GoToR/D[0/Fit]>>/Next 5 0 R>>")
}

func TestOutline(t *testing.T) {
	d := open(t, outlined())
	items := d.Outline()
	assert.Nil(t, d.pageNumbers.value, "titles alone need no pages")
	var got []string
	for _, item := range items {
		got = append(got, fmt.Sprintf("%d %s %d", item.Level, item.Title, item.Page()))
	}
	assert.Equal(t, []string{"1 Explicit 2", "2 Action 1", "2 Name 2", "1 Other file 0"}, got)
}

func TestContentElsewhere(t *testing.T) {
	for catalog, want := range map[string]string{
		"/AcroForm<</XFA[]/Fields[3 0 R]>>":                     "",
		"/AcroForm<</XFA[]/Fields[3 0 R]>>/NeedsRendering true": "XFA",
		"/Collection<<>>/Names<</EmbeddedFiles<</Names[(k)<</F(a\x07.pdf)/EF<</F 1 0 R>>>>(b)<</EF<</F 2 0 R>>>>(c)null]>>>>": `"a\a.pdf", "b"`,
	} {
		b := pdftest.New()
		b.Catalog = catalog
		diagnostics := open(t, string(b.Bytes())).Diagnostics()
		if want == "" {
			assert.Empty(t, diagnostics)
			continue
		}
		require.Len(t, diagnostics, 1)
		assert.Equal(t, Elsewhere, diagnostics[0].Cause)
		assert.Contains(t, diagnostics[0].Message, want)
	}
}
