package cmap

import (
	"fmt"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func parse(text string) *CMap {
	var p Parser
	p.Parse([]byte(text))
	return p.CMap()
}

const toUnicode = `1 begincodespacerange<0000><FFFF>endcodespacerange 1 beginbfchar<0001><0041><02><00660069>
	<0003><D842DFB7> <0004><> <0005><42> <0006>/eacute <0007><01D49C> % a comment
	endbfchar 9 beginbfrange <0010><0012><00FE> <0020><0022>[<0078><00790079>] <0030><0031><00660066>
	<0011><0011><0021> <0050><0040><0041> <00010000><FFFFFFFF><0041> endbfrange`

func TestToUnicode(t *testing.T) {
	c := parse(toUnicode)
	for code, want := range map[uint32]string{
		1: "A", 2: "fi", 3: "𠮷", 4: "", 5: "B", 6: "é", 7: "𝒜", 0x10: "þ", 0x11: "!", 0x12: "Ā",
		0x20: "x", 0x21: "yy", 0x30: "ff", 0x31: "fg", 0x10001: "B",
	} {
		text, ok := c.Text(code)
		assert.True(t, ok, "code %#x", code)
		assert.Equal(t, want, text, "code %#x", code)
	}
	for _, code := range []uint32{0, 0x22, 0x45, 0xFFFFFFFF} {
		_, ok := c.Text(code)
		assert.False(t, ok, "code %#x", code)
	}
}

func TestPredefinedCMapsAgreeWithTheirEncodings(t *testing.T) {
	utf16 := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	for _, tt := range []struct {
		name     string
		encoding encoding.Encoding
		text     string
	}{
		{"90ms-RKSJ-H", japanese.ShiftJIS, "Aｱ 文字化け、辻"},
		{"90ms-RKSJ-V", japanese.ShiftJIS, "「縦ー書き」。"},
		{"EUC-H", japanese.EUCJP, "aｱ漢字"},
		{"UniJIS-UTF16-H", utf16, "a𠮷野家"},
		{"UniJIS2004-UTF8-V", unicode.UTF8, "aé𠮷葛"},
		{"UniJIS-UTF32-H", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), "a𠮷"},
		{"GBK-EUC-H", simplifiedchinese.GBK, "a汉字镕"},
		{"GBK2K-H", simplifiedchinese.GB18030, "汉㐀"},
		{"ETenms-B5-H", traditionalchinese.Big5, "a中國文件"},
		{"KSCms-UHC-H", korean.EUCKR, "a한글똠"},
		{"UniAKR-UTF16-H", utf16, "한글"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var p Parser
			require.True(t, p.Use(tt.name))
			c := p.CMap()
			s, err := tt.encoding.NewEncoder().Bytes([]byte(tt.text))
			require.NoError(t, err)
			var got []byte
			for len(s) > 0 {
				code, size, valid := c.Split(s)
				require.True(t, valid)
				got, s = append(got, c.Collection().Text(c.CID(code))...), s[size:]
			}
			assert.Equal(t, tt.text, string(got))
			assert.Equal(t, tt.name[len(tt.name)-1] == 'V', c.Vertical)
		})
	}
}

const extension = `/90ms-RKSJ-H usecmap /WMode 1 def 1 begincidchar <41> 843 endcidchar 1 begincidrange <8140><8141> 10 endcidrange`

func TestUseCMap(t *testing.T) {
	c := parse(extension)
	assert.True(t, c.Vertical)
	assert.Equal(t, []uint32{843, 265, 11, 843}, []uint32{c.CID('A'), c.CID('B'), c.CID(0x8141), c.CID(0x82A0)})
}

func TestSplitInvalidCodes(t *testing.T) {
	for s, want := range map[string]int{"\x81\x20A": 2, "\xffA": 1, "\x81": 1} {
		_, size, valid := parse(extension).Split([]byte(s))
		assert.False(t, valid, "%q", s)
		assert.Equal(t, want, size, "%q", s)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(toUnicode, []byte("\x00\x01\x00\x31"))
	f.Add(extension, []byte("A\x82\xa0"))
	f.Add("/UniGB-UTF8-H usecmap", []byte("汉"))
	f.Fuzz(func(t *testing.T, text string, s []byte) {
		for c := parse(text); len(s) > 0; {
			code, size, _ := c.Split(s)
			require.Positive(t, size)
			mapped, _ := c.Text(code)
			require.True(t, utf8.ValidString(mapped+c.Collection().Text(c.CID(code))+string(c.CodeRune(code))))
			s = s[size:]
		}
	})
}

func BenchmarkParseToUnicode(b *testing.B) {
	data := []byte("3000 beginbfchar\n")
	for i := range 3000 {
		data = fmt.Appendf(data, "<%04X> <%04X>\n", 3*i, 0x4E00+i*7919%20000)
	}
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		var p Parser
		p.Parse(data)
		p.CMap()
	}
}
