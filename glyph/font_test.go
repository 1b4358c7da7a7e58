package glyph

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/glyph/internal/program/programtest"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

const (
	helvetica    = "/Subtype/Type1/BaseFont/Helvetica"
	winAnsi      = helvetica + "/Encoding/WinAnsiEncoding"
	symbolic     = "/FontDescriptor<</Flags 4/FontFile2 $1>>"
	trueTypeCIDs = "/Subtype/CIDFontType2" + symbolic
	type3        = "/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]"
)

var (
	bareTrueType = programtest.SFNT(nil)
	trueType     = programtest.SFNT(map[string]string{"cmap": programtest.Cmap(3, 1, map[int]int{'中': 1, '國': 2})})
)

var textCases = []struct {
	name, font  string
	streams     []string
	codes, text string
	flagged     Class
}{
	{name: "standard encoding", font: helvetica, codes: "it's \xae", text: "it’s fi"},
	{name: "WinAnsi", font: winAnsi, codes: "\x80\xa0\xe9\xad\t\x00", text: "€ é\u00AD "},
	{name: "MacRoman", font: helvetica + "/Encoding/MacRomanEncoding", codes: "\x8e", text: "é"},
	{name: "differences", font: helvetica + "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/f_l/a.sc 65/uni0416 300/x]>>", codes: "\x01\x02A\xe9", text: "flaЖé"},
	{name: "a meaningless name hides the base encoding", font: helvetica + "/Encoding<</Differences[65/g7]>>", codes: "AB", text: "\uFFFDB", flagged: Unknown},
	{name: "ToUnicode first", font: winAnsi + "/ToUnicode $1", streams: []string{bfchar("<0041><0416><42><>")}, codes: "ABC", text: "ЖC"},
	{name: "useless targets", font: winAnsi + "/ToUnicode $1", streams: []string{bfchar("<41><FFFD><42><0001><43><E000><44><D800>")}, codes: "ABCD", text: "ABCD"},
	{name: "white space", font: winAnsi + "/ToUnicode $1", streams: []string{bfchar("<21><0009><22><0009000D002000A0><23><3000>")}, codes: `!"#`, text: "  \u3000"},
	{name: "folding", font: winAnsi + "/ToUnicode $1", streams: []string{bfchar("<41><2ED1><42><FE35><43><FEFB><44><2460>")}, codes: "ABCD", text: "長（لا①"},
	{
		name: "gap in a renumbered subset", font: "/Subtype/TrueType/Encoding/MacRomanEncoding/FirstChar 33/Widths[500 400 300]/ToUnicode $2" + symbolic,
		streams: []string{bareTrueType, bfchar("<21><0048><22><0065>")}, codes: `!"#`, text: "He\uFFFD", flagged: Unknown,
	},
	{name: "built-in encoding", font: "/Subtype/Type1/BaseFont/CMSY10/FontDescriptor<</FontFile $1>>", streams: []string{programtest.Type1(map[int]string{0: "minus", '2': "element"})}, codes: "\x002", text: "−∈"},
	{name: "Symbol claiming Latin", font: "/Subtype/Type1/BaseFont/Symbol/Encoding/WinAnsiEncoding", codes: "m-2", text: "μ−2"},
	{name: "Symbol recoded to Mac Roman", font: "/Subtype/TrueType/BaseFont/ABCDEF+SymbolMT/Encoding/MacRomanEncoding" + symbolic, streams: []string{bareTrueType}, codes: "\xa5", text: "•"},
	{name: "Symbol in private use", font: composite("/Identity-H", "Identity", "/BaseFont/ABCDEF+SymbolMT") + "/ToUnicode $1", streams: []string{bfchar("<01><F0B7><02><006D><03><00B5>")}, codes: "\x00\x01\x00\x02\x00\x03", text: "•μµ"},
	{name: "ZapfDingbats", font: "/Subtype/Type1/BaseFont/ZapfDingbats/Encoding<</Differences[1/a20]>>", codes: "\x01l", text: "✔●"},
	{name: "Wingdings", font: "/Subtype/TrueType/BaseFont/Wingdings-Regular/Encoding/WinAnsiEncoding", codes: "\xa7\xfc", text: "▪✓"},
	{name: "TeX symbols claiming Latin", font: "/Subtype/TrueType/BaseFont/cmsy10/Encoding/WinAnsiEncoding", codes: "2", text: "∈"},
	{name: "Ghostscript's epsilon", font: "/Subtype/Type1/BaseFont/CMMI10/ToUnicode $1", streams: []string{bfchar("<0F><01EB>")}, codes: "\x0f", text: "ϵ"},
	{name: "GBK's vertical forms", font: composite("/Identity-H", "Identity", "") + "/ToUnicode $1", streams: []string{bfchar("<0001><E78D><0002><E78E>")}, codes: "\x00\x01\x00\x02", text: "，。"},
	{name: "other symbols", font: "/Subtype/TrueType/BaseFont/Webdings", codes: "a", text: "a", flagged: Doubtful},
	{name: "private use as a last resort", font: composite("/Identity-H", "Identity", "") + "/ToUnicode $1", streams: []string{bfchar("<01><E000>")}, codes: "\x00\x01", text: "\uE000", flagged: Doubtful},

	{name: "predefined CMap", font: composite("/90ms-RKSJ-H", "Japan1", ""), codes: "A \x95\xb6\x8e\x9a", text: "A 文字"},
	{name: "Unicode CMap", font: composite("/UniJIS-UTF16-H", "Japan1", ""), codes: "\xd8\x42\xdf\xb7\x91\xce", text: "𠮷野"},
	{name: "collection", font: composite("/Identity-V", "Japan1", ""), codes: "\x03\x4b\x1e\xd0", text: "あ。"},
	{name: "embedded CMap", font: composite("$1", "Japan1", ""), streams: []string{"/EUC-H usecmap 1 begincidchar <41> 843 endcidchar"}, codes: "AB", text: "あB"},
	{name: "unknown CMap", font: composite("/Private-H", "Japan1", ""), codes: "\x03\x4b", text: "\uFFFD", flagged: Unknown},
	{name: "codes as Unicode", font: composite("/Identity-H", "Identity", "") + "/ToUnicode/Identity-H", codes: "\x04\x16", text: "Ж"},
	{name: "cut-off code", font: composite("/Identity-H", "Japan1", ""), codes: "\x03\x4b\x03", text: "あ\uFFFD", flagged: Unknown},
	{name: "glyph numbers", font: composite("/Identity-H", "Identity", trueTypeCIDs), streams: []string{bareTrueType}, codes: "\x00\x41", text: "\uFFFD", flagged: Unknown},
	{name: "inverted cmap", font: composite("/Identity-H", "Identity", trueTypeCIDs+"/CIDToGIDMap $2"), streams: []string{trueType, "\x00\x00\x00\x02\x00\x01"}, codes: "\x00\x02\x00\x01", text: "中國"},
	{name: "TrueType glyphs under a collection's name", font: composite("/Identity-H", "Japan1", trueTypeCIDs), streams: []string{trueType}, codes: "\x00\x01\x03\x4b", text: "中あ"},
	{
		name: "more TrueType glyphs than the collection has", font: composite("/Identity-H", "Japan1", trueTypeCIDs),
		streams: []string{programtest.SFNT(map[string]string{"maxp": "\x00\x01\x00\x00\x50\x00"})}, codes: "\x03\x4b", text: "あ", flagged: Doubtful,
	},
	{name: "Symbol by glyph number", font: composite("/Identity-H", "Identity", "/BaseFont/SymbolMT/W[120[460]]"), codes: "\x00\x78", text: "•"},
	{name: "Wingdings by glyph number", font: composite("/Identity-H", "Identity", "/BaseFont/Wingdings"), codes: "\x00\xbe", text: "➢", flagged: Doubtful},
	{name: "Adobe's private use", font: composite("/Identity-H", "Identity", "") + "/ToUnicode $1", streams: []string{bfchar("<01><F761>")}, codes: "\x00\x01", text: "a", flagged: Doubtful},
	{name: "Thai shifted marks", font: composite("/Identity-H", "Identity", "") + "/ToUnicode $1", streams: []string{bfchar("<01><0E1B><02><F706>")}, codes: "\x00\x01\x00\x02", text: "ป้"},
	{name: "missing widths are no evidence", font: winAnsi + "/FontDescriptor<</FontFile $1/MissingWidth 250>>/FirstChar 151/Widths[900]", streams: []string{""}, codes: "\x97", text: "—"},
	{name: "GBK in a simple font", font: "/Subtype/TrueType/BaseFont/#CB#CE#CC#E5/Encoding/WinAnsiEncoding/FirstChar 0/Widths[" + strings.Repeat("500 ", 256) + "]", codes: "a\xc4\xbf\xc2\xbc", text: "a目录"},
	{name: "Latin in a font named in GBK", font: "/Subtype/TrueType/BaseFont/#CB#CE#CC#E5/Encoding/WinAnsiEncoding/FirstChar 233/Widths[500]", codes: "\xe9", text: "é"},
	{name: "private use of a Unicode CMap", font: composite("/UniCNS-UTF16-H", "CNS1", ""), codes: "\xe6\x87", text: "𥕛"},
	{
		name: "TrueType in StandardEncoding", codes: "\xf1", text: "æ",
		font: "/Subtype/TrueType/FirstChar 97/Widths" + strings.Replace(timesWidths, "]", strings.Repeat(" 0", 118)+" 800]", 1),
	},
	{name: "pieces of a picture", font: "/Subtype/Type1/BaseFont/LCIRCLE10", codes: "a"},
	{name: "codes numbered off", font: "/Subtype/TrueType/FirstChar 33/Widths[500 400 300]" + symbolic, streams: []string{bareTrueType}, codes: "#", text: "\uFFFD", flagged: Unknown},
	{name: "upper half belied by widths", font: winAnsi + symbolic + "/FirstChar 224/Widths" + foreignWidths, streams: []string{bareTrueType}, codes: "\xe0", text: "à", flagged: Doubtful},

	{name: "glyph order told by widths", font: composite("/Identity-H", "Identity", "/W[68"+timesWidths+"]"), codes: "\x00\x44\x00\x45", text: "ab", flagged: Doubtful},
	{name: "shifted codes told by widths", font: "/Subtype/TrueType/FirstChar 69/Widths" + timesWidths + symbolic, streams: []string{bareTrueType}, codes: "EF", text: "ab", flagged: Doubtful},
	{name: "plain codes borne out by widths", font: "/Subtype/TrueType/FirstChar 97/Widths" + timesWidths + symbolic, streams: []string{bareTrueType}, codes: "ab", text: "ab"},
	{name: "plain codes belied by widths", font: "/Subtype/TrueType/FirstChar 97/Widths" + foreignWidths + symbolic, streams: []string{bareTrueType}, codes: "a", text: "\uFFFD", flagged: Unknown},
	{name: "encoding belied by widths", font: winAnsi + symbolic + "/FirstChar 97/Widths" + foreignWidths, streams: []string{bareTrueType}, codes: "a", text: "a", flagged: Doubtful},
	{
		name: "program corrects a belied ToUnicode", font: composite("/Identity-H", "Identity", trueTypeCIDs+"/W[1"+foreignWidths+"]") + "/ToUnicode $2",
		streams: []string{trueType, "1 beginbfrange<0001><001A><0061>endbfrange"}, codes: "\x00\x01", text: "中",
	},
	{name: "bitmap TeX", font: type3 + "/Encoding<</Differences[12/a12 97" + serialNames("/a%d") + "]>>/FirstChar 12/Widths[556" + strings.Repeat(" 0", 84) + " " + timesWidths[1:], codes: "\x0cn", text: "fin"},
	{
		name: "bitmap TeX with c as a carriage return", font: type3 + "/Encoding<</Differences[97" + serialNames("/a%d") + "]>>/FirstChar 97/Widths" + timesWidths + "/ToUnicode $1",
		streams: []string{bfchar("<63><000D>")}, codes: "ace", text: "ace",
	},
	{name: "bitmap typewriter", font: type3 + "/Encoding<</Differences[97" + serialNames("/a%d") + "]>>/FirstChar 97/Widths[525 525 525 525 525 525]", codes: "ab", text: "ab"},
	{name: "bitmap text symbols", font: type3 + "/Encoding<</Differences[136/a136]>>/FirstChar 136/Widths[500]", codes: "\x88", text: "•"},
	{name: "bitmap mathematical symbols", font: type3 + "/Encoding<</Differences[0/a0 2/a2]>>/Widths[778 0 778]", codes: "\x00\x02", text: "−×", flagged: Doubtful},
	{name: "bitmap mathematical letters", font: type3 + "/Encoding<</Differences[58/a58 97/a97/a98]>>/FirstChar 58/Widths[278" + strings.Repeat(" 0", 38) + " 529 429]", codes: "a:", text: "a.", flagged: Doubtful},
	{name: "bitmap large operators", font: type3 + "/FontBBox[5 -83 83 0]/Encoding<</Differences[80/a80]>>/FirstChar 80/Widths[1056]", codes: "P", text: "∑", flagged: Doubtful},
	{name: "icons named as letters", font: winAnsi + symbolic + "/FirstChar 106/Widths[1000 1000 1000 1000]", streams: []string{bareTrueType}, codes: "j", text: "j", flagged: Doubtful},
	{name: "a name in no list", font: "/Subtype/Type1/FirstChar 96/Widths[500]/FontDescriptor<</FontFile $1>>", streams: []string{programtest.Type1(map[int]string{96: "Finv"})}, codes: "`", text: "\uFFFD", flagged: Unknown},
	{name: "codes in names", font: type3 + "/Encoding<</Differences[200" + serialNames("/G%X") + "]>>/FirstChar 200/Widths" + timesWidths, codes: "\xc8", text: "a", flagged: Doubtful},
	{name: "serial Type 3", font: type3 + "/Encoding<</Differences[65/g1/g2]>>/FirstChar 65/Widths[500 600]", codes: "A", text: "\uFFFD", flagged: Unknown},
}

func TestText(t *testing.T) {
	for _, tt := range textCases {
		t.Run(tt.name, func(t *testing.T) {
			f := load(t, tt.font, tt.streams...)
			for range 2 { // learnt, then remembered
				text, _, classes := show(f, tt.codes)
				assert.Equal(t, tt.text, text)
				assert.Equal(t, tt.flagged, classes&(Unknown|Doubtful))
			}
		})
	}
}

func TestWidths(t *testing.T) {
	for _, tt := range []struct {
		name, font, codes string
		widths            []int
	}{
		{"standard", winAnsi, "iW\xa0\xad", []int{222, 944, 278, 333}},
		{"alias", "/Subtype/TrueType/BaseFont/TimesNewRomanPS-BoldMT", "W", []int{1000}},
		{"Courier", "/Subtype/TrueType/BaseFont/CourierNew,Bold", "i", []int{600}},
		{"Symbol", "/Subtype/Type1/BaseFont/Symbol", "a", []int{631}},
		{"listed", helvetica + "/FirstChar 65/Widths[100 200]/FontDescriptor<</MissingWidth 50>>", "ABC", []int{100, 200, 50}},
		{"not listed", "/Subtype/Type1/BaseFont/Courier/FirstChar 65/Widths[0 610]", "ABC", []int{0, 610, 600}},
		{"Type 3", "/Subtype/Type3/FontMatrix[.01 0 0 .01 0 0]/FirstChar 65/Widths[40]", "A", []int{400}},
		{"by CID", composite("/90ms-RKSJ-H", "Japan1", "/DW 900/W[264[500 510]65 65 1]"), "AB\x82\xa0", []int{500, 510, 900}},
		{"endless range", composite("/Identity-H", "Identity", "/W[0 4294967295 500 2[250]]"), "\xff\xff\x00\x02", []int{500, 250}},
		{"vertical", composite("/Identity-V", "Japan1", "/W[1 9 1]/DW2[880 -900]/W2[1[-500 0 0 -600 0 0]3 4 -700 0 0]"), "\x00\x01\x00\x02\x00\x04\x00\x05", []int{500, 600, 700, 900}},
	} {
		_, widths, _ := show(load(t, tt.font), tt.codes)
		assert.Equal(t, tt.widths, widths, tt.name)
	}
}

func TestWidthsByReference(t *testing.T) {
	b := pdftest.New()
	b.AddPage(pdftest.Page{})
	number := b.Add("250")
	array := b.Add(fmt.Sprintf("[100 %d 0 R]", number))
	simple := b.Add(fmt.Sprintf("<<%s/FirstChar 1/Widths %d 0 R>>", helvetica, array))
	byCID := b.Add("<<" + composite("/Identity-H", "Identity", fmt.Sprintf("/W[1 %d 0 R 3 3 %d 0 R 4[7]]", array, number)) + ">>")
	doc, err := pdfobj.OpenBytes(b.Bytes(), pdfobj.Options{})
	require.NoError(t, err)

	_, widths, _ := show(NewFonts().Load(doc.Object(simple)), "\x01\x02")
	assert.Equal(t, []int{100, 250}, widths)
	_, widths, _ = show(NewFonts().Load(doc.Object(byCID)), "\x00\x01\x00\x02\x00\x03\x00\x04")
	assert.Equal(t, []int{100, 250, 250, 7}, widths)
}

func TestWordSpaceIsTheOneByteCode32(t *testing.T) {
	_, _, classes := show(load(t, winAnsi), " ")
	assert.Equal(t, Space|WordSpace, classes)
	_, _, classes = show(load(t, composite("/UniJIS-UCS2-H", "Japan1", "")), "\x00 ")
	assert.Equal(t, Space, classes)
}

func TestEmScale(t *testing.T) {
	names := "/Encoding<</Differences[97" + serialNames("/%c") + "]>>/FirstChar 97/Widths"
	assert.Equal(t, float32(1), load(t, type3+names+timesWidths).EmScale)
	inPixels := load(t, "/Subtype/Type3/FontMatrix[1 0 0 -1 0 0]"+names+widthsOf(&charset.TimesRomanMetrics, alphabet, 0.083))
	assert.InEpsilon(t, 83, inPixels.EmScale, 0.1)
}

func TestMissingFont(t *testing.T) {
	f := NewFonts().Load(pdfobj.Value{})
	text, widths, classes := show(f, "Hi")
	assert.Equal(t, "Hi", text)
	assert.Equal(t, []int{722, 222}, widths)
	assert.Equal(t, Doubtful, classes)
	require.Len(t, f.Diagnostics, 1)
	assert.Equal(t, pdfobj.Damaged, f.Diagnostics[0].Cause)
}

func TestProgramIsOpenedOnlyForAnUnmappedCode(t *testing.T) {
	fs := NewFonts()
	f := fs.Load(fontValue(t, composite("/Identity-H", "Identity", trueTypeCIDs)+"/ToUnicode $2", trueType, bfchar("<01><0041>")))
	for opened, codes := range []string{"\x00\x01", "\x00\x02"} {
		show(f, codes)
		_, misses := fs.programs.Stats()
		assert.Equal(t, opened, misses)
	}
}

func TestOrderOfShowingDoesNotMatter(t *testing.T) {
	for _, tt := range textCases {
		dict, fs := fontValue(t, tt.font, tt.streams...), NewFonts()
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				for i := range slices.Backward([]byte(tt.codes)) {
					show(fs.Load(dict), tt.codes[i:])
				}
				text, _, _ := show(fs.Load(dict), tt.codes)
				assert.Equal(t, tt.text, text, tt.name)
			})
		}
		wg.Wait()
	}
}

func FuzzFont(f *testing.F) {
	for _, tt := range textCases {
		streams := slices.Concat(tt.streams, []string{"", ""})
		f.Add(tt.font, streams[0], streams[1], []byte(tt.codes))
	}
	f.Fuzz(func(t *testing.T, entries, first, second string, codes []byte) {
		font := load(t, entries, first, second)
		require.True(t, font.EmScale > 0 && font.EmScale <= math.MaxFloat32)
		text, _, _ := show(font, string(codes))
		require.True(t, utf8.ValidString(text))
		require.False(t, strings.ContainsFunc(text+font.Name, unicode.IsControl))
	})
}
